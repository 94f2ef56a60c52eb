"""The real bot, in a process of its own, connected to the mock."""

import asyncio
import contextlib
import os
import sys
from collections.abc import AsyncIterator

from engines.game import Refusal
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import TOKEN, World

PATIENCE = 120.0
SERVE = "tools.benchmarks.mock_discord"  # the module that runs the bot, given the mock's port


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process, world: World) -> None:
        self.pid = process.pid
        self.log = ""
        self._process = process
        self._world = world
        self._reading = asyncio.create_task(self._read())
        self._reading.add_done_callback(lambda _: world.changed())

    async def logged(self, text: str) -> None:
        await self._world.until(lambda: text in self.log or self._reading.done(), PATIENCE)
        if text not in self.log:
            raise Refusal(f"The bot stopped before it logged {text!r}:\n{self.log}")

    def go(self) -> None:
        """For a module that waits for a line before it starts the bot."""
        assert self._process.stdin
        self._process.stdin.write(b"\n")

    async def ready(self) -> None:
        await self.logged("Ready as")

    async def exited(self) -> int:
        """Its status, once it has ended and its log is whole."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self._process.wait()

    async def stop(self) -> int:
        with contextlib.suppress(ProcessLookupError):
            self._process.terminate()
        return await self.exited()

    def kill(self) -> None:
        """SIGKILL at once, so that a listener of `rest` can choose the moment."""
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()

    async def _read(self) -> None:
        assert self._process.stderr
        while chunk := await self._process.stderr.read(2**16):
            self.log += chunk.decode(errors="replace")
            self._world.changed()


@contextlib.asynccontextmanager
async def running(
    mock: MockDiscord, module: str = SERVE, /, **settings: str
) -> AsyncIterator[BotProcess]:
    """Start the bot, and kill it on leaving. `settings` override the environment and `.env`.

    So outside the tests, name a scratch DATABASE_URL.
    """
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, str(mock.port)),
        env={**os.environ, "DISCORD_TOKEN": TOKEN, **settings},
        stdin=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    bot = BotProcess(process, mock.world)
    try:
        yield bot
    finally:
        bot.kill()
        await bot.exited()
