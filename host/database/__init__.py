"""The database itself: connections, schema, backups and shards."""
