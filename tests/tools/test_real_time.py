"""What only the real process meets: taps at once, Discord's waits, and being killed."""

from dataclasses import replace

import pytest

from tools.benchmarks.mock_discord.limits import LIFTED, Rate
from tools.benchmarks.mock_discord.messages import controls_of
from tools.benchmarks.mock_discord.process import running

PRIMARY, SUCCESS = 1, 3


def styled(message, style):
    return {c["label"] for c in controls_of(message) if c.get("style") == style}


def with_action(channel, action):
    for message in channel.messages.values():
        for control in controls_of(message):
            if f":{action}:" in control["custom_id"] and not control.get("disabled"):
                return message, control["custom_id"]
    return None


async def test_taps_are_shown_in_order_and_wait_for_no_limit(mock):
    ann, ben, channel = mock.person("Ann"), mock.person("Ben"), mock.world.add_channel()
    async with running(mock) as bot:
        await bot.ready()

        # Quick taps on the daily, where the first edit is the slowest.
        opened = await ann.slash(channel, "connections daily")
        daily = await mock.until(lambda: opened.answer)
        words = [control["label"] for control in controls_of(daily)[:4]]
        mock.rest.fail("PATCH /webhooks", 429, retry_after=0.5)
        await ann.click(daily, words[0])
        await mock.until(lambda: any(r.status == 429 for r in mock.rest.requests))
        for word in words[1:]:
            await ann.click(daily, word)
        await mock.until(lambda: styled(daily, PRIMARY) == set(words))

        # A channel with no edits left does not hold up the message that is tapped.
        await ann.slash(channel, "codenames start", mode="teams")
        lobby = await mock.until(lambda: channel.showing("Start"))
        for person in (ann, ben):
            await person.click(lobby, "Red guesser")
        await mock.until(lambda: "Ben" in str(lobby))
        await ann.click(lobby, "Start")
        await mock.until(
            lambda: any(m["content"].startswith("<@") for m in channel.messages.values())
        )
        board, _ = with_action(channel, "card")
        mock.rest.limits = replace(LIFTED, writes=Rate(3, 600))
        for card in [c["label"] for c in controls_of(board) if not c.get("disabled")][:4]:
            await ann.click(board, card)
            await mock.until(lambda card=card: styled(board, SUCCESS) == {card})

        # Its last requests are kept, and the waiting message is drawn as soon as it is tapped.
        controls = channel.showing("Pass")
        await ben.click(controls, "Pass")
        await mock.until(lambda: f"Reveal {card}" in str(controls), 5)
        assert not any(request.limited and request.status == 429 for request in mock.rest.requests)

        assert styled(daily, PRIMARY) == set(words)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_too_many_edits_as_a_429_is_not_waited_out(mock):
    ann, channel = mock.person("Ann"), mock.world.add_channel()
    async with running(mock) as bot:
        await bot.ready()
        await ann.slash(channel, "connections start")
        old = await mock.until(lambda: channel.showing("Submit"))
        word = controls_of(old)[0]["label"]
        mock.rest.fail("PATCH ", 429, times=100, code=30046, retry_after=3000)
        await ann.click(old, word)
        await mock.until(lambda: int(old["id"]) not in channel.messages)
        [new] = channel.messages.values()
        assert styled(new, PRIMARY) == {word}


@pytest.mark.parametrize("nonce_life", [0, 180], ids=["long after", "soon after"])
async def test_a_message_sent_as_the_bot_is_killed_is_not_sent_again(mock, nonce_life):
    ann, channel = mock.person("Ann"), mock.world.add_channel()
    mock.rest.limits = replace(LIFTED, nonce_life=nonce_life)
    async with running(mock) as bot:
        await bot.ready()
        mock.rest.listeners.append(lambda r: r.line.startswith("POST /channels") and bot.kill())
        await ann.slash(channel, "codenames start", mode="solo")
        await bot.exited()
    mock.rest.listeners.clear()
    [board] = channel.messages
    if nonce_life:  # the search finds nothing, as when the message is still on its way
        mock.rest.fail("GET /channels", 403, code=50001)
    async with running(mock) as bot:
        await mock.until(lambda: channel.showing("Pass"))
        assert await bot.stop() == 0
    assert len(channel.messages) == 2 and board in channel.messages
