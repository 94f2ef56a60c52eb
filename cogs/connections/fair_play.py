"""No cheating through the bot: whoever it shows a puzzle's answers plays that puzzle unranked."""

from collections.abc import Sequence

from discord import Interaction

from cogs.connections.playing import PuzzleTable
from cogs.core.replies import person_of, place_of
from cogs.core.tables import Tables
from engines.connections.game import Options
from engines.connections.likeness import fingerprint, gives_away, would_help
from engines.connections.state import View
from engines.game import Refusal
from host.play.host import Host
from host.storage import spoilers
from host.tables import actions

KIND = "connections"


async def note_seen(host: Host, person_id: int, tiles: Sequence[str]) -> None:
    """Call this before showing how these tiles go together."""
    async with host.store.engine.begin() as connection:
        await spoilers.note_seen(connection, [person_id], fingerprint(tiles))


async def note_onlooker(host: Host, person_id: int, table: PuzzleTable) -> None:
    """Somebody is shown a table. Its players are noted as they sit down."""
    if not table.player(person_id):
        async with host.store.engine.begin() as connection:
            await spoilers.note_met(connection, [person_id], table)


async def has_seen(host: Host, person_id: int, tiles: Sequence[str]) -> bool:
    async with host.store.engine.connect() as connection:
        seen, board = await spoilers.seen_by(connection, [person_id]), fingerprint(tiles)
    return any(gives_away(answers, board) for answers in seen[person_id])


async def who_knows(host: Host, person_id: int, table: PuzzleTable) -> set[int]:
    """Of this person and the table's players."""
    people = {person_id, *(player.id for player in table.players)}
    async with host.store.engine.connect() as connection:
        return await spoilers.who_knows(connection, people, table)


async def check_not_in_play(host: Host, interaction: Interaction, words: Sequence[str]) -> None:
    """Only boards that the asker can see anyway are looked at, so a refusal tells nothing."""
    here = await host.store.latest(KIND, place_of(interaction).slot)
    own = await host.store.unfinished_of(KIND, interaction.user.id, shared_too=True)
    for table in [*own, *([here] if here and here.running else [])]:
        view = table.view()
        if would_help(words, view.tiles, view.unsolved):
            who = "by you" if table.player(interaction.user.id) else "here"
            raise Refusal(f"That puzzle is being played {who}. Ask again when it is finished.")


class PuzzleTables(Tables[Options, View]):
    async def end_game(self, interaction: Interaction, table_id: str | None = None) -> None:
        """Ending shows the answers, also to somebody who never sat down."""
        table = await (self.load(table_id) if table_id else self.here(interaction))
        if actions.end(table, person_of(interaction), self.host.now).finished:
            await note_onlooker(self.host, interaction.user.id, table)
        await super().end_game(interaction, table.id)
