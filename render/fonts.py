"""Which font draws a character. None is the machine's own, so a board is the same everywhere."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import regex
from PIL import ImageFont, features

from engines.shipped import DATA

NOTO = Path(str(files("manimgx_fonts")))
ROBOTO = DATA / "fonts" / "Roboto-Bold.ttf"
CJK = Path(str(files("noto_cjk_sans_jp_bold"))) / "NotoSansCJKjp-Bold.otf"
OUTLINE_EMOJI = NOTO / "NotoEmoji[wght].ttf"
FALLBACKS = (NOTO / "NotoSans[wght].ttf", CJK, OUTLINE_EMOJI, NOTO / "NotoSansSymbols[wght].ttf")
BOLD = 700
PROBE_SIZE = 16
NO_CHARACTER = "\U0010ffff"
MOST_MARKS = 3  # on one letter; a taller stack would be cut off

EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u200d\u20e3\p{Emoji_Modifier}]")
UNSEEN = regex.compile(r"[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
# Scripts whose letters stand side by side, left to right, as they are typed.
UNSHAPED = regex.compile(
    r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Armenian}\p{Georgian}\p{Ethiopic}\p{Han}\p{Hiragana}"
    r"\p{Katakana}\p{Hangul}\p{Bopomofo}\p{Common}]"
)


def graphemes(text: str) -> list[str]:
    """What a reader takes for characters: a letter with its marks, or a whole emoji."""
    found: list[str] = regex.findall(r"\X", text)
    return found


def can_shape() -> bool:
    """Whether Pillow can join, stack and reorder letters. It needs the machine's FriBiDi."""
    return bool(features.check_feature("raqm"))


@lru_cache(128)
def font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if can_shape() else ImageFont.Layout.BASIC
    loaded = ImageFont.truetype(file, size, layout_engine=layout)
    if "[wght]" in file.name:
        loaded.set_variation_by_axes([BOLD])
    return loaded


@lru_cache(8192)
def font_for(grapheme: str) -> Path | None:
    """The file of a font that draws it properly, and not as an empty box or in pieces."""
    seen = UNSEEN.sub("", grapheme)
    if not seen or unicodedata.category(seen[0]) in ("Cc", "Cs", "Co", "Cf", "Mn", "Me", "Mc"):
        return None
    if not can_shape() and not UNSHAPED.fullmatch(grapheme.removesuffix("\ufe0f")):
        return None
    if sum(unicodedata.category(char) == "Mn" for char in seen) > MOST_MARKS:
        return None
    if EMOJI.match(grapheme):
        return OUTLINE_EMOJI if is_one_glyph(OUTLINE_EMOJI, grapheme) else None
    script = unicodedata.name(seen[0], "?").split()[0].title()
    candidates = (ROBOTO, NOTO / f"NotoSans{script}[wght].ttf", *FALLBACKS)
    return next((f for f in candidates if f.exists() and all(_has(f, c) for c in seen)), None)


def is_one_glyph(file: Path, emoji: str) -> bool:
    """Whether the font has the emoji whole. It would draw a sequence that it lacks as its parts."""
    if not all(_has(file, char) for char in UNSEEN.sub("", emoji)):
        return False
    sized = font(file, PROBE_SIZE)
    return sized.getlength(drawable(emoji)) < 1.5 * sized.getlength("😀")


def drawable(text: str) -> str:
    """Only shaping hides the characters that are not meant to be seen."""
    return text if can_shape() else UNSEEN.sub("", text)


def _has(file: Path, char: str) -> bool:
    return char.isspace() or _width_and_pixels(file, char) != _width_and_pixels(file, NO_CHARACTER)


def _width_and_pixels(file: Path, char: str) -> tuple[float, bytes]:
    return _probe(file).getlength(char), bytes(_probe(file).getmask(char))


@cache
def _probe(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)
