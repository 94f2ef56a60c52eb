"""A file's names and tiles, made fit to store and show. Case and punctuation stay as written."""

import re
import unicodedata

from engines.game import Refusal

# Joiners and tag characters are not here: emoji and several scripts are spelled with them.
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
LEFTOVERS = re.compile(r"\x00|\x1b\[[\d;]*m")  # padding, and a terminal's colours
JOINERS = " \u200c\u200d"
DAMAGED = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
LONGEST_EXCERPT = 40
# Far past the limit of any name or tile. Composing accents takes quadratic time.
LONGEST_TEXT = 1000


def trim(text: str) -> str:
    """The text with single spaces, composed accents and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = " ".join(INVISIBLE.sub("", LEFTOVERS.sub("", text)).split()).strip(JOINERS)
    return unicodedata.normalize("NFC", visible[:LONGEST_TEXT])


def clean(text: str) -> str:
    """As `trim`, but refusing text that lost a character on its way here."""
    trimmed = trim(text)
    if DAMAGED.search(trimmed):
        raise Refusal(f"The text {excerpt(trimmed)} has a damaged or control character.")
    return trimmed


def excerpt(text: str) -> str:
    """Any text, short and sound enough to quote in a message."""
    shown = DAMAGED.sub("?", " ".join(text.split()))
    return shown if len(shown) <= LONGEST_EXCERPT else f"{shown[:LONGEST_EXCERPT]}…"
