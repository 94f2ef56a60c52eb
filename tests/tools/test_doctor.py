import asyncio
import logging
import os
import subprocess
import sys

import discord
import pytest

from host.database.opening import prepare_database
from host.database.schema import MIGRATIONS
from tests.host.test_database import run
from tests.postgres import through_pooler
from tests.tools.test_command_sync import GLOBAL, of_server, start  # noqa: F401
from tools.benchmarks.mock_discord.account import APPLICATION
from tools.benchmarks.mock_discord.process import SERVE, running
from tools.benchmarks.mock_discord.world import TOKEN
from tools.cli import main


class Findings:
    def __init__(self, status, text):
        self.text = text
        lines = [line.split(None, 1) for line in text.splitlines() if line.startswith(" ")]
        self.to_mend = [finding for level, finding in lines if level == "MEND"]
        self.notes = "\n".join(finding for level, finding in lines if level == "note")
        assert status == bool(self.to_mend)
        assert TOKEN not in text and "hunter2" not in text


@pytest.fixture
def doctor(mock, monkeypatch, capsys):
    """The verb in this process, where it need not import everything again."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{mock.port}")

    async def doctor(**settings):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, value)
            status = await asyncio.to_thread(main, ["doctor"])
        logging.disable(logging.NOTSET)
        return Findings(status, capsys.readouterr().out)

    return doctor


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def withhold(channel, **permissions):
    channel.permissions &= ~discord.Permissions(**permissions).value


async def test_a_running_bot_is_found_well_and_is_not_disturbed(mock):
    channel = mock.world.add_channel()
    async with running(mock) as bot:
        await bot.ready()
        session = mock.gateway.sessions[0]
        mock.rest.requests.clear()
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", SERVE, str(mock.port), "doctor"],
            env={**os.environ, "DISCORD_TOKEN": TOKEN},
            capture_output=True,
            text=True,
        )
        assert {request.method for request in mock.rest.requests} == {"GET"}
        assert mock.gateway.sessions[0] is session
        await mock.person("Ann").slash(channel, "ghost start")
        await mock.until(lambda: channel.messages)
    assert (Findings(done.returncode, done.stdout).to_mend, done.stderr) == ([], "")
    for finding in ("is running on it", "commands are registered globally", "in 1 server"):
        assert finding in done.stdout


async def test_a_new_install_needs_no_mending_and_nothing_is_made(doctor, home, mock):
    found = await doctor()
    assert found.to_mend == [] and "no DISCORD_TOKEN" in found.notes
    assert not home.exists() and not mock.rest.requests


async def test_a_new_application_is_told_to_start_the_bot_and_invite_it(doctor):
    found = await doctor(DISCORD_TOKEN=TOKEN)
    commands, servers = found.to_mend
    assert "start Parlour" in commands and "in no server" in servers
    assert "scope=bot+applications.commands&permissions=274878024768" in found.text


async def test_an_old_database_is_not_upgraded_and_a_newer_one_is_named(
    doctor, database, database_url, home
):
    await prepare_database(database, MIGRATIONS[:2])
    before = contents(home)
    assert "older release" in (await doctor(DATABASE_URL=database_url)).notes
    assert contents(home) == before
    assert await run(database, "SELECT version FROM schema_version") == [(2,)]
    await run(database, "UPDATE schema_version SET version = 99")
    [fault] = (await doctor(DATABASE_URL=database_url)).to_mend
    assert "upgrade Parlour" in fault


async def test_a_pooler_is_named_and_so_is_a_missing_schema(doctor, postgres_url):
    assert "through a pooler" in (await doctor(DATABASE_URL=through_pooler(postgres_url))).text
    [fault] = (await doctor(DATABASE_URL=f"{postgres_url}_mistyped")).to_mend
    assert "create any schema" in fault


async def test_a_damaged_database_is_left_for_restoring(doctor, home):
    await prepare_database(file := home / "parlour.db")
    file.write_bytes(damaged := file.read_bytes()[:8192].ljust(file.stat().st_size, b"x"))
    [fault] = (await doctor()).to_mend
    assert "restore a backup" in fault and contents(home) == {file: damaged}


async def test_each_bad_setting_is_found_in_one_run_and_the_rest_is_checked(doctor, tmp_path):
    (tmp_path / "file").touch()
    bad = {
        "PARLOUR_HOME": str(tmp_path / "file"),
        "DATABASE_URL": "postgres://me:hunter2@127.0.0.1:port/parlour",
        "DEV_GUILD_ID": TOKEN,
        "WORD_VECTORS": "glove.txt",
        "DISCORD_TOKEN": "hunter2",
    }
    found = await doctor(**bad)
    assert all(name in fault for name, fault in zip(bad, found.to_mend, strict=True))
    assert "fonts for boards" in found.text


async def test_an_outage_is_reported_and_not_waited_out(doctor, mock):
    mock.rest.fail("GET /users/@me", 503, times=99)
    [fault] = (await doctor(DISCORD_TOKEN=TOKEN)).to_mend
    assert "503" in fault and "discordstatus.com" in fault


async def test_each_servers_missing_permissions_are_named(doctor, start, mock):  # noqa: F811
    await start()
    mock.world.add_channel()
    withhold(stingy := mock.world.add_channel(), attach_files=True, embed_links=True)
    withhold(quiet := mock.world.add_channel(), embed_links=True)
    mock.world.add_channel(quiet.guild_id)
    for _ in range(200):
        mock.world.add_guild()
    withhold(far := mock.world.add_channel(), add_reactions=True)
    for guild_id in [guild_id for guild_id, channels in mock.world.guilds.items() if not channels]:
        mock.world.add_channel(guild_id)
    found = await doctor(DISCORD_TOKEN=TOKEN)
    first, second = found.to_mend
    assert f"({stingy.guild_id}) the bot lacks Embed Links and Attach Files. Allow" in first
    assert f"({far.guild_id}) the bot lacks Add Reactions" in second
    assert f"({quiet.guild_id}) the bot lacks permissions in #games (Embed Links)" in found.notes


async def test_stale_and_doubled_commands_are_found_and_the_advice_mends_them(
    doctor,
    start,  # noqa: F811
    mock,
):
    server = mock.world.add_channel().guild_id
    await start()
    mock.world.commands[of_server(server)] = list(mock.world.commands[GLOBAL])
    next(c for c in mock.world.commands[GLOBAL] if c["name"] == "help")["contexts"] = [0]
    stale, doubled = (await doctor(DISCORD_TOKEN=TOKEN)).to_mend
    assert "/help is out of date" in stale and f"DEV_GUILD_ID={server}" in doubled
    await start(dev_guild_id=server)
    await start()
    assert (await doctor(DISCORD_TOKEN=TOKEN)).to_mend == []


async def test_the_portals_settings_that_stop_a_bot_are_named(doctor, mock):
    wrong = {"interactions_endpoint_url": "https://example.com", "bot_require_code_grant": True}
    mock.rest.routes["GET /oauth2/applications/@me"] = lambda _: APPLICATION | wrong
    mock.rest.fail("GET .*/guilds/42/commands", 403, code=50001)
    endpoint, grant, server, _ = (await doctor(DISCORD_TOKEN=TOKEN, DEV_GUILD_ID="42")).to_mend
    assert "Endpoint URL" in endpoint and "Code Grant" in grant and "invite it there" in server


def test_a_broken_package_stops_only_the_checks_that_need_it(parlour, tmp_path):
    (tmp_path / "manimgx_fonts.py").write_text("raise ImportError('manimgx_fonts is broken')")
    done = parlour("doctor")  # from that folder, so it is found before the real one
    found = Findings(done.returncode, done.stdout)
    assert "manimgx_fonts is broken), so install Parlour again" in found.to_mend[0]
    assert "set up at the first start" in found.text


async def test_user_install_is_explained_and_then_its_link_given(doctor, start, mock, monkeypatch):  # noqa: F811
    mock.world.add_channel()
    await start()
    found = await doctor(DISCORD_TOKEN=TOKEN)
    assert "tick User Install" in found.notes and not found.to_mend
    monkeypatch.setitem(APPLICATION, "integration_types_config", {"0": {}, "1": {}})
    found = await doctor(DISCORD_TOKEN=TOKEN)
    assert "integration_type=1" in found.text and "restart Parlour" in found.to_mend[0]
