from tests.discord_play.room import private_text


async def test_a_second_tap_on_pause_or_resume_is_told_that_it_is_already_so(room, ann):
    await room.command(ann, "start", mode="solo", timer=60)
    for label, answer in (("Pause", "already paused"), ("Resume", "not paused")):
        before = room.controls
        await room.press(ann, label)
        assert answer in private_text(await room.press_stale(ann, before, label))
