"""Duet, the co-operative game: two sides, two keys, fifteen agents."""
