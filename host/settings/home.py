"""PARLOUR_HOME: whether it can be used, found out without making or changing anything."""

import os
from pathlib import Path

from platformdirs import user_data_path

from engines.game import Refusal
from host.database.address import parse_path

ADVICE = "give it to the user who runs Parlour, or set PARLOUR_HOME to another folder"


def parse_home(value: str | None) -> Path:
    default = user_data_path("parlour", appauthor=False)
    home = parse_path(value, "PARLOUR_HOME") if value else default
    nearest = _nearest(home)
    if not nearest.is_dir():
        raise Refusal(f"PARLOUR_HOME must name a folder, but {nearest} is a file.")
    if not os.access(nearest, os.X_OK):
        raise Refusal(f"PARLOUR_HOME cannot be used: {nearest} may not be opened, so {ADVICE}.")
    return home


def is_writable(path: Path) -> bool:
    """Or can be made, if it does not exist."""
    return os.access(_nearest(path), os.W_OK)


def check_writable(home: Path) -> None:
    if not is_writable(home):
        raise Refusal(
            f"PARLOUR_HOME cannot be written: {_nearest(home)} is read-only, so {ADVICE}."
        )


def _nearest(path: Path) -> Path:
    """The path if it can be seen, or else the first above it that can."""
    # Path.exists would raise inside a folder that may not be opened.
    return next(filter(os.path.exists, (path, *path.parents)), path)
