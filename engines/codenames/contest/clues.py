"""Which clues may be entered, which are the same, and which are not for a public post.

Nothing here looks at the key or at what the guesser would do, so no refusal tries a clue out.
"""

from collections.abc import Callable, Sequence
from functools import cache

from engines.codenames.clue_rule import NeedsRelaxedClues, check_clue
from engines.game import IllegalMove, QuotesInput
from engines.languages.vocabulary import crude_word_matcher
from engines.meaning import lexicon
from engines.meaning.hearing import hear
from engines.meaning.names import is_known_name
from engines.meaning.references import cards_for, known_phrases
from engines.shipped import read_lines
from engines.words import dictionary
from engines.words.scripts import ENGLISH
from engines.words.spelling import capitals
from engines.words.text import fold, run_together, tokens

# On Ghost's list of crude words, but likely clues in their everyday sense.
INNOCENT = frozenset(
    {"bloody", "dike", "escort", "hell", "hoe", "jerry", "knob", "mickey", "pawn", "pawns", "skeet"}
)


class Misspelled(QuotesInput):
    def __init__(self, clue: str, meant: str) -> None:
        super().__init__(f"The AI does not know {capitals(clue)}. Did you mean {capitals(meant)}?")
        self.meant = meant


def check_entry(text: str, cards: Sequence[str]) -> str:
    """The clue as it is to be kept, or `IllegalMove` with the reason."""
    try:
        clue = check_clue(text, cards, relaxed=False)
    except NeedsRelaxedClues as objection:
        raise IllegalMove("A clue is one word, or a name that the AI knows.") from objection
    except IllegalMove as objection:
        raise QuotesInput(objection) from objection
    heard = hear(clue)
    if heard.corrected:
        raise Misspelled(clue, heard.text)
    if not _is_known(heard.text):
        raise QuotesInput(f"The AI does not know {capitals(clue)}. It plays in English.")
    return fold(clue)  # which drops any marks that were piled on its letters


def same_clue(clue: str) -> str:
    """One spelling for all that the guesser reads alike, such as COLOUR and COLOR."""
    return run_together(hear(clue).text)


def is_crude(clue: str) -> bool:
    words = {same_clue(clue), run_together(clue), *tokens(clue)} - INNOCENT
    listed, is_matched = _crude()
    return any(word in listed or is_matched(word) for word in words)


def _is_known(heard: str) -> bool:
    """The model gives a vector for any letters, so that proves nothing."""
    is_listed = fold(heard) in lexicon.rows() or run_together(heard) in known_phrases()
    if is_listed or cards_for(heard) or is_known_name(heard):
        return True
    return all(word in lexicon.rows() or dictionary.usage(word) for word in tokens(heard))


@cache
def _crude() -> tuple[frozenset[str], Callable[[str], object]]:
    return frozenset(read_lines("ghost/crude.txt")), crude_word_matcher(ENGLISH)
