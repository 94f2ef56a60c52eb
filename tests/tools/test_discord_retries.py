"""The failures that discord.py's own HTTP client and gateway meet, in the real process."""

from tools.benchmarks.mock_discord.gateway import RECONNECT
from tools.benchmarks.mock_discord.messages import controls_of
from tools.benchmarks.mock_discord.process import running


async def test_each_turn_of_ghost_is_posted_once_through_real_failures(mock):
    people, channel = [mock.person("Ann"), mock.person("Ben")], mock.world.add_channel()

    def turn_shown():
        if len(channel.messages) == 1 and (message := channel.showing("Challenge")):
            return int(controls_of(message)[0]["custom_id"].split(":")[2])
        return None

    def to_act():
        return next(p for p in people if f"<@{p.id}>" in channel.showing("Challenge")["content"])

    async def play(letter):
        turn = turn_shown()
        await to_act().slash(channel, "ghost play", letter=letter)
        await mock.until(lambda: turn_shown() == turn + 1)

    async with running(mock) as bot:
        await bot.ready()
        await people[0].slash(channel, "ghost start", mode="group")
        lobby = await mock.until(lambda: channel.showing("Start"))
        await people[1].click(lobby, "Join")
        await mock.until(lambda: "Ben" in str(lobby))
        await people[0].click(lobby, "Start")
        await mock.until(lambda: turn_shown() is not None)

        for pattern in ("POST /interactions", "POST /channels", "DELETE /channels", "/webhooks"):
            mock.rest.fail(pattern, 429, times=2)
        await play("x")
        mock.rest.fail("POST /channels", 500, after_effect=True)  # discord.py sends it again
        await play("y")
        mock.rest.fail("POST /channels", 503, after_effect=True)  # and this it does not
        await play("l")

        mock.rest.fail("POST /interactions", 500, after_effect=True)  # so its retry gets 40060
        garbled = await to_act().slash(channel, "ghost play", letter="z")
        assert "look at it" in (await mock.until(lambda: garbled.answer))["content"]

        turn, session = turn_shown(), mock.gateway.sessions[0]
        mock.rest.fail("POST /channels", 503, times=2)  # the next retry is a long way off
        await to_act().slash(channel, "ghost play", letter="o")
        await mock.until(lambda: [r.status for r in mock.rest.requests].count(503) == 3)
        await session.send({"op": RECONNECT, "d": None})
        await mock.until(lambda: turn_shown() == turn + 1)
        assert "XYLO" in str(channel.messages).replace(" ", "")
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log
