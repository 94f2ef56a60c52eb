"""Which clues a person may give, and the stricter rule that the AI keeps to."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from engines.game import IllegalMove
from engines.meaning.hearing import hear
from engines.meaning.names import is_known_name
from engines.words.affixes import SHORTEST_ROOT
from engines.words.dictionary import respellings
from engines.words.emoji import without_emoji
from engines.words.forms import Forms, english_forms, hyphenated_words
from engines.words.inflections import OtherForms, is_small_word
from engines.words.scripts import BY_SCRIPT, ENGLISH, LATIN, UNKNOWN, scripts_of
from engines.words.spelling import capitals, plain_words, without_selectors
from engines.words.text import SMALL_WORDS, fold, is_word_character, tidy, tokens

LONGEST_CLUE = 40
SAME_START = 5  # letters: COUNTING looks like a form of COUNTER, whatever the tables say
PUNCTUATION = " '-.&·・׳״"
# R&B, U.S.A., T-REX and SCI-FI are not phrases in disguise.
SHORT_FORM = re.compile(r"(\w[.&])+\w?|\w{1,2}-\w+|\w+-\w{1,2}")
MOST_JOINED = 3  # other languages have no list of hyphenated words here: ARC-EN-CIEL


class NeedsRelaxedClues(IllegalMove):
    def __init__(self) -> None:
        super().__init__(
            "A clue is one word, or a name that I know. Other phrases need the house rule "
            "Relaxed clues, which is in the lobby and among the options for starting a game."
        )


def check_clue(text: str, visible: Sequence[str], relaxed: bool, language: str = ENGLISH) -> str:
    """The clue as it is to be shown, or `IllegalMove` with the reason."""
    clue = tidy(without_selectors(text))
    if len(clue) > LONGEST_CLUE:
        raise IllegalMove(f"A clue has at most {LONGEST_CLUE} characters.")
    if not any(map(str.isalnum, clue)):
        raise IllegalMove("A clue needs a word.")
    if not all(is_word_character(char) or char in PUNCTUATION for char in clue):
        raise IllegalMove("A clue is made of letters and digits, without symbols.")
    heard = hear(clue, tuple(visible)).text if language == ENGLISH else clue
    if not (relaxed or is_one_word(clue, language) or is_known_name(clue) or is_known_name(heard)):
        raise NeedsRelaxedClues
    for card in visible:
        if reason := conflict(clue, card, language):
            raise IllegalMove(reason)
    for card in visible if fold(heard) != fold(clue) else ():
        if reason := conflict(heard, card, language):
            raise IllegalMove(f"{capitals(clue)} reads as {capitals(heard)}. {reason}")
    return clue


def is_one_word(clue: str, language: str = ENGLISH) -> bool:
    if " " in clue:
        return language == "vi" and len(tokens(clue)) <= 2  # it writes each syllable apart
    if language != ENGLISH and "." not in clue and len(tokens(clue)) <= MOST_JOINED:
        return True
    is_listed = fold(clue) in hyphenated_words()
    return len(tokens(clue)) == 1 or is_listed or bool(SHORT_FORM.fullmatch(clue))


def conflict(clue: str, card: str, language: str = ENGLISH) -> str | None:
    """Why a clue may not be given while a card is visible, if it may not."""
    written = without_emoji(card)
    if not any(map(str.isalnum, written)):
        return None
    forms: Forms | OtherForms
    if _is_english(written, language):
        forms, ours, theirs = english_forms(), _american(clue), _american(written)
    else:
        forms = OtherForms(language)
        ours, theirs = _other_spellings(clue, language), _other_spellings(written, language)
    (clue_whole, *clue_words), (card_whole, *card_words) = ours, theirs
    shown, named = capitals(clue, language), capitals(card, language)
    on_board = f"{named}, which is on the board"
    if clue_whole == card_whole:
        return f"{named} is on the board."
    if forms.are_forms(clue_whole, card_whole):
        return f"{shown} is a form of {on_board}."
    if forms.is_part(clue_whole, card_whole) or any(
        forms.are_forms(clue_whole, word) for word in card_words
    ):
        return f"{shown} is part of {on_board}."
    if forms.is_part(card_whole, clue_whole) or any(
        forms.are_forms(word, card_whole) for word in clue_words
    ):
        return f"{shown} contains {on_board}."
    for one, other in product(ours, theirs):
        if forms.are_forms(one, other) or forms.is_part(one, other) or forms.is_part(other, one):
            return f"{shown} shares a word with {on_board}."
    return None


def _is_english(card: str, language: str) -> bool:
    """Packs are mixed with the standard deck, so a card's script counts as well."""
    if scripts_of(card).keys() - {LATIN}:
        return False
    return language == ENGLISH or language not in (*BY_SCRIPT[LATIN], UNKNOWN)


def _spellings(phrase: str) -> list[str]:
    """The phrase run together, then each of its words if it has several.

    Small words may stand in both a clue and a card: LORD OF THE RINGS beside STATUE OF LIBERTY.
    """
    words = tokens(phrase)
    if len(words) == 1:
        return words
    return ["".join(words), *(word for word in words if word not in SMALL_WORDS)]


def _american(phrase: str) -> list[str]:
    return [respellings("british").get(word, word) for word in _spellings(phrase)]


def _other_spellings(phrase: str, language: str) -> list[str]:
    words = plain_words(phrase, language)
    if len(words) == 1:
        return words
    return ["".join(words), *(word for word in words if not is_small_word(word, language))]


class Taboo:
    """The clues that the AI must not give on a board.

    It keeps clear even of lookalikes (EAR for HEART), so that nobody has cause to argue.
    """

    def __init__(self, visible: Iterable[str], used: Iterable[str]) -> None:
        self._forms = english_forms()
        words = {word for card in visible for word in (*_spellings(card), *_american(card))}
        spellings = [word for word in words if len(word) >= SHORTEST_ROOT]
        self._spellings = " ".join(spellings)
        self._any_spelling = re.compile("|".join(map(re.escape, spellings)) or "(?!)")
        self._starts = {word[:SAME_START] for word in words if len(word) >= SAME_START}
        self._roots = {root for word in words for root in self._roots_of(word)}
        self._used = {stem for clue in used for stem in self._forms.stems("".join(tokens(clue)))}

    def allows(self, clue: str) -> bool:
        """Whether a word of the clue vocabulary may be given."""
        return (
            clue[:SAME_START] not in self._starts
            and self._roots.isdisjoint(self._roots_of(clue))
            and self._used.isdisjoint(self._forms.stems(clue))
            and clue not in self._spellings
            and not self._any_spelling.search(clue)
        )

    def _roots_of(self, word: str) -> frozenset[str]:
        spellings = {word, respellings("british").get(word, word)}
        return frozenset().union(
            *map(self._forms.stems, spellings), *map(self._forms.parts, spellings)
        )
