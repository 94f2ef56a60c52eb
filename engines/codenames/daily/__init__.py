"""Daily Codenames: one board a day, whose clues are written in advance."""
