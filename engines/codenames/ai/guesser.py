"""The AI guesser: which card was meant, how sure that is, and when to stop."""

import numpy as np

from engines.codenames.kit import CardScorer
from engines.codenames.moves import AskAgain, Guess, Move, Pass
from engines.codenames.state import Turn
from engines.codenames.teams import rival
from engines.codenames.view import View
from engines.meaning.listener import SHARPNESS

# The least chance that a card was meant, for a guess that is not forced.
SURE_ENOUGH = 0.3
SURE_ENOUGH_FOR_EXTRA = 0.5  # beyond the count, for an earlier clue
EVEN_ODDS_SCORE = 2.0  # a card that scores this for a clue is as likely meant as not
LEANING = 0.1  # the weight of mere likeness to a clue that has had its count
BOLDNESS = 0.04  # taken off those for each card that the team is behind


def choose(scorer: CardScorer, view: View, turn: Turn, thresholds: tuple[float, float]) -> Move:
    """`thresholds`: how sure it must be to go on, within the count and beyond it."""
    clue = turn.clue
    assert clue is not None
    now = _chances(scorer, view, turn)
    if now is None:
        return Pass() if turn.guesses else AskAgain()
    earlier = _unfinished_clues(scorer, view)
    meant = 1 - np.prod([1 - chances for chances in (now, *earlier.values())], axis=0)
    if clue.count == 0:  # "none of our cards go with this"
        meant = (meant - now + 1e-6) * (1 - now) ** 2
    within_count = _cards_not_found(view, turn) > 0 and clue.count != 0
    # The clue just given comes first, but an earlier one can tip the balance between two cards.
    best = int(np.argmax(meant + now if within_count else meant))
    if turn.guesses and meant[best] < thresholds[not within_count]:
        return Pass()
    recalled = max(earlier, key=lambda index: earlier[index][best], default=None)
    if recalled is not None and within_count and now[best] >= earlier[recalled][best]:
        recalled = None
    return Guess(view.choices[best], round(float(meant[best]), 2), recalled)


def race_thresholds(view: View) -> tuple[float, float]:
    ours, theirs = view.left[view.team], view.left[rival(view.team)]
    boldness = BOLDNESS * max(0, ours - theirs)
    extra = SURE_ENOUGH_FOR_EXTRA - boldness
    if theirs == 1:  # there will hardly be another turn
        return 0.0, 0.0 if ours == 1 else extra
    return SURE_ENOUGH - boldness, extra


def leftover_chances(scorer: CardScorer, view: View) -> np.ndarray:
    """With no clue in hand, each choice's chance of having been meant by an earlier one."""
    missed = np.full(len(view.choices), 1 - 1 / len(view.choices))
    for chances in _unfinished_clues(scorer, view).values():
        missed *= 1 - chances
    # Where no clue is short of its count, the nearest thing to any of them will have to do.
    cards = [view.cards[card] for card in view.choices]
    clues = (t.clue.word for t in view.turns if t.team is view.team and t.clue and t.clue.word)
    heard = [scores for clue in clues if (scores := scorer.scores(cards, clue)) is not None]
    leaning = np.exp(np.max(heard, axis=0)) if heard else np.ones(len(cards))
    return np.asarray(1 - missed * (1 - LEANING * leaning / leaning.sum()))


def _unfinished_clues(scorer: CardScorer, view: View) -> dict[int, np.ndarray]:
    return {
        index: chances
        for index, past in enumerate(view.turns)
        if past.team is view.team and past.ending and past.guesses and _cards_not_found(view, past)
        if (chances := _chances(scorer, view, past)) is not None
    }


def _cards_not_found(view: View, turn: Turn) -> int:
    """How many of a clue's cards were not found in its own turn. No count is taken as one."""
    if turn.clue is None or (turn.clue.count == 0 and turn.ending):
        return 0
    if not turn.clue.count:
        return 1
    found = sum(view.result(turn, card) is view.goal for card in turn.guesses)
    return max(0, turn.clue.count - found)


def _chances(scorer: CardScorer, view: View, turn: Turn) -> np.ndarray | None:
    """For each card that may be guessed, the chance that a turn's clue meant it."""
    if turn.clue is None or turn.clue.word is None:
        return None
    # The team's cards that were found in later turns may be the ones that it meant.
    later = view.turns[view.turns.index(turn) + 1 :]
    found = [card for t in later for card in t.guesses if view.colours[card] is view.goal]
    # The turn's guesses are scored too: the part of a mashup that led to one has had its card.
    cards = [view.cards[card] for card in (*view.choices, *found, *turn.guesses)]
    scores = scorer.scores(cards, turn.clue.word)
    if scores is None:
        return None
    scores = scores[: len(view.choices) + len(found)]
    if turn.clue.count is None and turn.guesses:  # no count says how many more: each on its merits
        odds = np.exp(SHARPNESS * (scores[: len(view.choices)] - EVEN_ODDS_SCORE))
        return np.asarray(odds / (1 + odds))
    weights = np.exp(SHARPNESS * (scores - scores.max()).astype(float))
    return inclusion_chances(weights, _cards_not_found(view, turn))[: len(view.choices)]


def inclusion_chances(weights: np.ndarray, size: int) -> np.ndarray:
    """Each item's chance of being in a set of `size`, whose odds are its weights' product."""
    size = min(size, len(weights))
    if size == 0:
        return np.zeros(len(weights))
    # Row i: the summed products of every set of each size that leaves item i out.
    sums = np.zeros((len(weights), size))
    sums[:, 0] = 1
    for item, weight in enumerate(weights):
        others = np.arange(len(weights)) != item
        sums[others, 1:] += weight * sums[others, :-1]
    including = weights * sums[:, -1]
    chances: np.ndarray = np.minimum(size * including / including.sum(), 1)
    return chances
