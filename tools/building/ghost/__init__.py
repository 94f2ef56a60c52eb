"""Building Ghost's word list and definitions."""
