"""A verb, by default `serve`, with discord.py pointed at the mock whose port is given first."""

import sys
from typing import Any

import discord
import yarl

from tools.cli import main


async def identify_at_once(*_: Any, **__: Any) -> None:
    """Discord's five seconds between shards would only slow a run."""


url = yarl.URL.build(scheme="http", host="127.0.0.1", port=int(sys.argv[1]))
discord.http.Route.BASE = str(url)
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url / "gateway"
discord.Client.before_identify_hook = identify_at_once  # type: ignore[method-assign]
sys.argv[1:] = sys.argv[2:] or ["serve"]
sys.exit(main())
