"""Failures that last, and what players are told meanwhile."""

import logging
import os
import signal

import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.codenames.pages import LETTERS
from cogs.packs.library import Pack, save_pack
from engines.codenames.ai.board import NoClue
from engines.codenames.teams import Colour
from engines.game import IllegalMove
from engines.models.client import CRASHED, Models, ModelUnavailable
from engines.models.process import Worker
from host.play.ai_turns import AI_FAILED
from host.play.drawing import RETRY_SECONDS
from tests.discord_play import mishaps
from tests.discord_play.mishaps import wire as wire
from tests.discord_play.room import Room, private_text, text_of
from tests.discord_play.running import DAY, HOUR, gateway, now
from tests.discord_play.scripts import TIMER, Codenames, Daily, Ghost
from tests.engines.codenames.language_packs import SPANISH


class ChannelOutage(mishaps.Outage):
    def concerns(self, request):
        return not request.is_an_answer


@pytest.fixture
async def ghost(server, wire):
    await (script := Ghost(server)).begin()
    return script


async def move_during(script, wire, mishap, first=0):
    step = await script.step(await script.table())
    wire.arm(mishap := mishap(script.room), first)
    return mishap, await step.make()


@pytest.mark.parametrize("restart", [False, True], ids=["woken", "restarted"])
@pytest.mark.parametrize("lasting", [ChannelOutage, mishaps.PermissionLost])
async def test_a_turn_that_could_not_be_shown_keeps_its_time(server, wire, ghost, lasting, restart):
    mishap, _ = await move_during(ghost, wire, lasting)
    state = await ghost.room.state()
    await server.env.advance_time(5 * HOUR)
    assert mishap.met <= 2 * (1 + len(RETRY_SECONDS))  # a look and a send for each attempt
    wire.mend()
    await (server.restart() if restart else mishap.end())
    await server.env.settle()
    await ghost.check_shown()
    table = await ghost.table()
    assert (table.state, table.turn_ends_at) == (state, pytest.approx(now(server) + TIMER, abs=1))


async def test_a_tap_on_a_board_that_is_behind_brings_it_up_to_date(server, wire, ghost):
    await move_during(ghost, wire, ChannelOutage)
    await server.env.advance_time(5 * HOUR)
    wire.mend()
    assert "earlier turn" in private_text(await ghost.tap(ghost.people[0], "hint"))
    await ghost.check_shown()


async def test_a_game_in_a_server_that_removed_the_bot_closes_in_silence(server, wire, ghost):
    mishap, _ = await move_during(ghost, wire, mishaps.Removed, first=1)
    await server.env.advance_time(2 * DAY)
    store, table = server.env.bot.host.store, await ghost.table()
    assert (table.closed_quietly, table.state.rounds) == (True, ())
    assert (await store.pending(), await store.deadlines()) == ([], {})
    assert mishap.met <= 20


async def test_no_turn_runs_out_in_a_deleted_channel(server, ghost):
    server.env.backend.delete_channel(ghost.room.channel.id)
    await server.env.advance_time(HOUR)
    table = await ghost.table()
    assert (table.outcome.abandoned, table.state.rounds) == (True, ())
    assert await server.env.bot.host.store.pending() == []


async def test_a_timed_game_waits_for_the_bot_to_be_invited_back(server, wire, ghost):
    wire.arm(mishap := mishaps.Removed(ghost.room))
    await gateway(server, "guild_remove", server.env.bot.get_guild(server.guild.id))
    await server.env.advance_time(5 * HOUR)
    wire.mend()
    await mishap.end()
    await ghost.room.press(ghost.people[1], "Resume")
    table = await ghost.table()
    assert (table.state.rounds, table.turn_ends_at) == (
        (),
        pytest.approx(now(server) + TIMER, abs=1),
    )


async def test_an_ending_that_may_not_be_shown_is_given_up_after_a_day(server, wire, ghost):
    wire.arm(mishaps.PermissionLost(ghost.room))
    await ghost.room.command(ghost.people[0], "end")
    await server.env.advance_time(2 * DAY)
    await server.restart()
    assert await server.env.bot.host.store.pending() == []


async def test_no_move_is_taken_where_discord_forbids_the_board(wire, ghost):
    await move_during(ghost, wire, mishaps.PermissionLost)
    state = await ghost.room.state()
    for command in ("challenge", "board"):
        person = ghost.person_to_act(await ghost.table())
        assert "check my permissions" in private_text(await ghost.room.command(person, command))
    assert await ghost.room.state() == state
    wire.mend()
    await ghost.room.command(person, "challenge")
    assert (await ghost.room.state()).challenger
    await ghost.check_shown()


async def test_a_locked_thread_is_named_and_costs_nothing(server, room, ann):
    backend = server.env.backend
    no_moderator = discord.Permissions(manage_threads=True).value
    backend.set_overwrite(room.channel.id, Overwrite(backend.bot_user.id, 1, 0, no_moderator))
    thread_id = backend.create_thread(room.channel.id, "game", ann.id).id
    await server.env.settle()
    thread = Room(server, room.channel.threads[0], server.guild.id, "ghost")
    await thread.command(ann, "start")
    backend.edit_channel(thread_id, {}, thread_metadata={"locked": True})
    await server.env.settle()
    assert "thread is locked" in private_text(await thread.command(ann, "play", letter="q"))
    backend.edit_channel(thread_id, {}, thread_metadata={"locked": False})
    await server.env.settle()
    await thread.command(ann, "play", letter="q")
    assert (await thread.state()).fragment.startswith("q")


