"""Connections as text and as an image."""
