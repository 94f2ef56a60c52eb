"""`/codenames contest`."""
