"""What the dailies share in Discord: `/daily`, the server's post and its role."""
