"""`/pack`: a server's own words for Codenames."""

import asyncio
import io
import logging
import secrets
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, Interaction, app_commands, ui
from discord.app_commands import Choice, Range

from cogs.core.controls import (
    MOST_CHOICES,
    Tap,
    button,
    form,
    rows_of,
    suggestions,
    text_field,
    typed,
)
from cogs.core.feature import Feature, opens_form
from cogs.core.permissions import check_not_away, manages_server
from cogs.core.replies import (
    CONTENT_LIMIT,
    acknowledge,
    download,
    may_refuse,
    quoting_input,
    whisper,
    whisper_lines,
)
from cogs.packs import library
from cogs.packs.library import LONGEST_NAME, MOST_PACKS, Summary
from engines.codenames.ai.languages import Languages, language_name
from engines.codenames.kit import Pack
from engines.codenames.packs.reader import LARGEST_FILE, Loaded, read_pack, read_pack_text
from engines.game import Refusal
from engines.models.progress import watched
from engines.words.names import matching
from engines.words.scripts import NAMES
from host.play.host import Host
from host.play.progress import relaying
from render import packs as text
from render.progress import downloading
from render.text import clip, escape

log = logging.getLogger(__name__)

Detect = Callable[[Sequence[str], Sequence[str]], Coroutine[Any, Any, str]]
Think = Callable[[int, Callable[[], str]], Coroutine[Any, Any, str]]

LONGEST_PASTE = 4000  # Discord's limit
MOST_UNSAVED = 200
UNDETERMINED = "und"
PEOPLE_ONLY = "⚠️ People can play it with `/codenames start pack:`, but the AI cannot."


