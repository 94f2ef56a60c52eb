"""`/pictures`: Codenames with pictures for cards, and for clues."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from cogs.codenames import spymaster
from cogs.codenames.choices import CHOICES, COUNTS, DESCRIPTIONS, count_of, with_chosen
from cogs.codenames.faces import SpyTable
from cogs.codenames.guide import TOPICS
from cogs.codenames.play import SpyPlay
from cogs.codenames.rows import PICTURE
from cogs.codenames.wording import joined
from cogs.core.controls import Tap, choices, chosen, control_ids, suggestions, typed
from cogs.core.defaults import Timer
from cogs.core.feature import Feature, Playable, opens_form
from cogs.core.replies import acknowledge, confirm, may_refuse, person_of, whisper
from cogs.core.waiting import think_for
from cogs.pictures import picker
from cogs.pictures.cards import PictureCards
from cogs.pictures.credits import deck_credit, picture_credit
from cogs.pictures.faces import ENLARGED_SIDE, one_picture
from cogs.pictures.layouts import PictureLayouts
from engines.codenames.game import Codenames
from engines.codenames.moves import Clue
from engines.codenames.player import board_of
from engines.codenames.rules import BOARD_SIZE, SMALL_BOARD
from engines.game import Refusal
from engines.pictures.ai import NoPictureClue
from engines.pictures.kit import PictureKit
from engines.words.names import matching
from host.play.host import Host
from host.tables import actions
from render.text import clip, escape

SIZES = {"4x5": SMALL_BOARD, "5x5": BOARD_SIZE}
GUIDE = """\
Codenames with pictures for cards, where the clue is a picture too.
1. Your **spymaster** sees the key, and picks a picture from a hand or by searching, with a count.
2. **Pick the numbers** of the cards that you think it means. **Clues** shows the earlier clues, \
and **Enlarge**, under **More**, a picture up close.
3. The other team's card or a ⬜ bystander ends your turn. The 💀 assassin loses the game.

**Play** starts at once, with the AI giving the clues. `/pictures start` has teams and Duet, a \
larger `size`, `clues:words` as in the printed game, and any `deck` of photos that the bot's \
owner has added.
-# The built-in pictures are adapted from OpenMoji, under CC BY-SA 4.0."""


