"""Connections in Discord."""
