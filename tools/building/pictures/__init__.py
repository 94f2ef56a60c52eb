"""Building the built-in picture decks' tables."""
