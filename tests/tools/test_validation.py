"""The check of requests against Discord's OpenAPI file can fail, and no test gets round it."""

import os
import subprocess
import sys

import aiohttp
import pytest

from engines.shipped import DATA
from tests import validation
from tools.benchmarks.mock_discord.sizes import limits_broken

needs_the_file = pytest.mark.skipif(not validation.AVAILABLE, reason=validation.MISSING)

SEND, CALLBACK = "/channels/1/messages", "/interactions/1/token/callback"
# Neither SimCord nor the test itself objects to this, and it uses none of the project's fixtures.
CARELESS_TEST = """
import discord, simcord
from discord.ext import commands

async def test_careless():
    bot = commands.Bot("!", intents=discord.Intents.default())
    async with simcord.run(bot) as env:
        channel = env.create_guild().create_text_channel("games")
        await bot.http.logs_from(channel.id, limit=0)
"""


def row(**control):
    return {"components": [{"type": 1, "components": [control]}]}


def button(custom_id):
    return row(type=2, style=1, label="Go", custom_id=custom_id)


@needs_the_file
@pytest.mark.parametrize(
    ("method", "path", "query", "body", "fault"),
    [
        ("GET", "/channels/1/letters", {}, None, "no such path"),
        ("PUT", SEND, {}, {}, "no such method"),
        ("GET", "/channels/None/messages", {}, None, "path.channel_id breaks pattern"),
        ("GET", SEND, {"limit": "101"}, None, "query.limit breaks maximum"),
        ("GET", SEND, {"newest": "1"}, None, "query.newest is unknown"),
        ("POST", SEND, {}, None, "no body"),
        ("POST", SEND, {}, {"nonce": "n" * 26}, "body.nonce breaks"),
        ("POST", SEND, {}, row(type=3, custom_id="a", options=[]), "options breaks minItems"),
        ("POST", CALLBACK, {}, {"type": 4, "data": button("")}, "custom_id breaks minLength"),
        ("PATCH", "/webhooks/1/t/messages/@original", {}, {"embeds": {}}, "embeds breaks type"),
        ("PUT", "/applications/1/commands", {}, [{"name": "n" * 33}], "name breaks maxLength"),
    ],
)
def test_each_part_of_a_request_is_checked(method, path, query, body, fault):
    [found] = validation.described().faults(method, path, query, body)
    assert fault in found


@needs_the_file
def test_remembering_a_valid_button_does_not_let_a_longer_one_through():
    faults = validation.described().faults
    assert not faults("POST", SEND, {}, button("a" * 100))
    assert faults("POST", SEND, {}, button("a" * 101)) and faults("POST", SEND, {}, button(7))


@needs_the_file
async def test_the_mock_checks_even_a_request_that_it_refuses(mock, invalid_requests):
    async with aiohttp.ClientSession() as session:
        await session.post(f"http://127.0.0.1:{mock.port}{SEND}", json=button(""))
    assert "custom_id breaks minLength" in invalid_requests.pop()


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ({"type": 4, "data": {"content": "a" * 2001}}, "content over 2000"),
        ({"embeds": [{"description": "a" * 3001}] * 2}, "all embeds over 6000"),
        ({"components": button("a")["components"] * 2}, "two controls with one id"),
    ],
)
def test_limits_that_the_file_lacks_are_checked_too(body, limit):
    assert limits_broken(body) == [limit]


def run_careless_test(tmp_path, **environment):
    (tmp_path / "test_careless.py").write_text(CARELESS_TEST)
    options = ["-p", "tests.conftest", "-c", str(DATA.parent / "pyproject.toml")]
    command = [sys.executable, "-m", "pytest", *options, "-p", "no:cacheprovider", "."]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@needs_the_file
def test_an_invalid_request_fails_the_test_that_made_it(tmp_path):
    done = run_careless_test(tmp_path, PARLOUR_TEST_DATA=str(validation.FILE.parents[1]))
    assert done.returncode == 1 and "query.limit breaks minimum" in done.stdout


def test_without_the_file_tests_run_and_the_summary_says_so(tmp_path):
    done = run_careless_test(tmp_path, PARLOUR_TEST_DATA="")
    assert done.returncode == 0 and validation.MISSING in done.stdout
