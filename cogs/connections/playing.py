"""What people do at a table of Connections: select tiles, and move."""

import time
from dataclasses import replace

from engines.connections.game import Options
from engines.connections.moves import Guess, Hint, Move
from engines.connections.puzzle import GROUP_SIZE
from engines.connections.state import PLAYERS, View
from engines.game import Refusal
from host.tables import actions, drafts, seating
from host.tables.table import Person, Table, TableView

PuzzleTable = Table[Options, View]
PuzzleTableView = TableView[Options, View]

SELECTION = "selection"  # each person's, as tile numbers
PLAYED_AT = "played_at"  # when each person last did anything here


def tile_numbers(view: View) -> dict[str, int]:
    """Alphabetical, so that a button's id survives a shuffle and says nothing of the groups."""
    return {tile: number for number, tile in enumerate(sorted(view.tiles))}


def selection(table: PuzzleTableView, person_id: int) -> list[str]:
    view = table.view
    tiles, chosen = sorted(view.tiles), table.drafts.get(SELECTION, {}).get(person_id, "")
    return [tiles[int(number)] for number in chosen.split() if tiles[int(number)] in view.unsolved]


def sit_in(table: PuzzleTable, person: Person, now: float) -> PuzzleTable:
    """Whoever taps is a player."""
    options = table.options
    if person.id == options.author:
        raise Refusal("You wrote this puzzle, so it is for the others to play.")
    return replace(seating.sit(table, person, PLAYERS, now), notice="")


def select(table: PuzzleTable, person_id: int, tiles: list[str]) -> PuzzleTable:
    numbers = tile_numbers(table.view())
    return drafts.choose(table, SELECTION, person_id, " ".join(str(numbers[t]) for t in tiles))


def toggle(table: PuzzleTable, person: Person, now: float, number: int) -> PuzzleTable:
    actions.check_turn(table, None)
    table = sit_in(table, person, now)
    tile, chosen = sorted(table.view().tiles)[number], selection(table.public(), person.id)
    if tile not in table.view().unsolved:
        raise Refusal("That tile's group has already been found.")
    if tile in chosen:
        return select(table, person.id, [other for other in chosen if other != tile])
    if len(chosen) == GROUP_SIZE:
        raise Refusal("You have four tiles selected. Submit them, or tap one to drop it.")
    return select(table, person.id, [*chosen, tile])


def clear(table: PuzzleTable, person: Person, now: float) -> PuzzleTable:
    return select(sit_in(table, person, now), person.id, [])


def submit(table: PuzzleTable, person: Person, now: float) -> PuzzleTable:
    table = sit_in(table, person, now)
    chosen = selection(table.public(), person.id)
    if len(chosen) < GROUP_SIZE:
        raise Refusal(f"Select four tiles first. You have {len(chosen)}, and that cost nothing.")
    return play(table, person, now, Guess(tuple(chosen)))


def play(table: PuzzleTable, person: Person, now: float, move: Move) -> PuzzleTable:
    """Selections outlast a guess: one that was one away is changed by a tile, not made anew."""
    seated = sit_in(table, person, now)
    if isinstance(move, Hint):  # it costs the others their ranking, so it takes joining first
        seating.require_player(table, person)
    after = actions.play(seated, person, move)
    if after.finished or SELECTION not in table.drafts:
        return after
    return replace(after, drafts={**after.drafts, SELECTION: table.drafts[SELECTION]})


def note_played(
    table: PuzzleTable, person_id: int, earlier: PuzzleTable | None = None
) -> PuzzleTable:
    """A guess clears the drafts, so the others' times are taken from the `earlier` table."""
    if table.finished:
        return table
    # Only the order matters, and the host's clock stands still on a simulated server.
    times = {**(earlier or table).drafts.get(PLAYED_AT, {}), person_id: str(time.time())}
    return replace(table, drafts={**table.drafts, PLAYED_AT: times})


def last_played(table: PuzzleTable, person_id: int) -> float:
    """Zero if they are not playing. A game from before times were kept has only its own."""
    if not table.player(person_id):
        return 0
    return float(drafts.choice_of(table, PLAYED_AT, person_id) or table.updated_at)
