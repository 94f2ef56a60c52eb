"""How a tap becomes a guess: at once, or as a mark that the team then commits."""

from cogs.codenames.faces import SpyTable
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.view import View
from engines.game import Refusal
from host.tables import actions, credit, drafts, seating
from host.tables.table import Person, Player, TableBase

MARKS = "marks"
VOTES = "reveal"
LETTER = "letter"  # the mark, if a reaction made it
PASS = "pass"  # a choice is this, or a card's number


def move_for(choice: str) -> Move:
    return Pass() if choice == PASS else Guess(int(choice))


def tap(table: SpyTable, person: Person, choice: str, turn: int | None) -> SpyTable:
    """Guess or, among teammates, mark. Choosing one's own mark again takes it back."""
    actions.check_turn(table, turn)
    player, unmarked = seating.require_player(table, person), _unmark(table, person)
    if drafts.choice_of(table, MARKS, person.id) == choice:
        return unmarked
    played = actions.play(unmarked, person, move_for(choice))  # an illegal move is an illegal mark
    if table.options.solo or len(table.seated(player.seat)) == 1:
        return played
    return drafts.choose(credit.take_part(unmarked, player), MARKS, person.id, choice)


def add_letter(table: SpyTable, person: Person, choice: str, turn: int | None) -> SpyTable:
    after = tap(table, person, choice, turn)
    marked = drafts.choice_of(after, MARKS, person.id) == choice
    return drafts.choose(after, LETTER, person.id, choice) if marked else after


def remove_letter(table: SpyTable, person: Person, choice: str, turn: int | None) -> SpyTable:
    """This takes back the mark that the letter made, and is never a guess."""
    actions.check_turn(table, turn)
    made = (drafts.choice_of(table, topic, person.id) == choice for topic in (MARKS, LETTER))
    return _unmark(table, person) if all(made) else table


def _unmark(table: SpyTable, person: Person) -> SpyTable:
    return drafts.forget(table, person.id, MARKS, VOTES, LETTER)


def reveal(table: SpyTable, person: Person, choice: str, turn: int | None) -> SpyTable:
    """Commit a mark. In sudden death both sides mark cards, and each reveals only its own."""
    actions.check_turn(table, turn)
    seats = {marker.seat for marker in drafts.players_by_choice(table, MARKS).get(choice, ())}
    player = table.player(person.id)
    if table.options.duet and player and seats and player.seat not in seats:
        raise Refusal("That is for the other side to decide.")
    after = commit(table, person, choice, turn)
    if after == table:  # there would be nothing to show for the tap
        raise Refusal("Your vote is already counted. Most of your team must agree.")
    return after


def commit(table: SpyTable, person: Person, choice: str, turn: int | None) -> SpyTable:
    """Make the guess or, where that takes a majority, vote for it."""
    played = actions.play(table, person, move_for(choice), turn)
    if not table.options.majority:
        return played
    player = seating.require_player(table, person)
    voted = drafts.choose(credit.take_part(table, player), MARKS, person.id, choice)
    voted = drafts.choose(voted, VOTES, person.id, choice)
    voters = _voters(voted, choice, player.seat)
    if len(voters) < drafts.majority_of(table.seated(player.seat)):
        return voted
    for voter in voters:
        table = credit.note_move(table, voter, move_for(choice))
    return actions.apply_move(table, player.seat, move_for(choice))


def votes(table: TableBase, choice: str, seat: str) -> tuple[int, int]:
    """Those cast and those needed."""
    return len(_voters(table, choice, seat)), drafts.majority_of(table.seated(seat))


def _voters(table: TableBase, choice: str, seat: str) -> list[Player]:
    marked, voted = (
        drafts.players_by_choice(table, topic).get(choice, ()) for topic in (MARKS, VOTES)
    )
    return [voter for voter in table.seated(seat) if voter in marked and voter in voted]


def marks(table: TableBase, view: View) -> dict[str, list[Player]]:
    """The choices that are marked and can still be made, each with its markers."""
    return {
        choice: players
        for choice, players in drafts.players_by_choice(table, MARKS).items()
        if choice == PASS or int(choice) not in view.revealed
    }
