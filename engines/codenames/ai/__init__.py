"""The AI for word cards: its spymasters, its guesser, and both in other languages."""
