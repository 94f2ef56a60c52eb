"""What is kept in the database: tables, their results, and the shelf."""
