"""Puzzle files in the shapes that people bring. `reader` is the way in."""
