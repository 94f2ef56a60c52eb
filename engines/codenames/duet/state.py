"""A game of Duet. A turn's `team` is the side whose key it is played on: the other side guesses."""

from dataclasses import dataclass
from functools import cached_property

from engines.codenames.state import NOT_USED_UP, Ending, State, Turn
from engines.codenames.teams import TEAMS, Colour, rival


def seat_of(side: Colour) -> str:
    return f"{side}-side"


SIDES = {seat_of(side): side for side in TEAMS}


@dataclass(frozen=True, kw_only=True)
class DuetState(State):
    """`key` is Red's."""

    blue_key: tuple[Colour, ...]
    turn_limit: int

    def key_of(self, side: Colour) -> tuple[Colour, ...]:
        return self.key if side is Colour.RED else self.blue_key

    @cached_property
    def misses(self) -> dict[Colour, frozenset[int]]:
        """By the side that guessed them, the bystanders: each is closed to that side alone."""
        return {rival(side): self._guessed(side, Colour.NEUTRAL) for side in TEAMS}

    @cached_property
    def covers(self) -> dict[int, Colour]:
        """The cards that are out of play, each with what it turned out to be."""
        covers = dict.fromkeys(self.misses[Colour.RED] & self.misses[Colour.BLUE], Colour.NEUTRAL)
        for colour in (Colour.AGENT, Colour.ASSASSIN):
            covers |= {card: colour for side in TEAMS for card in self._guessed(side, colour)}
        return covers

    @cached_property
    def revealed(self) -> frozenset[int]:
        return frozenset(self.covers)

    def agents_of(self, side: Colour) -> set[int]:
        """Those on a side's key that are still to be found."""
        agents = {card for card, colour in enumerate(self.key_of(side)) if colour is Colour.AGENT}
        return {card for card in agents if self.covers.get(card) is not Colour.AGENT}

    @property
    def agents_left(self) -> int:
        return len(self.agents_of(Colour.RED) | self.agents_of(Colour.BLUE))

    @cached_property
    def turns_left(self) -> int:
        """With the one being played. Below zero, it counts the moves of sudden death."""
        return self.turn_limit - sum(turn.ending not in NOT_USED_UP for turn in self.turns)

    @property
    def sudden_death(self) -> bool:
        return self.turns_left <= 0

    @property
    def team(self) -> Colour:
        """The side to give a clue, or whose clue is being guessed."""
        if self.open_turn:
            return self.open_turn.team
        due = super().team
        return due if self.agents_of(due) else rival(due)

    @property
    def standing_aside(self) -> tuple[Colour, ...]:
        """In sudden death, the sides that have passed since the last guess, in order."""
        sides: list[Colour] = []
        for turn in self.last_chances:
            sides = [] if turn.guesses else [*sides, rival(turn.team)]
        return tuple(sides)

    @property
    def won(self) -> bool:
        return not self.agents_left

    @cached_property
    def lost(self) -> bool:
        return Colour.ASSASSIN in self.covers.values() or any(
            turn.ending is Ending.TIMED_OUT or self.found_in(turn) < len(turn.guesses)
            for turn in self.last_chances
        )

    @cached_property
    def winner(self) -> None:
        return None

    @property
    def over(self) -> bool:
        return self.stopped or self.won or self.lost

    @property
    def seats_to_act(self) -> tuple[str, ...]:
        if self.over:
            return ()
        if not self.sudden_death:
            return (seat_of(rival(self.team) if self.open_turn else self.team),)
        searching = [side for side in TEAMS if self.agents_of(rival(side))]
        return tuple(seat_of(side) for side in searching if side not in self.standing_aside[-1:])

    @property
    def seat_to_act(self) -> str | None:
        return next(iter(self.seats_to_act), None)

    @property
    def waiting_for(self) -> str:
        if self.sudden_death:
            return "this is sudden death, with guesses and no clues"
        if self.open_turn:
            return f"{rival(self.team).title()} must guess"
        return f"{self.team.title()} must give a clue"

    def found_in(self, turn: Turn) -> int:
        return sum(self.key_of(turn.team)[card] is Colour.AGENT for card in turn.guesses)

    @property
    def last_chances(self) -> tuple[Turn, ...]:
        return self.turns[self.turns_left :] if self.turns_left < 0 else ()

    def _guessed(self, side: Colour, colour: Colour) -> frozenset[int]:
        """The cards that were guessed on a side's key and have this colour there."""
        key, turns = self.key_of(side), (turn for turn in self.turns if turn.team is side)
        return frozenset(card for turn in turns for card in turn.guesses if key[card] is colour)
