import discord
import pytest

from tools.benchmarks.mock_discord.gateway import RECONNECT
from tools.benchmarks.mock_discord.process import running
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


async def test_serve_invites_syncs_only_changes_and_stops_cleanly(serve, mock, home):
    assert "permissions=274878024768" in await serve()
    assert mock.gateway.sessions[0].intents == discord.Intents(guilds=True, reactions=True).value
    assert [file.name for file in home.iterdir()] == ["parlour.db"]  # closed: no WAL left

    await serve()
    [path] = syncs(mock)
    assert path == "/applications/7/commands"
    mock.world.commands[path][0]["options"][0]["description"] = "from an older release"
    await serve()
    assert len(syncs(mock)) == 2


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
