"""How Codenames clues are guessed: by a reader who cannot see the key, by people and by the AI."""
