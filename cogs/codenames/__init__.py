"""Codenames in Discord."""
