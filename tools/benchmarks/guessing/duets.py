"""Whole games of Duet with a reader who sees neither key, a round of questions at a time.

Nothing is kept between rounds: each replays the seeded games from all the answers so far.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from engines.codenames.duet.rules import AGENTS
from engines.codenames.duet.state import SIDES, DuetState
from engines.codenames.duet.view import view
from engines.codenames.game import Codenames
from engines.codenames.kit import Pack
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.options import Options
from engines.codenames.state import Turn
from engines.codenames.teams import Colour, rival
from engines.game import AIContext, Json, Refusal
from tools.benchmarks import intervals
from tools.benchmarks.guessing import figures
from tools.benchmarks.guessing.answers import (
    Answer,
    check_asked,
    read_answers,
    with_id,
    write_lines,
)


def play_round(
    game: Codenames, deck: Pack, games: int, seed: int, questions: Path, files: Sequence[Path]
) -> Iterator[str]:
    answers = read_answers(files)
    duets = [Duet(game, deck, number, seed) for number in range(1, games + 1)]
    waiting = [question for duet in duets if (question := duet.replay(answers))]
    advice = "Keep --seed, --boards, --words and the AI the same, and give every round's answers."
    check_asked(answers, {name for duet in duets for name in duet.answered}, advice)
    write_lines(questions, waiting)
    if waiting:
        yield f"{len(waiting)} of {games} games go on. Their next questions are in {questions}."
    else:
        yield from _report([duet.state for duet in duets])


class Duet:
    """One game, in which the AI gives both sides' clues."""

    def __init__(self, game: Codenames, deck: Pack, number: int, seed: int) -> None:
        options, rng = Options("duet", "normal", deck=deck.name), Random(f"{seed}:{number}")
        state = game.deal(options, {}, rng, deck)
        assert isinstance(state, DuetState)
        self.state = state
        self.answered: list[str] = []
        self._game, self._number = game, number
        self._context = AIContext(options, frozenset(), rng)

    def replay(self, answers: Mapping[str, Answer]) -> Json | None:
        """Play as far as the answers go. Returns the next question, unless the game has ended."""
        while seat := self.state.seat_to_act:
            if not (self.state.open_turn or self.state.sudden_death):
                self._apply(seat, self._game.ai_move(view(self.state, seat), self._context))
                continue
            question = with_id(self._question(seat), len(self.state.turns))
            if (answer := answers.get(question["id"])) is None:
                return question
            if not answer.guesses and not question["may_pass"]:
                raise Refusal(f"The answer to {answer.id} needs at least one guess.")
            self._guess(seat, answer.cards(question["board"]))
            self.answered.append(answer.id)
        return None

    def _question(self, seat: str) -> Json:
        """Without the side's own key either, as the reader also plays the other side."""
        seen = view(self.state, seat)
        clue = seen.open_turn.clue if seen.open_turn else None
        earlier = [turn for turn in seen.turns if turn.team is seen.team and turn.ending]
        return {
            "game": self._number,
            "side": seen.side,
            "board": [seen.cards[card] for card in seen.choices],
            "clue": clue and clue.word,
            "count": clue and clue.count,
            "earlier": [self._told(turn) for turn in earlier if turn.guesses],
            "agents_left": seen.left[Colour.AGENT],
            "turns_left": seen.turns_left,
            "sudden_death": seen.sudden_death,
            "may_pass": self._may_stand_aside(seat),
        }

    def _told(self, turn: Turn) -> Json:
        cards, found = [self.state.cards[card] for card in turn.guesses], self.state.found_in(turn)
        return {
            "clue": turn.clue and turn.clue.word,
            "count": turn.clue and turn.clue.count,
            "found": cards[:found],
            "missed": cards[found:],
        }

    def _guess(self, seat: str, cards: Sequence[str]) -> None:
        """In order, for as long as the rules let the side go on. After the last, it passes."""
        in_a_turn, giver = bool(self.state.open_turn), rival(SIDES[seat])
        for card in cards:
            self._apply(seat, Guess(self.state.cards.index(card)))
            turn_ended = in_a_turn and not self.state.open_turn
            if turn_ended or self.state.over or not self.state.agents_of(giver):
                return
        if in_a_turn or self._may_stand_aside(seat):
            self._apply(seat, Pass())

    def _may_stand_aside(self, seat: str) -> bool:
        """Whether a side may ask the other to go first, in sudden death."""
        state, side = self.state, SIDES[seat]
        other_may_guess = bool(state.agents_of(side))
        return state.sudden_death and other_may_guess and side not in state.standing_aside

    def _apply(self, seat: str, move: Move) -> None:
        state = self._game.apply(self.state, seat, move)
        assert isinstance(state, DuetState)
        self.state = state


def _report(games: Sequence[DuetState]) -> Iterator[str]:
    wins = sum(game.won for game in games)
    fatal = sum(Colour.ASSASSIN in game.covers.values() for game in games)
    yield f"{len(games)} games of Duet in {games[0].turn_limit} turns, model-labelled"
    yield f"won: {wins}, {intervals.share(wins, len(games))}"
    yield f"lost to an assassin: {fatal}, {intervals.share(fatal, len(games))}"
    yield f"agents found: {intervals.mean([AGENTS - game.agents_left for game in games])}"
    results = [figures.result_in(game, turn) for game in games for turn in game.turns if turn.clue]
    yield from figures.table({"all": results})
