import itertools

import discord
import pytest
from aiohttp import web

from bot import create_bot
from cogs.runtime import serving
from tools.benchmarks.mock_discord.gateway import RECONNECT, Gateway
from tools.benchmarks.mock_discord.limits import LIFTED
from tools.benchmarks.mock_discord.process import running
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import TOKEN


@pytest.fixture
def serve(mock):
    async def until_connected_then_sigterm(**settings):
        mock.gateway.sessions.clear()
        async with running(mock, **settings) as bot:
            await mock.until(lambda: mock.gateway.sessions)
            assert await bot.stop() == 0
        assert "Traceback" not in bot.log
        return bot.log

    return until_connected_then_sigterm


def syncs(mock):
    puts = (request.path for request in mock.rest.requests if request.method == "PUT")
    return [path for path in puts if path.endswith("/commands")]


async def test_serve_invites_syncs_and_stops_cleanly(mock, home):
    async with running(mock) as bot:
        await bot.logged("Parlour is in no server yet")
        assert await bot.stop() == 0
    link = (
        "https://discord.com/oauth2/authorize?client_id=7&scope=bot+applications.commands"
        "&permissions=274878024768"
    )
    assert bot.log.splitlines()[0].endswith(f"Invite Parlour to a server: {link}")
    assert bot.log.count(link) == 2
    assert mock.gateway.sessions[0].intents == discord.Intents(guilds=True, reactions=True).value
    assert [file.name for file in home.iterdir()] == ["parlour.db"]  # closed: no WAL left
    assert syncs(mock) == ["/applications/7/commands"]


async def test_an_outage_at_login_sync_and_gateway_is_waited_out(monkeypatch):
    accept, refusals = Gateway.handle, [web.Response(status=503)]

    async def refuse_at_first(gateway, request):
        return refusals.pop() if refusals else await accept(gateway, request)

    monkeypatch.setattr(Gateway, "handle", refuse_at_first)
    async with MockDiscord(LIFTED) as mock:
        channel = mock.world.add_channel()
        mock.rest.fail("GET /users/@me$", 503)
        mock.rest.fail("PUT .*/commands", 503)
        async with running(mock) as bot:
            await bot.logged("Registered the commands")
            await bot.ready()
            await mock.person("Ann").slash(channel, "ghost start")
            await mock.until(lambda: channel.messages)
            assert await bot.stop() == 0
    assert bot.log.count("(503") == 3
    assert "Traceback" not in bot.log and "Unclosed" not in bot.log


async def test_the_bot_can_be_stopped_while_it_waits_for_discord(mock):
    mock.rest.fail("GET /oauth2", 503, times=99)
    async with running(mock) as bot:
        await bot.logged("(503 Service Unavailable); trying again in 1 s")
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_with_no_network_the_bot_tries_for_a_while_and_then_says_so(monkeypatch, caplog):
    async with MockDiscord() as gone:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{gone.port}")
    monkeypatch.setattr(serving, "waits", lambda _: itertools.repeat(0))
    with pytest.raises(serving.LOGIN_ERRORS) as failure:
        async with create_bot() as bot:
            await serving._log_in(bot, TOKEN)
    assert caplog.text.count("trying again") == serving.TRIES_WITHOUT_A_NETWORK - 1
    assert "check this machine's connection" in str(serving.refusal_of(failure.value))


async def test_dev_guild_id_gets_the_commands(serve, mock, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nDEV_GUILD_ID=42\n")
    await serve(DISCORD_TOKEN="")
    [path] = syncs(mock)
    assert path == "/applications/7/guilds/42/commands"
    assert {"codenames", "help"} <= {command["name"] for command in mock.world.commands[path]}


@pytest.mark.parametrize(
    ("token", "advice"), [("", "no DISCORD_TOKEN"), ("old.token", "Reset Token"), ("a b", "stray")]
)
async def test_a_missing_or_rejected_token_gets_one_sentence(mock, token, advice):
    async with running(mock, DISCORD_TOKEN=token) as bot:
        assert (await bot.exited(), bot.log.count("\n")) == (1, 1)
    assert advice in bot.log


@pytest.mark.parametrize("count", ["", "2"])
async def test_a_bot_with_too_few_shards_is_told_what_to_set(mock, count):
    mock.gateway.least_shards = 3
    async with running(mock, SHARD_COUNT=count) as bot:
        assert await bot.exited() == 1
    assert "set SHARD_COUNT" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


async def test_play_outlasts_discords_failures_and_no_secret_reaches_the_log(mock, database_url):
    ann, ben, channel = mock.person("Ann"), mock.person("Ben"), mock.world.add_channel()
    async with running(mock, LOG_LEVEL="DEBUG", DATABASE_URL=database_url) as bot:
        await bot.ready()
        mock.rest.fail("POST /channels", 429)
        mock.rest.fail("POST /webhooks", 429)
        await ann.slash(channel, "codenames start")
        lobby = await mock.until(lambda: channel.showing("Start"))
        await ann.click(lobby, "Red spymaster")
        await ben.click(lobby, "Blue spymaster")
        await mock.until(lambda: "Ben" in str(channel.messages))
        session = mock.gateway.sessions[0]
        await session.drop()
        await ann.click(lobby, "Start")  # which is delivered when the bot has resumed
        controls = await mock.until(lambda: channel.showing("Give clue"))
        assert session.resumes == 1
        await session.send({"op": RECONNECT, "d": None})
        await mock.until(lambda: session.resumes == 2)

        key = await ann.slash(channel, "codenames key")
        assert (await mock.until(lambda: key.answer))["attachments"][0]["size"] > 1000
        taps = [(person, await person.click(controls, "Give clue")) for person in (ann, ben)]
        person, form = await mock.until(lambda: next((t for t in taps if t[1].modal), None))
        await person.submit(form, word="calendar", count="1")
        await mock.until(lambda: "calendar" in str(channel.messages).lower())
        assert await bot.stop() == 0

    secrets = [TOKEN, *mock.world.interactions, "calendar", "assassin"]
    if "@" in database_url:
        secrets.append(database_url.split("@")[0].split("//")[1])
    assert [secret for secret in secrets if secret in bot.log.lower()] == []
    assert "Traceback" not in bot.log


async def test_a_command_under_way_is_answered_before_the_bot_stops(mock):
    async with running(mock) as bot:
        await bot.ready()
        asked = await mock.person("Ann").slash(mock.world.add_channel(), "ghost start")
        await mock.until(lambda: asked.acknowledged_at)
        assert await bot.stop() == 0
    assert "You start" in asked.answer["content"]
    assert "Traceback" not in bot.log
