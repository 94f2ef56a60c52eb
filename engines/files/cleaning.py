"""A file's entries, names and headings, made fit to store, show and compare."""

import re
import unicodedata
from functools import lru_cache

from engines.words.server_emoji import first_characters

# Joiners and tag characters are not here: emoji and several scripts are spelled with them.
INVISIBLE = re.compile("[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*+m")
DAMAGED = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
JOINERS = " \u200c\u200d"
LONGEST_COMPOSED = 1000  # far past any limit on an entry; composing accents takes quadratic time
LONGEST_LABEL = 40
SPREADSHEET_NUMBER = re.compile(r"-?\d{1,15}([.,]0{1,2}|([.,]\d{1,15})?[eE][+-]\d\d?)")


def cleaned(text: str) -> str:
    """With single spaces, composed accents and nothing invisible. Case stays as written."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    for unseen in (TERMINAL_COLOURS, INVISIBLE, BLANK_LETTERS):
        text = unseen.sub("", text)
    text = " ".join(text.strip("\0").split()).strip(JOINERS)
    if all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") for char in text):
        return ""
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_COMPOSED else text


def excerpt(text: str, longest: int = 40) -> str:
    """Any text, short and sound enough to quote in a message."""
    shown = DAMAGED.sub("?", " ".join(INVISIBLE.sub("", text).split()))
    start = first_characters(shown, longest)
    return shown if start == shown else f"{start}…"


@lru_cache(maxsize=256)  # a file repeats a few keys many times
def _label(text: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", cleaned(text).casefold())


def label(heading: str) -> str:
    """`Game ID`, `game_id` and `gameId (required)` are all `gameid`."""
    return _label(heading) if len(heading) <= LONGEST_LABEL else ""


def whole_number(text: str) -> str:
    """The 3 that a spreadsheet saved as 3.0, 3,00 or 3.00E+00. Other text is unchanged."""
    if text.isdecimal() or not SPREADSHEET_NUMBER.fullmatch(text):
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() else text
