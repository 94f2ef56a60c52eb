"""Changing the owner's decks so that, stopped at any moment, each is the old one or the new one.

A deck is its `deck.json`, which names the edition's folder. Anything else beside it is litter.
"""

import contextlib
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from engines.game import Refusal
from engines.pictures.deck import INDEX, DeckGone, read_deck

STAGING = ".building"
LOCKS = ".locks"
GRACE_SECONDS = 1.0  # for a running bot to finish a board that it is drawing from the old edition


@contextlib.contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Keeps other processes off a deck, and clears what interrupted builds left behind."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(_lock(folder))
        except Timeout as error:
            raise Refusal(
                f"Another command is changing the deck {folder.name}: wait for it to end."
            ) from error
        for staging in list(folder.parent.glob(f"*/{STAGING}")):
            with contextlib.suppress(Timeout), _lock(staging.parent):
                _sweep(staging.parent)
        _sweep(folder)
        try:
            yield
        finally:
            _sweep(folder)


def staging_folder(folder: Path) -> Path:
    (staging := folder / STAGING).mkdir(parents=True, exist_ok=True)
    return staging


def install(folder: Path, edition: str) -> None:
    """Puts the staged deck in play."""
    staging, target = folder / STAGING, folder / edition
    replaces = (folder / INDEX).exists() and not target.exists()
    # File by file, since the same edition may be there already, in play and in need of repair.
    for file in [path for path in staging.rglob("*") if path.is_file() and path.name != INDEX]:
        moved = target / file.relative_to(staging)
        moved.parent.mkdir(parents=True, exist_ok=True)
        file.replace(moved)
    (staging / INDEX).replace(folder / INDEX)
    if replaces:
        time.sleep(GRACE_SECONDS)


def uninstall(folder: Path) -> None:
    staging_folder(folder)  # marks the folder for sweeping, should this be interrupted
    (folder / INDEX).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def _lock(folder: Path) -> FileLock:
    (locks := folder.parent / LOCKS).mkdir(parents=True, exist_ok=True)
    return FileLock(locks / folder.name, blocking=False)


def _sweep(folder: Path) -> None:
    keep = None
    if (folder / INDEX).exists():
        try:
            keep = read_deck(folder.name, folder).folder
        except DeckGone:  # perhaps a newer release's, whose files are not ours to judge
            keep = folder
    if keep != folder:
        for edition in folder.glob("[0-9a-f]" * 16):
            if edition != keep:
                shutil.rmtree(edition, ignore_errors=True)
    shutil.rmtree(folder / STAGING, ignore_errors=True)
    with contextlib.suppress(OSError):
        folder.rmdir()
