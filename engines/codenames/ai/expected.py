"""The `expected` spymaster: the clue and count with the best expected outcome under the listener.

An outcome is worth the chance of winning from the board that it leaves, so the same rule is bold
when behind, careful when ahead, and all in when the other team is about to win.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from random import Random

import numpy as np

from engines.codenames.ai import odds
from engines.codenames.ai.board import Board, NoClue, Suggestion
from engines.codenames.ai.odds import Payoffs
from engines.meaning.listener import SHARPNESS, ClueScorer
from engines.vectors import Doubles

# The sharpness and share of two kinds of guesser: one who sees the link, and one who gropes for
# it. This mixture predicts people's first guesses better than any one sharpness does.
GUESSERS = ((3.0, 0.7), (1.25, 0.3))
LAST_CHANCE_SLACK = 0.5  # on a last clue, a stretch beats a certain loss
# In chances of winning. People like to get on and dislike a miss, even in a game as good as won.
CARD_WORTH = 0.12
MISS_COST = CARD_WORTH
ASSASSIN_COST = 3.0  # beyond the game that it loses, as the listener may have missed a link
NEARLY_EQUAL = 0.15 * CARD_WORTH
LATER_TURN = 0.3  # a turn that a later clue may save counts for less than one saved now
RARITY_COST = 0.2 * CARD_WORTH  # for each factor of e by which a clue is rarer
FAMILIAR_CLUES = 3000  # everybody knows this many
LARGEST_PLANNED_GROUP = 3
SHORTLIST = 70  # clues for each count
PLANNED_CARDS = 9  # the plan covers every subset of these; a larger team's others wait


@dataclass(frozen=True)
class Tuning:
    """What differs between clues for words, for pictures and for the daily."""

    guessers: tuple[tuple[float, float], ...] = GUESSERS
    rarity_cost: float = RARITY_COST
    assassin_cost: float = ASSASSIN_COST
    familiar_clues: int = FAMILIAR_CLUES


FOR_WORDS = Tuning()


def give_clue(
    board: Board, listener: ClueScorer, tuning: Tuning = FOR_WORDS, rng: Random | None = None
) -> Suggestion:
    """The best clue or, with `rng`, any that is nearly as good."""
    ranked = _by_worth(board, listener, tuning)
    best, suggestion = next(ranked)
    near_equals = takewhile(lambda other: other[0] >= best - NEARLY_EQUAL, ranked)
    return rng.choice([suggestion, *(other for _, other in near_equals)]) if rng else suggestion


def suggestions(
    board: Board, listener: ClueScorer, tuning: Tuning = FOR_WORDS
) -> Iterator[Suggestion]:
    """Clues, best first, each with its best count."""
    return (suggestion for _, suggestion in _by_worth(board, listener, tuning))


def _by_worth(
    board: Board, listener: ClueScorer, tuning: Tuning
) -> Iterator[tuple[float, Suggestion]]:
    scores = listener.clue_scores(board.words)
    team = _planned_cards(scores[: len(board.team)])
    wrong = _wrong_weights(board, SHARPNESS * scores)
    slack = LAST_CHANCE_SLACK if board.last_chance else 0
    fair = listener.fair_links([board.team[card] for card in team], scores[team] + slack)
    # A count takes in the likeliest cards, so it can reach only as far as the first unfair one.
    fair &= scores[team] >= np.where(fair, -np.inf, scores[team]).max(axis=0)
    clues = _shortlist(board, listener, scores[team], fair.sum(axis=0), wrong)

    scores, fair = scores[:, clues].astype(float), fair[:, clues]
    links, fair_counts = scores[team], np.clip(fair.sum(axis=0), 1, board.most)
    payoffs = _payoffs(board, np.exp(SHARPNESS * links), wrong[:, clues], fair)
    if not board.last_chance:  # then any way of losing is as bad as another
        payoffs = _with_assassin_cost(payoffs, board, scores, team, tuning)
    values = np.zeros((fair_counts.max(), len(clues)))
    for sharpness, share in tuning.guessers:
        weights = np.exp(sharpness * links), _wrong_weights(board, sharpness * scores)
        values += share * odds.expected_payoffs(*weights, payoffs, len(values))
    values[np.arange(1, len(values) + 1)[:, None] > fair_counts] = -np.inf
    values -= tuning.rarity_cost * np.log(np.maximum(clues / tuning.familiar_clues, 1))
    for best in np.argsort(-values.max(axis=0), kind="stable"):
        targets = team[np.argsort(-links[:, best], kind="stable")[: values[:, best].argmax() + 1]]
        cards = tuple(board.team[card] for card in targets)
        yield values[:, best].max(), Suggestion(listener.clues[clues[best]], cards)


def _planned_cards(own: np.ndarray) -> np.ndarray:
    """All of a usual team; of a larger one, the cards of its most promising clue."""
    if len(own) <= PLANNED_CARDS:
        return np.arange(len(own))
    promising = np.sort(own, axis=0)[-3].argmax()
    return np.argsort(-own[:, promising])[:PLANNED_CARDS]


def _wrong_weights(board: Board, scores: np.ndarray) -> Doubles:
    """For each clue, the summed weight of the enemy's cards, the bystanders and the assassins."""
    edges = np.cumsum([len(board.enemy), len(board.neutral)])
    weights = np.exp(scores[len(board.team) :])
    sums = np.array([kind.sum(axis=0) for kind in np.split(weights, edges)], float)
    sums[1] += 1  # one more unrelated card, so that a clue must mean something on any board
    return sums


