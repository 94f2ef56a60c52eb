"""The four by four board as a PNG, with the groups that are known risen to the top."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from engines.connections.puzzle import GROUP_SIZE
from engines.connections.state import View
from render.emoji import emoji_picture
from render.grid import TABLE_COLOUR, Look, as_png
from render.lettering import can_letter, fitted, letterable, wrappings

WIDTH, HEIGHT, GAP, MARGIN = 192, 142, 6, 8
WORD_SIZE, NAME_SIZE, WRAPPED_SIZE, LIST_SIZE = 40, 40, 36, 32
ONE_LINE = 32  # characters of a name; more would be squeezed too thin for a phone
PIP = 18  # a group's level is also its number of pips, for those who cannot tell the colours
COLOURS = ("#f5d547", "#8fce6a", "#8fb8f2", "#c695e0")
PAPER, INK = Look.PLAIN.value
FULL_WIDTH = GROUP_SIZE * (WIDTH + GAP) - GAP


@dataclass(frozen=True)
class Band:
    level: int
    name: str
    words: str


def parts_of(view: View) -> tuple[Band | str, ...] | None:
    """What to draw; None if a tile cannot be lettered, so that text must do."""
    if not all(map(can_letter, view.tiles)):
        return None
    bands = (
        Band(group.level, letterable(group.name), ", ".join(group.words)) for group in view.groups
    )
    return (*bands, *view.unsolved)


def draw_board(parts: Sequence[Band | str]) -> bytes:
    size = FULL_WIDTH + 2 * GAP, GROUP_SIZE * (HEIGHT + GAP) + GAP
    image = Image.new("RGB", size, TABLE_COLOUR)
    pen, place = ImageDraw.Draw(image), 0
    for part in parts:
        row, column = divmod(place, GROUP_SIZE)
        left, top = GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)
        if isinstance(part, Band):
            _draw_band(image, pen, part, top)
            place += GROUP_SIZE
        else:
            pen.rounded_rectangle((left, top, left + WIDTH, top + HEIGHT), 12, PAPER)
            _draw_word(image, part, left + WIDTH // 2, top + HEIGHT // 2)
            place += 1
    return as_png(image)


def _draw_word(image: Image.Image, word: str, x: int, y: int) -> None:
    room = (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
    if picture := emoji_picture(word, *room):
        image.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)
    else:
        _write(image, fitted(word, *room, WORD_SIZE), x, y)


def _draw_band(image: Image.Image, pen: ImageDraw.ImageDraw, band: Band, top: int) -> None:
    pen.rounded_rectangle((GAP, top, GAP + FULL_WIDTH, top + HEIGHT), 12, COLOURS[band.level])
    for pip in range(band.level + 1):
        y = top + HEIGHT // 2 + (2 * pip - band.level) * (PIP - 4) - PIP // 2
        pen.ellipse((3 * GAP, y, 3 * GAP + PIP, y + PIP), INK)
    room, middle = FULL_WIDTH - 6 * PIP, GAP + FULL_WIDTH // 2
    ways = wrappings(band.name) if len(band.name) > ONE_LINE else []
    if halves := next((lines for lines in ways if len(lines) == 2), None):
        lines = [(halves[0], WRAPPED_SIZE, 29), (halves[1], WRAPPED_SIZE, 66)]
        lines.append((band.words, LIST_SIZE - 2, 112))
    else:
        lines = [(band.name, NAME_SIZE, 44), (band.words, LIST_SIZE, 100)]
    height = HEIGHT // len(lines) - MARGIN
    for line, size, y in lines:
        if line:
            _write(image, fitted(line, room, height, size), middle, top + y)


def _write(image: Image.Image, mask: Image.Image, x: int, y: int) -> None:
    image.paste(INK, (x - mask.width // 2, y - mask.height // 2), mask)


def alt_text(view: View) -> str:
    groups = [f"Level {g.level + 1}, {g.name}: {', '.join(g.words)}." for g in view.groups]
    tiles = [f"Tiles: {', '.join(view.unsolved)}."] if view.unsolved else []
    return " ".join(["Connections board.", *groups, *tiles])
