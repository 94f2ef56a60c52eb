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
    seen = nearest(home)
    if not seen.is_dir():
        raise Refusal(f"PARLOUR_HOME must name a folder, but {seen} is a file.")
    if not os.access(seen, os.X_OK):
        raise Refusal(f"PARLOUR_HOME cannot be used: {seen} may not be opened, so {ADVICE}.")
    return home


def check_writable(home: Path) -> None:
    """Or that it can be made, if it does not exist."""
    if not os.access(nearest(home), os.W_OK):
        raise Refusal(f"PARLOUR_HOME cannot be written: {nearest(home)} is read-only, so {ADVICE}.")


def nearest(path: Path) -> Path:
    """The path if it can be seen, or else the first above it that can."""
    # Path.exists would raise inside a folder that may not be opened.
    return next(filter(os.path.exists, (path, *path.parents)), path)
