"""`/codenames` and its buttons. A command only translates; the rules are elsewhere."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.codenames import guessing, pages, spymaster
from cogs.codenames.lobby import HOUSE_RULES, rules_in_force
from cogs.controls import Tap, choices, chosen, typed
from cogs.game_cog import GameCog, Guide
from cogs.pages import Page
from cogs.publisher import Posts
from cogs.replies import confirm, may_refuse, person_of, place_of, whisper
from engines.codenames.ai import WordAI
from engines.codenames.options import DEFAULT_SPYMASTER, Options
from engines.codenames.player import COMPUTER_PACE, board_of
from engines.codenames.rules import MAX_COUNT
from engines.codenames.standard import standard_game
from engines.codenames.state import SOLO_TEAM, Clue, Peek, guessers_of, spymaster_of
from engines.game import Json, Refusal
from engines.semantics.text import fold
from host import actions, seating
from host.table import Person, Place, Table
from render.codenames import text

UNLIMITED = -1
GUIDE = """\
Find your team's words from one-word clues, before the other team finds theirs.

1. Your **spymaster** sees the key and gives a clue with a count: OCEAN 2.
2. **Tap** the words that you think it means: at least one, at most the count plus one.
3. The other team's word or a ⬜ bystander ends your turn. The 💀 assassin loses the game.

