"""`/codenames`. A command only translates; the rules are elsewhere."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.codenames import spymaster
from cogs.codenames.choices import CHOICES, COUNTS, DESCRIPTIONS, count_of, with_chosen
from cogs.codenames.daily.commands import DailyCommands
from cogs.codenames.daily.days import CodenamesDays
from cogs.codenames.faces import Faces, SpyTable
from cogs.codenames.guide import GUIDE, TOPICS
from cogs.codenames.layouts import Layouts
from cogs.codenames.pages import pages
from cogs.codenames.play import SpyPlay
from cogs.codenames.word_cards import WordCards
from cogs.core.controls import Tap, choices, suggestion, suggestions
from cogs.core.dailies.dates import DATE_OPTION, suggest_days
from cogs.core.defaults import Timer
from cogs.core.feature import Feature, PlainCommand, Playable
from cogs.core.replies import acknowledge, confirm, may_refuse, person_of, whisper, whisper_lines
from cogs.core.waiting import think_for
from cogs.packs.library import pack_names
from engines.codenames.ai.board import Suggestion
from engines.codenames.ai.languages import Languages
from engines.codenames.card_names import find_card
from engines.codenames.moves import Clue, Guess
from engines.codenames.player import board_of
from engines.codenames.standard import standard_game
from engines.codenames.view import View
from engines.game import Refusal
from engines.words.server_emoji import with_names
from engines.words.text import fold
from host.play.host import Host
from host.tables import actions
from render.codenames import descriptions
from render.text import escape, shorten


class CodenamesCog(Feature):
    kind = "codenames"
    group = app_commands.Group(name=kind, description="Find your words from one-word clues")

    def __init__(self, host: Host, languages: Languages, days: CodenamesDays) -> None:
        self.playable = Playable(standard_game(languages), "Codenames", GUIDE + TOPICS, pages)
        self._languages, self._cards = languages, WordCards(host, languages)
        self.play = SpyPlay(host, self.kind, self._cards)
        self.tables = self.play.tables
        self._days, self._dailies = days, DailyCommands(days, self.tables)
        super().__init__(host, Layouts(self.play), self.play, self.play.controls)
        self.play.add_commands(self)

    def add_command(self, name: str, run: PlainCommand, description: str) -> None:
        super().add_command(name, self._dailies.around(name, run), description)

    @group.command(description="Start a game of Codenames here")
    @app_commands.describe(
        **DESCRIPTIONS,
        pack="The words to play with: the standard ones, a theme, or this server's own",
        mix="Take half of the board from the pack, and half from the standard words",
    )
    @app_commands.choices(
        **CHOICES,
        spymaster=choices(
            expected="expected: the strongest, plans for how people guess",
            contrastive="contrastive: close to your words, far from the rest",
            montecarlo="montecarlo: tries each clue on imaginary guessers",
        ),
    )
    @may_refuse
    async def start(
        self,
        interaction: Interaction,
        mode: str | None = None,
        difficulty: str | None = None,
        pack: str | None = None,
        mix: bool = False,
        timer: Timer | None = None,
        input: str | None = None,
        spymaster: str | None = None,
        role: str | None = None,
        relaxed: bool = False,
    ) -> None:
        options = with_chosen(
            await self.play.usual_options(interaction),
            role,
            mode=mode,
            difficulty=difficulty,
            timer=timer,
            input=input,
            spymaster=spymaster,
            relaxed=relaxed,
        )
        if pack is not None:
            options = await self._cards.with_pack(interaction.guild_id, options, pack)
        if mix and not options.deck:
            raise Refusal("Choose a `pack` to mix with the standard words.")
        await self.play.begin(interaction, replace(options, mixed=mix), role == "spymaster")
        if obstacle := self._languages.why_unplayable(options.language):
            await whisper(interaction, f"{obstacle} Every seat will need a person.")
        elif warning := await self._cards.about_unknown(interaction.guild_id, options):
            await whisper(interaction, warning)

    @start.autocomplete("pack")
    async def packs(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return suggestions(await pack_names(self.host.store.shelf, interaction.guild_id, typing))

    @group.command(name="daily", description="Play today's board, in private")
    @app_commands.describe(date=DATE_OPTION)
    @may_refuse
    async def play_daily(self, interaction: Interaction, date: str | None = None) -> None:
        await self._days.show(interaction, date)

    @play_daily.autocomplete("date")
    async def past_days(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return await suggest_days(self.host, interaction, typing)

    @group.command(description="Give your team a clue")
    @app_commands.describe(word="Your clue", count="How many of your words it points to")
    @app_commands.choices(count=COUNTS)
    @may_refuse
    async def clue(self, interaction: Interaction, word: str, count: int) -> None:
        await self._dailies.check_not_for_a_daily(interaction, "clue")
        table = await self.tables.here(interaction)
        await self.play.give_clue(interaction, table.id, Clue(word, count_of(count)), None)
        await confirm(interaction, spymaster.GIVEN)

    @group.command(description="Guess a card")
    @app_commands.describe(word="The word on the card")
    @may_refuse
    async def guess(self, interaction: Interaction, word: str) -> None:
        await acknowledge(interaction)
        if daily := await self._dailies.meant(interaction, word):
            move = Guess(_card_called(daily.view(), word))
            await self._days.play(interaction, daily, move, daily.turn)
            return
        table = await self.tables.here(interaction)
        actions.check_turn(table, None)
        await self.play.typed_guess(interaction, table, _card_called(table.view(), word))

    @group.command(description="Look up what a card is, if its pack describes it")
    @app_commands.describe(word="The word on the card. Leave it out to see every description")
    @may_refuse
    async def describe(self, interaction: Interaction, word: str | None = None) -> None:
        await self._describe(interaction, await self.tables.here(interaction), word)

    async def tap_descriptions(self, interaction: Interaction, tap: Tap) -> None:
        await self._describe(interaction, await self.tables.load(tap.table_id), None)

    async def _describe(self, interaction: Interaction, table: SpyTable, word: str | None) -> None:
        if not table.dealt:
            raise Refusal("The game has not started yet.")
        view = table.view()
        left = (c for c in Faces(view).menu_order() if view.cards[c] in view.source.descriptions)
        cards = [_card_called(view, word)] if word else left
        await whisper_lines(interaction, descriptions.lines(view, cards))

    @describe.autocomplete("word")
    @guess.autocomplete("word")
    async def face_up_words(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        table = await self._dailies.meant(interaction) or await self.tables.latest(interaction)
        if table is None or not table.running:
            return []
        faces, wanted = Faces(table.view()), fold(with_names(typing))
        names = {card: fold(with_names(faces.view.cards[card])) for card in faces.menu_order()}
        found = [card for card, name in names.items() if wanted in name]
        found.sort(key=lambda card: not names[card].startswith(wanted))
        return [suggestion(faces.card_name(card), faces.view.cards[card]) for card in found]

    @group.command(description="Get the AI's ideas for your clue, in private (spymasters only)")
    @may_refuse
    async def hint(self, interaction: Interaction) -> None:
        await self._dailies.check_not_for_a_daily(interaction, "hint")
        await self._hint(interaction, await self.tables.here(interaction))

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        await self._hint(interaction, await self.tables.load(tap.table_id))

    async def _hint(self, interaction: Interaction, asked: SpyTable) -> None:
        person = person_of(interaction)
        spymaster.take_hint(asked, person, None)  # any refusal comes before the thinking
        view = spymaster.clue_givers_view(asked, person)

        def think() -> list[Suggestion]:
            ai = self._languages.ai(view.source.language).describing(view.source.descriptions)
            return ai.hints(board_of(view))

        hints = await think_for(self.host, interaction, think)
        await self.tables.change(interaction, asked.id, spymaster.take_hint, asked.turn)
        await whisper(interaction, spymaster.hint_text(hints))


def _card_called(view: View, word: str) -> int:
    card = find_card(view.cards, word)
    if card is None:
        raise Refusal(f"There is no card called “{escape(shorten(word, 40))}” on this board.")
    return card
