"""Doing one thing as a person, and putting it on the record."""

import time
from collections import deque
from collections.abc import Awaitable, Mapping
from random import Random

from cogs.core.controls import Tap
from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.people import BUTTON, SELECT, TEXT_INPUT, Person
from tools.benchmarks.mock_discord.world import EPHEMERAL, Channel, Interaction
from tools.benchmarks.monkey import texts
from tools.benchmarks.monkey.record import Action, Record


class Hands:
    def __init__(self, person: Person, rng: Random, record: Record) -> None:
        self.person, self._rng, self._record = person, rng, record
        self.recent = deque[Interaction](maxlen=20)
        self.unread = deque[Interaction](maxlen=3)  # whose answers have not been looked at
        self._name = repr(person.name[:8])
        self._reactions: set[tuple[str, str]] = set()

    async def slash(self, channel: Channel, command: str, options: dict[str, object]) -> Action:
        self._record.commands[command] += 1
        sending = self.person.slash(channel, command, **options)
        return await self._do(f"sends /{command} {_brief(options)}", sending)

    async def autocomplete(self, channel: Channel, command: str, option: str, text: str) -> Action:
        self._record.happened["suggestions"] += 1
        sending = self.person.autocomplete(channel, command, option, **{option: text})
        action = await self._do(f"begins /{command} {_brief({option: text})}", sending)
        self._record.suggesting[command, option] = action.interaction
        return action

    async def press(self, message: Payload, control: Payload) -> Action:
        """The control may have left the message."""
        custom_id = control["custom_id"]
        if control["type"] == BUTTON:
            what, sending = f"taps {custom_id}", self.person.tap(message, custom_id)
        elif control["type"] == SELECT:
            count = self._rng.randint(control.get("min_values", 1), control.get("max_values", 1))
            values = [option["value"] for option in self._rng.sample(control["options"], count)]
            what = f"chooses {values} in {custom_id}"
            sending = self.person.select(message, custom_id, values)
        else:
            raise NotImplementedError(f"The monkey cannot use a control of type {control['type']}.")
        private = " in private" if message["flags"] & EPHEMERAL else ""
        return await self._do(f"{what} on {message['id']}{private}", sending, custom_id)

    async def submit(self, opener: Interaction, **typed: str) -> Action:
        assert opener.modal
        fields = {
            field["custom_id"]: self._fill_in(field)
            for row in opener.modal["components"]
            for field in row.get("components") or [row.get("component", row)]
            if field["type"] == TEXT_INPUT
        } | typed
        custom_id, sending = opener.modal["custom_id"], self.person.submit(opener, **fields)
        return await self._do(f"submits {custom_id} {_brief(fields)}", sending, custom_id)

    async def react(self, message: Payload, emoji: str) -> None:
        """Add it, or take it back."""
        self._reactions ^= {(message["id"], emoji)}
        on = (message["id"], emoji) in self._reactions
        self._record.actions += 1
        self._record.happened["reactions"] += 1
        self._record.note(f"{self._name} {'adds' if on else 'removes'} {emoji} on {message['id']}")
        await self.person.react(message, emoji, on)

    def _fill_in(self, field: Payload) -> str:
        leaves_it = self._rng.random() < 0.5 and (field.get("value") or not field.get("required"))
        return (field.get("value") or "") if leaves_it else texts.text_for(self._rng, field)

    async def _do(self, what: str, sending: Awaitable[Interaction], custom_id: str = "") -> Action:
        at, tap = time.perf_counter(), Tap.parse(custom_id)
        self._record.actions += 1
        sent = await sending
        action = Action(f"{self._name} {what} in {sent.channel.id}", sent, tap, at)
        self._record.add(action)
        self.recent.append(sent)
        self.unread.append(sent)
        return action


def _brief(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}:{repr(value)[:40]}" for name, value in values.items())
