"""Drawing through interactions, which Discord's limits do not count."""

import pytest

from cogs.core.dailies.dates import today_in_utc
from cogs.core.pages import NO_PICTURES
from cogs.core.publishing.screens import TOKEN_SECONDS
from engines.codenames.teams import Colour
from tests.discord_play import mishaps
from tests.discord_play.mishaps import wire as wire
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of


@pytest.fixture
def limited(server):
    """The requests through a channel since it was last called."""
    seen = 0

    def limited():
        nonlocal seen
        requests, seen = server.env.http_requests[seen:], len(server.env.http_requests)
        return [f"{r.method} {r.path}" for r in requests if r.path.startswith("/channels/")]

    return limited


@pytest.fixture
def puzzles(server):
    return server.room(kind="connections")


async def todays_groups(server):
    host = server.env.bot.host
    with server.env.time_context():
        return [
            g.words
            for g in (
                await server.env.bot.features["connections"].daily.puzzle(today_in_utc(host))
            ).groups
        ]


def selected(message):
    return {button.label for button in controls_of(message) if button.style.name == "primary"}


async def test_a_whole_game_of_connections_makes_no_limited_request(puzzles, ann, ben, limited):
    await puzzles.command(ann, "start")
    limited()
    for number, group in enumerate((await puzzles.state()).puzzle.groups):
        for label in (*group.words, "Submit"):
            await puzzles.press((ann, ben)[number % 2], label)
    [message] = puzzles.messages
    assert "Solved" in message.content and message.attachments
    assert limited() == []


async def test_a_whole_daily_and_its_result_make_no_limited_request(server, puzzles, ann, limited):
    shown = answer_of(await puzzles.command(ann, "daily"))
    for words in await todays_groups(server):
        for label in (*words, "Submit"):
            await ann.click(shown.message, label=label)
    assert "🟪🟪🟪🟪" in puzzles.messages[0].content
    assert limited() == []


async def test_no_tap_of_a_solo_game_makes_more_than_one_limited_request(room, ann, limited):
    await room.command(ann, "start", mode="solo")
    limited()
    taps = 0
    while not (await room.state()).over:
        colour = Colour.NEUTRAL if taps % 4 == 2 else Colour.BLUE
        state = await room.state()
        passes = taps > 4 and state.open_turn.guesses
        await room.press(ann, "Pass" if passes else (await room.words(colour))[0])
        assert len(limited()) <= 1
        taps += 1
    assert len((await room.state()).turns) > 3


async def test_a_live_token_draws_another_message_until_it_expires(server, room, ann, limited):
    await room.command(ann, "start", mode="solo")
    await room.press(ann, (await room.words(Colour.BLUE))[0])
    limited()
    await room.press(ann, "Pass")
    assert limited() == []
    await room.press(ann, (await room.words(Colour.BLUE))[0])
    await server.env.advance_time(TOKEN_SECONDS)
    limited()
    await room.press(ann, "Pass")
    assert limited() == [f"PATCH /channels/{room.channel.id}/messages/{room.board.id}"]


async def test_solo_ghost_is_edited_in_place(server, ann, limited):
    room = server.room(kind="ghost")
    await room.command(ann, "start", mode="solo")
    [before] = room.messages
    limited()
    await room.press(ann, "S")
    [after] = room.messages
    assert after.id == before.id and after.content.startswith("# S ")
    assert limited() == []


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
async def test_a_tap_on_an_older_copy_of_the_daily_shows_on_the_newer(
    server, puzzles, ann, restart
):
    older = answer_of(await puzzles.command(ann, "daily"))
    if restart:
        await server.restart()
    newer = answer_of(await server.dm(ann.user, "connections").command(ann.user, "daily"))
    word = labels_of(older.message)[0]
    await ann.click(older.message, label=word)
    assert selected(older.message) == selected(newer.message) == {word}


async def test_a_refused_choice_resets_its_menu(server, ann, ben):
    room = server.room(kind="ghost")
    await room.command(ann, "start", mode="solo")
    [message] = room.messages
    sent = len(server.env.http_requests)
    refusal = await room.choose(ben, message, ["B"])
    assert "not in this game" in private_text(refusal)
    [edit] = [r for r in server.env.http_requests[sent:] if r.method == "PATCH"]
    assert edit.path.endswith("@original") and len(edit.json["components"]) == len(
        message.components
    )


