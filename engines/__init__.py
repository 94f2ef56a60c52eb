"""Rules and AI. Nothing here knows of Discord, people or storage."""
