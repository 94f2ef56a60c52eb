"""`/ghost` and its controls."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Range

from cogs.core.controls import Tap, button, choices, chosen, form, text_field, typed
from cogs.core.defaults import TIMER_DESCRIPTION, Timer, check_timer
from cogs.core.feature import Feature, Playable, TapHandler, opens_form
from cogs.core.refusals import RefusalWithButton
from cogs.core.replies import acknowledge, confirm, may_refuse, person_of, whisper, whisper_lines
from cogs.core.table_controls import TableControls
from cogs.core.votes import confirm_vote
from cogs.ghost import jury, keyboard, pages
from cogs.ghost import table as ghost_table
from cogs.ghost.passers_by import PassersBy
from cogs.ghost.places import GhostTables
from engines.game import IllegalMove
from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.game import Ghost, Options
from engines.ghost.hints import suggest
from engines.ghost.moves import Call, Challenge, GiveUp, Hint, Move, Play, Prove
from engines.ghost.rules import LONGEST, possible_word
from engines.ghost.state import State
from host.play.host import Host
from host.tables import actions
from host.tables.table import Table

GUIDE = """\
Take turns adding a letter to a fragment. It must stay the start of a word, without becoming one.

1. **Complete a word** of four letters or more, and you lose the round.
2. You may **bluff**. The next player may **Challenge** you instead of playing: name a word and \
they lose the round, or give up and you do.
3. Each lost round is a letter of G-H-O-S-T. With all five you are out, and the last one in wins.