async def test_a_refused_choice_resets_a_private_menu_too(server, room, four, ann, ben):
    panel = answer_of(await room.press(ann, "More")).message
    await room.press(ben, "Leave")
    sent = len(server.env.http_requests)
    assert "already left" in private_text(await room.choose(ann, panel, [str(ben.id)]))
    [edit] = [r for r in server.env.http_requests[sent:] if r.method == "PATCH"]
    ids = [control["custom_id"] for row in edit.json["components"] for control in row["components"]]
    assert ids == [control.custom_id for control in controls_of(panel)]


async def test_the_form_for_a_proof_opens_without_the_database(server, ann, monkeypatch):
    ghost = server.room("ghost", "ghost")
    await ghost.command(ann, "start", mode="solo", level="perfect")
    await ghost.command(ann, "play", letter="x")
    while not (await ghost.state()).challenger:
        await ghost.command(ann, "play", letter="q")

    with monkeypatch.context() as patch:
        patch.delattr("host.storage.store.fetch")
        assert "starts with X" in str((await ghost.press(ann, "Prove")).modal)
    await server.restart()
    form = await ghost.press(ann, "Prove")
    await ann.submit_modal(form, {"word": (await ghost.state()).fragment + "zz"})
    assert (await ghost.state()).offered


async def test_a_puzzles_draft_opens_without_the_database_and_outlasts_a_restart(
    server, puzzles, ann, monkeypatch
):
    form = await puzzles.command(ann, "create")
    refused = answer_of(await ann.submit_modal(form, dict.fromkeys("0123", "TOOLS: whisk")))
    await server.restart()
    fetched = answer_of(await ann.click(refused.message, label="Edit it"))
    monkeypatch.delattr("host.storage.shelf.fetch")
    assert "whisk" in str((await ann.click(fetched.message, label="Edit it")).modal)
    assert "whisk" in str((await puzzles.command(ann, "create")).modal)


class UploadsStopped(mishaps.Mishap):
    refused = 0

    def meet(self, request, send):
        body = request.json or {}
        if "filename" in str(body.get("attachments")):
            self.refused += 1
            mishaps.fail(403, 400001)
        return send()


async def test_a_server_that_may_not_upload_plays_on_in_words(wire, room, puzzles, ann):
    wire.arm(mishap := UploadsStopped(room))
    await room.command(ann, "start", mode="solo", role="spymaster")
    word = (await room.words(Colour.BLUE))[0]
    assert NO_PICTURES in text_of(room.messages[0])
    assert word in text_of(room.messages[0]).upper()
    await room.give_clue(ann)
    assert (await room.state()).turns[0].clue and mishap.refused == 1
    assert "stopped uploads" in private_text(await room.command(ann, "key"))
    assert NO_PICTURES in private_text(await puzzles.command(ann, "daily"))


async def test_a_closed_dm_says_how_to_open_it(server, ann):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    dm = server.dm(ann.user)
    assert "allow direct messages" in private_text(await dm.command(ann.user, "start"))
    assert (await dm.table()).finished


@pytest.mark.parametrize("kind", ["connections", "ghost"])
async def test_the_content_is_enough_to_play_and_text_gives_the_rest(server, ann, onlooker, kind):
    room = server.room(kind=kind)
    await room.command(ann, "start")
    if kind == "ghost":
        await room.command(ann, "play", letter="s")
        needed, rest = [" ".join((await room.state()).fragment.upper()), "Ann is next"], "_ _ _"
    else:
        first, second, *_ = (await room.state()).puzzle.groups
        await room.command(ann, "guess", words=", ".join(first.words))
        needed, rest = [first.words[0], "Mistakes left: **4**"], second.words[0]
    assert all(part in room.messages[-1].content for part in needed)
    more = answer_of(await room.press(onlooker, "More")).message
    assert rest in answer_of(await onlooker.click(more, label="Board as text")).content


@pytest.mark.parametrize("posted", [False, True], ids=["unsent", "unconfirmed"])
async def test_a_dailys_result_is_posted_once_where_it_ended_after_a_crash(
    server, wire, puzzles, ann, posted
):
    class Cut(mishaps.Mishap):
        def concerns(self, request):
            return "🔥 1 day" in str(request.json)

        def meet(self, request, send):
            return (posted and not self.met and send(), mishaps.fail(503))

    await puzzles.command(ann, "daily")
    elsewhere = server.room("elsewhere", "connections")
    wire.arm(mishap := Cut(puzzles))
    for words in await todays_groups(server):
        await elsewhere.command(ann, "guess", words=", ".join(words))
    wire.mend()
    await server.restart()
    await elsewhere.command(ann, "daily")
    assert mishap.met and puzzles.messages == []
    assert [message.content[:5] for message in elsewhere.messages] == ["Ann ·"]
