"""Fitting text into a box, as a greyscale mask."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw

from render.fonts import CJK, OUTLINE_EMOJI, ROBOTO, can_shape, drawable, font, font_for, graphemes
from render.wrapping import wrappings

SMALLEST = 12
REMEMBERED_LINES, REMEMBERED_LENGTHS = 1024, 2048
REMEMBERED_MASKS = 768  # about 8 kB each; they are shared, so nobody may draw on one


@dataclass(frozen=True)
class Script:
    narrowest: float  # letters squeezed to this are still easier to read than smaller ones
    leading: float  # a line's height, in sizes
    scale: float  # to be as legible as Latin capitals


CAPITALS = Script(narrowest=0.64, leading=1.0, scale=1.0)
ACCENTED = Script(narrowest=0.64, leading=1.18, scale=1.0)
SQUARE = Script(narrowest=0.85, leading=1.1, scale=1.15)
STACKED = Script(narrowest=0.8, leading=1.35, scale=1.15)  # with vowels above and below


@dataclass(frozen=True)
class Run:
    """A part of a line in one font and one direction."""

    text: str
    file: Path
    direction: Literal["rtl", "ltr"] | None

    def length(self, size: int) -> float:
        return font(self.file, size).getlength(self.text, direction=self.direction)


def can_letter(text: str) -> bool:
    """Whether the whole text will be drawn properly: its glyphs, their shaping and direction."""
    if text.isascii():
        return text.isprintable()
    return all(map(font_for, graphemes(unicodedata.normalize("NFC", text))))


def letterable(text: str, most: int | None = None) -> str:
    """What can be drawn of a text that may do without the rest, such as a name."""
    kept = filter(font_for, graphemes(unicodedata.normalize("NFC", text)))
    return "".join(graphemes("".join(kept).strip())[:most])


def fitted(text: str, width: int, height: int, size: int) -> Image.Image:
    """The text as large as fits, up to `size`: squeezed first, then wrapped, then shrunk."""
    text = letterable(text)
    script, leftward = _script_of(text), next(filter(None, map(_direction_of, text)), "L") == "R"
    layouts = [tuple(_runs(line, leftward) for line in lines) for lines in wrappings(text)]
    for smaller in range(round(size * script.scale), SMALLEST - 1, -2):
        for lines in layouts:
            if len(lines) * smaller * script.leading > height:
                break
            if max(_length(line, smaller) for line in lines) * script.narrowest <= width:
                return _draw(lines, smaller, width, script)
    return _draw(layouts[-1], SMALLEST, width, script)


def _script_of(text: str) -> Script:
    files = set(map(font_for, graphemes(text))) - {ROBOTO, OUTLINE_EMOJI}
    if files:
        return SQUARE if files == {CJK} else STACKED
    return CAPITALS if unicodedata.is_normalized("NFD", text) else ACCENTED


def _direction_of(char: str) -> str | None:
    """L or R for a letter, by the way that it is written."""
    return {"L": "L", "R": "R", "AL": "R"}.get(unicodedata.bidirectional(char))


@lru_cache(REMEMBERED_LINES)
def _runs(line: str, leftward: bool) -> tuple[Run, ...]:
    """From left to right. Pillow orders the letters within a run, but knows only one font."""
    parts = graphemes(line)
    sides = zip(_directions(parts, "R" if leftward else "L"), parts, strict=True)
    stretches = []
    for side, stretch in groupby(sides, key=lambda pair: pair[0]):
        direction: Literal["rtl", "ltr"] = "rtl" if side == "R" else "ltr"
        runs = [
            Run(drawable("".join(same)), file or ROBOTO, direction if can_shape() else None)
            for file, same in groupby((part for _, part in stretch), key=font_for)
        ]
        stretches.append(runs[::-1] if side == "R" else runs)
    return tuple(run for runs in (stretches[::-1] if leftward else stretches) for run in runs)


def _directions(parts: list[str], base: str) -> list[str]:
    """A digit goes with the letter before it; a space or a sign with both its neighbours."""
    known: list[str | None] = []
    latest = base
    for part in parts:
        latest = _direction_of(part[0]) or latest
        known.append(latest if _direction_of(part[0]) or part[0].isdigit() else None)

    def between(index: int) -> str:
        before = next(filter(None, reversed(known[:index])), base)
        return before if before == next(filter(None, known[index:]), base) else base

    return [side or between(index) for index, side in enumerate(known)]


@lru_cache(REMEMBERED_LENGTHS)
def _length(line: tuple[Run, ...], size: int) -> float:
    return sum(run.length(size) for run in line)


@lru_cache(REMEMBERED_MASKS)
def _draw(lines: tuple[tuple[Run, ...], ...], size: int, width: int, script: Script) -> Image.Image:
    natural = int(max(_length(line, size) for line in lines)) + 2
    pitch = round(size * script.leading)
    headroom = size // 4  # for accents above capitals and tails below
    mask = Image.new("L", (natural, pitch * len(lines) + 2 * headroom))
    pen = ImageDraw.Draw(mask)
    ascent, descent = font(ROBOTO, size).getmetrics()
    for row, line in enumerate(lines):
        left = (natural - _length(line, size)) / 2
        baseline = headroom + pitch * (row + 0.5) + (ascent - descent) // 2
        for run in line:
            sized = font(run.file, size)
            pen.text((left, baseline), run.text, 255, sized, "ls", direction=run.direction)
            left += run.length(size)
    if natural > width:
        return mask.resize((width, mask.height), Image.Resampling.LANCZOS)
    return mask
