"""What column headers and JSON keys mean, whatever their case, spacing and punctuation."""

import re
from functools import lru_cache

LONGEST_LABEL = 40
# The most specific first: beside a "game id", an "id" only numbers the rows.
ID = (
    "gameid",
    "puzzleid",
    "puzzlenumber",
    "puzzleno",
    "gamenumber",
    "id",
    "puzzle",
    "game",
    "number",
)
DATE = ("puzzledate", "printdate", "gamedate", "date", "day")
GROUPS = ("answers", "categories", "groups")
NAME = ("groupname", "categoryname", "group", "category", "title", "name", "connection", "theme")
LEVEL = ("grouplevel", "level", "difficulty", "colour", "color", "groupcolour", "groupcolor")
WORDS = ("members", "words", "cards", "tiles", "items")
WORD = ("word", "content", "tile", "card", "member", "item", "text", "imagealttext")


def label(text: str) -> str:
    """`Game ID`, `game_id` and `gameId` are all `gameid`."""
    return _label(text) if len(text) <= LONGEST_LABEL else ""


@lru_cache(maxsize=256)  # a JSON file repeats a few keys many times
def _label(text: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", text.casefold())
