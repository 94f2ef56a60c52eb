"""People in a channel of their own, who start a game and tap what their screens offer."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Self

import discord

from engines.codenames.teams import Colour, guessers_of
from engines.game import Refusal
from host.database.connections import fetch
from host.records.dailies import slot_of
from host.storage import snapshot
from host.storage.store import Store, newest_in
from host.tables.table import Place, Table
from tools.benchmarks.mock_discord.messages import Offer, Payload, offers_on
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.tapping import take
from tools.benchmarks.mock_discord.world import Channel, Interaction

NAMES = ("Ann", "Bob", "Cyd", "Dev", "Eli", "Flo")
GUESSERS = guessers_of(Colour.RED)
QUIET_SECONDS = 0.3  # without a request, after which a tap is taken to have made all of its own
PATIENCE = 120.0


@dataclass(frozen=True)
class Setup:
    command: str
    options: Mapping[str, object] = field(default_factory=dict)
    people: int = 1  # in Codenames, all guess for Red, and the AI has the other seats

    @property
    def kind(self) -> str:
        return self.command.split()[0]

    @property
    def is_daily(self) -> bool:
        return self.command.endswith("daily")


class Party:
    def __init__(self, mock: MockDiscord, store: Store, setup: Setup, channel: Channel) -> None:
        self.mock, self.setup, self.channel = mock, setup, channel
        self.people = [mock.person(name) for name in NAMES[: setup.people]]
        self.limited = 0  # requests in this channel, not counting those that got a 429
        self._store = store
        self._private: list[Payload] = []
        self._heard_at = self._drawn_at = 0.0

    def __enter__(self) -> Self:
        self.mock.rest.listeners.append(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        self.mock.rest.listeners.remove(self._hear)

    @property
    def screen(self) -> list[Payload]:
        return [*self.channel.messages.values(), *self._private]

    async def start(self) -> None:
        host, setup = self.people[0], self.setup
        asked = await host.slash(self.channel, setup.command, **setup.options)
        await self.mock.until(lambda: asked.answer, PATIENCE)
        await self.settle()
        self._private = asked.replies if setup.is_daily else []
        if offers_on(self.screen, "start"):
            for person in self.people:
                player = (await self.table()).player(person.id)
                if setup.kind == "ghost" and not player:
                    await self.play(person, "join")
                elif setup.kind != "ghost" and not (player and player.seat == GUESSERS):
                    await self.play(person, "sit", GUESSERS)
            await self.play(host, "start")

    async def play(self, person: Person, action: str, arg: str = "") -> None:
        """Tap, and wait for all that follows from it."""
        sent_at = time.perf_counter()
        interaction = await take(person, offered(self.screen, action, arg))
        await self.mock.until(lambda: self._is_answered(interaction, sent_at), PATIENCE)
        await self.settle()

    async def table(self) -> Table:
        return snapshot.load(await self._row(), self._store.kinds)

    async def settle(self) -> None:
        """Wait until the AI has replied and all is drawn."""
        async with asyncio.timeout(PATIENCE):
            while True:
                await asyncio.sleep(QUIET_SECONDS / 3)
                quiet = time.perf_counter() - self._heard_at > QUIET_SECONDS
                if quiet and not (await self._row())["pending"]:
                    return

    async def _row(self) -> Any:
        slot = Place.shared(self.channel.id, self.channel.guild_id).slot
        if self.setup.is_daily:
            slot = slot_of(
                self.people[0].id, discord.utils.snowflake_time(self.people[0].id).date()
            )
        rows = await fetch(self._store.engine, newest_in(self.setup.kind, slot))
        if not rows:
            raise Refusal(f"`/{self.setup.command}` began no game.")
        return rows[0]

    def _is_answered(self, interaction: Interaction, sent_at: float) -> bool:
        return bool(interaction.answer) or self._drawn_at > sent_at

    def _hear(self, request: Request) -> None:
        message = request.message
        if message and message["channel_id"] == str(self.channel.id):
            self._heard_at = self._drawn_at = request.at
        if request.path.startswith(f"/channels/{self.channel.id}/"):
            self._heard_at = request.at
            self.limited += request.status != HTTPStatus.TOO_MANY_REQUESTS


def offered(screen: Iterable[Payload], action: str, arg: str) -> Offer:
    if offer := offers_on(screen, action).get(arg):
        return offer
    raise Refusal(f"The measured bot shows no control for `{action} {arg}`.")
