"""Codenames as text and as tiles."""
