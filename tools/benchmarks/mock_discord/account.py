"""The routes that say what the bot is and has: its application, its commands and its servers."""

from collections.abc import Callable
from typing import Any

from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.requests import Failure, Request
from tools.benchmarks.mock_discord.world import BOT, BOT_ID, INVITED_WITH, Channel, World

APPLICATION: Payload = {
    **{"id": BOT_ID, "name": "Parlour", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": True, "bot_require_code_grant": False, "owner": BOT, "flags": 0},
    "integration_types_config": {"0": {}},  # Guild Install alone
}
COMMANDS = r"(/applications/\d+(?:/guilds/\d+)?/commands)"
UNKNOWN_SERVER, INVALID_FORM = 10004, 50035
MEMBER_OVERWRITE = 1
ONLY_GLOBAL = ("dm_permission", "contexts", "integration_types")


def account_routes(world: World) -> dict[str, Callable[..., object]]:
    """In a server, the bot has the permissions that it has in any of its channels."""

    def channels_of(guild_id: int | str) -> list[Channel]:
        if int(guild_id) not in world.guilds:
            raise Failure(404, UNKNOWN_SERVER)
        return [channel for channel in world.guilds[int(guild_id)] if not channel.parent]

    def server(guild_id: int | str) -> Payload:
        allowed = 0 if channels_of(guild_id) else INVITED_WITH
        for channel in channels_of(guild_id):
            allowed |= channel.permissions
        everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(allowed)}
        return {**everyone, "name": "A server", "roles": [everyone]}

    def servers(request: Request) -> list[Payload]:
        after, limit = int(request.body.get("after", 0)), int(request.body.get("limit", 200))
        return [server(each) for each in sorted(one for one in world.guilds if one > after)[:limit]]

    def register(request: Request, path: str) -> list[Payload]:
        asked = {
            kind for c in request.body["commands"] for kind in c.get("integration_types") or ()
        }
        if not set(map(str, asked)) <= set(APPLICATION["integration_types_config"]):
            raise Failure(400, INVALID_FORM)
        world.commands[path] = [_echo(c, "/guilds/" in path) for c in request.body["commands"]]
        return world.commands[path]

    return {
        "GET /users/@me": lambda _: BOT,
        "GET /oauth2/applications/@me": lambda _: APPLICATION,
        f"GET {COMMANDS}": lambda _, path: world.commands.get(path, []),
        f"PUT {COMMANDS}": register,
        "GET /users/@me/guilds": servers,
        r"GET /guilds/(\d+)": lambda _, guild_id: server(guild_id),
        r"GET /guilds/(\d+)/channels": lambda _, one: list(map(_with_overwrite, channels_of(one))),
        rf"GET /guilds/\d+/members/{BOT_ID}": lambda _: {"user": BOT, "roles": [], "flags": 0},
    }


def _with_overwrite(channel: Channel) -> Payload:
    denied = str(INVITED_WITH & ~channel.permissions)
    overwrite = {"id": BOT_ID, "type": MEMBER_OVERWRITE, "allow": "0", "deny": denied}
    return {**channel.payload(), "permission_overwrites": [overwrite]}


def _echo(command: Payload, in_a_server: bool) -> Payload:
    """A command as Discord gives it back."""
    permissions = command.get("default_member_permissions")
    echo = {
        **_without_defaults(command),
        **{"id": "1", "application_id": BOT_ID, "version": "1", "nsfw": bool(command.get("nsfw"))},
        "default_member_permissions": None if permissions is None else str(permissions),
        "dm_permission": command.get("dm_permission", True),
        "contexts": command.get("contexts"),
        "integration_types": command.get("integration_types") or [0],
    }
    return {key: value for key, value in echo.items() if not (in_a_server and key in ONLY_GLOBAL)}


def _without_defaults(item: Any) -> Any:
    """Without the fields that are false or empty, and with 1.0 as 1."""
    if isinstance(item, dict):
        return {k: _without_defaults(v) for k, v in item.items() if v is not False and v != []}
    if isinstance(item, list):
        return list(map(_without_defaults, item))
    return int(item) if isinstance(item, float) and item.is_integer() else item
