"""Lines and entries, numbered as an editor shows them."""

import re
from typing import NamedTuple

LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\x85", "\u2028", "\u2029")
# Joiners and tag characters are not here: emoji and several scripts are spelled with them.
INVISIBLE = re.compile(
    "[\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u2800\u3164"
    "\ufeff\uffa0]"
)
CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # round a list copied from a chat


class Entry(NamedTuple):
    line: int
    text: str
    fault: str | None = None  # why it can be no word


def split_lines(text: str) -> list[str]:
    """Without what cannot be seen. A leading tab stays, as it may follow an empty cell."""
    for end in LINE_ENDS:
        text = text.replace(end, "\n")
    text = CODE_FENCE.sub("", INVISIBLE.sub("", text))
    return [line.rstrip().lstrip(" \xa0\u3000") for line in text.split("\n")]


def is_comment(line: str) -> bool:
    line = line.lstrip()
    return line.startswith("#") and not line.startswith(("#\ufe0f\u20e3", "#\u20e3"))  # the emoji
