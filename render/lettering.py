"""Fitting text into a box, as a greyscale mask: its fonts, its direction and its line breaks."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

import regex
from PIL import Image, ImageDraw

from engines.words.server_emoji import SERVER_EMOJI, with_names
from render.fonts import CJK, OUTLINE_EMOJI, ROBOTO, can_shape, drawable, font, font_for, graphemes

SMALLEST = 12
REMEMBERED_LINES, REMEMBERED_LENGTHS = 1024, 2048
REMEMBERED_MASKS = 768  # about 8 kB each; they are shared, so nobody may draw on one
MOST_LINES = 3
LONGEST_UNBROKEN = 13  # letters; a longer word is clearer on two lines than on one tiny one

WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Emoji_Presentation}ー]")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Emoji_Presentation}ー、。・！？]")
KATAKANA = regex.compile(r"[\p{Katakana}ー]")
NEVER_FIRST = regex.compile(
    r"[\p{Pe}\p{Pf}\p{Pd}\p{Po}ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョะาๅๆฯ]"
)
NEVER_LAST = regex.compile(r"[\p{Ps}\p{Pi}เ-ไເ-ໄ]|.\u0e31")
# Thai has no spaces, but these vowels always begin a syllable, and those always end one.
SYLLABLE_START = regex.compile("[เ-ไເ-ໄ]")
SYLLABLE_END = regex.compile(r"[\u0e30\u0e33\u0e4c]$")
JOINED = regex.compile(r"\p{Arabic}")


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
    if SERVER_EMOJI.search(text):  # only Discord has its picture
        return False
    if text.isascii():
        return text.isprintable()
    return all(map(font_for, graphemes(unicodedata.normalize("NFC", text))))


def letterable(text: str, most: int | None = None) -> str:
    """What can be drawn of a text that may do without the rest, such as a name."""
    kept = filter(font_for, graphemes(unicodedata.normalize("NFC", with_names(text))))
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


def wrappings(text: str) -> list[list[str]]:
    """The most even way to set the text on one line, on two, and so on."""
    pieces = [(piece, _width(piece)) for piece in _pieces(text)]
    by_count = {1: [text]}
    narrowest = max((_width(piece.rstrip()) for piece, _ in pieces), default=1)
    for columns in range(_width(text), narrowest - 1, -1):
        lines = _fill(pieces, columns)
        if len(lines) > MOST_LINES:
            break
        by_count[len(lines)] = lines
    return [by_count[count] for count in sorted(by_count)]


def _fill(pieces: list[tuple[str, int]], columns: int) -> list[str]:
    lines, used = [""], 0
    for piece, width in pieces:
        if used and used + width - piece.endswith(" ") > columns:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += width
    return [line.strip() for line in lines]


def _pieces(text: str) -> list[str]:
    """The text in the smallest parts that stay together, each with the space after it."""
    pieces = []
    for word in _split(text, anywhere=False):
        # Arabic letters change their shapes when a word is cut.
        too_long = _width(word.rstrip()) > LONGEST_UNBROKEN and not JOINED.search(word)
        pieces += _split(word, anywhere=True) if too_long else [word]
    return pieces


def _split(text: str, anywhere: bool) -> list[str]:
    parts, before = [""], ""
    for after in graphemes(text):
        if before and _may_break(before, after, anywhere):
            parts.append("")
        parts[-1] += after
        before = after
    return parts


def _may_break(before: str, after: str, anywhere: bool) -> bool:
    if before == " " or after == " ":
        return after != " "
    if before != after and (NEVER_FIRST.match(after) or NEVER_LAST.match(before)):
        return False
    loanword = KATAKANA.match(before) and KATAKANA.match(after)
    unspaced = (UNSPACED.match(before) or UNSPACED.match(after)) and not loanword
    syllable = SYLLABLE_START.match(after) or SYLLABLE_END.search(before)
    return bool(anywhere or before == "-" or unspaced or syllable)


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + bool(WIDE.match(g)) for g in graphemes(text))