def _shortlist(
    board: Board, listener: ClueScorer, own: np.ndarray, fair_counts: np.ndarray, wrong: Doubles
) -> np.ndarray:
    """For each count, the legal clues whose weakest target stands clearest of the wrong cards."""
    danger = np.log(wrong.sum(axis=0) + wrong[2] / CARD_WORTH) / SHARPNESS
    chosen: set[int] = set()
    for count, weakest in enumerate(np.sort(own, axis=0)[::-1][: board.most], 1):
        fair = np.flatnonzero(fair_counts >= count)
        for candidates in (fair, np.arange(len(weakest))) if count == 1 else (fair,):
            order = candidates[np.argsort((danger - weakest)[candidates])]
            chosen.update(islice(board.legal(listener.clues, order), SHORTLIST))
            if chosen:
                break
    if not chosen:
        raise NoClue
    return np.array(sorted(chosen))


def _payoffs(board: Board, own: Doubles, wrong: Doubles, fair: np.ndarray) -> Payoffs:
    found = odds.members(len(own))
    left = len(board.team) - found.sum(axis=1)
    # Reversed, so that it is indexed by the cards found.
    saved = _turns_saved(np.where(fair, own, 0), wrong, board.most)[::-1]
    effort = (left - LATER_TURN * saved).astype(np.float32)
    # With no other team there is no race, and the game is played as if it were level.
    theirs = len(board.enemy) or len(board.team) + 1
    progress = -CARD_WORTH * effort
    stop = odds.win_chance(effort, theirs) + progress
    if mission := board.mission:
        stop = odds.finish_chance(effort + mission.others, mission.turns) + progress
    enemy = odds.win_chance(effort, theirs - 1) + progress - CARD_WORTH
    assassin = np.full(len(left), -CARD_WORTH * (len(board.team) + 1))
    return Payoffs(stop.astype(float), np.array([enemy, stop - MISS_COST, assassin], float))


def _with_assassin_cost(
    payoffs: Payoffs, board: Board, scores: np.ndarray, team: np.ndarray, tuning: Tuning
) -> Payoffs:
    """With the assassin's further cost: now, and in the safest clue for each card left."""
    risks = np.zeros((len(team), scores.shape[1]))
    for sharpness, share in tuning.guessers:
        wrong = _wrong_weights(board, sharpness * scores)
        risks += share * wrong[2] / (np.exp(sharpness * scores[team]) + wrong.sum(axis=0))
    later = tuning.assassin_cost * ~odds.members(len(team)) @ risks.min(axis=1)
    fatal = np.full(len(later), tuning.assassin_cost)
    return Payoffs(payoffs.stop - later, payoffs.wrong - np.array([later, later, fatal]))


def _turns_saved(own: Doubles, wrong: Doubles, most: int) -> Doubles:
    """For each subset of cards left, the turns that clues for two or three of them would save.

    `own` is zero where a link is not fair. Groups are packed so that no card counts twice.
    """
    subsets = np.arange(2 ** len(own))
    saved = np.zeros(len(subsets))
    for size in range(2, min(len(own), most, LARGEST_PLANNED_GROUP) + 1):
        groups, cards = odds.subsets_of_size(len(own), size)
        # The weight still on the group after each right guess, if the likeliest go first.
        remaining = np.sort(own[cards], axis=1).cumsum(axis=1)[:, ::-1]
        reached = (remaining / (remaining + wrong.sum(axis=0))).cumprod(axis=1)
        fatal = (1 - reached[:, -1]) * wrong[2] / wrong.sum(axis=0)
        gains = np.where(remaining[:, -1] > 0, reached.sum(axis=1) - 1 - fatal / CARD_WORTH, 0)
        for group, gain in zip(groups, gains.max(axis=1), strict=True):
            if gain > 0:
                holds = subsets[subsets & group == group]
                saved[holds] = np.maximum(saved[holds], saved[holds ^ group] + gain)
    return saved
