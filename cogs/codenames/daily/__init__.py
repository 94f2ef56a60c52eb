"""Daily Codenames in Discord."""
