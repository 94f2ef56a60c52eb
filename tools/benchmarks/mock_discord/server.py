"""The mock as a whole, listening on a free port of the loopback address."""

from typing import Self

from aiohttp import web

from tools.benchmarks.mock_discord.gateway import Gateway
from tools.benchmarks.mock_discord.limits import DISCORDS, Limits
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.rest import Rest
from tools.benchmarks.mock_discord.world import World

LARGEST_REQUEST = 25 * 2**20


class MockDiscord:
    port: int

    def __init__(self, limits: Limits = DISCORDS) -> None:
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, limits)
        self.until = self.world.until
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get(r"/attachments/{id:\d+}/{name}", self._download)
        app.router.add_route("*", "/{path:.*}", self.rest.handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.world.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.gateway.close()
        await self._runner.cleanup()

    def person(self, name: str) -> Person:
        return Person(self.world, self.gateway, self.world.new_id(), name)

    async def _download(self, request: web.Request) -> web.Response:
        content = self.world.files.get(int(request.match_info["id"]))
        return web.Response(body=content, status=404 if content is None else 200)
