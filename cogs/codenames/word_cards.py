"""Which words a table is played with: the standard ones, or a pack."""

import asyncio
import contextlib
from dataclasses import replace

from cogs.codenames.copied_boards import check_not_a_daily
from cogs.codenames.faces import Faces, SpyTable
from cogs.core.defaults import GameDefaults
from cogs.core.replies import (
    quoting_input,
)
from cogs.packs.library import find_pack, saved_pack
from engines.codenames.ai.languages import Languages
from engines.codenames.kit import Pack
from engines.codenames.options import Options
from engines.codenames.packs.themed import STANDARD
from engines.codenames.teams import COMPUTER
from engines.codenames.view import View
from engines.game import Refusal
from host.play.host import Host
from render import packs as pack_text


class WordCards:
    def __init__(self, host: Host, languages: Languages) -> None:
        self._host, self._shelf, self._languages = host, host.store.shelf, languages

    def faces(self, view: View) -> Faces:
        return Faces(view)

    async def with_usual_deck(
        self, guild_id: int | None, options: Options, usual: GameDefaults
    ) -> Options:
        if usual.pack:
            with contextlib.suppress(Refusal):  # it has been removed since
                await saved_pack(self._shelf, guild_id, usual.pack)  # and not one spelled like it
                return await self.with_pack(guild_id, options, usual.pack)
        return options

    async def with_pack(self, guild_id: int | None, options: Options, name: str) -> Options:
        with quoting_input():
            pack = await find_pack(self._shelf, guild_id, name)
        deck = "" if pack.name == STANDARD else pack.name
        return replace(options, deck=deck, language=pack.language)

    async def content(self, guild_id: int | None, options: Options) -> Pack | None:
        if not options.deck:
            return None
        with quoting_input():
            pack = await saved_pack(self._shelf, guild_id, options.deck)
        await check_not_a_daily(self._host, pack)
        return pack

    async def about_unknown(self, guild_id: int | None, options: Options) -> str:
        """Empty unless the pack has cards that the AI does not know."""
        if not (pack := await self.content(guild_id, options)):
            return ""
        unknown = await asyncio.to_thread(self._languages.unknown_cards, pack)
        return pack_text.gaps(pack, unknown) if unknown else ""

    def check_ready(self, table: SpyTable) -> None:
        obstacle = self._languages.why_unplayable(table.view().source.language)
        if obstacle and table.ai_seats - {COMPUTER}:
            raise Refusal(f"{obstacle} Choose another pack, or fill every seat with people.")
