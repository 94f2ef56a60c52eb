"""From a view to text and PNG. Nothing here knows of Discord."""
