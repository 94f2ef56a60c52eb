"""The fragment and the keys."""

import io
from string import ascii_uppercase

from PIL import Image
from simcord.actors import _component_interaction

from cogs.core.controls import Tap
from engines.ghost.state import Rules, State
from render.ghost import heading
from render.ghost_picture import MARGIN, draw_fragment, marks
from tests.discord_play.room import controls_of, labels_of, private_text
from tests.discord_play.test_ghost import group, pick


def keyboard_of(message):
    *keys, menu = controls_of(message)[:16]
    assert not any(key.disabled for key in keys)
    return [key.label for key in keys], [option.value for option in menu.options]


async def test_any_letter_goes_at_either_end_in_two_taps_from_the_same_place(server, ann, ben):
    room = server.room(kind="ghost")
    await group(room, (ann, ben), variant="super")
    keys, in_menu = keyboard_of(room.messages[-1])
    assert "".join(sorted(keys + in_menu)) == ascii_uppercase
    await room.press(ann, "O")
    before = room.messages[-1]
    both_ends = keys, [value for letter in in_menu for value in (letter, f"front {letter}")]
    assert keyboard_of(before) == both_ends and "\n# \\_ O \\_\n" in before.content

    assert "not your turn" in private_text(await room.press(ann, "Add before"))
    server.env.http_requests.clear()
    await room.press(ben, "Add before")
    await room.press_stale(ben, before, "Add before")
    assert not [r for r in server.env.http_requests if r.path.startswith("/channels")]
    assert "**before**" in room.messages[-1].content and keyboard_of(room.messages[-1]) == both_ends
    await server.restart()
    server.env.inject_error("DELETE", "/channels/*/messages/*", status=403, times=None)
    await room.press_stale(ben, before, "H")  # as drawn before the switch
    assert "earlier turn" in private_text(await room.press_stale(ben, before, "H"))

    await room.press(ann, "S")  # the side was Ben's, and for one turn
    await pick(room, ben, "G", "front")
    await room.press(ann, "Add before")
    await room.press(ann, "Add after")
    assert room.board.attachments[0].description == "The letters so far: G, H, O, S."
    await room.press(ann, "T")
    assert "\n## GHOST\n" in next(m.content for m in room.messages if "Round 1" in m.content)


async def test_the_menus_of_an_earlier_release_still_play(server, ann, ben):
    room = server.room(kind="ghost")
    await group(room, (ann, ben), variant="super")
    for person, arg, letter in ((ann, "back N", "O"), (ben, "front A", "H"), (ann, "back N", "S")):
        stored = server.env.backend.get_message(room.channel.id, room.messages[-1].id)
        custom_id = Tap.on(await room.table(), "letter", arg).custom_id
        data = {"custom_id": custom_id, "component_type": 3, "values": [letter]}
        await _component_interaction(person, stored, data)
    assert (await room.state()).fragment == "hos"


async def test_what_the_row_has_no_room_for_is_under_more(server, ann, ben):
    room = server.room(kind="ghost")
    await group(room, (ann, ben), variant="super", calls="manual", timer=60)
    assert "Leave" not in labels_of(room.messages[-1])
    more = (await room.press(ann, "More")).followups[-1].message
    assert {"Leave", "Board", "Pause", "End game"} <= set(labels_of(more))


def test_a_fragment_of_any_length_is_drawn_whole_and_large():
    for fragment, least_height in (("gh", 100), ("nternatio", 50), ("w" * 45, 30)):
        state = State(("a", "b"), Rules(both_ends=True), "a", fragment=fragment)
        picture = Image.open(io.BytesIO(draw_fragment(marks(state, in_front=False))))
        left, top, right, bottom = picture.convert("L").point(lambda v: v > 60).getbbox()
        assert min(left, picture.width - right) >= MARGIN - 2 and bottom - top >= least_height
    assert heading(state) == f"# \\_{'W' * 45}\\_"
