"""One person, who does anything that Discord would let them, though mostly at one table."""

import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from cogs.core.controls import Tap
from host.tables.table import Table
from tools.benchmarks.mock_discord.messages import Payload, controls_of
from tools.benchmarks.mock_discord.people import BUTTON, SELECT, TEXT_INPUT, Person
from tools.benchmarks.mock_discord.world import EPHEMERAL, Channel, Interaction
from tools.benchmarks.monkey import commands, texts
from tools.benchmarks.monkey.commands import Command
from tools.benchmarks.monkey.good_moves import good_move
from tools.benchmarks.monkey.record import Action, Record
from tools.benchmarks.monkey.saved import Saved

OPENERS = {"start": 4, "daily": 1, "race": 1}  # subcommands, and how often each opens a table
# How often these are chosen beside any other, as each makes all that follows less of a game.
SELDOM = {"end": 0.15, "leave": 0.3, "pause": 0.4, "erase": 0.3, "erase_server": 0.3}
DOUBLE_TAP, FOLLOW_UP, GIVES_AN_OPTION, TAKES_A_SUGGESTION = 0.08, 0.8, 0.4, 0.7
PURPOSEFUL = 0.6  # how often one takes a seat, or leaves the move to whoever has it
SEATING, FULL_LOBBY = ("join", "sit"), 4
ON_SCREEN = 12  # the newest messages

Deed = Callable[["Scene"], Awaitable[Action | None]]


@dataclass
class Scene:
    """Where some people have gathered, and for which game."""

    channel: Channel
    kind: str
    players: list["Player"]
    table_ids: set[str] = field(default_factory=set)  # the first that they were seen playing at


