"""Which card a typed guess names."""

import unicodedata
from collections.abc import Callable, Sequence

from engines.words import spelling
from engines.words.server_emoji import OTHER_NAMES, as_written_in, with_names
from engines.words.text import tidy

SPELT_OUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
SKIN_TONES = dict.fromkeys(range(0x1F3FB, 0x1F400))


def find_card(cards: Sequence[str], typed: str) -> int | None:
    """The card that the strictest comparison singles out; None if there is none, or several."""
    if (card := _single_out(cards, as_written_in(cards, typed))) is not None:
        return card
    found = (_single_out(list(map(name, cards)), with_names(typed)) for name in OTHER_NAMES)
    return next((card for card in found if card is not None), None)


def _single_out(cards: Sequence[str], typed: str) -> int | None:
    for spell in SPELLINGS:
        wanted = spell(typed)
        found = [index for index, card in enumerate(cards) if spell(card) == wanted]
        if wanted and len(found) == 1:
            return found[0]
    return None


def _any_case(text: str) -> str:
    return tidy(text).lower()


def _folded(text: str) -> str:
    return tidy(spelling.without_selectors(text)).casefold()


def _unpunctuated(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char)[0] not in "PZ")


def _unaccented(text: str) -> str:
    return spelling.unaccented(text).translate(SKIN_TONES)


SPELLINGS: tuple[Callable[[str], str], ...] = (
    str.strip,
    _any_case,
    lambda text: spelling.lower_case(tidy(text), "tr"),
    _folded,
    lambda text: _unpunctuated(_folded(text)),
    _unaccented,
    lambda text: _unpunctuated(_unaccented(text)),
    lambda text: _unpunctuated(_folded(text).translate(SPELT_OUT_UMLAUTS)),
)
