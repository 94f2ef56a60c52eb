"""The steps of `build`, which computes the tables in `data/`."""