**Play** starts at once: the AI gives the clues and you race the computer. With friends, take \
seats as 🔴 Red and 🔷 Blue, and the AI fills the rest.
`/codenames start` has more options."""


class CodenamesCog(GameCog):
    guide = Guide("Codenames", GUIDE)
    opens_modal = frozenset({"write_clue"})
    group = app_commands.Group(name="codenames", description="Find your words from one-word clues")

    def __init__(self, ai: WordAI) -> None:
        super().__init__(standard_game(ai))
        self._ai = ai

    def offers_seats(self, table: Table) -> bool:
        return not Options(**table.options).solo

    def pages(self, table: Table) -> Sequence[Page]:
        return pages.pages(table)

    def uses_reactions(self, options: Json) -> bool:
        return Options(**options).reactions

    @group.command(description="Start a game of Codenames here")
    @app_commands.describe(
        mode="Who plays (teams in a server and solo in a DM, unless you choose)",
        difficulty="How quickly the computer's team finds its words",
        input="How you pick a card",
        spymaster="How the AI thinks up its clues",
        role="In solo, whether you guess or give the clues",
    )
    @app_commands.choices(
        mode=choices(
            teams="teams: Red against Blue, with the AI in any empty seat",
            solo="solo: start at once, against the computer",
        ),
        difficulty=choices(
            easy="easy: a slow rival", normal="normal: a fair race", hard="hard: a quick rival"
        ),
        input=choices(buttons="buttons: tap a word", reactions="reactions: tap a card's letter"),
        spymaster=choices(
            expected="expected: the strongest, plans for how people guess",
            contrastive="contrastive: close to your words, far from the rest",
            montecarlo="montecarlo: tries each clue on imaginary guessers",
        ),
        role=choices(
            guesser="guesser: the AI gives the clues", spymaster="spymaster: the AI guesses"
        ),
    )
    @may_refuse
    async def start(
        self,
        interaction: Interaction,
        mode: str | None = None,
        difficulty: str = "normal",
        input: str = "buttons",
        spymaster: str = DEFAULT_SPYMASTER,
        role: str | None = None,
    ) -> None:
        mode = mode or ("solo" if role or interaction.guild_id is None else "teams")
        options = Options(mode, difficulty, input, spymaster)
        await self._start(interaction, options, gives_clues=role == "spymaster")

    @group.command(description="Give your team a clue")
    @app_commands.describe(word="Your clue", count="How many of your words it points to")
    @app_commands.choices(
        count=[Choice(name=str(count), value=count) for count in (*range(1, MAX_COUNT + 1), 0)]
        + [Choice(name="unlimited", value=UNLIMITED)]
    )
    @may_refuse
    async def clue(self, interaction: Interaction, word: str, count: int) -> None:
        table = await self.here(interaction)
        clue = Clue(word, None if count == UNLIMITED else count)
        await self._give_clue(interaction, table.id, clue, None)

    @group.command(description="Guess a card")
    @app_commands.describe(word="The word on the card")
    @may_refuse
    async def guess(self, interaction: Interaction, word: str) -> None:
        table = await self.here(interaction)
        actions.check_turn(table, None)
        card = guessing.card_named(table.view(), word)
        view = (await self._commit(interaction, table.id, str(card), table.turn)).view()
        if colour := view.colours[card]:
            result = f"{text.EMOJI[colour]} {text.NAMES[colour]}"
            await confirm(interaction, f"{text.words(view, [card])}: {result}.")
        else:
            await confirm(interaction, "Your vote is counted. Most of your team must agree.")

    @guess.autocomplete("word")
    async def face_up_words(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        table = await self.host.store.latest(self.game.kind, place_of(interaction).slot)
        if table is None or not table.running:
            return []
        view, wanted = table.view(), fold(typing)
        words = [view.cards[card] for card in view.face_up if wanted in fold(view.cards[card])]
        words.sort(key=lambda word: (not fold(word).startswith(wanted), word))
        return [Choice(name=word.upper(), value=word) for word in words]

    @group.command(name="pass", description="Stop guessing and end your team's turn")
    @may_refuse
    async def pass_turn(self, interaction: Interaction) -> None:
        table = await self.here(interaction)
        after = await self._commit(interaction, table.id, guessing.PASS, table.turn)
        voted = "Your vote is counted. Most of your team must agree."
        await confirm(interaction, voted if after.turn == table.turn else "You passed.")

    @group.command(description="See the key in private (spymasters only)")
    @may_refuse
    async def key(self, interaction: Interaction) -> None:
        await spymaster.show_key(interaction, await self.here(interaction), person_of(interaction))

    @group.command(description="Get the AI's ideas for your clue, in private (spymasters only)")
    @may_refuse
    async def hint(self, interaction: Interaction) -> None:
        await self._hint(interaction, await self.here(interaction))

    @group.command(description="Bring the board down to the foot of the channel")
    @may_refuse
    async def board(self, interaction: Interaction) -> None:
        await self.show_board(interaction, await self.here(interaction))

    @group.command(description="End this channel's game, or vote to")
    @may_refuse
    async def end(self, interaction: Interaction) -> None:
        await self.end_game(interaction, (await self.here(interaction)).id)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        await self._start(interaction, Options("solo" if tap.arg == "alone" else "teams"))

    async def tap_rules(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        wanted = HOUSE_RULES.keys() & chosen(interaction)

        def configure(table: Table) -> Table:
            # Only what was changed is set, so hints left alone still follow who is playing.
            changes = {name: name in wanted for name in wanted ^ rules_in_force(table)}
            return actions.configure(table, person, changes)

        await self.change(interaction, tap.table_id, configure)

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        await self._hint(interaction, await self.host.store.load(tap.table_id))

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
        await self._commit(interaction, tap.table_id, tap.arg, tap.turn)

    async def tap_key(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.host.store.load(tap.table_id)
        await spymaster.show_key(interaction, table, person_of(interaction))

    async def tap_write_clue(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.host.store.load(tap.table_id)
        await interaction.response.send_modal(spymaster.clue_form(table, person_of(interaction)))

    async def tap_clue(self, interaction: Interaction, tap: Tap) -> None:
        form = typed(interaction)
        clue = Clue(form.get("word", "").strip() or None, spymaster.parse_count(form["count"]))
        await self._give_clue(interaction, tap.table_id, clue, tap.turn)

    async def tap_peek(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)

        def peek(table: Table) -> Table:
            return actions.play(guessing.sit_in(table, person, self.now), person, Peek(), tap.turn)

        view = (await self.change(interaction, tap.table_id, peek)).view(guessers_of(SOLO_TEAM))
        clue = view.open_turn.clue
        meaning = f"**{text.clue_text(clue)}** means {text.words(view, clue.targets)}."
        await whisper(interaction, f"{meaning} This game now counts as assisted.")

    async def tap_rematch(self, interaction: Interaction, tap: Tap) -> None:
        previous = await self.host.store.load(tap.table_id)
        options = Options(**previous.options)
        if not options.solo:
            await self.reopen_lobby(interaction, previous)
            return
        for level in COMPUTER_PACE.keys() & chosen(interaction):
            options = replace(options, difficulty=level)
        player = previous.player(interaction.user.id)
        gave_clues = player is not None and player.seat == spymaster_of(SOLO_TEAM)
        await self._start(interaction, options, gave_clues)

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_letter(self, event: discord.RawReactionActionEvent) -> None:
        """The bot cannot clear people's reactions, so adding and removing one are both taps."""
        if event.emoji.name not in pages.LETTERS:
            return
        if self.client.user and event.user_id == self.client.user.id:
            return
        place = Place.shared(event.channel_id, event.guild_id)
        table = await self.host.store.latest(self.game.kind, place.slot)
        if not (table and table.running and self.uses_reactions(table.options)):
            return
        posts = Posts.of(table)
        if posts.shows(event.message_id) and (person := await self._reactor(table, event)):
            # A letter is for the turn that was on show, even if the game has since moved on.
            choice, turn = str(pages.LETTERS.index(event.emoji.name)), posts.turn
            with contextlib.suppress(Refusal):  # a reaction has no private way to be answered
                await self.host.change(
                    table.id, lambda table: guessing.tap(table, person, choice, turn, self.now)
                )

    async def _reactor(self, table: Table, event: discord.RawReactionActionEvent) -> Person | None:
        if player := table.player(event.user_id):
            return Person(player.id, player.name)
        user = event.member or await self.client.fetch_user(event.user_id)
        return None if user.bot else Person(user.id, user.display_name)

    async def _start(
        self, interaction: Interaction, options: Options, gives_clues: bool = False
    ) -> None:
        person = person_of(interaction)

        def prepare(table: Table) -> Table:
            if not options.solo and not gives_clues:
                return seating.join(table, person, self.now)
            seat = spymaster_of(SOLO_TEAM) if gives_clues else guessers_of(SOLO_TEAM)
            table = seating.sit(table, person, seat, self.now)
            return actions.start(table, person, self.host.rng) if options.solo else table

        await self.open(interaction, options.dump(), prepare)
        if not options.solo:
            await confirm(interaction, "The lobby is open. Press **Start** when all are seated.")
        elif gives_clues:
            await confirm(interaction, "You are 🔷 Blue's spymaster. Press **Give clue**.")
        else:
            await confirm(interaction, "You are 🔷 Blue. Tap the cards that fit the clue.")

    async def _hint(self, interaction: Interaction, asked: Table) -> None:
        person = person_of(interaction)
        spymaster.take_hint(asked, person, None)  # any refusal comes before the thinking
        board = board_of(spymaster.clue_givers_view(asked, person))
        hints = await self.host.think(person.id, lambda: self._ai.hints(board))
        await self.change(
            interaction, asked.id, lambda table: spymaster.take_hint(table, person, asked.turn)
        )
        await whisper(interaction, spymaster.hint_text(hints))

    async def _give_clue(
        self, interaction: Interaction, table_id: str, clue: Clue, turn: int | None
    ) -> None:
        person = person_of(interaction)
        await self.change(
            interaction, table_id, lambda table: spymaster.give_clue(table, person, clue, turn)
        )
        await confirm(interaction, "Your clue is given.")

    async def _commit(
        self, interaction: Interaction, table_id: str, choice: str, turn: int
    ) -> Table:
        person = person_of(interaction)
        return await self.change(
            interaction,
            table_id,
            lambda table: guessing.commit(table, person, choice, turn, self.now),
        )
