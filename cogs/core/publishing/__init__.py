"""Making Discord show a table's saved state."""
