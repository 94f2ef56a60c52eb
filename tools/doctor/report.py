"""The findings, printed as they are made, and what one part of the check-up tells the next."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from engines.game import Refusal

if TYPE_CHECKING:
    from host.settings.owner import Settings

REINSTALL = (
    "install Parlour again: in a checkout, restore any changed files, delete .venv and run "
    "`python run.py`; otherwise use `pip install --force-reinstall`"
)


class NotChecked(Exception):
    """For want of something that has been reported already."""


class Report:
    def __init__(self) -> None:
        self.faults = 0
        self.unusable: set[str] = set()  # the settings whose values have been left out
        self._settings: Settings | None = None

    @property
    def settings(self) -> "Settings":
        if self._settings is None:
            raise NotChecked("the settings can be read")
        return self._settings

    @settings.setter
    def settings(self, settings: "Settings") -> None:
        self._settings = settings

    def ok(self, text: str) -> None:
        _print("ok", text)

    def note(self, text: str) -> None:
        """Worth knowing, but games can be played."""
        _print("note", text)

    def mend(self, text: str) -> None:
        self.faults += 1
        _print("MEND", text)

    @contextlib.contextmanager
    def catching(self) -> Iterator[None]:
        """Whatever goes wrong inside is a finding, and the check-up goes on."""
        try:
            yield
        except BrokenPipeError:
            raise
        except NotChecked as reason:
            self.note(f"Not checked until {reason}.")
        except Refusal as refusal:
            self.mend(str(refusal))
        except (ImportError, OSError) as error:
            self.mend(f"A package or a file cannot be loaded ({error}), so {REINSTALL}.")
        except Exception as error:  # whose message could quote a secret
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            self.mend(f"This check failed ({where}), so {REINSTALL}.")


def _print(level: str, text: str) -> None:
    """On one line, and without what a terminal would obey: a server's name is anybody's text."""
    shown = "".join(char if char.isprintable() else " " for char in text)
    print(f"  {level:4}  {shown}", flush=True)
