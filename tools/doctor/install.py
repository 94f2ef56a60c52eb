"""The packages, and the tables that ship with Parlour."""

import platform
from importlib import metadata

from engines.game import Refusal
from engines.shipped import DATA
from tools.doctor.report import REINSTALL, Report

DISTRIBUTION = "parlour-bot"


async def check(report: Report) -> None:
    with report.catching():
        _check_packages(report)
    _check_tables(report)


def _check_packages(report: Report) -> None:
    if not any(metadata.distributions(name=DISTRIBUTION)):
        report.note("Parlour runs from its source, so pip has no list of its packages to check.")
        return
    from packaging.requirements import Requirement

    listed = map(Requirement, metadata.requires(DISTRIBUTION) or ())
    here = (each for each in listed if not each.marker or each.marker.evaluate({"extra": ""}))
    names = sorted({each.name for each in here})
    if missing := [name for name in names if not any(metadata.distributions(name=name))]:
        raise Refusal(f"These packages are missing: {', '.join(missing)}. So {REINSTALL}.")
    versions = f"Parlour {metadata.version(DISTRIBUTION)} on Python {platform.python_version()}"
    report.ok(f"{versions} has the packages that it needs.")


def _check_tables(report: Report) -> None:
    """A download or a checkout that was cut short shows in the large ones."""
    import numpy as np

    from engines.codenames.standard import standard_deck
    from engines.connections.bank import shipped_bank
    from engines.ghost.dictionary import standard_dictionary

    for load in (standard_deck, shipped_bank, standard_dictionary):
        load()
    for file in DATA.rglob("*.npy"):
        try:
            np.load(file, mmap_mode="r")
        except (ValueError, EOFError) as error:
            raise Refusal(f"{file} is damaged, so {REINSTALL}.") from error
    report.ok(f"The words and tables in {DATA} can be read.")
