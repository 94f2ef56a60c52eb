"""Tables that were committed a moment ago, so that drawing one need not read it back."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from host.tables.table import Table

MOST_TABLES = 32
FRESH_SECONDS = 0.05  # what another process changes within this, it might as well change after


@dataclass
class Reading:
    table: Table | None = None  # as it was read, and then as it was committed
    committed_at: float | None = None


class JustSaved:
    """A table is known only if nothing else touched it between its reading and its commit."""

    def __init__(self) -> None:
        self._readings: OrderedDict[str, Reading] = OrderedDict()

    def begin_reading(self, table_id: str) -> Reading:
        self.forget(table_id)
        reading = self._readings[table_id] = Reading()
        if len(self._readings) > MOST_TABLES:
            self._readings.popitem(last=False)
        return reading

    def committed(self, before: Table, after: Table) -> None:
        reading = self._readings.get(before.id)
        if reading and reading.table is before and not after.finished:
            reading.table, reading.committed_at = after, time.perf_counter()
        else:
            self.forget(before.id)

    def take(self, table_id: str) -> Table | None:
        reading = self._readings.pop(table_id, None)
        if reading is None or reading.committed_at is None:
            return None
        return reading.table if time.perf_counter() - reading.committed_at < FRESH_SECONDS else None

    def forget(self, table_id: str) -> None:
        self._readings.pop(table_id, None)
