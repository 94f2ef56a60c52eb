"""Codenames: its rules, its clue rule and its AI players."""
