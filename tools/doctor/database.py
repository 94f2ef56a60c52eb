"""The database, as the bot would find it."""

import asyncio

from engines.game import Refusal
from host.database.checkup import examine
from host.database.faults import Trouble
from host.settings.owner import DATABASE_FILE
from tools.doctor.report import NotChecked, Report

PATIENCE = 15


async def check(report: Report) -> None:
    settings = report.settings
    address = settings.database
    if "DATABASE_URL" in report.unusable:
        raise NotChecked("DATABASE_URL is mended")
    if "PARLOUR_HOME" in report.unusable and address == settings.home / DATABASE_FILE:
        raise NotChecked("PARLOUR_HOME is mended")
    try:
        found = await asyncio.wait_for(examine(address), PATIENCE)
    except TimeoutError as error:
        raise Refusal(f"{address} does not answer, so {Trouble.UNREACHABLE.advice}.") from error
    name = f"{address}, through a pooler," if found.pooled else str(address)
    if found.is_current:
        report.ok(f"{name} is up to date.")
    elif found.version:
        report.note(f"{name} is from an older release: the next start backs it up and upgrades it.")
    else:
        report.ok(f"{name} will be set up at the first start.")
    if found.served:
        report.ok("A Parlour is running on it.")
