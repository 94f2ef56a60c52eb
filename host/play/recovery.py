"""Telling the owner when the database fails, and carrying on when it works again."""

import asyncio
import contextlib
import logging

from host.database.connections import execute, on_fault
from host.database.faults import Fault, Trouble
from host.database.schema import schema_version
from host.play.clock import Alarm
from host.play.host import Host

log = logging.getLogger(__name__)

PROBE_SECONDS = 10.0
OUTAGE = "database"
# There and back, as SQLite would not write a value that is unchanged.
PROBE = [schema_version.update().values(version=schema_version.c.version + n) for n in (1, -1)]


class Recovery:
    """Deadlines wait, and tables resume once the database takes writes, however late that is."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._reported: set[Trouble] = set()
        self._alarm: Alarm | None = None
        self._probes: set[asyncio.Task[None]] = set()
        self._closed = False
        on_fault(host.store.engine, self._notice)

    async def close(self) -> None:
        self._closed = True
        if self._alarm:
            self._alarm.cancel()
        for probe in self._probes:
            probe.cancel()
        await asyncio.gather(*self._probes, return_exceptions=True)

    def _notice(self, fault: Fault) -> None:
        if fault.trouble not in self._reported:  # once for an outage, not once for each tap
            self._reported.add(fault.trouble)
            log.error("The database failed (%s), so %s.", fault.cause, fault.trouble.advice)
        if not (self._alarm or self._closed or fault.trouble is Trouble.DAMAGED):
            self._host.deadlines.hold(OUTAGE)
            self._alarm = self._host.clock.call_later(PROBE_SECONDS, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        probe = asyncio.create_task(self._probe())
        self._probes.add(probe)
        probe.add_done_callback(self._probes.discard)

    async def _probe(self) -> None:
        with contextlib.suppress(Fault):  # which has set the next alarm
            await execute(self._host.store.engine, *PROBE)
            await self._host.resume()
            if self._alarm is None:
                log.info("The database works again")
                self._reported &= {Trouble.DAMAGED}
                self._host.deadlines.release(OUTAGE)
