"""Making users' text safe to show, and making it fit."""

import re
from collections.abc import Iterable, Sequence

import regex

from engines.words.server_emoji import SERVER_EMOJI, counted_length, first_characters

MARKUP = re.compile(r"[\\*_~`|>\[\]<:]|^[-#]|(?<=\d)\.(?=\s)")
EMOJI_OR_MARKUP = re.compile(f"(?a:{SERVER_EMOJI.pattern})|{MARKUP.pattern}")
# Mentions and invitations, which a backslash does not stop.
LIVE = re.compile(r"@|\.(gg|com|gift|new)(?=/)", re.IGNORECASE)
ALT_TEXT_LIMIT = 1024
ZERO_WIDTH_SPACE = "\u200b"
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
RIGHT_TO_LEFT = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]"
RIGHT_TO_LEFT_WORDS = regex.compile(
    rf"{RIGHT_TO_LEFT}(?:[\p{{M}}\p{{Cf}}\d '’-]*{RIGHT_TO_LEFT})*\p{{M}}*"
)
LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")


def escape(text: str) -> str:
    """The text on one line, unable to format, link, ping or reorder the line around it."""
    plain = EMOJI_OR_MARKUP.sub(_harmless, " ".join(DIRECTION_CONTROLS.sub("", text).split()))
    return isolated(LIVE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", plain))


def _harmless(found: re.Match[str]) -> str:
    """A server's emoji stays one. If it is deleted its name shows, so that must not format."""
    if not found["id"]:
        return f"\\{found[0]}"
    name = "_".join(filter(None, found["name"].split("_")))
    return f"<{found['moves'].lower()}:{name if len(name) > 1 else 'emoji'}:{found['id']}>"


def isolated(text: str) -> str:
    """Right-to-left text would otherwise swap places with the names and numbers beside it."""
    text = DIRECTION_CONTROLS.sub("", text)
    if not RIGHT_TO_LEFT_WORDS.search(text):
        return text
    if LEFT_TO_RIGHT.search(text):  # it may be one of our sentences, with a name in it
        return str(RIGHT_TO_LEFT_WORDS.sub(rf"{ISOLATE}\g<0>{END_ISOLATE}", text))
    return f"{ISOLATE}{text}{END_ISOLATE}"


def clip(text: str, limit: int) -> str:
    """Within one of Discord's limits, and never cut inside a server's emoji."""
    if len(text) <= limit:
        return text
    end = limit - 1 - (ISOLATE in text)
    cut = (emoji.start() for emoji in SERVER_EMOJI.finditer(text) if end in range(*emoji.span()))
    return _with_ellipsis(text[: next(cut, end)])


def shorten(text: str, length: int) -> str:
    """For the eye: a server's emoji is not dropped for the many characters that spell it."""
    if counted_length(text) <= length:
        return text
    return _with_ellipsis(first_characters(text, length - 1))


def _with_ellipsis(start: str) -> str:
    kept = start.rstrip("\\")
    is_open = kept.count(ISOLATE) > kept.count(END_ISOLATE)
    return f"{kept}…{END_ISOLATE * is_open}"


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


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
