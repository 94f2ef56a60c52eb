"""How a tap becomes a guess: at once, or as a mark that the team then commits."""

from engines.codenames.options import Options
from engines.codenames.state import SOLO_TEAM, Guess, Move, Pass, guessers_of
from engines.codenames.view import View
from engines.game import Refusal
from engines.semantics.text import fold, tokens
from host import actions, drafts, seating
from host.table import Person, Table
from render.text import clip, escape

MARKS = "marks"
VOTES = "reveal"
PASS = "pass"  # a choice is this, or a card's number


def move_for(choice: str) -> Move:
    return Pass() if choice == PASS else Guess(int(choice))


def card_named(view: View, text: str) -> int:
    for spelling in (fold, lambda word: "".join(tokens(word))):
        for card, word in enumerate(view.cards):
            if spelling(word) == spelling(text):
                return card
    raise Refusal(f"There is no card called “{escape(clip(text, 40))}” on this board.")


def sit_in(table: Table, person: Person, now: float) -> Table:
    """In solo, whoever taps is a player."""
    if Options(**table.options).solo and not table.player(person.id):
        return seating.sit(table, person, guessers_of(SOLO_TEAM), now)
    return table


def tap(table: Table, person: Person, choice: str, turn: int | None, now: float) -> Table:
    actions.check_turn(table, turn)
    table = sit_in(table, person, now)
    played = actions.play(table, person, move_for(choice))  # an illegal move is an illegal mark
    teammates = table.seated(seating.require_player(table, person).seat)
    if Options(**table.options).solo or len(teammates) == 1:
        return played
    return drafts.choose(table, MARKS, person.id, choice)


def commit(table: Table, person: Person, choice: str, turn: int | None, now: float) -> Table:
    """Make the guess or, where that takes a majority, vote for it."""
    actions.check_turn(table, turn)
    table = sit_in(table, person, now)
    played = actions.play(table, person, move_for(choice))
    if not Options(**table.options).majority:
        return played
    voted = drafts.choose(drafts.choose(table, MARKS, person.id, choice), VOTES, person.id, choice)
    return voted if votes_for(voted, choice) < votes_needed(voted) else played


def votes_for(table: Table, choice: str) -> int:
    """A vote lapses when its voter marks something else."""
    marked = drafts.backers(table, MARKS).get(choice, ())
    return sum(voter in marked for voter in drafts.backers(table, VOTES).get(choice, ()))


def votes_needed(table: Table) -> int:
    return drafts.majority_of(player for seat in table.to_act for player in table.seated(seat))


def marks(table: Table, view: View) -> dict[str, list[str]]:
    """The choices that are marked and can still be made, each with its markers' names."""
    return {
        choice: [player.name for player in players]
        for choice, players in drafts.backers(table, MARKS).items()
        if choice == PASS or int(choice) not in view.revealed
    }
