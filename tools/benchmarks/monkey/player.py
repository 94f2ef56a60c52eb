"""One person, who does anything that Discord would let them, though mostly at one table."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from cogs.core.controls import Tap
from host.tables.table import Table
from tools.benchmarks.mock_discord.messages import Payload, controls_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.world import EPHEMERAL, Channel, Interaction
from tools.benchmarks.monkey import commands, texts
from tools.benchmarks.monkey.commands import Command
from tools.benchmarks.monkey.good_moves import good_move
from tools.benchmarks.monkey.hands import Hands
from tools.benchmarks.monkey.record import Action, Record, Version
from tools.benchmarks.monkey.saved import Saved

OPENERS = {"start": 4, "daily": 1, "race": 1}  # subcommands, and how often each opens a table
# How often these are chosen beside any other, as each makes all that follows less of a game.
SELDOM = {"end": 0.15, "leave": 0.3, "pause": 0.4, "erase": 0.3, "erase_server": 0.3}
DOUBLE_TAP, FOLLOW_UP, GIVES_AN_OPTION, TAKES_A_SUGGESTION = 0.08, 0.8, 0.4, 0.7
PURPOSEFUL = 0.6  # how often one does what gets a game on, such as taking a seat
ON_SCREEN = 12  # the newest messages

Deed = Callable[["Scene"], Awaitable[Action | None]]


@dataclass
class Scene:
    """Where some people have gathered, and for which game."""

    channel: Channel
    kind: str
    players: list["Player"]
    table_ids: set[str] = field(default_factory=set)  # the first that they were seen playing at


class Player:
    def __init__(
        self, person: Person, persons: Sequence[Person], rng: Random, record: Record, saved: Saved
    ) -> None:
        self.person, self._persons, self.dm = person, persons, person.world.add_dm()
        self.hands = Hands(person, rng, record)
        self.rng, self.record, self.saved = rng, record, saved
        self._old_replies = deque[Version](maxlen=30)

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

    async def _follow_up(self) -> Action | None:
        """Fill in the form, or use the controls, that answered what was just done."""
        while self.hands.unread and self.rng.random() < FOLLOW_UP:
            sent = self.hands.unread.pop()
            if sent.modal:
                return await self.hands.submit(sent)
            for message in filter(controls_of, _private_messages(sent)[-1:]):
                self._old_replies.append(Version.of(message))
                return await self._tap_one_of([Version.of(message)])
        return None

    async def _play(self, scene: Scene) -> Action | None:
        """Move the scene's game along, or start one."""
        tables = await self.saved.under_way(scene.kind, scene.channel.id)
        tables = [table for table in tables if self._may_join(table)]
        if not tables:
            return await self._open_table(scene)
        table = self.rng.choice(tables)
        me, shown = table.player(self.person.id), self._on_screen(scene.channel)
        if me is None and self.rng.random() < PURPOSEFUL:
            return await self._tap_one_of(shown, table.id, ("join", "sit"))
        if table.in_lobby:
            starts = len(table.players) >= len(scene.players) and self.rng.random() < PURPOSEFUL
            return await self._tap_one_of(shown, table.id, ("start",) if starts else ())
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
            return await self.hands.slash(scene.channel, *good_move(self.rng, table))
        return await self._tap_one_of(shown, table.id)

    def _may_join(self, table: Table) -> bool:
        is_shared = table.place.slot.startswith("channel:") and not table.place.is_personal
        return is_shared or bool(table.player(self.person.id))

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
            elif option["name"] == "lives" and self.rng.random() < PURPOSEFUL:
                options["lives"] = 1  # or few games of Ghost would reach their end
            elif not is_suggested and self.rng.random() < 0.6:
                options.pop(option["name"], None)
        return await self.hands.slash(scene.channel, command.name, options)

    async def _tap_on_screen(self, scene: Scene) -> Action | None:
        return await self._tap_one_of(self._on_screen(scene.channel))

    async def _tap_stale(self, scene: Scene) -> Action | None:
        """A control as it once was, or a form that was left open."""
        forms = [sent for sent in self.hands.recent if sent.modal]
        if forms and self.rng.random() < 0.2:
            return await self.hands.submit(self.rng.choice(forms))
        versions = [*self.record.old_versions[scene.channel.id], *self._old_replies]
        return await self._tap_one_of(self.rng.sample(versions, min(len(versions), 1)))

    async def _tap_one_of(
        self, versions: Sequence[Version], table_id: str = "", wanted: Sequence[str] = ()
    ) -> Action | None:
        """Each action is likelier the less it has been used, and the more controls it has."""
        found: dict[str, list[tuple[Payload, Payload]]] = defaultdict(list)
        for message, controls in versions:
            for control in controls:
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
            await self.hands.press(message, control)
        return await self.hands.press(message, control)

    async def _react(self, scene: Scene) -> Action | None:
        messages = list(scene.channel.messages.values())[-ON_SCREEN:]
        offered = [(m, each["emoji"]["name"]) for m in messages for each in m.get("reactions", ())]
        if not offered:
            return None
        message, emoji = self.rng.choice(offered)
        emoji = self.rng.choices((emoji, "🇿", "👍"), (18, 1, 1))[0]
        await self.hands.react(message, emoji)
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
        return await self.hands.slash(channel, command.name, self._options(command, channel))

    async def _autocomplete(self, scene: Scene) -> Action:
        choices = [(c, option) for c in self._commands(scene.channel) for option in c.options]
        command, option = self.rng.choice([each for each in choices if each[1].get("autocomplete")])
        typed = texts.text_for(self.rng, option)[: self.rng.choice((0, 1, 100))]
        return await self.hands.autocomplete(scene.channel, command.name, option["name"], typed)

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
        return commands.value_for(self.rng, option, self._persons, channels)

    def _suggestions(self, command: Command, option: Payload) -> list[object]:
        asked = self.record.suggesting.get((command.name, option["name"]))
        return [choice["value"] for choice in (asked and asked.choices) or ()]

    def _on_screen(self, channel: Channel) -> list[Version]:
        lately = [sent for sent in list(self.hands.recent)[-5:] if sent.channel is channel]
        private = [message for sent in lately for message in _private_messages(sent)]
        return [Version.of(m) for m in (*private, *list(channel.messages.values())[-ON_SCREEN:])]

    def _appeal(self, name: str, uses: int) -> float:
        return SELDOM.get(name.split()[-1], 1) * (1 + 6 / (1 + uses) ** 2)


def _private_messages(sent: Interaction) -> list[Payload]:
    return [each for each in (sent.original, *sent.replies) if each and each["flags"] & EPHEMERAL]
