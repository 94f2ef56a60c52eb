"""Languages other than English: detection, translation and vocabularies."""
