"""What `/codenames` and `/pictures` share: starting, clues, guesses and the rematch."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import Interaction
from discord.ext import commands

from cogs.codenames import guessing, pages, spymaster
from cogs.codenames.faces import Faces
from cogs.codenames.lobby import house_rules, rules_in_force
from cogs.core.controls import Tap, chosen, typed
from cogs.core.game_cog import GameCog
from cogs.core.pages import Page
from cogs.core.permissions import check_permissions
from cogs.core.posts import Posts
from cogs.core.replies import confirm, person_of, whisper
from engines.codenames.options import Options
from engines.codenames.player import COMPUTER_PACE
from engines.codenames.rules import Quoting
from engines.codenames.state import SOLO_TEAM, Clue, Peek, guessers_of, spymaster_of
from engines.codenames.view import View
from engines.game import Json, Refusal
from host.database.faults import Fault
from host.play.host import Action
from host.settings.server import ServerSettings
from host.tables import actions, seating
from host.tables.table import Person, Place, Table
from render.codenames import text
from render.text import escape

VOTED = "Your vote is counted. Most of your team must agree."


class SpyCog(GameCog):
    def faces(self, view: View) -> Faces:
        return Faces(view)

    async def supplies(self, guild_id: int | None, options: Options) -> Json:
        """Options for the deal alone, such as a pack's words. It refuses a deck that is gone."""
        return {}

    def check_ready(self, table: Table) -> None:
        """Refuse a game, just dealt, that could not be played."""

    async def usual_options(self, interaction: Interaction) -> Options:
        """What a game is started with when nothing is chosen."""
        usual = await self.defaults(interaction)
        mode = "solo" if interaction.guild_id is None else "teams"
        options = Options(mode, usual.difficulty, usual.input, timer=usual.timer)
        return await self.with_usual_cards(interaction, options, usual)

    async def with_usual_cards(
        self, interaction: Interaction, options: Options, usual: ServerSettings
    ) -> Options:
        raise NotImplementedError

    def offers_seats(self, table: Table) -> bool:
        return not Options(**table.options).solo

    def pages(self, table: Table) -> Sequence[Page]:
        return pages.pages(table, self.faces)

    def uses_reactions(self, options: Json) -> bool:
        return Options(**options).reactions

    async def change(self, interaction: Interaction, table_id: str, action: Action) -> Table:
        try:
            return await super().change(interaction, table_id, action)
        except Quoting as refusal:
            raise Refusal(escape(str(refusal))) from refusal

    async def begin(
        self, interaction: Interaction, options: Options, gives_clues: bool = False
    ) -> None:
        person = person_of(interaction)
        supplies = await self.supplies(interaction.guild_id, options)
        at_once = _needs_no_lobby(interaction, options)

        def prepare(table: Table) -> Table:
            if options.duet or not (options.solo or gives_clues):
                table = seating.join(table, person, self.now)
            else:
                seat = spymaster_of(SOLO_TEAM) if gives_clues else guessers_of(SOLO_TEAM)
                table = seating.sit(table, person, seat, self.now)
            return self._deal(table, person, supplies) if at_once else table

        await self.open(interaction, options.dump(), prepare)
        if not at_once:
            await confirm(interaction, "The lobby is open. Press **Start** when all are seated.")
        elif options.duet:
            await confirm(interaction, "You are 🔴 Red, and the AI is 🔷 Blue. Press **My key**.")
        elif gives_clues:
            await confirm(interaction, "You are 🔷 Blue's spymaster. Press **Give clue**.")
        else:
            await confirm(interaction, "You are 🔷 Blue. Tap the cards that fit the clue.")

    async def give_clue(
        self, interaction: Interaction, table_id: str, clue: Clue, turn: int | None
    ) -> None:
        person = person_of(interaction)
        await self.change(
            interaction, table_id, lambda table: spymaster.give_clue(table, person, clue, turn)
        )

    async def typed_guess(self, interaction: Interaction, table: Table, card: int) -> None:
        after = await self._commit(interaction, table, str(card))
        if after.state == table.state:
            await confirm(interaction, VOTED)
            return
        view = self.faces(after.view()).shown
        colour = view.result(view.turns[-1], card)
        result = f"{text.EMOJI[colour]} {text.NAMES[colour]}"
        await confirm(interaction, f"{text.words(view, [card])}: {result}.")

    async def typed_pass(self, interaction: Interaction) -> None:
        table = await self.here(interaction)
        after = await self._commit(interaction, table, guessing.PASS)
        await confirm(interaction, VOTED if after.turn == table.turn else "You passed.")

    async def show_key(self, interaction: Interaction, table: Table) -> None:
        view, team = spymaster.spymaster_view(table, person_of(interaction))
        embed, files = await spymaster.key_of(self.faces(view), team)
        await whisper(interaction, embed=embed, files=files)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        mode = "solo" if tap.arg == "alone" else "teams"
        await self.begin(interaction, replace(await self.usual_options(interaction), mode=mode))

    async def tap_start(self, interaction: Interaction, tap: Tap) -> None:
        lobby, person = await self.host.store.load(tap.table_id), person_of(interaction)
        actions.check_lobby(lobby, person)
        check_permissions(interaction, self.uses_reactions(lobby.options))
        supplies = await self.supplies(lobby.place.guild_id, Options(**lobby.options))
        await self.host.change(lobby.id, lambda table: self._deal(table, person, supplies))

    async def tap_rules(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)

        def configure(table: Table) -> Table:
            wanted = set(house_rules(table)).intersection(chosen(interaction))
            # Only what was changed is set, so hints left alone still follow who is playing.
            changes = {name: name in wanted for name in wanted ^ rules_in_force(table)}
            return actions.configure(table, person, changes)

        await self.change(interaction, tap.table_id, configure)

    async def tap_swap(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(
            interaction, tap.table_id, lambda t: spymaster.take_over_clues(t, person, self.now)
        )

    async def tap_card(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(
            interaction,
            tap.table_id,
            lambda table: guessing.tap(table, person, tap.arg, tap.turn, self.now),
        )

    async def tap_reveal(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(
            interaction,
            tap.table_id,
            lambda table: guessing.reveal(table, person, tap.arg, tap.turn, self.now),
        )

    async def tap_key(self, interaction: Interaction, tap: Tap) -> None:
        await self.show_key(interaction, await self.host.store.load(tap.table_id))

    async def tap_write_clue(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.host.store.load(tap.table_id)
        form = spymaster.clue_form(table, person_of(interaction), self.faces)
        await interaction.response.send_modal(form)

    async def tap_clue(self, interaction: Interaction, tap: Tap) -> None:
        form = typed(interaction)
        clue = Clue(form.get("word", "").strip() or None, spymaster.parse_count(form["count"]))
        await self.give_clue(interaction, tap.table_id, clue, tap.turn)
        await confirm(interaction, spymaster.GIVEN)

    async def tap_peek(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)

        def peek(table: Table) -> Table:
            return actions.play(guessing.sit_in(table, person, self.now), person, Peek(), tap.turn)

        table = await self.change(interaction, tap.table_id, peek)
        faces = self.faces(table.view(guessers_of(SOLO_TEAM)))
        clue, picture = faces.shown.turns[-1].clue, faces.meanings(faces.view.turns[-1:])
        assert clue
        meaning = f"**{text.clue_text(clue)}** means {text.words(faces.shown, clue.targets)}."
        files = [await picture.file()] if picture else []
        await whisper(interaction, f"{meaning} This game now counts as assisted.", files=files)

    async def tap_rematch(self, interaction: Interaction, tap: Tap) -> None:
        previous = await self.host.store.load(tap.table_id)
        options = Options(**previous.options)
        if not _needs_no_lobby(interaction, options):
            await self.supplies(interaction.guild_id, options)  # or the lobby could never start
            await self.reopen_lobby(interaction, previous)
            return
        for level in COMPUTER_PACE.keys() & chosen(interaction):
            options = replace(options, difficulty=level)
        player = previous.player(interaction.user.id)
        gave_clues = player is not None and player.seat == spymaster_of(SOLO_TEAM)
        await self.begin(interaction, options, gave_clues)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_letter(self, event: discord.RawReactionActionEvent) -> None:
        """The bot cannot clear people's reactions, so adding and removing one are both taps."""
        if event.emoji.name not in pages.LETTERS:
            return
        if self.client.user and event.user_id == self.client.user.id:
            return
        if self.host.in_flight.admit(event.user_id):
            # A reaction has no private way to be answered.
            with contextlib.suppress(Refusal, Fault, discord.HTTPException):
                await self._tap_letter(event)

    async def _tap_letter(self, event: discord.RawReactionActionEvent) -> None:
        place = Place.shared(event.channel_id, event.guild_id)
        table = await self.host.store.latest(self.game.kind, place.slot)
        if not (table and table.running and self.uses_reactions(table.options)):
            return
        posts = Posts.of(table)
        if posts.shows(event.message_id) and (person := await self._reactor(table, event)):
            # A letter is for the turn that was on show, even if the game has since moved on.
            choice, turn = str(pages.LETTERS.index(event.emoji.name)), posts.turn
            self.host.drawing.wake(table.id)
            await self.host.change(
                table.id, lambda table: guessing.tap(table, person, choice, turn, self.now)
            )

    async def _reactor(self, table: Table, event: discord.RawReactionActionEvent) -> Person | None:
        if player := table.player(event.user_id):
            return Person(player.id, player.name)
        user = event.member or await self.client.fetch_user(event.user_id)
        return None if user.bot else Person(user.id, user.display_name)

    def _deal(self, table: Table, person: Person, supplies: Json) -> Table:
        supplied = replace(table, options={**table.options, **supplies})
        dealt = replace(self.deal(supplied, person), options=table.options)
        self.check_ready(dealt)
        return dealt

    async def _commit(self, interaction: Interaction, asked: Table, choice: str) -> Table:
        person = person_of(interaction)
        return await self.change(
            interaction,
            asked.id,
            lambda table: guessing.commit(table, person, choice, asked.turn, self.now),
        )


def _needs_no_lobby(interaction: Interaction, options: Options) -> bool:
    return options.solo or (options.duet and interaction.guild_id is None)
