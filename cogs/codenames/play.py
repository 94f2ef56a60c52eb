"""What `/codenames` and `/pictures` share: starting, clues, guesses and the rematch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from discord import Interaction

from cogs.codenames import clue_form, guessing, spymaster
from cogs.codenames.faces import Faces, SpyTable
from cogs.codenames.lobby import house_rules, rules_in_force
from cogs.core.controls import Tap, chosen, typed
from cogs.core.defaults import GameDefaults
from cogs.core.feature import Feature, opens_form
from cogs.core.installs import is_personal
from cogs.core.replies import confirm, person_of, whisper
from cogs.core.table_controls import TableControls
from cogs.core.tables import Tables
from engines.codenames.kit import Pack
from engines.codenames.moves import Clue, Peek
from engines.codenames.options import Options
from engines.codenames.player import COMPUTER_PACE
from engines.codenames.teams import SOLO_TEAM, guessers_of, spymaster_of
from engines.codenames.view import View
from host.play.host import Host
from host.tables import actions, seating
from host.tables.table import Person, Player
from render.codenames import text

VOTED = "Your vote is counted. Most of your team must agree."


class Cards(Protocol):
    """What differs between words and pictures."""

    def faces(self, view: View) -> Faces: ...

    async def with_usual_deck(
        self, guild_id: int | None, options: Options, usual: GameDefaults
    ) -> Options:
        """The options, with the cards that are played when none are chosen."""

    async def content(self, guild_id: int | None, options: Options) -> Pack | None:
        """What the deal needs besides its options. It refuses a deck that is gone."""

    def check_ready(self, table: SpyTable) -> None:
        """Refuse a game, just dealt, that could not be played."""


class SpyPlay:
    def __init__(self, host: Host, kind: str, cards: Cards) -> None:
        self.host, self.cards = host, cards
        self.tables = Tables[Options, View](
            host, kind, lambda options: options.reactions, lambda options: bool(options.timer)
        )
        self.controls = TableControls(self.tables, offers_seats=lambda t: not t.options.solo)

    def add_commands(self, cog: Feature) -> None:
        key = "See your key in private (spymasters, and both sides in Duet)"
        board = "Bring the board down to the foot of the channel"
        cog.add_command("pass", self._typed_pass, "Stop guessing and end your team's turn")
        cog.add_command("key", self.show_key, key)
        cog.add_command("board", self.tables.show_board, board)
        cog.add_command("end", self.tables.end_game, "End this channel's game, or vote to")

    async def usual_options(self, interaction: Interaction) -> Options:
        """What a game is started with when nothing is chosen."""
        usual = await self.tables.defaults(interaction)
        mode = "solo" if _is_alone(interaction) else "teams"
        options = Options(mode, usual.difficulty, usual.input, timer=usual.timer)
        return await self.cards.with_usual_deck(interaction.guild_id, options, usual)

    async def begin(
        self,
        interaction: Interaction,
        options: Options,
        gives_clues: bool = False,
        others: Sequence[Player] = (),
    ) -> None:
        """`others` keep their seats from the last solo game, as if they had joined this one."""
        person = person_of(interaction)
        pack = await self.cards.content(interaction.guild_id, options)
        at_once = _needs_no_lobby(interaction, options)

        def prepare(table: SpyTable) -> SpyTable:
            if options.duet or not (options.solo or gives_clues):
                table = seating.join(table, person, self.host.now)
            else:
                seat = spymaster_of(SOLO_TEAM) if gives_clues else guessers_of(SOLO_TEAM)
                table = seating.sit(table, person, seat, self.host.now)
            table = self._deal(table, person, pack) if at_once else table
            for other in others:
                table = seating.sit(table, Person(other.id, other.name), other.seat, self.host.now)
            return replace(table, notice="")

        await self.tables.open(interaction, options, prepare)
        if not at_once:
            await confirm(interaction, "The lobby is open. Press **Start** when all are seated.")
        elif options.duet:
            await confirm(interaction, "You are 🔴 Red, and the AI is 🔷 Blue. Press **My key**.")
        elif gives_clues:
            await confirm(interaction, "You are 🔷 Blue's spymaster. Press **Give clue**.")
        else:
            await confirm(interaction, "You are 🔷 Blue. Pick the cards that fit the clue.")

    async def give_clue(
        self, interaction: Interaction, table_id: str, clue: Clue, turn: int | None
    ) -> None:
        given = clue.word or "", clue_form.count_text(clue.count)
        async with clue_form.offering_edit(self.host, table_id, interaction.user.id, *given):
            await self.tables.change(interaction, table_id, spymaster.give_clue, clue, turn)

    async def typed_guess(self, interaction: Interaction, table: SpyTable, card: int) -> None:
        after = await self._commit(interaction, table, str(card))
        if after is None:
            await confirm(interaction, VOTED)
            return
        view = self.cards.faces(after.view()).shown
        colour = view.result(view.turns[-1], card)
        result = f"{text.EMOJI[colour]} {text.NAMES[colour]}"
        await confirm(interaction, f"{text.words(view, [card])}: {result}.")

    async def _typed_pass(self, interaction: Interaction) -> None:
        table = await self.tables.here(interaction)
        after = await self._commit(interaction, table, guessing.PASS)
        await confirm(interaction, "You passed." if after else VOTED)

    async def show_key(self, interaction: Interaction, table: SpyTable | None = None) -> None:
        table = table or await self.tables.here(interaction)
        view, team = spymaster.spymaster_view(table, person_of(interaction))
        key, files = await spymaster.key_of(self.cards.faces(view), team)
        await whisper(interaction, key, files=files)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        mode = "solo" if tap.arg == "alone" else "teams"
        await self.begin(interaction, replace(await self.usual_options(interaction), mode=mode))

    async def tap_start(self, interaction: Interaction, tap: Tap) -> None:
        lobby, person = await self.tables.load(tap.table_id), person_of(interaction)
        actions.check_lobby(lobby, person)
        self.tables.check_permissions(interaction, lobby.options, lobby.place)
        pack = await self.cards.content(lobby.place.guild_id, lobby.options)
        await self.host.change(lobby.id, lambda table: self._deal(table, person, pack))

    async def tap_rules(self, interaction: Interaction, tap: Tap) -> None:
        def configure(table: SpyTable, person: Person) -> SpyTable:
            shown = table.public()
            wanted = set(house_rules(shown)).intersection(chosen(interaction))
            # Only what was changed is set, so hints left alone still follow who is playing.
            changes = {name: name in wanted for name in wanted ^ rules_in_force(shown)}
            return actions.configure(table, person, **changes)

        await self.tables.change(interaction, tap.table_id, configure)

    async def tap_swap(self, interaction: Interaction, tap: Tap) -> None:
        now = self.host.now
        await self.tables.change(interaction, tap.table_id, spymaster.take_over_clues, now)

    async def tap_card(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.change(interaction, tap.table_id, guessing.tap, tap.arg, tap.turn)

    async def tap_reveal(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.change(interaction, tap.table_id, guessing.reveal, tap.arg, tap.turn)

    async def tap_key(self, interaction: Interaction, tap: Tap) -> None:
        await self.show_key(interaction, await self.tables.load(tap.table_id))

    @opens_form
    async def tap_write_clue(self, interaction: Interaction, tap: Tap) -> None:
        await self._open_form(interaction, tap)

    @opens_form
    async def tap_edit_clue(self, interaction: Interaction, tap: Tap) -> None:
        await self._open_form(interaction, tap, *clue_form.kept_in(tap))

    async def tap_clue(self, interaction: Interaction, tap: Tap) -> None:
        form = typed(interaction)
        await self._give_typed(interaction, tap, form.get("word", "").strip(), form["count"])
        await confirm(interaction, spymaster.GIVEN)

    async def tap_relax(self, interaction: Interaction, tap: Tap) -> None:
        await self._give_typed(interaction, tap, *clue_form.kept_in(tap), relax=True)
        await confirm(interaction, f"{spymaster.GIVEN} Any phrase is a clue from now on.")

    async def tap_peek(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.tables.move(interaction, tap.table_id, Peek(), tap.turn)
        faces = self.cards.faces(table.view(guessers_of(SOLO_TEAM)))
        clue, picture = faces.shown.turns[-1].clue, faces.clues_picture(faces.view.turns[-1:])
        assert clue
        meaning = f"**{text.clue_text(clue)}** means {text.words(faces.shown, clue.targets)}."
        files = [await picture.file()] if picture else []
        await whisper(interaction, f"{meaning} It counts as assisted for you.", files=files)

    async def tap_rematch(self, interaction: Interaction, tap: Tap) -> None:
        previous = await self.tables.load(tap.table_id)
        options = previous.options
        if not _needs_no_lobby(interaction, options):
            await self.cards.content(interaction.guild_id, options)  # or it could never start
            await self.tables.reopen_lobby(interaction, previous)
            return
        for level in COMPUTER_PACE.keys() & chosen(interaction):
            options = replace(options, difficulty=level)
        latest = await self.tables.latest(interaction)
        if latest and latest.seats == previous.seats:
            previous = latest  # an older game's button must not bring back its older line-up
        if player := previous.player(interaction.user.id):
            others = [other for other in previous.players if other != player]
            await self.begin(interaction, options, player.seat == spymaster_of(SOLO_TEAM), others)
        else:  # an onlooker starts a game of their own
            await self.begin(interaction, options)

    async def _give_typed(
        self, interaction: Interaction, tap: Tap, word: str, count: str, relax: bool = False
    ) -> None:
        give, user_id = spymaster.give_phrase if relax else spymaster.give_clue, interaction.user.id
        async with clue_form.offering_edit(self.host, tap.table_id, user_id, word, count):
            clue = Clue(word or None, clue_form.parse_count(count))
            await self.tables.change(interaction, tap.table_id, give, clue, tap.turn)

    async def _open_form(
        self, interaction: Interaction, tap: Tap, word: str = "", count: str = ""
    ) -> None:
        """It cannot wait for the database. Whoever gets it, the clue is checked when it comes."""
        view = None
        if table := self.host.recent(tap.table_id):
            own = spymaster.clue_givers_view(table, person_of(interaction))
            view = self.cards.faces(own).in_words
            tap = replace(tap, turn=table.turn)
        await interaction.response.send_modal(clue_form.clue_form(tap, view, word, count))

    def _deal(self, table: SpyTable, person: Person, pack: Pack | None) -> SpyTable:
        dealt = actions.start(table, person, self.host.rng, pack)
        self.cards.check_ready(dealt)
        return dealt

    async def _commit(
        self, interaction: Interaction, asked: SpyTable, choice: str
    ) -> SpyTable | None:
        """None if it was only a vote. `asked` cannot tell: a teammate may have guessed since."""
        moved = False

        def commit(table: SpyTable, person: Person) -> SpyTable:
            nonlocal moved
            after = guessing.commit(table, person, choice, asked.turn)
            moved = after.state != table.state
            return after

        after = await self.tables.change(interaction, asked.id, commit)
        return after if moved else None


def _needs_no_lobby(interaction: Interaction, options: Options) -> bool:
    return options.solo or (options.duet and _is_alone(interaction))


def _is_alone(interaction: Interaction) -> bool:
    return interaction.guild_id is None or is_personal(interaction)
