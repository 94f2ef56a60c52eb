"""Just enough of Discord, on the loopback address, for the real process to log in."""

import sys

from aiohttp import web

TOKEN = "good.token"
USER = {"id": "7", "username": "Parlour", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    **{"id": "7", "name": "Parlour", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": True, "bot_require_code_grant": False, "owner": USER, "flags": 0},
}
READY = {"user": USER, "guilds": [], "session_id": "s", "application": {"id": "7", "flags": 0}}
SERVE = """
import sys, discord, yarl
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
from tools.cli import main
sys.exit(main(["serve"]))
"""


def reply(data, status=200):
    response = web.json_response(data, status=status)
    response.headers["Content-Type"] = "application/json"  # discord.py wants no charset
    return response


class MockDiscord:
    def __init__(self):
        self.commands = {}
        self.syncs = []
        self.intents = None

    async def start(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway)
        app.router.add_route("*", "/{path:.*}", self.rest)
        self.runner = web.AppRunner(app)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        self.serve_command = (sys.executable, "-c", SERVE, self.url)

    async def rest(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        if not request.path.endswith("/commands"):
            return reply(USER if request.path == "/users/@me" else APPLICATION)
        if request.method == "PUT":
            self.syncs.append(request.path)
            self.commands[request.path] = [
                {**without_defaults(command), "id": "1", "application_id": "7", "version": "1"}
                for command in await request.json()
            ]
        return reply(self.commands.get(request.path, []))

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (event := message.json())["op"] == 2:
                self.intents = event["d"]["intents"]
                ready = {**READY, "resume_gateway_url": f"{self.url}/gateway"}
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        return socket


def without_defaults(item):
    """Discord answers without the fields that are false or empty."""
    kept = {key: value for key, value in item.items() if value is not False and value != []}
    if "options" in kept:
        kept["options"] = [without_defaults(option) for option in kept["options"]]
    return kept
