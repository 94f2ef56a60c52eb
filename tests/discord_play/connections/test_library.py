"""A server's own puzzles, and which board a command goes to."""

import asyncio
import json
from functools import partial

from cogs.connections.library import writing
from host.storage.shelf import Item
from tests.discord_play.connections.test_connections import TYPED, groups_of
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of

LINES = dict(zip("0123", TYPED.splitlines(), strict=True))


def filled_in(form):
    fields = (row["component"] for row in form.modal["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


async def slowly(read, *details):
    await asyncio.sleep(0.05)
    return await read(*details)


async def write(room, author, title, lines=LINES):
    await author.submit_modal(await room.command(author, "create"), {**lines, "title": title})


async def test_a_title_is_found_as_people_type_it(server, room, ann, ben):
    await write(room, ann, "Mum's “Stand by Me” Café!")
    await write(room, ben, "Café", {**LINES, "3": "PETS: cat, dog, rat, emu"})
    [offer] = await ben.autocomplete(room.channel, "connections start", "puzzle", "mums stand")
    for typed in ("mums stand by me cafe", "STAND BY ME", '"mum’s"', "by ann", offer["name"]):
        assert "Only its author" in private_text(await room.command(ben, "remove", puzzle=typed))
    assert filled_in(await room.command(ben, "edit", puzzle="cafe"))["title"] == "Café"
    several = private_text(await room.command(ben, "start", puzzle="caf"))
    assert all(part in several for part in ("Several", "by Ann", "by Ben"))
    [own] = await ben.autocomplete(room.channel, "connections edit", "puzzle", "")
    assert own["name"].startswith("Café by Ben")


async def test_an_edit_keeps_the_author_a_refused_draft_and_the_game_in_play(
    server, room, ann, ben, manager
):
    await write(room, ann, "Lunch")
    await room.press(ben, "Play")
    assert "Only its author" in private_text(await room.command(ben, "edit", puzzle="lunch"))
    form = await room.command(manager, "edit", puzzle="lunch")
    assert filled_in(form) == {**LINES, "title": "Lunch"}
    edited = {**LINES, "2": "FRUIT: pear, plum, fig, whisk", "title": "Dinner"}
    refused = answer_of(await manager.submit_modal(form, edited)).message
    assert "repeated" in refused.content
    await server.restart()
    fetched = answer_of(await manager.click(refused, label="Edit it")).message
    form = await manager.click(fetched, label="Edit it")
    assert filled_in(form) == edited
    saved = await manager.submit_modal(form, {**edited, "2": "FRUIT: pear, plum, fig, lime"})
    assert "Dinner by Ann" in private_text(saved)
    await room.press(ben, "MANGO")
    await room.command(ben, "end")
    await room.press(ben, "Play")
    assert "You wrote this" in private_text(await room.press(ann, "FIG"))
    await write(room, ann, "Lunch again")  # the groups that it used to have
    assert "2 puzzles" in private_text(await room.command(ben, "list"))


async def test_an_imported_puzzle_is_edited_in_a_dm_as_far_as_a_form_holds_it(server, monkeypatch):
    def puzzle(number, words):
        rest = [{"name": f"G{g}", "words": [f"{g}{w}x" for w in range(4)]} for g in range(3)]
        groups = [{"name": "FILMS: OLD, NEW", "words": words}, *rest]
        return {"id": number, "date": f"2031-03-0{number}", "groups": groups}

    sam = server.env.create_user("Sam")
    room = server.dm(sam, "connections")
    odd = ["I, Robot", "Alien: 3", 'The "Thing"', "Up; Down"]
    long = [f"<:{'e' * 32}:11000000000000000{n}>" * 5 for n in range(10, 14)]
    file = json.dumps([puzzle(1, odd), puzzle(2, long)]).encode()
    await room.command(sam, "import", file=("p.json", file))
    assert "too long" in private_text(await room.command(sam, "edit", puzzle="2"))
    shelf, named = server.env.bot.host.store.shelf, server.env.bot.host.store.shelf.named
    monkeypatch.setattr(writing, "PATIENCE", 0.01)
    monkeypatch.setattr(shelf, "named", partial(slowly, named))
    offer = answer_of(await room.command(sam, "edit", puzzle="Puzzle #1")).message
    form = await sam.click(offer, label="Edit it")
    await sam.submit_modal(form, {**filled_in(form), "3": "PETS: cat, dog, rat, emu"})
    await room.command(sam, "start", puzzle="2031-03-01")
    played = (await room.state()).puzzle
    assert (played.id, played.words[:4], played.words[-1]) == ("1", tuple(odd), "emu")


async def test_the_list_is_paged_and_a_removal_can_be_undone(server, room, ann, ben, manager):
    assert "no puzzles" in private_text(await room.command(ben, "list"))
    await write(room, ann, "@everyone")
    shelf, scope = server.env.bot.host.store.shelf, f"connections:puzzles:{server.guild.id}"
    [written] = await shelf.search(scope, "", 1)
    await shelf.add(scope, [Item(f"k{n}", written.data, str(n)) for n in range(10, 1000)])
    page = answer_of(await room.command(ben, "list")).message
    assert "**991 puzzles** · page 1 of 67" in page.content
    assert "Puzzle 10\n- Puzzle 11\n" in page.content
    assert not any(part in page.content for part in ("@everyone", "WHISK", "FRUIT"))
    await ben.click(page, label="Last")
    assert "Puzzle 999" in private_text(await room.command(ben, "list", page=9999))
    page = room.channel.history(viewer=ben)[-2]
    assert [button.disabled for button in controls_of(page)] == [False, False, True, True]

    assert "no puzzle" in private_text(await room.command(manager, "remove", puzzle="7"))
    assert "Manage Server" in private_text(await room.command(ann, "remove", puzzle="17"))
    removed = answer_of(await room.command(ann, "remove", puzzle="everyone")).message
    assert "has been removed" in private_text(await room.press(ben, "Play"))
    await server.restart()
    await ann.click(removed, label="Undo")
    assert await server.env.bot.host.store.shelf.get(scope, written.key) == written


async def test_tiles_are_shown_in_capitals_everywhere(room, ann, ben):
    lines = {**LINES, "0": "Tools: whisk, Ladle, straße, éclair"}
    await write(room, ann, "Mixed", lines)
    await room.command(ben, "start", puzzle="mixed")
    await room.press(ben, "STRASSE")
    said = [private_text(await room.command(ben, "hint"))]
    said += [private_text(await room.command(ben, "guess", words="strasse whisk ladle zip"))]
    said += [text_of(room.board), room.board.attachments[0].description, *labels_of(room.board)]
    await room.command(ben, "guess", words="STRASSE, ÉCLAIR, WHISK, LADLE")
    await room.command(ben, "end")
    said += [text_of(room.board), private_text(await room.press(ben, "Board as text"))]
    assert "Tools**: WHISK, LADLE, STRASSE, ÉCLAIR" in said[-1]
    assert not any(word in "".join(said) for word in ("whisk", "Ladle", "straße", "éclair"))


async def test_hint_and_board_go_to_the_game_that_a_person_last_played(server, room, ann, ben):
    async def hints_on_the_shared_board():
        await room.command(ann, "hint")
        return len((await room.state()).hints)

    await room.command(ann, "start")
    groups = await groups_of(room)
    daily = answer_of(await room.command(ann, "daily")).message
    await room.command(ben, "guess", words=", ".join(groups[3]))
    assert await hints_on_the_shared_board() == 0
    await room.press(ann, groups[0][0])
    await room.command(ben, "guess", words=", ".join(groups[2]))
    assert await hints_on_the_shared_board() == 1
    await ann.click(daily, label=labels_of(daily)[0])
    await room.command(ben, "guess", words=", ".join(groups[1]))
    await server.restart()
    assert "Parlour #" in private_text(await room.command(ann, "board"))
    await room.press(ann, "Clear")
    assert "foot of the channel" in private_text(await room.command(ann, "board"))
    await room.command(ann, "daily")
    assert await hints_on_the_shared_board() == 1
