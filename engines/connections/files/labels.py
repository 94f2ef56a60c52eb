"""What column headers and keys mean, as `label` spells them. The most specific come first."""

# Beside a "game id", an "id" only numbers the rows.
OWN_ID = ("gameid", "puzzleid", "puzzlenumber", "puzzleno", "gamenumber")
ID = (*OWN_ID, "id", "puzzle", "game", "number")
DATE = ("puzzledate", "printdate", "gamedate", "date", "day")
GROUPS = ("answers", "categories", "groups")
OWN_NAME = ("groupname", "categoryname", "group", "category")
NAME = (*OWN_NAME, "title", "name", "connection", "theme", "clue", "label", "description")
LEVEL = ("grouplevel", "level", "difficulty", "colour", "color", "groupcolour", "groupcolor")
WORDS = ("members", "words", "cards", "tiles", "items")
WORD = ("word", "content", "tile", "card", "member", "item", "text", "imagealttext")
