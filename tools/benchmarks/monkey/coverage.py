"""How much of the bot a run has reached."""

import sys
from collections import Counter
from collections.abc import Iterator, Set

from host.tables.table import Table
from tools.benchmarks.mock_discord.world import World
from tools.benchmarks.monkey import commands
from tools.benchmarks.monkey.record import Record


class Coverage:
    def __init__(self, world: World, record: Record) -> None:
        self.record, self._world = record, world
        self.seconds = 0.0
        self.forms: set[str] = set()  # such as "codenames duet menu"
        self.places: set[str] = set()
        self._endings: dict[str, tuple[str, bool]] = {}  # a table's game, and if it was played out

    def see(self, table: Table) -> None:
        channel = self._world.channels.get(table.place.channel_id)
        if not (table.dealt and channel):
            return
        options = table.options
        named = [getattr(options, name, "") for name in ("mode", "input", "variant")]
        flags = [name for name in ("daily", "race") if getattr(options, name, False)]
        self.forms.add(" ".join(filter(None, [table.game.kind, *named, *flags])))
        self.places.add("thread" if channel.parent else "channel" if channel.guild_id else "DM")
        if table.outcome:
            self._endings[table.id] = table.game.kind, not table.outcome.abandoned

    @property
    def played_out(self) -> Counter[str]:
        return Counter(kind for kind, to_the_end in self._endings.values() if to_the_end)

    def lines(self) -> Iterator[str]:
        record, synced = self.record, {command.name for command in commands.synced(self._world)}
        rows = {
            "actions": f"{record.actions} in {self.seconds:.0f} s",
            "commands sent": _share(record.commands.keys(), synced),
            "tap actions used": _share({name.split()[1] for name in record.taps}, tap_actions()),
            "kinds of table": f"{len(self.forms)}: {', '.join(sorted(self.forms))}",
            "places": ", ".join(sorted(self.places)),
            "games played out": ", ".join(f"{n} {k}" for k, n in sorted(self.played_out.items())),
            "games ended early": len(self._endings) - self.played_out.total(),
            "rematches asked for": sum(n for tap, n in record.taps.items() if "rematch" in tap),
            **dict(sorted(record.happened.items())),
        }
        return (f"{name:22}{value}" for name, value in rows.items())


def tap_actions() -> set[str]:
    """All that have a handler."""
    modules = [module for name, module in sys.modules.items() if name.startswith("cogs.")]
    classes = [item for each in modules for item in vars(each).values() if isinstance(item, type)]
    names = {name for each in classes for name in vars(each)}
    return {name.removeprefix("tap_") for name in names if name.startswith("tap_")}


def _share(reached: Set[str], possible: Set[str]) -> str:
    missed = f" (not {', '.join(sorted(possible - reached))})" if possible - reached else ""
    return f"{len(reached & possible)} of {len(possible)}{missed}"
