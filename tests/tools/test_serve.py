import asyncio

import discord
import pytest

from tests.tools.mock_discord import TOKEN, MockDiscord


@pytest.fixture
async def mock():
    mock = MockDiscord()
    await mock.start()
    yield mock
    await mock.runner.cleanup()


@pytest.fixture
def serve(mock, spawn):
    def until_ready_then_sigterm():
        bot, log = spawn(*mock.serve_command), ""
        for line in bot.stderr:
            log += line
            if "Ready as" in line:
                bot.terminate()
        assert "Traceback" not in log
        return bot.wait(), log

    return lambda: asyncio.wait_for(asyncio.to_thread(until_ready_then_sigterm), 120)


async def test_serve_invites_syncs_only_changes_and_stops_cleanly(serve, mock, monkeypatch, home):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    status, log = await serve()
    assert status == 0
    assert "permissions=274878024768" in log
    assert TOKEN not in log
    assert mock.intents == discord.Intents(guilds=True, reactions=True).value
    assert [file.name for file in home.iterdir()] == ["parlour.db"]  # closed: no WAL left

    await serve()
    assert mock.syncs == ["/applications/7/commands"]
    mock.commands[mock.syncs[0]][0]["options"][0]["description"] = "from an older release"
    await serve()
    assert len(mock.syncs) == 2


async def test_dev_guild_id_gets_the_commands(serve, mock, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nDEV_GUILD_ID=42\n")
    await serve()
    assert mock.syncs == ["/applications/7/guilds/42/commands"]
    assert {"codenames", "help"} <= {command["name"] for command in mock.commands[mock.syncs[0]]}


@pytest.mark.parametrize(
    ("token", "advice"), [("", "no DISCORD_TOKEN"), ("old.token", "Reset Token"), ("a b", "stray")]
)
async def test_a_missing_or_rejected_token_gets_one_sentence(serve, monkeypatch, token, advice):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    status, log = await serve()
    assert (status, log.count("\n")) == (1, 1)
    assert advice in log
