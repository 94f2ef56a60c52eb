"""Ghost in Discord."""
