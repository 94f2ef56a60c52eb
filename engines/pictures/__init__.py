"""Codenames with pictures: decks, their similarities and the AI."""
