"""People's files as text, rows or values, within limits: for packs, puzzles and captions."""
