"""How words are spelled: their text, forms, affixes and scripts."""
