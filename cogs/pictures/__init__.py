"""Codenames Pictures in Discord."""
