"""Discord: one cog per game or topic, and what they share."""
