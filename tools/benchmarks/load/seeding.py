"""Tables put straight into the store and the mock, as if each had been played there."""

import datetime
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random
from typing import TypeVar

from cogs.codenames import guessing
from cogs.connections import playing
from cogs.core.publishing.posts import Post, Posts
from cogs.ghost import table as ghost_table
from cogs.runtime.client import Parlour
from engines.codenames.options import Options as SpyOptions
from engines.codenames.rules import SMALL_BOARD
from engines.connections.game import Options as ConnectionsOptions
from engines.game import AIContext
from engines.ghost.game import Options as GhostOptions
from engines.ghost.moves import Challenge, GiveUp, Play
from engines.pictures.deck import BUILT_IN
from host.database.schema import games
from host.storage.results import save_players
from host.storage.store import Store, new_row
from host.tables import actions, seating
from host.tables.table import Person, Place, Player, Table
from tools.benchmarks.load.choosing import Choice, choose
from tools.benchmarks.mock_discord.messages import message_of
from tools.benchmarks.mock_discord.people import Person as MockPerson
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import Channel

KINDS = ("codenames", "pictures", "connections", "ghost")
DEALS = 400  # different games; further tables are copies of these, with other players
MOVES_IN = {"codenames": 8, "pictures": 6, "connections": 14, "ghost": 12}  # at most
BATCH = 500
PLAYER = Person(1, "Player")

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Room:
    """A channel in which one person plays one kind of game."""

    channel: Channel
    person: MockPerson
    kind: str

    @property
    def place(self) -> Place:
        return Place.shared(self.channel.id, self.channel.guild_id)


class Seeder:
    """`bot` lends its games and their pages, and is never started."""

    def __init__(self, bot: Parlour, store: Store, mock: MockDiscord, rng: Random) -> None:
        self._bot, self._store, self._mock, self._rng = bot, store, mock, rng
        self._deals: list[Table] = []

    async def open_tables(self, channels: Sequence[Channel]) -> list[Room]:
        """Each somewhere in mid-game, and waiting for its player."""
        while len(self._deals) < min(DEALS, len(channels)):
            kind = KINDS[len(self._deals) % len(KINDS)]
            table = self._played(self._deal(kind), self._rng.randint(0, MOVES_IN[kind]))
            if table.running:
                self._deals.append(table)
        return await self._add(channels, self._deals)

    async def finish_games(self, channels: Sequence[Channel]) -> None:
        kinds = zip(channels, cycle(KINDS))
        await self._add(channels, [self._played(self._deal(kind), None) for _, kind in kinds])

    def _deal(self, kind: str) -> Table:
        options = {
            "codenames": SpyOptions("solo"),
            "pictures": SpyOptions("solo", deck=BUILT_IN, size=SMALL_BOARD, picture_clues=True),
            "connections": ConnectionsOptions(datetime.date.today().isoformat()),
            "ghost": GhostOptions(),
        }
        table: Table = Table("", self._store.kinds[kind], Place.shared(1, 1), options[kind])
        if kind == "ghost":
            return ghost_table.start(seating.join(table, PLAYER, 0), PLAYER, self._rng)
        sit_in = playing.sit_in if kind == "connections" else seating.join
        return actions.deal(sit_in(table, PLAYER, 0), self._rng)

    def _played(self, table: Table, moves: int | None) -> Table:
        """After so many of the player's moves, or else to its end."""
        made = 0
        while table.running:
            if seat := table.ai_to_act:
                context = AIContext(table.options, table.ai_seats, self._rng)
                move = table.game.ai_move(table.view(seat), context)
                table = actions.apply_move(table, seat, move)
            elif made == moves:
                break
            else:
                table, made = _after(table, choose(table, self._rng)), made + 1
        return table

    async def _add(self, channels: Sequence[Channel], deals: Sequence[Table]) -> list[Room]:
        rooms, tables = [], []
        for channel, deal in zip(channels, cycle(deals)):
            rooms.append(Room(channel, self._mock.person(PLAYER.name), deal.game.kind))
            tables.append(self._shown(_moved(deal, rooms[-1]), channel))
        for start in range(0, len(tables), BATCH):
            batch = tables[start : start + BATCH]
            rows = [{**new_row(table, 1), "pending": False} for table in batch]
            async with self._store.engine.begin() as connection:
                await connection.execute(games.insert(), rows)
                for table in batch:
                    await save_players(connection, table)
        return rooms

    def _shown(self, table: Table, channel: Channel) -> Table:
        posts = Posts(turn=table.turn)
        for page in self._bot.games[table.game.kind].pages(table.public()):
            if page.once:
                posts.posted_once.append(page.name)
            else:
                message = self._mock.world.post(channel, message_of(page))
                posts.pages[page.name] = Post(int(message["id"]), page.digest(), page.repost_key)
        return replace(table, posts=posts.dump())


def _after(table: Table, choice: Choice) -> Table:
    match choice.action:
        case "card":
            return guessing.tap(table, PLAYER, choice.arg, None)
        case "tile":
            return playing.toggle(table, PLAYER, 0, int(choice.arg))
        case "submit":
            return playing.submit(table, PLAYER, 0)
        case "clear":
            return playing.clear(table, PLAYER, 0)
        case "challenge":
            return actions.play(table, PLAYER, Challenge())
    return actions.play(table, PLAYER, Play(choice.arg) if choice.arg else GiveUp())


def _moved(table: Table, room: Room) -> Table:
    """The same game, in that room and with its player."""
    person = room.person

    def theirs(by_person: Mapping[int, Kept]) -> dict[int, Kept]:
        return {person.id: by_person[PLAYER.id]} if by_person else {}

    return replace(
        table,
        id=secrets.token_hex(6),
        place=room.place,
        players=(Player(person.id, person.name, table.players[0].seat),),
        host_id=person.id,
        seen=theirs(table.seen),
        sides=theirs(table.sides),
        played=theirs(table.played),
        moves=theirs(table.moves),
        drafts={topic: theirs(own) for topic, own in table.drafts.items()},
        updated_at=time.time(),
    )
