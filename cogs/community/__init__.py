"""What belongs to no game: help, statistics, settings and privacy."""
