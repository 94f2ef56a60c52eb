"""Who is told how a download is going: a bar on stderr, unless the work has its own watcher."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from tqdm import tqdm

Result = TypeVar("Result")
Watcher = Callable[[int, int], None]  # bytes so far, and in all

LOGGED_SECONDS = 5.0  # between two bars, where stderr is a file or a pipe

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def watched(work: Callable[[], Result], watcher: Watcher) -> Callable[[], Result]:
    """The same work. Whenever it waits for a download, `watcher` is told, in the work's thread."""

    def run() -> Result:
        token = _watcher.set(watcher)
        try:
            return work()
        finally:
            _watcher.reset(token)

    return run


@contextmanager
def watcher_of(model: str, done: int, total: int) -> Iterator[Watcher]:
    if watcher := _watcher.get():
        yield watcher
        return
    with tqdm(
        desc=f"Downloading {model.rpartition('/')[2]}",
        initial=done,
        total=total,
        unit="B",
        unit_scale=True,
        miniters=0,
        mininterval=0.1 if sys.stderr.isatty() else LOGGED_SECONDS,
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.update(done - bar.n)

        yield show
