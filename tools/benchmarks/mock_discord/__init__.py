"""Enough of Discord, on the loopback address, to play against the real process.

    async with MockDiscord() as mock, running(mock) as bot:
        await bot.ready()
        ann, channel = mock.person("Ann"), mock.world.add_channel()
        await ann.slash(channel, "ghost start", mode="solo")
        await mock.until(lambda: channel.showing("Board"))
        await ann.click(channel.showing("Board"), "Board")

`server` is the whole, `world` what it knows, `gateway` and `rest` its two faces, `people` the
players, and `process` the bot. It has Discord's `limits` unless it is given others, and `rest.fail`
injects errors.
"""
