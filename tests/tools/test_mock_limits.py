"""The mock's limits, as discord.py's own HTTP client and webhook adapter meet them."""

import asyncio
import io
import secrets
import time
from dataclasses import replace

import aiohttp
import discord
import pytest

from tools.benchmarks.mock_discord.limits import LIFTED, Rate
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import BOT_ID, TOKEN, Interaction

NEVER_ENDS = 600  # seconds, for a window that must outlast the test


@pytest.fixture
async def client(mock, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{mock.port}")
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        mock.rest.requests.clear()
        yield client


@pytest.fixture
def channel(mock, client):
    return client.get_partial_messageable(mock.world.add_channel().id)


@pytest.fixture
def tap(mock, client, channel):
    """The interaction of a tap on a message, made so many seconds ago."""

    def tap(message, ago=0):
        place, token = mock.world.channels[channel.id], secrets.token_hex()
        number = mock.world.new_id() - (1000 * ago << 22)
        mock.world.interactions[token] = Interaction(
            number, token, place, place.messages[message.id]
        )
        event = {"id": number, "token": token, "type": 3, "application_id": BOT_ID, "version": 1}
        event |= {"attachment_size_limit": 1, "channel": {"id": channel.id, "type": 1}}
        return discord.Interaction(data=event, state=client._connection)

    return tap


def limit(mock, **limits):
    mock.rest.limits = replace(LIFTED, **limits)


def statuses(mock):
    return [request.status for request in mock.rest.requests]


async def raw(mock, method, path):
    """A request from a client that heeds no header."""
    url, headers = f"http://127.0.0.1:{mock.port}{path}", {"Authorization": f"Bot {TOKEN}"}
    body = {} if method in ("POST", "PATCH") else None
    async with aiohttp.request(method, url, json=body, headers=headers) as response:
        return response.status, response.headers, await response.json(content_type=None)


async def test_by_default_a_channel_takes_five_writes_and_an_answer_takes_100_ms():
    async with MockDiscord() as mock:
        path, began = f"/channels/{mock.world.add_channel().id}/messages", time.perf_counter()
        await asyncio.gather(*(raw(mock, "POST", path) for _ in range(6)))
        assert time.perf_counter() - began >= 0.099
        assert statuses(mock) == [200] * 5 + [429]


async def test_sends_and_edits_share_a_bucket_which_nothing_else_draws_on(mock):
    rate = Rate(2, NEVER_ENDS)
    limit(mock, writes=rate, deletes=rate, reads=rate, reactions=rate)
    here, there = (f"/channels/{mock.world.add_channel().id}/messages" for _ in range(2))
    _, headers, message = await raw(mock, "POST", here)
    assert (headers["X-RateLimit-Limit"], headers["X-RateLimit-Remaining"]) == ("2", "1")
    sent = f"{here}/{message['id']}"
    await raw(mock, "PATCH", sent)
    status, headers, body = await raw(mock, "POST", here)
    assert (status, body["global"], headers["X-RateLimit-Scope"]) == (429, False, "user")
    assert 0 < body["retry_after"] <= int(headers["Retry-After"]) <= NEVER_ENDS
    assert float(headers["X-RateLimit-Reset"]) > time.time()
    others = [("POST", there), ("GET", here), ("PUT", f"{sent}/reactions/x/@me"), ("DELETE", sent)]
    for method, path in others:
        assert (await raw(mock, method, path))[1]["X-RateLimit-Remaining"] == "1"


async def test_discord_py_waits_as_the_headers_tell_it_and_is_never_refused(mock, channel):
    limit(mock, writes=Rate(2, 0.2))
    message = await channel.send("0")
    for number in "1234":
        await message.edit(content=number)
    first, *_, last = mock.rest.requests
    assert statuses(mock) == [200] * 5 and last.at - first.at > 0.39


async def test_past_the_global_limit_discord_py_waits_and_sends_again(mock, client, caplog):
    limit(mock, overall=Rate(4, 0.5))
    channels = [mock.world.add_channel() for _ in range(8)]
    await asyncio.gather(*(client.get_partial_messageable(c.id).send("hi") for c in channels))
    assert "Global rate limit has been hit" in caplog.text
    assert [len(channel.messages) for channel in channels] == [1] * 8


async def test_an_interaction_counts_only_in_its_own_tokens_bucket(mock, channel, tap):
    once = Rate(1, NEVER_ENDS)
    limit(mock, overall=once, webhook=Rate(2, 0.2))
    interaction = tap(await channel.send("0"))
    await interaction.response.defer()
    for number in "123":
        await interaction.edit_original_response(content=number)
    _, _, first, _, third = mock.rest.requests
    assert third.message["content"] == "3" and third.at - first.at > 0.19
    assert [request.limited for request in mock.rest.requests] == [True] + [False] * 4
    assert statuses(mock) == [200] * 5
    status, headers, body = await raw(mock, "GET", "/users/@me")
    assert (status, body["global"], headers["X-RateLimit-Global"]) == (429, True, "true")


async def test_a_late_acknowledgement_and_an_old_token_are_refused(mock, channel, tap):
    message = await channel.send("0")
    late, old = tap(message, ago=4), tap(message, ago=901)
    await old.response.defer()
    limit(mock, to_acknowledge=3, token_life=900)
    with pytest.raises(discord.NotFound, match="10062"):
        await late.response.defer()
    with pytest.raises(discord.HTTPException, match=r"401.*50027"):
        await old.edit_original_response(content="1")


async def test_a_token_cannot_edit_a_deleted_message_or_one_that_was_not_tapped(channel, tap):
    tapped, other = await channel.send("0"), await channel.send("0")
    interaction = tap(tapped)
    await interaction.response.edit_message(content="1")
    with pytest.raises(discord.NotFound, match="10008"):
        await interaction.followup.edit_message(other.id, content="2")
    await tapped.delete()
    with pytest.raises(discord.NotFound, match="10008"):
        await interaction.edit_original_response(content="2")


async def test_a_nonce_gets_its_earlier_message_until_it_is_forgotten(
    mock, channel, invalid_requests
):
    first, again = await channel.send("one", nonce="n"), await channel.send("two", nonce="n")
    assert (again.id, again.content) == (first.id, "one")
    limit(mock, nonce_life=0)
    await channel.send("three", nonce="n")
    assert [message.content async for message in channel.history()] == ["three", "one"]
    with pytest.raises(discord.HTTPException, match="50035"):
        await channel.send("four", nonce="n" * 26)
    invalid_requests.clear()  # that one was meant to be


async def test_an_edit_keeps_the_attachments_unless_it_lists_them(channel):
    def files(*names):
        return [discord.File(io.BytesIO(name.encode()), name) for name in names]

    def held(message):
        return [(file.filename, file.size) for file in message.attachments]

    message = await channel.send(files=files("a", "bb"))
    assert held(await message.edit(content="new")) == [("a", 1), ("bb", 2)]
    listed = [message.attachments[1], *files("ccc")]
    assert held(await message.edit(attachments=listed)) == [("bb", 2), ("ccc", 3)]
    assert held(await message.edit(attachments=[])) == []


async def test_an_injected_429_has_its_code_and_its_wait(mock, channel):
    message = await channel.send("0")
    mock.rest.fail("PATCH", 429, times=5, code=30046, retry_after=0.02)
    with pytest.raises(discord.HTTPException, match="30046"):
        await message.edit(content="1")
    _, first, *_, last = mock.rest.requests
    assert last.at - first.at > 0.079 and first.message is None
