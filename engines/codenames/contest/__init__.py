"""The clue contest: one key for everybody, and one clue each."""
