"""Duet by the real rules: the AI gives both sides' clues, and an independent guesser guesses."""

from collections.abc import Iterator, Sequence
from random import Random

from tqdm import tqdm

from engines.codenames.duet.rules import TURNS
from engines.codenames.duet.state import DuetState
from engines.codenames.duet.view import DuetView, view
from engines.codenames.game import Codenames
from engines.codenames.kit import Pack
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.options import Options
from engines.codenames.state import Colour, Turn
from engines.game import AIContext
from tools.benchmarks import intervals
from tools.benchmarks.solo_games import Judge


def report(
    game: Codenames, judge: Judge, words: Sequence[str], boards: int, seed: int
) -> Iterator[str]:
    deck = Pack("bench", tuple(filter(judge.knows, words)), "en")
    yield f"{'Duet':14}{'wins':24}{'agents found':24}lost to an assassin"
    for difficulty in ("normal", "easy"):
        options = Options("duet", difficulty, deck=deck.name)
        games = [
            play(game, judge, deck, AIContext(options, frozenset(), Random(f"{seed}:{board}")))
            for board in tqdm(range(boards), desc=f"Duet, {difficulty}", leave=False)
        ]
        wins = intervals.share(sum(state.won for state in games), boards)
        found = intervals.mean([15 - state.agents_left for state in games])
        fatal = intervals.share(sum(Colour.ASSASSIN in s.covers.values() for s in games), boards)
        yield f"{f'{TURNS[difficulty]} turns':14}{wins:24}{found:24}{fatal}"


def play(game: Codenames, judge: Judge, deck: Pack, context: AIContext[Options]) -> DuetState:
    state = game.deal(context.options, {}, context.rng, deck)
    while True:
        assert isinstance(state, DuetState)
        if not (seat := state.seat_to_act):
            return state
        seen = view(state, seat)
        guessing = state.open_turn or state.sudden_death
        move = guess(judge, seen, context.rng) if guessing else game.ai_move(seen, context)
        state = game.apply(state, seat, move)


def guess(judge: Judge, seen: DuetView, rng: Random) -> Move:
    """The `count` best cards. In sudden death, the best for the last clue that fell short."""
    turn = seen.open_turn
    if turn and not _owed(seen, turn):
        return Pass()
    clued = [past for past in seen.turns if past.team is seen.team and past.clue]
    turn = turn or ([past for past in clued if _owed(seen, past)] or clued)[-1]
    assert turn.clue and turn.clue.word
    cards = [seen.cards[card] for card in seen.choices]
    return Guess(seen.cards.index(judge.rank(cards, turn.clue.word, rng)[0]))


def _owed(seen: DuetView, turn: Turn) -> int:
    assert turn.clue and turn.clue.count
    return turn.clue.count - sum(seen.result(turn, card) is Colour.AGENT for card in turn.guesses)
