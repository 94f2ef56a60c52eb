"""The model worker, what it loads, and the cache of its answers."""