**Play** starts at once against the AI; with friends, up to eight play.
`/ghost start` has levels, and SuperGhost, where letters go at either end. With a `timer`, \
running out of time loses the round; the host can **Pause**."""


class GhostCog(Feature):
    kind = "ghost"
    group = app_commands.Group(name=kind, description="Add letters without finishing a word")

    def __init__(self, host: Host, ai: GhostAI) -> None:
        self.playable, self._ai = Playable(Ghost(ai), "Ghost", GUIDE, pages.pages), ai
        self.tables = GhostTables(host)
        shared = TableControls(self.tables, ghost_table.join, ghost_table.start, lambda _: False)
        self._passers_by = PassersBy(self.tables, shared)
        super().__init__(host, self._passers_by, shared)
        board = "Bring the game down to the foot of the channel"
        self.add_command("board", self.tables.show_board, board)
        self.add_command("end", self.tables.end_game, "End this channel's game, or vote to")

    def handler_of(self, tap: Tap) -> TapHandler:
        return self._passers_by.with_offer(super().handler_of(tap))

    @group.command(description="Start a game of Ghost here")
    @app_commands.describe(
        mode="Who plays",
        level="How many words the AI knows",
        variant="Where letters may go",
        calls="What happens when a word is completed",
        lives="How many lost rounds put you out (5 spells GHOST)",
        min_length="The shortest word that counts (4 unless you choose)",
        timer=TIMER_DESCRIPTION,
    )
    @app_commands.choices(
        mode=choices(
            solo="solo: you against the AI, at once", group="group: a lobby for up to eight"
        ),
        level=choices(
            easy="easy: knows a few everyday words",
            normal="normal: knows about as many as you use",
            hard="hard: well read, and sometimes bluffs",
            perfect="perfect: knows every word and never errs",
            original="original: plays by feel, favouring common words",
        ),
        variant=choices(classic="classic: add at the end", super="super: add at either end"),
        calls=choices(auto="auto: it ends the round", manual="manual: only if someone notices"),
    )
    @may_refuse
    async def start(
        self,
        interaction: Interaction,
        mode: str = Options.mode,
        level: str | None = None,
        variant: str = Options.variant,
        calls: str = Options.calls,
        lives: Range[int, 1, 5] = Options.lives,
        min_length: Range[int, 2, 10] = Options.min_length,
        timer: Timer | None = None,
    ) -> None:
        usual = await self._usual(interaction, mode)
        seconds = usual.timer if timer is None else check_timer(timer)
        options = Options(mode, level or usual.level, variant, calls, lives, min_length, seconds)
        await self._start(interaction, options)

    @group.command(description="Add a letter")
    @app_commands.describe(letter="One letter", side="In SuperGhost, which end it goes at")
    @app_commands.choices(side=choices(end="end: after the letters", start="start: before them"))
    @may_refuse
    async def play(self, interaction: Interaction, letter: str, side: str = "end") -> None:
        await self._typed(interaction, Play(letter, front=side == "start"), "Played.")

    @group.command(
        description="Challenge the last letter; with no game here, challenge the AI to one"
    )
    @may_refuse
    async def challenge(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        table = await self.tables.latest(interaction)
        if table is None or table.finished:
            await self._start(interaction, await self._usual(interaction, Options.mode))
        else:
            await self._typed(interaction, Challenge(), "Challenged.")

    @group.command(
        description="Say that the letters are a word; if they are not, you lose the round"
    )
    @may_refuse
    async def call(self, interaction: Interaction) -> None:
        await self._typed(interaction, Call(), "Called.")

    @group.command(description="Answer a challenge with a word")
    @app_commands.describe(word="A word that fits the letters")
    @may_refuse
    async def prove(self, interaction: Interaction, word: str) -> None:
        table = await self._passers_by.own_table(interaction)
        await self._prove(interaction, table.id, word, table.turn)

    @group.command(
        description="Be told a safe letter, in private; your game then counts as assisted"
    )
    @may_refuse
    async def hint(self, interaction: Interaction) -> None:
        table = await self._passers_by.own_table(interaction)
        await self._hint(interaction, table, table.turn)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        mode = "solo" if tap.arg == "alone" else "group"
        await self._start(interaction, await self._usual(interaction, mode))

    async def tap_add_ai(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.change(interaction, tap.table_id, ghost_table.add_ai)

    async def tap_remove_ai(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.change(interaction, tap.table_id, ghost_table.remove_ai)

    async def tap_letter(self, interaction: Interaction, tap: Tap) -> None:
        if picked := chosen(interaction):
            move = keyboard.from_menu(tap.arg, picked[0])
            await self.tables.move(interaction, tap.table_id, move, tap.turn)
        else:
            await self.tables.change(interaction, tap.table_id, keyboard.press, tap.arg, tap.turn)

    async def tap_side(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.change(interaction, tap.table_id, keyboard.choose_side, tap.arg, tap.turn)

    async def tap_challenge(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.move(interaction, tap.table_id, Challenge(), tap.turn)

    async def tap_call(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.move(interaction, tap.table_id, Call(), tap.turn)

    async def tap_give_up(self, interaction: Interaction, tap: Tap) -> None:
        await self.tables.move(interaction, tap.table_id, GiveUp(), tap.turn)

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        await self._hint(interaction, await self.tables.load(tap.table_id), tap.turn)

    @opens_form
    async def tap_write_proof(self, interaction: Interaction, tap: Tap) -> None:
        hint = "It must fit the letters."
        if table := self.host.recent(tap.table_id):  # else the answer alone is checked
            actions.play(
                table, person_of(interaction), GiveUp(), tap.turn
            )  # as only the prover may
            how = "contains" if table.view().rules.both_ends else "starts with"
            hint = f"It {how} {table.view().fragment.upper()}."
        word = text_field("word", "Your word", hint, max_length=LONGEST, default=tap.arg or None)
        await interaction.response.send_modal(
            form(replace(tap, action="proof", arg=""), "Prove it", word)
        )

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.tables.load(tap.table_id)
        await whisper_lines(interaction, pages.as_text(table.public()))

    async def tap_proof(self, interaction: Interaction, tap: Tap) -> None:
        await self._prove(interaction, tap.table_id, typed(interaction)["word"], tap.turn)

    async def tap_accept(self, interaction: Interaction, tap: Tap) -> None:
        await self._vote(interaction, tap, jury.ACCEPT)

    async def tap_reject(self, interaction: Interaction, tap: Tap) -> None:
        await self._vote(interaction, tap, jury.REJECT)

    async def tap_rematch(self, interaction: Interaction, tap: Tap) -> None:
        previous = await self.tables.load(tap.table_id)
        options = replace(previous.options, playing=())
        had_company = len(previous.players) > 1 and previous.player(interaction.user.id)
        if previous.place.is_personal:
            await self.tables.start(interaction, replace(options, ais=()), previous.place)
        elif options.solo and not had_company:
            await self._start(interaction, replace(options, ais=()))
        else:
            options = replace(options, mode="group")
            await self.tables.reopen_lobby(interaction, replace(previous, options=options))

    async def _vote(self, interaction: Interaction, tap: Tap, verdict: str) -> None:
        table = await self.tables.change(interaction, tap.table_id, jury.vote, verdict, tap.turn)
        if table.turn == tap.turn:
            await confirm_vote(
                interaction, table, jury.TOPIC, jury.missing(table.public(), verdict)
            )

    async def _usual(self, interaction: Interaction, mode: str) -> Options:
        defaults = await self.tables.defaults(interaction)
        return Options(mode, defaults.difficulty, timer=defaults.timer)

    async def _start(self, interaction: Interaction, options: Options) -> None:
        async with self._passers_by.if_occupied(interaction, options):
            await self.tables.start(interaction, options)
        said = "You start: pick a letter." if options.solo else "The lobby is open."
        await confirm(interaction, said)

    async def _typed(self, interaction: Interaction, move: Move, done: str) -> None:
        table = await self._passers_by.own_table(interaction)
        await self.tables.move(interaction, table.id, move, table.turn)
        await confirm(interaction, done)

    async def _prove(self, interaction: Interaction, table_id: str, word: str, turn: int) -> None:
        try:
            table = await self.tables.move(interaction, table_id, Prove(word), turn)
        except IllegalMove as refusal:
            again = Tap(self.kind, table_id, turn, "write_proof", " ".join(word.split())[:LONGEST])
            raise RefusalWithButton(refusal, button(again, "Edit word")) from refusal
        if not (offered := table.view().offered):
            await confirm(interaction, "Proved.")
            return
        has_jury = jury.members(table.public())
        other = "wait for the others to accept it" if has_jury else "give up"
        said = f"{offered.upper()} is not in my dictionary. Retype it, or {other}."
        await whisper(interaction, said)

    async def _hint(self, interaction: Interaction, table: Table, turn: int) -> None:
        person = person_of(interaction)
        actions.play(table, person, Hint(), turn)  # any refusal comes before the thinking
        advice = await self.host.think(person.id, lambda: self._advise(table.view()))
        await self.tables.move(interaction, table.id, Hint(), turn)
        await whisper(interaction, f"💡 {advice} Your game now counts as assisted.")

    def _advise(self, state: State) -> str:
        fragment, perfect = state.fragment, LEVELS["perfect"]
        if self._ai.knows_as_word(fragment, state.rules, perfect):
            return f"{fragment.upper()} is a word: call it."
        if (hint := suggest(self._ai, state, self.host.rng)) is None:
            if possible_word(state, self._ai.words):
                return "Every letter that fits completes a word. Only a bluff can save you."
            return f"No word fits {fragment.upper()}: challenge it."
        letter = hint.fragment[-1] if hint.fragment[:-1] == fragment else hint.fragment[0]
        aim = f" as in {hint.word.upper()}" if hint.word else ""
        move = f"**{letter.upper()}**, making {hint.fragment.upper()}{aim},"
        if hint.safe:
            return f"{move} is safe."
        return f"No letter is safe against perfect play, but {move} is a good try."