async def test_a_game_begun_in_an_outage_says_so_and_appears(server, wire, room, ann):
    wire.arm(mishap := ChannelOutage(room))
    assert "will appear soon" in private_text(await room.command(ann, "start", mode="solo"))
    wire.mend()
    await mishap.end()
    assert (await room.table()).running and len(room.messages) == 2


@pytest.mark.parametrize("first", [0, 1], ids=["acknowledgement", "confirmation"])
async def test_an_answer_that_failed_is_followed_by_one_that_explains(wire, ghost, first):
    class OneAnswer(mishaps.ErrorAfterActing if first == 0 else mishaps.RateLimited):
        def concerns(self, request):
            return request.is_an_answer

    _, result = await move_during(ghost, wire, OneAnswer, first)
    assert "look at it before you try again" in private_text(result)
    assert (await ghost.room.state()).fragment == "q" * first


async def test_a_board_that_is_half_brought_down_is_not_posted_over_and_over(
    server, wire, room, ann
):
    class LaterPosts(ChannelOutage):
        def concerns(self, request):
            return request.posts

    await room.command(ann, "start", mode="solo")
    wire.arm(mishap := LaterPosts(room), first=1)
    await room.command(ann, "board")
    await server.env.advance_time(HOUR)
    wire.mend()
    await mishap.end()
    assert sum(request.posts and request.done for request in wire.requests) == 2
    assert [bool(message.attachments) for message in room.messages] == [True, False]


async def test_letters_that_could_not_be_added_come_later_and_stop_nothing(server, room, ann):
    server.env.inject_error("PUT", "*/reactions/*", status=403, code=50013, times=None)
    await room.command(ann, "start", mode="solo", input="reactions", timer=TIMER)
    await room.command(ann, "guess", word=(await room.words(Colour.BLUE))[0])
    table = await room.table()
    assert table.state.revealed and table.turn_ends_at
    server.env.backend.faults.clear()
    await server.env.advance_time(RETRY_SECONDS[0])
    assert [str(reaction.emoji) for reaction in room.board.reactions] == list(LETTERS[:15])
    assert await server.env.bot.host.store.pending() == []


async def test_a_daily_whose_hint_was_not_shown_shows_it_at_the_next_tap(server, wire):
    await (daily := Daily(server)).begin()
    await move_during(daily, wire, mishaps.ExpiredInteraction, first=1)
    wire.mend()
    before = text_of(daily.screen)
    await daily.tap(daily.people[0], "hint")
    assert (await daily.table()).view().hints_used == 1
    assert text_of(daily.screen) != before


@pytest.mark.parametrize("refusal", [NoClue(), ModelUnavailable(CRASHED)], ids=["clue", "model"])
async def test_an_ai_that_cannot_move_says_why_until_it_can(server, room, ann, refusal):
    def refuse(*_):
        raise refusal

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(server.env.bot.games["codenames"].game), "ai_move", refuse)
        await room.command(ann, "start", mode="solo")
    assert str(refusal) in text_of(room.controls)
    await room.press(ann, "Board")
    assert "could not move" not in text_of(room.controls)
    assert (await room.state()).open_turn


async def test_an_ai_that_is_left_a_language_it_has_not_prepared_says_so(server, room):
    people = [server.member(seat) for seat in Codenames.seats]
    await save_pack(server.env.bot.host.store.shelf, server.guild.id, Pack("es", SPANISH, "es"))
    await room.start_teams(dict(zip(people, Codenames.seats, strict=True)), pack="es")
    await room.press(people[0], "Leave")
    await room.press(people[1], "AI as Red spymaster")
    assert "The AI cannot play in Spanish" in text_of(room.controls)
    await room.press(people[0], "Join")
    assert "could not move" not in text_of(room.controls)


async def test_an_ais_illegal_move_is_not_quoted(server, room, ann, monkeypatch, caplog):
    def blunder(*_):
        raise IllegalMove("SECRET is on the board.")

    monkeypatch.setattr(type(server.env.bot.games["codenames"].game), "ai_move", blunder)
    with caplog.at_level(logging.CRITICAL, "host.play.ai_turns"):
        await room.command(ann, "start", mode="solo")
    assert (await room.table()).notice == AI_FAILED


async def test_a_worker_that_dies_in_mid_game_leaves_a_lighter_ai(room, ann, monkeypatch, caplog):
    def doomed(worker, start=Worker._start):
        process = start(worker)
        os.kill(process.pid, signal.SIGKILL)
        return process

    monkeypatch.setattr(Worker, "_start", doomed)
    monkeypatch.setattr("bot.Models.ask", Models.ask)  # a worker of its own
    await room.command(ann, "start", mode="solo", role="spymaster")
    await room.give_clue(ann, "oceanographically", "1")
    assert "its process died" in caplog.text
    state = await room.state()
    assert state.revealed or "cannot use that clue" in text_of(room.board)
    if not state.over:
        await room.give_clue(ann)
        assert len((await room.state()).revealed) > len(state.revealed)
