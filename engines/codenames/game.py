"""Codenames and Duet, with any kind of card, as the `Game` Protocol asks for them."""

from dataclasses import dataclass, replace
from random import Random

from engines.codenames import rules, teams
from engines.codenames.duet import rules as duet_rules
from engines.codenames.duet import view as duet_view
from engines.codenames.duet.state import DuetState, seat_of
from engines.codenames.kit import Kit, Pack
from engines.codenames.moves import Clue, Guess, Hint, Move, Peek, Timeout
from engines.codenames.options import Options
from engines.codenames.player import choose_move
from engines.codenames.state import State
from engines.codenames.teams import COMPUTER, SOLO_TEAM, TEAMS, Colour, rival
from engines.codenames.view import View, view
from engines.game import (
    AIContext,
    Average,
    Category,
    Game,
    Help,
    Json,
    Outcome,
    Participation,
    Record,
    Seat,
)
from engines.stored import from_json

KEY = frozenset({"key"})
FIRST_CLUE_TIMES = 2  # the first spymaster has a whole board to read
RECENT_CLUES = 40  # of the AI's: about eight solo games, or four in which it gives them all
CARDS_A_CLUE = Average("spymaster", "cards", "clue", "given", fewest_attempts=10)


@dataclass(frozen=True)
class Codenames(Game[Options, State, Move, View]):
    kit: Kit
    kind: str = "codenames"
    options_type = Options
    state_type = State

    def seats(self, options: Options) -> tuple[Seat, ...]:
        if options.duet:
            return tuple(map(_duet_seat, TEAMS))
        if options.solo:
            computer = Seat(COMPUTER, "Computer", rival(SOLO_TEAM), capacity=0, sees=KEY)
            return (*_team_seats(SOLO_TEAM), computer)
        return tuple(seat for team in TEAMS for seat in _team_seats(team))

    def deal(
        self, options: Options, memory: Json, rng: Random, content: Pack | None = None
    ) -> State:
        source, cards = self.kit.draw(options, memory, rng, content)
        source = replace(source, recent_clues=tuple(memory.get("clues", ())))
        if options.duet:
            turns = duet_rules.TURNS[options.difficulty]
            return duet_rules.deal(cards, options.rules, source, turns, rng)
        return rules.deal(cards, options.rules, source, rng)

    def remember(self, state: State, memory: Json) -> Json:
        clues = [turn.clue for turn in state.turns if turn.clue and not state.source.picture_clues]
        recent = [*memory.get("clues", ()), *(clue.word for clue in clues if clue.targets)]
        return {**self.kit.remember(state, memory), "clues": recent[-RECENT_CLUES:]}

    def to_act(self, state: State) -> tuple[str, ...]:
        return state.seats_to_act

    def turn(self, state: State) -> int:
        return 2 * len(state.turns) - bool(state.open_turn)

    def apply(self, state: State, seat: str, move: Move) -> State:
        self.kit.check_intact(state)
        if isinstance(state, DuetState):
            return duet_rules.apply(state, seat, move, self.kit.check_clue)
        return rules.apply(state, seat, move, self.kit.check_clue)

    def view(self, state: State, seat: str | None) -> View:
        return duet_view.view(state, seat) if isinstance(state, DuetState) else view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        winners = frozenset([state.winner] if state.winner else [])
        if isinstance(state, DuetState) and state.won:
            winners = frozenset(TEAMS)
        return Outcome(winners, abandoned=state.stopped, assisted=state.assisted)

    def categories(self) -> tuple[Category, Category]:
        return Category(self.kind, CARDS_A_CLUE), Category(f"{self.kind}-duet", CARDS_A_CLUE)

    def category_of(self, options: Options) -> Category:
        rivals, duet = self.categories()
        return duet if options.duet else rivals

    def record(self, state: State, part: Participation[Options]) -> Record:
        options, seats = part.options, self.seats(part.options)
        team = next(seat.team for seat in seats if seat.id == part.seat)
        against_ai = {seat.id for seat in seats if seat.team != team} <= part.ai_seats
        given = [
            turn
            for index, turn in enumerate(state.turns)
            if 2 * index in part.turns and turn.clue and turn.guesses  # even turns await a clue
        ]
        level = options.difficulty if against_ai and not options.duet else None
        return Record(level, len(given), sum(map(state.found_in, given)))

    def help_in(self, move: Move) -> Help | None:
        return Help.PRIVATE if isinstance(move, Peek | Hint) else None

    def on_course(self, state: State) -> bool:
        if isinstance(state, DuetState):  # no more of the turns are used than of the agents found
            return state.agents_left / duet_rules.AGENTS <= state.turns_left / state.turn_limit
        found = {team: state.key.count(team) - state.left(team) for team in TEAMS}
        return state.rules.solo and found[SOLO_TEAM] >= found[rival(SOLO_TEAM)]

    def describe(self, state: State, move: Move) -> Json | None:
        match move:
            case Clue(word, count):
                name = "picture" if state.source.picture_clues else "word"
                return {"move": "clue", name: word, "count": count}
            case Guess(card):
                return {"move": "guess", "card": state.cards[card]}
        return Game.describe(self, state, move)

    def time_allowed(self, state: State, options: Options) -> float | None:
        if not (seconds := options.timer):
            return None
        return seconds if state.turns else FIRST_CLUE_TIMES * seconds

    def timeout(self, state: State) -> Move:
        return Timeout()

    def ai_move(self, view: View, context: AIContext[Options]) -> Move:
        return choose_move(self.kit.seat_ai(view, context.options, context.rng), view, context)

    def load(self, data: Json) -> State:
        return from_json(data, DuetState if "blue_key" in data else State)


def _team_seats(team: Colour) -> tuple[Seat, Seat]:
    return (
        Seat(teams.spymaster_of(team), f"{team.title()} spymaster", team, capacity=1, sees=KEY),
        Seat(teams.guessers_of(team), f"{team.title()} guesser", team, must_not_know=KEY),
    )


def _duet_seat(side: Colour) -> Seat:
    own, other = (frozenset({f"{team} key"}) for team in (side, rival(side)))
    return Seat(seat_of(side), f"{side.title()} partner", side, sees=own, must_not_know=other)
