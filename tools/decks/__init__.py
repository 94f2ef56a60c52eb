"""The parts of the `deck` verb."""
