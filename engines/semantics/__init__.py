"""What words mean and how they are related."""
