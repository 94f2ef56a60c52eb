"""All that people did and Discord heard: what is still unanswered, and the faults so far."""

import json
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from cogs.core.controls import PAGE_MARK, Tap
from cogs.core.replies import UNEXPECTED
from tools.benchmarks.mock_discord.messages import Payload, controls_of, taps_of
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.sizes import limits_broken
from tools.benchmarks.mock_discord.world import EPHEMERAL, LOADING, Channel, Interaction, World

RAISED, JAMMED, UNANSWERED, INVALID = "raised", "jammed", "unanswered", "invalid"
LAST_ACTIONS = 30
OLD_VERSIONS = 60  # of messages, in each channel
# Each may ask for what is already so, such as one's own seat, and then there is nothing to show.
MAY_CHANGE_NOTHING = {"clear", "shuffle", "rules", "sit"}
TOKEN_IN = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")
CHANNEL_IN = re.compile(r"/channels/(\d+)")


@dataclass
class Action:
    what: str
    interaction: Interaction
    tap: Tap | None
    at: float
    last_try_failed: bool = False  # the bot's latest request with its token, by an injected error


class Version(NamedTuple):
    """A message, and the controls that it had at one time."""

    message: Payload
    controls: list[Payload]

    @classmethod
    def of(cls, message: Payload) -> "Version":
        return cls(message, controls_of(message))


@dataclass(frozen=True)
class Fault:
    kind: str
    what: str
    last_actions: tuple[str, ...] = field(compare=False)


class Record:
    def __init__(self, world: World) -> None:
        self.faults: list[Fault] = []
        self.actions = 0
        self.at_once = True  # whether people act without waiting for each other
        self.suggesting: dict[
            tuple[str, str], Interaction
        ] = {}  # the latest, by command and option
        self.commands, self.taps = Counter[str](), Counter[str]()
        self.happened = Counter[str]()  # everything else, such as reactions and mishaps
        self.old_versions: dict[int, deque[Version]] = defaultdict(
            lambda: deque(maxlen=OLD_VERSIONS)
        )
        self._last_private_tap: dict[str, Action] = {}  # by table
        self.lost_a_message: set[str] = set()  # tables
        self._world, self._began = world, time.perf_counter()
        self._story = deque[str](maxlen=LAST_ACTIONS)
        self._open: dict[str, Action] = {}  # by token
        self._drawn_at: dict[str, float] = {}  # by the id of a message, a table or a channel
        self._failed_at: dict[int, float] = {}  # by channel

    def note(self, what: str) -> None:
        self._story.append(f"{time.perf_counter() - self._began:8.2f} s  {what[:200]}")

    def add(self, action: Action) -> None:
        self._open[action.interaction.token] = action
        self.note(action.what)
        if tap := action.tap:
            self.taps[f"{tap.kind} {tap.action}"] += 1
            if (message := action.interaction.message) and message["flags"] & EPHEMERAL:
                self._last_private_tap[tap.table_id] = action

    def deleted(self, message: Payload) -> None:
        self.lost_a_message |= {tap.table_id for tap in taps_of(message)}

    def fault(self, kind: str, what: str) -> None:
        if (fault := Fault(kind, what, tuple(self._story))) not in self.faults:
            self.faults.append(fault)

    def hear(self, request: Request) -> None:
        found = TOKEN_IN.match(request.path)
        action = self._open.get(found[1]) if found else None
        if action:
            action.last_try_failed = request.injected
        if request.injected:
            self.note(f"Discord answers {request.status} ({request.code}) to {request.line[:70]}")
            self.happened["errors injected"] += 1
            if channel := self._channel_of(request):
                self._failed_at[channel.id] = request.at
        if json.dumps(UNEXPECTED).encode() in request.sent:
            self.fault(RAISED, f"{action.what if action else 'Somebody'} was told: {UNEXPECTED}")
        for limit in limits_broken(request.body):
            self.fault(INVALID, f"A request had {limit}")
        if message := request.message:
            self._see(message, request.at, is_new=request.method == "POST" and request.limited)

    def is_answered(self, action: Action) -> bool:
        return not self._lacks(action)

    def unanswered(self) -> list[str]:
        """But for those that an injected error has made impossible to answer."""
        self._open = {token: each for token, each in self._open.items() if self._lacks(each)}
        waiting = (action for action in self._open.values() if not self._is_excused(action))
        return [f"{action.what} {self._lacks(action)}" for action in waiting]

    def copies_in_use(self, table_id: str) -> list[Payload]:
        """The copy of a private table that was tapped last, unless Discord has failed since."""
        action = self._last_private_tap.get(table_id)
        if not action or self._failed_at.get(action.interaction.channel.id, 0) > action.at:
            return []
        return [
            message for message in [action.interaction.message] if message and message["embeds"]
        ]

    def forget(self) -> None:
        """Expect no answer to what has been done so far."""
        self._open.clear()
        self._last_private_tap.clear()

    def _see(self, message: Payload, at: float, is_new: bool) -> None:
        self._drawn_at[message["id"]] = at
        if any(re.match(PAGE_MARK, c["custom_id"]) for c in controls_of(message)):
            # A personal table's newest copy may not be the one that was tapped.
            self._drawn_at |= {tap.table_id: at for tap in taps_of(message)}
        if not message["flags"] & EPHEMERAL:
            self._drawn_at |= {tap.table_id: at for tap in taps_of(message)}
            if is_new or not controls_of(message):  # perhaps a rematch, or a table's last page
                self._drawn_at[message["channel_id"]] = at
            if controls_of(message):
                self.old_versions[int(message["channel_id"])].append(Version.of(message))

    def _channel_of(self, request: Request) -> Channel | None:
        if found := TOKEN_IN.match(request.path):
            return self._world.interactions[found[1]].channel
        found = CHANNEL_IN.match(request.path)
        return self._world.channels.get(int(found[1])) if found else None

    def _lacks(self, action: Action) -> str | None:
        sent = action.interaction
        if sent.acknowledged_at is None:
            return "was not acknowledged"
        waits = (reply for reply in sent.replies if reply["flags"] & LOADING)
        if not all(map(self._world.is_deleted, waits)):
            return "was left waiting"
        if sent.replies or sent.modal or not (action.tap and sent.message):
            return None
        places = (sent.message["id"], action.tap.table_id, sent.message["channel_id"])
        shown = any(self._drawn_at.get(place, 0) > action.at for place in places)
        return None if shown or action.tap.action in MAY_CHANGE_NOTHING else "had no visible effect"

    def _is_excused(self, action: Action) -> bool:
        sent = action.interaction
        is_drawn_late = self._failed_at.get(sent.channel.id, 0) > action.at
        awaits_a_drawing = sent.acknowledged_at is not None and not sent.replies
        return action.last_try_failed or (awaits_a_drawing and is_drawn_late)