@dataclass
class Player:
    person: Person
    dm: Channel
    rng: Random
    record: Record
    saved: Saved
    others: Sequence[Person]
    _recent: deque[Action] = field(default_factory=lambda: deque(maxlen=20))
    _unread: deque[Action] = field(default_factory=lambda: deque(maxlen=3))
    _old_replies: deque[Payload] = field(default_factory=lambda: deque(maxlen=30))
    _reactions: set[tuple[str, str]] = field(default_factory=set)

    async def act(self, scene: Scene) -> Action | None:
        """Do one thing. A reaction has no `Action`, as it has no answer."""
        deeds: dict[Deed, float] = {
            **{self._play: 70, self._tap_on_screen: 12, self._tap_stale: 8, self._react: 4},
            **{self._any_command: 10, self._games_command: 4, self._autocomplete: 4},
        }
        before = self.record.actions
        action = await self._follow_up()
        while self.record.actions == before:
            action = await self.rng.choices(list(deeds), list(deeds.values()))[0](scene)
        return action

    async def slash(self, channel: Channel, command: str, options: dict[str, object]) -> Action:
        self.record.commands[command] += 1
        sending = self.person.slash(channel, command, **options)
        return await self._do(f"sends /{command} {_brief(options)}", sending)

    async def press(self, message: Payload, control: Payload) -> Action:
        """`message` may be an old version: Discord sends the bot the one that it has."""
        custom_id, live = control["custom_id"], self._live(message)
        if control["type"] == BUTTON:
            what, sending = f"taps {custom_id}", self.person.tap(live, custom_id)
        elif control["type"] == SELECT:
            count = self.rng.randint(control.get("min_values", 1), control.get("max_values", 1))
            values = [option["value"] for option in self.rng.sample(control["options"], count)]
            what = f"chooses {values} in {custom_id}"
            sending = self.person.select(live, custom_id, values)
        else:
            raise NotImplementedError(f"The monkey cannot use a control of type {control['type']}.")
        private = " in private" if message["flags"] & EPHEMERAL else ""
        return await self._do(f"{what} on {message['id']}{private}", sending, custom_id)

    async def _do(self, what: str, sending: Awaitable[Interaction], custom_id: str = "") -> Action:
        at, tap = time.perf_counter(), Tap.parse(custom_id)
        self.record.actions += 1
        if tap:
            self.record.taps[f"{tap.kind} {tap.action}"] += 1
        sent = await sending
        what = f"{self._name()} {what} in {sent.channel.id}"
        action = Action(what, self.person.id, sent, tap, at)
        self.record.add(action)
        self._recent.append(action)
        self._unread.append(action)
        return action

    async def _follow_up(self) -> Action | None:
        """Fill in the form, or use the controls, that answered what was just done."""
        while self._unread and self.rng.random() < FOLLOW_UP:
            sent = self._unread.pop().interaction
            if sent.modal:
                return await self._submit(sent)
            shown = [m for m in (sent.original, *sent.replies) if m and m["flags"] & EPHEMERAL]
            if shown and controls_of(shown[-1]):
                self._old_replies.append({**shown[-1], "live": shown[-1]})
                return await self._tap_one_of(shown[-1:])
        return None

    async def _submit(self, opener: Interaction) -> Action:
        assert opener.modal
        fields = {
            each["custom_id"]: texts.text_for(self.rng, each)
            if each.get("required", True) or self.rng.random() < GIVES_AN_OPTION
            else ""
            for row in opener.modal["components"]
            for each in row.get("components") or [row.get("component", row)]
            if each["type"] == TEXT_INPUT
        }
        custom_id = opener.modal["custom_id"]
        sending = self.person.submit(opener, **fields)
        return await self._do(f"submits {custom_id} {_brief(fields)}", sending, custom_id)

    async def _play(self, scene: Scene) -> Action | None:
        """Move the scene's game along, or start one."""
        tables = await self.saved.under_way(scene.kind, scene.channel.id)
        tables = [table for table in tables if self._may_join(table)]
        if not tables:
            return await self._open_table(scene)
        table = self.rng.choice(tables)
        me, shown = table.player(self.person.id), self._on_screen(scene.channel)
        if me is None and self.rng.random() < PURPOSEFUL:
            return await self._tap_one_of(shown, table.id, SEATING)
        if table.in_lobby:
            is_full = len(table.players) >= min(len(scene.players), FULL_LOBBY)
            return await self._tap_one_of(shown, table.id, ("start",) if is_full else ())
        if table.pause:
            return await self._tap_one_of(shown, table.id, ("resume",))
        if me not in table.awaited:
            is_patient = table.awaited and self.rng.random() < PURPOSEFUL
            here = {player.person.id: player for player in scene.players}
            if is_patient and (other := here.get(self.rng.choice(table.awaited).id)):
                return await other._follow_up() or await other._play(scene)
        elif getattr(table.options, "reactions", False) and self.rng.random() < 0.4:
            return await self._react(scene)
        elif self.rng.random() < 0.5:
            return await self.slash(scene.channel, *good_move(self.rng, table))
        return await self._tap_one_of(shown, table.id)

    def _may_join(self, table: Table) -> bool:
        return table.place.slot.startswith("channel:") or bool(table.player(self.person.id))

    async def _open_table(self, scene: Scene) -> Action | None:
        if self.rng.random() < 0.25:  # a rematch, perhaps
            return await self._tap_one_of(self._on_screen(scene.channel)[-2:])
        weights = {f"{scene.kind} {name}": weight for name, weight in OPENERS.items()}
        openers = [command for command in self._commands(scene.channel) if command.name in weights]
        [command] = self.rng.choices(openers, [weights[each.name] for each in openers])
        options = self._options(command, scene.channel)
        for option in command.options:  # so that it mostly opens, and in any of its forms
            is_suggested = options.get(option["name"]) in self._suggestions(command, option)
            if "choices" in option:
                options[option["name"]] = self._value(command, option, scene.channel)
            elif not is_suggested and self.rng.random() < 0.6:
                options.pop(option["name"], None)
        return await self.slash(scene.channel, command.name, options)

    async def _tap_on_screen(self, scene: Scene) -> Action | None:
        return await self._tap_one_of(self._on_screen(scene.channel))

    async def _tap_stale(self, scene: Scene) -> Action | None:
        """A control as it once was, or a form that was left open."""
        forms = [action.interaction for action in self._recent if action.interaction.modal]
        if forms and self.rng.random() < 0.2:
            return await self._submit(self.rng.choice(forms))
        versions = [*self.record.old_versions[scene.channel.id], *self._old_replies]
        return await self._tap_one_of(self.rng.sample(versions, min(len(versions), 1)))

    async def _tap_one_of(
        self, messages: Sequence[Payload], table_id: str = "", wanted: Sequence[str] = ()
    ) -> Action | None:
        """Each action is likelier the less it has been used, and the more controls it has."""
        found: dict[str, list[tuple[Payload, Payload]]] = defaultdict(list)
        for message in messages:
            for control in controls_of(message):
                tap = Tap.parse(control.get("custom_id", ""))
                if tap and not control.get("disabled") and table_id in ("", tap.table_id):
                    found[f"{tap.kind} {tap.action}"].append((message, control))
        found = {name: found[name] for name in found if name.split()[1] in wanted} or found
        if not found:
            return None
        weights = [
            self._appeal(name, self.record.taps[name]) * len(found[name]) ** 0.7 for name in found
        ]
        message, control = self.rng.choice(self.rng.choices(list(found.values()), weights)[0])
        if self.rng.random() < DOUBLE_TAP and self.record.at_once:
            await self.press(message, control)
        return await self.press(message, control)

    async def _react(self, scene: Scene) -> Action | None:
        messages = list(scene.channel.messages.values())[-ON_SCREEN:]
        offered = [(m, each["emoji"]["name"]) for m in messages for each in m.get("reactions", ())]
        if not offered:
            return None
        message, emoji = self.rng.choice(offered)
        emoji = self.rng.choices((emoji, "🇿", "👍"), (18, 1, 1))[0]
        self._reactions ^= {(message["id"], emoji)}
        on = (message["id"], emoji) in self._reactions
        self.record.actions += 1
        self.record.happened["reactions"] += 1
        self.record.note(f"{self._name()} {'adds' if on else 'removes'} {emoji} on {message['id']}")
        await self.person.react(message, emoji, on)
        return None

    async def _any_command(self, scene: Scene) -> Action:
        channel = self.dm if self.rng.random() < 0.15 else scene.channel
        return await self._send_one_of(self._commands(channel), channel)

    async def _games_command(self, scene: Scene) -> Action:
        own = [each for each in self._commands(scene.channel) if each.name.startswith(scene.kind)]
        return await self._send_one_of(own, scene.channel)

    async def _send_one_of(self, choices: Sequence[Command], channel: Channel) -> Action:
        weights = [self._appeal(each.name, self.record.commands[each.name]) for each in choices]
        [command] = self.rng.choices(choices, weights)
        return await self.slash(channel, command.name, self._options(command, channel))

    async def _autocomplete(self, scene: Scene) -> Action:
        choices = [(c, option) for c in self._commands(scene.channel) for option in c.options]
        command, option = self.rng.choice([each for each in choices if each[1].get("autocomplete")])
        name, typed = option["name"], texts.text_for(self.rng, option)
        options = {name: self.rng.choice(("", typed[:1], typed))}
        self.record.happened["suggestions"] += 1
        sending = self.person.autocomplete(scene.channel, command.name, name, **options)
        action = await self._do(f"begins /{command.name} {_brief(options)}", sending)
        self.record.suggesting[command.name, name] = action.interaction
        return action

    def _commands(self, channel: Channel) -> list[Command]:
        synced = commands.synced(self.person.world)
        return [command for command in synced if channel.guild_id or command.in_dms]

    def _options(self, command: Command, channel: Channel) -> dict[str, object]:
        share = min(GIVES_AN_OPTION, 3 / max(len(command.options), 1))
        given = [o for o in command.options if o.get("required") or self.rng.random() < share]
        values = {option["name"]: self._value(command, option, channel) for option in given}
        return {name: value for name, value in values.items() if value is not None}

    def _value(self, command: Command, option: Payload, channel: Channel) -> object:
        suggested = self._suggestions(command, option)
        if suggested and self.rng.random() < TAKES_A_SUGGESTION:
            return self.rng.choice(suggested)
        channels = self.person.world.guilds.get(channel.guild_id or 0, [])
        return commands.value_for(self.rng, option, self.others, channels)

    def _suggestions(self, command: Command, option: Payload) -> list[object]:
        asked = self.record.suggesting.get((command.name, option["name"]))
        return [choice["value"] for choice in (asked and asked.choices) or ()]

    def _on_screen(self, channel: Channel) -> list[Payload]:
        private = [
            reply
            for action in list(self._recent)[-5:]
            for reply in (action.interaction.message, *action.interaction.replies)
            if reply and reply["flags"] & EPHEMERAL and action.interaction.channel is channel
        ]
        return [*private, *list(channel.messages.values())[-ON_SCREEN:]]

    def _live(self, message: Payload) -> Payload:
        channel = self.person.world.channels[int(message["channel_id"])]
        live: Payload = message.get("live") or channel.messages.get(int(message["id"]), message)
        return live

    def _appeal(self, name: str, uses: int) -> float:
        return SELDOM.get(name.split()[-1], 1) * (1 + 6 / (1 + uses) ** 2)

    def _name(self) -> str:
        return repr(self.person.name[:8])


def _brief(values: dict[str, object] | dict[str, str]) -> str:
    return " ".join(f"{name}:{repr(value)[:40]}" for name, value in values.items())
