"""Reading the owner's caption file: COCO's JSON, or a table."""
