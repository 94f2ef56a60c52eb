"""People's data: statistics, export, erasure and retention."""
