"""The AI as one side of a Duet. It gives clues from its own key, and guesses the other's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.codenames.ai import guesser
from engines.codenames.ai.board import Board, Mission
from engines.codenames.duet.rules import PAIRS
from engines.codenames.duet.view import DuetView
from engines.codenames.kit import CardScorer, SeatAI
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.teams import Colour, rival
from engines.meaning.listener import SHARPNESS
from engines.vectors import Floats

# A miss costs nothing but the risk of an assassin, as the turn ends either way.
SURE_ENOUGH = 0.2
SURE_ENOUGH_FOR_EXTRA = 0.4
SURE_ENOUGH_TO_GO_FIRST = 0.6  # in sudden death
RULED_OUT = 1e-6


def choose_move(ai: SeatAI, view: DuetView) -> Move:
    if view.sudden_death:
        return choose_in_sudden_death(KeyAwareScorer(ai, view), view)
    if view.open_turn:
        return guesser.choose(KeyAwareScorer(ai, view), view, view.open_turn, _thresholds(view))
    return ai.give_clue(board_of(view)).as_clue(view.cards)


def board_of(view: DuetView) -> Board:
    agents = view.words_of(Colour.AGENT)
    return Board(
        team=agents,
        neutral=view.words_of(Colour.NEUTRAL),
        assassin=view.words_of(Colour.ASSASSIN),
        used=view.clues_given,
        mission=Mission(view.turns_left - 1, view.left[Colour.AGENT] - len(agents)),
        stale=view.source.recent_clues,
    )


def choose_in_sudden_death(scorer: CardScorer, view: DuetView) -> Move:
    meant = guesser.leftover_chances(scorer, view)
    best = int(np.argmax(meant))
    may_wait = view.side not in view.standing_aside and view.side not in view.done
    if may_wait and meant[best] < SURE_ENOUGH_TO_GO_FIRST:
        return Pass()
    return Guess(view.choices[best], round(float(meant[best]), 2))


def _thresholds(view: DuetView) -> tuple[float, float]:
    if view.turns_left == 1:  # a miss is free now, and fatal afterwards
        return 0.0, 0.0
    return SURE_ENOUGH, SURE_ENOUGH_FOR_EXTRA


@dataclass(frozen=True)
class KeyAwareScorer:
    """An ear that also knows how the keys overlap: of one's three assassins, one is an agent."""

    scorer: CardScorer
    view: DuetView

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        scores = self.scorer.scores(cards, clue)
        if scores is None:
            return None
        chances = agent_chances(self.view)
        usual = np.mean(list(chances.values()))
        odds = np.array([chances.get(card, usual) / usual for card in cards], np.float32)
        return (scores + np.log(odds) / SHARPNESS).astype(np.float32)


def agent_chances(view: DuetView) -> dict[str, float]:
    """For each card that the side may guess, its chance of being an agent on the other key."""
    assert view.side
    mine = view.keys[view.side]
    found: dict[Colour, list[int]] = {view.side: [], rival(view.side): []}
    for turn in view.turns:
        found[rival(turn.team)] += [c for c in turn.guesses if view.result(turn, c) is Colour.AGENT]
    chances: dict[str, float] = {}
    for colour in (Colour.AGENT, Colour.NEUTRAL, Colour.ASSASSIN):
        hidden = PAIRS[colour, Colour.AGENT] - sum(mine[c] is colour for c in found[view.side])
        cards = [card for card in view.choices if mine[card] is colour]
        # The partner's finds may be among those that the keys share.
        places = len(cards) + sum(mine[card] is colour for card in found[rival(view.side)])
        chances |= {view.cards[card]: max(hidden / places, RULED_OUT) for card in cards}
    return chances
