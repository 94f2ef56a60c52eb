"""The AI's word clues in the owner's database, as people guessed them."""

from collections import defaultdict
from collections.abc import Iterator

from engines.codenames.game import Codenames
from engines.codenames.options import DEFAULT_SPYMASTER, Options
from engines.codenames.state import State, Turn
from engines.game import Refusal
from host.database.address import Address
from host.records.reading import saved_tables
from tools.benchmarks.guessing import figures

KINDS = ("codenames", "pictures")  # one game with two kits, and loading needs no kit


async def report(database: Address, game: Codenames) -> list[str]:
    groups: dict[str, list[figures.Result]] = defaultdict(list)
    games = unreadable = 0
    async for table in saved_tables(database, dict.fromkeys(KINDS, game)):
        if table is None:
            unreadable += 1
        elif table.dealt and (results := list(_results(table.state))):
            games += 1
            groups[_group(table.options, table.state)] += results
    note = [f"Saved games that could not be read: {unreadable}."] if unreadable else []
    if not games:
        nothing = f"{database} has no game in which people guessed the AI's word clues."
        raise Refusal(" ".join([nothing, *note]))
    rows = {"all": [result for group in groups.values() for result in group]}
    rows |= sorted(groups.items())
    return [f"Games in which people guessed the AI's clues: {games}", *figures.table(rows), *note]


def _results(state: State) -> Iterator[figures.Result]:
    if not state.source.picture_clues:
        yield from (figures.result_in(state, turn) for turn in state.turns if _counts(turn))


def _counts(turn: Turn) -> bool:
    """Only an AI's clue has targets, and only an AI's guesses have remarks."""
    by_ai = turn.clue is not None and bool(turn.clue.targets)
    by_people = bool(turn.guesses) and not turn.remarks
    return by_ai and by_people and turn.ending is not None and not turn.peeked


def _group(options: Options, state: State) -> str:
    if state.source.pictures:  # whose word clues have one spymaster
        return f"{options.mode}, pictures, {DEFAULT_SPYMASTER}"
    deck = "packs" if state.source.deck else "standard deck"
    return f"{options.mode}, {deck}, {options.spymaster}"
