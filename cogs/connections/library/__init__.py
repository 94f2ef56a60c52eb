"""A server's own puzzles, or a DM's."""
