"""Making users' text safe to show, and making it fit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

MARKUP = re.compile(r"[\\*_~`|>\[\]<:]|^[-#]|(?<=\d)\.(?=\s)")
# Mentions and invitations, which a backslash does not stop.
LIVE = re.compile(r"@|\.(gg|com|gift|new)(?=/)", re.IGNORECASE)
ALT_TEXT_LIMIT = 1024
ZERO_WIDTH_SPACE = "\u200b"


def escape(text: str) -> str:
    """The text on one line, unable to format, link or ping."""
    plain = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return LIVE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", plain)


def isolated(text: str) -> str:
    """Right-to-left text would otherwise swap places with the numbers and symbols beside it."""
    if text.isascii() or not any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return text
    return f"\u2068{text}\u2069"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def last_lines(lines: Sequence[str], limit: int) -> str:
    """As many of the latest lines as fit."""
    for start in range(len(lines)):
        text = "\n".join(["…", *lines[start:]] if start else lines)
        if len(text) <= limit:
            return text
    return ""


def listing(items: Iterable[str]) -> str:
    """A, B and C."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def plural(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
