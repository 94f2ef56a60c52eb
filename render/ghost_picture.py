"""The fragment of a game of Ghost as a PNG, in letters far larger than a message's can be."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from PIL import Image, ImageDraw

from engines.ghost.state import State
from render.fonts import ROBOTO, font
from render.grid import TABLE_COLOUR, as_png

WIDTH, HEIGHT, MARGIN = 600, 160, 14  # always the same, or the keys under it would move
SIZES = range(150, 0, -10)
SPACING, GAP_WIDTH, CAPITAL, LINE = 0.08, 0.55, 0.72, 0.95  # as shares of the size
MOST_IN_A_LINE = 16
GAP = "_"

Box = tuple[float, float, float, float]


class Ink(Enum):
    LETTER = "#f6efdf"
    NEWEST = "#ffd83d"
    OPEN = "#4e5058"  # a gap
    CHOSEN = "#5865f2"  # the gap that the next letter goes in


class Mark(NamedTuple):
    character: str
    ink: Ink


def marks(state: State, in_front: bool) -> tuple[Mark, ...]:
    """The letters, with a gap wherever one may be added."""
    letters = state.fragment.upper()
    newest = 0 if state.last_in_front else len(letters) - 1
    found = [Mark(c, Ink.NEWEST if at == newest else Ink.LETTER) for at, c in enumerate(letters)]
    before, after = Ink.OPEN, Ink.OPEN
    if not state.challenger:
        before, after = (Ink.CHOSEN, Ink.OPEN) if in_front else (Ink.OPEN, Ink.CHOSEN)
    front = [Mark(GAP, before)] if state.rules.both_ends and letters else []
    return (*front, *found, Mark(GAP, after))


def draw_fragment(shown: Sequence[Mark]) -> bytes:
    length = len(shown) if len(shown) <= MOST_IN_A_LINE else -(-len(shown) // 2)
    lines = [shown[at : at + length] for at in range(0, len(shown), length)]
    widest = max(_width(line, SIZES[0]) for line in lines) / SIZES[0]
    room = min((WIDTH - 2 * MARGIN) / widest, HEIGHT / (len(lines) * LINE))
    size = next(size for size in SIZES if size <= room)
    image = Image.new("RGB", (WIDTH, HEIGHT), TABLE_COLOUR)
    for number, line in enumerate(lines):
        middle = HEIGHT / 2 + (number - (len(lines) - 1) / 2) * size * LINE
        _draw_line(ImageDraw.Draw(image), line, size, middle + size * CAPITAL / 2)
    return as_png(image)


def _draw_line(pen: ImageDraw.ImageDraw, line: Sequence[Mark], size: int, baseline: float) -> None:
    left = (WIDTH - _width(line, size)) / 2
    for mark in line:
        right = left + _width([mark], size)
        if mark.character == GAP:
            _draw_gap(pen, (left, baseline - size * CAPITAL, right, baseline), size, mark.ink)
        else:
            pen.text((left, baseline), mark.character, mark.ink.value, font(ROBOTO, size), "ls")
        left = right + size * SPACING


def _draw_gap(pen: ImageDraw.ImageDraw, box: Box, size: int, ink: Ink) -> None:
    """With a plus in it, or it would look like a character that the font lacks."""
    pen.rounded_rectangle(box, size // 10, ink.value)
    middle = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
    pen.text(middle, "+", Ink.LETTER.value, font(ROBOTO, size * 2 // 3), "mm")


def _width(line: Sequence[Mark], size: int) -> float:
    letters = font(ROBOTO, size)
    widths = [size * GAP_WIDTH if c == GAP else letters.getlength(c) for c, _ in line]
    return sum(widths) + size * SPACING * (len(line) - 1)
