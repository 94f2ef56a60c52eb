"""Showing the progress of work in a thread, no more often than a message should be edited."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import ParamSpec

log = logging.getLogger(__name__)

Step = ParamSpec("Step")

PROGRESS_SECONDS = 3.0  # work that is quicker shows none


@asynccontextmanager
async def relaying(show: Callable[Step, Awaitable[None]]) -> AsyncIterator[Callable[Step, None]]:
    """A function for any thread to call. Once the block is over, nothing more is shown."""
    # discord.py finds its webhook adapter in the context, which a thread does not inherit.
    loop, context = asyncio.get_running_loop(), copy_context()
    shown_at, is_over = time.perf_counter(), False
    showing: asyncio.Future[None] | None = None

    def begin(step: Callable[[], Awaitable[None]]) -> None:
        nonlocal showing
        if not is_over and (showing is None or showing.done()):
            showing = asyncio.ensure_future(step())
            showing.add_done_callback(_log_failure)

    def tell(*args: Step.args, **kwargs: Step.kwargs) -> None:
        nonlocal shown_at
        if not is_over and time.perf_counter() - shown_at >= PROGRESS_SECONDS:
            shown_at = time.perf_counter()
            loop.call_soon_threadsafe(begin, lambda: show(*args, **kwargs), context=context)

    try:
        yield tell
    finally:
        is_over = True
        if showing:  # or it might land after the outcome
            await asyncio.wait([showing])


def _log_failure(showing: asyncio.Future[None]) -> None:
    if not showing.cancelled() and (error := showing.exception()):
        log.warning("Could not show progress: %s", type(error).__name__)