class PackCog(Feature):
    kind = "pack"
    group = app_commands.Group(name="pack", description="Word packs for Codenames")

    def __init__(self, host: Host, languages: Languages) -> None:
        super().__init__(host)
        self._languages = languages
        # The two slow steps, which the demo runs in its own way.
        self.detect: Detect = lambda words, said: asyncio.to_thread(languages.detect, words, said)
        self.think: Think = host.thinking.prepare
        self._unsaved: dict[int, dict[str, str]] = {}  # by person: a form that was refused
        self._preparing: dict[str, int] = {}  # by an add's id: the reply that shows its progress

    @group.command(description="Add your own words, from a file or pasted (Manage Server)")
    @app_commands.describe(
        name="What to call the pack. One that has this name already is replaced",
        file="A text file with one entry a line, a CSV or a JSON list. Leave it out to paste",
        language="The words' language, if it is not to be detected",
        descriptions="Whether a line such as “Gengar: a purple ghost” is a card and what it is",
    )
    @may_refuse
    async def add(
        self,
        interaction: Interaction,
        name: Range[str, 1, LONGEST_NAME],
        file: discord.Attachment | None = None,
        language: str | None = None,
        descriptions: bool | None = None,
    ) -> None:
        guild_id = _managed_server(interaction)
        if file:
            await acknowledge(interaction)
        with quoting_input():
            code = _language_code(language) if language else ""
            name = library.valid_name(name)
            if file is None:  # a form is the first response, so it cannot wait for the database
                chosen = f"{code}:{descriptions}"
                await interaction.response.send_modal(self._form({"name": name}, chosen))
                return
            await library.check_name(self.host.store.shelf, guild_id, name)
            data = await download(file, LARGEST_FILE)
            loaded = await asyncio.to_thread(read_pack, data, descriptions)
        await self._add(interaction, name, loaded, code)

    @group.command(name="list", description="The packs that can be played here")
    @may_refuse
    async def show(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        own = await library.own_packs(self.host.store.shelf, interaction.guild_id)
        lines = ["**Everywhere**", *map(_listed, library.shipped_packs())]
        if interaction.guild_id:
            lines += [f"**This server** ({len(own)} of {MOST_PACKS})", *map(_listed, own)]
        lines.append("Play one with `/codenames start pack:`. `/pack add` adds a server's own.")
        await whisper_lines(interaction, lines)

    @group.command(description="Remove one of this server's packs (Manage Server)")
    @app_commands.describe(name="The pack to remove")
    @may_refuse
    async def remove(self, interaction: Interaction, name: str) -> None:
        await acknowledge(interaction)
        guild_id = _managed_server(interaction)
        with quoting_input():
            pack = await library.remove_pack(self.host.store.shelf, guild_id, name)
        copy = discord.File(io.BytesIO(text.words_file(pack)), "words.json")
        said = text.removed(pack.name) + await self._about_default(guild_id, pack.name)
        await whisper(interaction, said, file=copy)

    @remove.autocomplete("name")
    async def suggest_pack(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        own = await library.own_packs(self.host.store.shelf, interaction.guild_id)
        return suggestions(matching((pack.name for pack in own), typing))

    @add.autocomplete("language")
    async def suggest_language(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        codes = {name: code for code, name in NAMES.items()}
        return [
            Choice(name=n, value=codes[n]) for n in matching(sorted(codes), typing)[:MOST_CHOICES]
        ]

    async def tap_pasted(self, interaction: Interaction, tap: Tap) -> None:
        fields, person = typed(interaction), interaction.user.id
        guild_id = _managed_server(interaction)
        language, _, answer = tap.arg.partition(":")
        described = {"True": True, "False": False}.get(answer)
        try:
            name = await library.check_name(self.host.store.shelf, guild_id, fields["name"])
            loaded = await asyncio.to_thread(read_pack_text, fields["words"], None, described)
        except Refusal as refusal:
            self._unsaved[person] = fields
            if len(self._unsaved) > MOST_UNSAVED:
                del self._unsaved[next(iter(self._unsaved))]
            edit = button(Tap(self.kind, "", 0, "edit", tap.arg), "Edit it", ButtonStyle.primary)
            await whisper(interaction, escape(str(refusal)), view=rows_of([edit]))
            return
        self._unsaved.pop(person, None)
        await self._add(interaction, name, loaded, language)

    async def tap_described(self, interaction: Interaction, tap: Tap) -> None:
        guild_id = _managed_server(interaction)
        name, loaded = await library.other_reading(self.host.store.shelf, guild_id, tap.table_id)
        self._preparing.pop(tap.table_id, None)
        await interaction.edit_original_response(content=text.READ_AGAIN, view=None, attachments=[])
        await self._add(interaction, name, loaded, tap.arg, amends=tap.table_id)

    @opens_form
    async def tap_edit(self, interaction: Interaction, tap: Tap) -> None:
        _managed_server(interaction)
        kept = self._unsaved.get(interaction.user.id, {})
        await interaction.response.send_modal(self._form(kept, tap.arg))

    async def tap_undo(self, interaction: Interaction, tap: Tap) -> None:
        guild_id = _managed_server(interaction)
        name, back = await library.undo_save(self.host.store.shelf, guild_id, tap.table_id)
        self._preparing.pop(tap.table_id, None)
        said = text.undone(name, back) + ("" if back else await self._about_default(guild_id, name))
        await interaction.edit_original_response(content=said, view=None, attachments=[])

    async def _about_default(self, guild_id: int, removed: str) -> str:
        was_default = await library.is_default(self.host.store.shelf, guild_id, removed)
        return f"\n{text.WAS_DEFAULT}" if was_default else ""

    def _form(self, kept: dict[str, str], chosen: str) -> ui.Modal:
        """`chosen` carries the command's options, as `language:descriptions`."""
        name = text_field("name", "Name", default=kept.get("name"), max_length=LONGEST_NAME)
        words = text_field(
            "words",
            "Words",
            "At least 25, one a line. Past 4,000 characters, attach a file instead.",
            style=discord.TextStyle.paragraph,
            placeholder="anchor\nice cream\nGengar: a purple ghost",
            default=kept.get("words"),
            max_length=LONGEST_PASTE,
        )
        return form(Tap(self.kind, "", 0, "pasted", chosen), "Add a word pack", name, words)

    async def _add(
        self, interaction: Interaction, name: str, loaded: Loaded, chosen: str, amends: str = ""
    ) -> None:
        """The pack is stored before the AI is prepared, which may take minutes, or fail."""
        said = list(loaded.descriptions.values())
        language = chosen or await self.detect(loaded.words, said)
        pack = Pack(name, loaded.words, language, loaded.descriptions)
        shelf, undo_id = self.host.store.shelf, amends or secrets.token_hex(6)
        with quoting_input():
            guild_id = _managed_server(interaction)
            replaced = await (
                library.amend_pack(shelf, guild_id, pack, undo_id)
                if amends
                else library.save_pack(shelf, guild_id, pack, undo_id, loaded.if_described)
            )
        report = text.added(name, loaded, _about_language(language, not chosen), replaced)
        files = []
        if len(text.shown_skips(loaded.skipped)) < len(loaded.skipped):
            files = [discord.File(io.BytesIO(text.skips_file(loaded.skipped)), "skipped.txt")]
        row = [button(Tap(self.kind, undo_id, 0, "undo"), "Undo")]
        if loaded.in_doubt:
            tap = Tap(self.kind, undo_id, 0, "described", chosen)
            row.insert(0, button(tap, text.USE_DESCRIPTIONS, ButtonStyle.primary))
        first = _above(report, text.preparing(0, 0))
        reply = await interaction.followup.send(
            first, files=files, view=rows_of(row), ephemeral=True, wait=True
        )

        async def say(line: str) -> None:
            if self._preparing.get(undo_id) == reply.id:
                with suppress(discord.HTTPException):  # it was dismissed, or is 15 minutes old
                    await reply.edit(content=_above(report, line))

        self._preparing[undo_id] = reply.id
        try:
            await self._prepare(interaction.user.id, pack, say)
        finally:
            if self._preparing.get(undo_id) == reply.id:
                del self._preparing[undo_id]

    async def _prepare(
        self, person: int, pack: Pack, say: Callable[[str], Coroutine[Any, Any, None]]
    ) -> None:
        def work(tell: Callable[[str], None]) -> str:
            def progress(done: int, total: int) -> None:
                tell(text.preparing(done, total))

            def prepare() -> None:
                self._languages.prepare(pack.language, pack.words, progress, pack.descriptions)

            try:
                watched(prepare, lambda done, total: tell(downloading(done, total)))()
                return text.ready(pack, self._languages.unknown_cards(pack))
            except Refusal as refusal:
                return f"{PEOPLE_ONLY} {escape(str(refusal))}"
            except Exception:
                log.exception("Could not prepare the AI for a pack")
                return f"{PEOPLE_ONLY} Something went wrong on my side: try adding it again."

        try:
            async with relaying(say) as tell:
                outcome = await self.think(person, partial(work, tell))
        except Refusal as busy:
            outcome = f"⚠️ {busy} The pack is saved: add it again afterwards to prepare the AI."
        await say(outcome)


def _above(report: str, status: str) -> str:
    """If a message has no room for both, the report loses its last skipped lines."""
    status = clip(status, CONTENT_LIMIT // 2)
    return f"{clip(report, CONTENT_LIMIT - len(status) - 1)}\n{status}"


def _managed_server(interaction: Interaction) -> int:
    check_not_away(interaction, "Keeping a server's packs")
    if interaction.guild_id is None:
        raise Refusal("Packs are added and removed in a server. `/pack list` shows those here.")
    if not manages_server(interaction):
        raise Refusal("Adding or removing a pack takes the Manage Server permission.")
    return interaction.guild_id


def _language_code(wanted: str) -> str:
    for code, name in NAMES.items():
        if wanted.strip().casefold() in (code.casefold(), name.casefold()):
            return code
    raise Refusal(f"I know no language “{clip(wanted, 40)}”: pick one as you type.")


def _about_language(code: str, detected: bool) -> str:
    if code == UNDETERMINED:
        return "I cannot tell its language: the `language` option sets it."
    hint = " (detected; the `language` option changes it)" if detected else ""
    return f"Language: {language_name(code)}{hint}."


def _listed(pack: Summary) -> str:
    return text.listed(pack.name, pack.size, language_name(pack.language))
