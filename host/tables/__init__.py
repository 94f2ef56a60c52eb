"""A table, and pure functions on it."""
