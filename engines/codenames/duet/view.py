"""What one side may know of a game of Duet: its own key, and never the other."""

from dataclasses import dataclass

from engines.codenames.duet.state import SIDES, DuetState
from engines.codenames.state import Turn
from engines.codenames.teams import TEAMS, Colour, rival
from engines.codenames.view import View


@dataclass(frozen=True)
class DuetView(View):
    """`colours` has only the cards that are out of play."""

    side: Colour | None  # whose view it is
    keys: dict[Colour, tuple[Colour, ...]]  # one's own; both once the game is over
    misses: dict[Colour, frozenset[int]]
    done: frozenset[Colour]  # the sides whose agents are all found
    turns_left: int
    last_moves: int  # those made in sudden death
    standing_aside: tuple[Colour, ...]
    won: bool
    lost: bool

    @property
    def sudden_death(self) -> bool:
        return self.turns_left <= 0

    @property
    def last_chances(self) -> tuple[Turn, ...]:
        return self.turns[len(self.turns) - self.last_moves :]

    @property
    def choices(self) -> list[int]:
        return [card for card in self.face_up if card not in self.misses[rival(self.team)]]

    @property
    def goal(self) -> Colour:
        return Colour.AGENT

    def result(self, turn: Turn, card: int) -> Colour:
        missed = card in self.misses[rival(turn.team)]
        return Colour.NEUTRAL if missed else super().result(turn, card)

    def cards_of(self, colour: Colour) -> list[int]:
        key = self.keys[self.side] if self.side else self.colours
        return [card for card in self.face_up if key[card] is colour]


def view(state: DuetState, seat: str | None) -> DuetView:
    side = SIDES[seat] if seat else None
    turns = tuple(t if state.over or t.team is side else t.without_targets() for t in state.turns)
    return DuetView(
        cards=state.cards,
        colours=tuple(map(state.covers.get, range(len(state.cards)))),
        revealed=state.revealed,
        left={Colour.AGENT: state.agents_left},
        turns=turns,
        open_turn=turns[-1] if state.open_turn and not state.over else None,
        team=rival(side) if side and state.sudden_death else state.team,
        rules=state.rules,
        over=state.over,
        winner=None,
        assisted=state.assisted,
        hints=state.hints,
        source=state.source,
        side=side,
        keys={team: state.key_of(team) for team in TEAMS if state.over or team is side},
        misses=state.misses,
        done=frozenset(team for team in TEAMS if not state.agents_of(team)),
        turns_left=max(state.turns_left, 0),
        last_moves=len(state.last_chances),
        standing_aside=state.standing_aside,
        won=state.won,
        lost=state.lost,
    )
