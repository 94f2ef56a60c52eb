"""The owner's settings, and each server's."""
