"""Where a card's text may go on to the next line."""

import regex

from render.fonts import graphemes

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