class PicturesCog(Feature):
    kind = "pictures"
    group = app_commands.Group(name=kind, description="Codenames where clues are pictures")

    def __init__(self, host: Host, kit: PictureKit) -> None:
        self._kit, self._cards = kit, PictureCards(kit)
        game = Codenames(kit, self.kind)
        self.playable = Playable(game, "Pictures", GUIDE + TOPICS, self._cards.pages)
        self.play = SpyPlay(host, self.kind, self._cards)
        self.tables = self.play.tables
        super().__init__(
            host, PictureLayouts(self.play, self._cards), self.play, self.play.controls
        )
        self.play.add_commands(self)

    @group.command(description="Start a game of Codenames Pictures here")
    @app_commands.describe(
        **DESCRIPTIONS,
        deck="The pictures to play with",
        size="How many pictures are on the board",
        clues="What spymasters give as clues",
        decay="For the decay spymaster: the higher, the more pictures a clue reaches for",
    )
    @app_commands.choices(
        **CHOICES,
        size=choices(**{"4x5": "4x5: 20 pictures, as printed", "5x5": "5x5: 25 pictures"}),
        clues=choices(pictures="pictures: from the same deck", words="words: as printed"),
        spymaster=choices(
            expected="expected: the strongest, plans for how people guess",
            decay="decay: the picture whose likest cards are yours",
        ),
    )
    @may_refuse
    async def start(
        self,
        interaction: Interaction,
        mode: str | None = None,
        difficulty: str | None = None,
        deck: str | None = None,
        size: str | None = None,
        clues: str = "pictures",
        timer: Timer | None = None,
        input: str | None = None,
        spymaster: str | None = None,
        decay: Range[float, 0.0, 1.0] | None = None,
        role: str | None = None,
        relaxed: bool = False,
    ) -> None:
        if mode == "duet" and size == "4x5":
            raise Refusal("Duet is played on 25 cards, so leave out `size`.")
        if decay is not None and spymaster == "expected":
            raise Refusal("`decay` is for `spymaster:decay`.")
        if clues == "words" and (decay is not None or spymaster == "decay"):
            raise Refusal("The decay spymaster gives only pictures, so leave out `clues:words`.")
        if relaxed and clues != "words":
            raise Refusal("`relaxed` is for `clues:words`.")
        options = with_chosen(
            await self.play.usual_options(interaction),
            role,
            mode=mode,
            difficulty=difficulty,
            deck=deck and clip(deck.strip(), 100),
            size=BOARD_SIZE if mode == "duet" else SIZES[size or "4x5"],
            picture_clues=clues == "pictures",
            timer=timer,
            input=input,
            spymaster=spymaster if decay is None else "decay",
            decay=decay,
            relaxed=relaxed,
        )
        await self.play.begin(interaction, options, role == "spymaster")

    @start.autocomplete("deck")
    async def decks(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        names = await asyncio.to_thread(self._kit.names)
        return suggestions(matching(names, typing))

    @group.command(description="Give your team a clue, choosing its picture in private")
    @app_commands.describe(
        word="What to search the deck for; in a game with word clues, your clue",
        count="How many of your pictures it points to",
    )
    @app_commands.choices(count=COUNTS)
    @may_refuse
    async def clue(
        self, interaction: Interaction, word: str | None = None, count: int | None = None
    ) -> None:
        table = await self.tables.here(interaction)
        if table.options.picture_clues:
            await self._open_picker(interaction, table, word, "" if count is None else str(count))
        elif count is None:
            raise Refusal("This game has word clues, so give a `word` and a `count`.")
        else:
            await self.play.give_clue(interaction, table.id, Clue(word, count_of(count)), None)
            await confirm(interaction, spymaster.GIVEN)

    @group.command(description="Guess a picture")
    @app_commands.describe(card="The picture's number")
    @may_refuse
    async def guess(self, interaction: Interaction, card: Range[int, 1, BOARD_SIZE]) -> None:
        await self.play.typed_guess(interaction, await self.tables.here(interaction), card - 1)

    async def tap_enlarge(self, interaction: Interaction, tap: Tap) -> None:
        view, card = (await self.tables.load(tap.table_id)).view(), int(chosen(interaction)[0])
        deck, card_id, title = self._kit.deck_of(view), view.cards[card], f"Picture {card + 1}"
        picture = one_picture(deck, "card", card_id, ENLARGED_SIDE, title)
        caption = joined(f"**{title}**", picture_credit(deck, card_id), deck_credit(deck))
        await whisper(interaction, caption, file=await picture.file())

    async def tap_clues(self, interaction: Interaction, tap: Tap) -> None:
        view = (await self.tables.load(tap.table_id)).view()
        if not (picture := self._cards.faces(view).clues_picture(view.turns)):
            raise Refusal("There has been no clue yet.")
        caption = "The clues so far, each with its cards:"
        await whisper(interaction, caption, file=await picture.file())

    @opens_form
    async def tap_write_clue(self, interaction: Interaction, tap: Tap) -> None:
        """A form cannot wait for the database, so the controls must tell the kind of clue.

        On a table that an earlier release drew, only a Clues button beside this one tells it.
        """
        beside = control_ids(interaction.message) if interaction.message else []
        if tap.arg == PICTURE or any(":clues:" in str(control) for control in beside):
            await acknowledge(interaction)
            await self._open_picker(interaction, await self.tables.load(tap.table_id))
        else:
            await self.play.tap_write_clue(interaction, tap)

    async def tap_hand(self, interaction: Interaction, tap: Tap) -> None:
        await self._offer(interaction, await self._unchanged(tap), None, tap.arg)

    @opens_form
    async def tap_search(self, interaction: Interaction, tap: Tap) -> None:
        await interaction.response.send_modal(picker.search_form(tap))

    async def tap_find(self, interaction: Interaction, tap: Tap) -> None:
        words = typed(interaction)["words"]
        await self._offer(interaction, await self._unchanged(tap), words, tap.arg)

    async def tap_pick(self, interaction: Interaction, tap: Tap) -> None:
        table = await self._unchanged(tap)
        deck = self._kit.deck_of(spymaster.clue_givers_view(table, person_of(interaction)))
        card_id = picker.card_with(deck, chosen(interaction)[0])
        if tap.arg:
            await self._give_picture(interaction, tap, card_id, tap.arg)
        else:
            await picker.show(interaction, picker.ask_count(table, deck, card_id))

    async def tap_count(self, interaction: Interaction, tap: Tap) -> None:
        deck = self._kit.deck_of((await self._unchanged(tap)).view())
        card_id = picker.card_with(deck, tap.arg)
        await self._give_picture(interaction, tap, card_id, chosen(interaction)[0])

    async def _unchanged(self, tap: Tap) -> SpyTable:
        table = await self.tables.load(tap.table_id)
        actions.check_turn(table, tap.turn)
        return table

    async def _open_picker(
        self, interaction: Interaction, table: SpyTable, words: str | None = None, count: str = ""
    ) -> None:
        spymaster.clue_givers_view(table, person_of(interaction))
        await self.play.show_key(interaction, table)
        await self._offer(interaction, table, words, count)

    async def _offer(
        self, interaction: Interaction, table: SpyTable, words: str | None, count: str
    ) -> None:
        view = spymaster.clue_givers_view(table, person_of(interaction))
        deck, spent = self._kit.deck_of(view), self._kit.spent(view)
        ai, rng = self._kit.ai, Random(self.host.rng.getrandbits(64))

        def look() -> Sequence[str]:
            if words is None:
                return ai.hand(deck, replace(board_of(view), used=spent), picker.HAND, rng)
            found = ai.search(deck, words[: picker.LONGEST_SEARCH], picker.HAND + len(spent))
            return [card_id for card_id in found if card_id not in spent][: picker.HAND]

        card_ids = await think_for(self.host, interaction, look)
        text = "Choose a picture that brings your cards to mind."
        if words is None and not card_ids:
            raise NoPictureClue
        if words is not None:
            text = f"{'Pictures' if card_ids else 'Nothing found'} for “{escape(clip(words, 40))}”."
        await picker.show(interaction, picker.offer(table, deck, text, card_ids, count))

    async def _give_picture(
        self, interaction: Interaction, tap: Tap, card_id: str, count: str
    ) -> None:
        clue = Clue(card_id, count_of(int(count)))
        await self.play.give_clue(interaction, tap.table_id, clue, tap.turn)
        await interaction.edit_original_response(content=spymaster.GIVEN, attachments=[], view=None)
