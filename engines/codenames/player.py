"""The AI in a seat: from a view to a move."""

from dataclasses import replace

from engines.codenames.ai import guesser
from engines.codenames.ai.board import Board
from engines.codenames.duet import player as duet
from engines.codenames.duet.view import DuetView
from engines.codenames.kit import SeatAI
from engines.codenames.moves import Guess, Move, Sweep
from engines.codenames.options import Options
from engines.codenames.rules import MAX_COUNT
from engines.codenames.teams import SOLO_TEAM, Colour, guessers_of, rival, spymaster_of
from engines.codenames.view import View
from engines.game import AIContext

# The chances of solo's computer finding 0, 1, 2 or 3 cards: 0.9, 1.3 and 1.9 a turn.
COMPUTER_PACE = {
    "easy": (0.3, 0.5, 0.2, 0.0),
    "normal": (0.1, 0.55, 0.3, 0.05),
    "hard": (0.0, 0.35, 0.4, 0.25),
}
COMPUTER_SLIP = 0.25  # how often it ends a good turn on a bystander, as people do
# The highest count for a team with no people on it. A partner of people always does its best.
RIVAL_COUNT = {"easy": 1, "normal": 2, "hard": MAX_COUNT}


def choose_move(ai: SeatAI, view: View, context: AIContext[Options]) -> Move:
    move, clue = _choose(ai, view, context), view.open_turn and view.open_turn.clue
    if isinstance(move, Guess) and clue and clue.word and (heard := ai.hear(clue.word)).corrected:
        return replace(move, read_as=heard.text)
    return move


def _choose(ai: SeatAI, view: View, context: AIContext[Options]) -> Move:
    if isinstance(view, DuetView):
        return duet.choose_move(ai, view)
    if view.rules.solo and view.team is not SOLO_TEAM:
        return sweep(view, context)
    if view.open_turn:
        return guesser.choose(ai, view, view.open_turn, guesser.race_thresholds(view))
    all_ai = {spymaster_of(view.team), guessers_of(view.team)} <= context.ai_seats
    most = RIVAL_COUNT[context.options.difficulty] if all_ai else MAX_COUNT
    return ai.give_clue(board_of(view, most)).as_clue(view.cards)


def board_of(view: View, most: int = MAX_COUNT) -> Board:
    """A clue giver's view, as a strategy takes it."""
    if isinstance(view, DuetView):
        return duet.board_of(view)
    return Board(
        team=view.words_of(view.team),
        enemy=view.words_of(rival(view.team)),
        neutral=view.words_of(Colour.NEUTRAL),
        assassin=view.words_of(Colour.ASSASSIN),
        used=view.clues_given,
        most=most,
        stale=view.source.recent_clues,
    )


def sweep(view: View, context: AIContext[Options]) -> Sweep:
    rng, pace = context.rng, COMPUTER_PACE[context.options.difficulty]
    own, bystanders = view.cards_of(view.team), view.cards_of(Colour.NEUTRAL)
    [found] = rng.choices(range(len(pace)), pace)
    cards = rng.sample(own, min(found, len(own)))
    if bystanders and len(cards) < len(own) and (not cards or rng.random() < COMPUTER_SLIP):
        cards.append(rng.choice(bystanders))
    return Sweep(tuple(cards))
