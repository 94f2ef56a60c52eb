"""`doctor`: what stands between this machine and a game, and what to do about it.

It changes nothing. Each part imports its own libraries, so a broken one stops no other.
"""

import asyncio
import importlib
import logging

from tools.cli import verb_parser
from tools.doctor.report import Report

PARTS = ("install", "settings", "database", "models", "fonts", "discord")


def run(arguments: list[str]) -> int:
    verb_parser("doctor").parse_args(arguments)
    logging.disable()  # the report says it better, and a library's log may quote the token
    report = Report()
    asyncio.run(_check(report))
    print()
    print(f"To mend: {report.faults}." if report.faults else "Nothing needs mending.")
    return 1 if report.faults else 0


async def _check(report: Report) -> None:
    for part in PARTS:
        print(part.title(), flush=True)
        with report.catching():
            await importlib.import_module(f"{__name__}.{part}").check(report)
