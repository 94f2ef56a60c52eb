"""Whole games where the bot is not in the channel. The fixture checks that it never asks for it."""

import json

import pytest
import sqlalchemy as sql

from engines.codenames.teams import Colour
from host.database.connections import fetch_column
from host.database.schema import games, results, shelf
from host.records import erasure, retention
from host.records.export import export_person
from tests.discord_play.community.test_places import allow
from tests.discord_play.installs.conftest import (
    Visit,
    check_interactions_alone,
    come_from_accounts,
    everywhere,
)
from tests.discord_play.room import SAFE_CLUE, answer_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, now, settings
from tests.discord_play.scripts import look_of_message, look_of_page

INVITE = "scope=bot+applications.commands"


async def check_shown(here):
    """The newest messages with the table's controls are its pages, in order."""
    table = await here.table()
    pages = here.server.env.bot.games[here.kind].pages(table.public())
    wanted = [look_of_page(page) for page in pages if page.view]
    shown = [
        (text, [(custom_id.partition("/")[2], *rest) for custom_id, *rest in controls])
        for text, controls in map(look_of_message, here.messages)
        if controls and "/" in controls[0][0]
    ]
    assert shown[-len(wanted) :] == wanted
    assert here.public == []


def boards(here):
    return [message for message in here.messages if message.attachments]


@everywhere
async def test_solo_codenames_outlasts_its_tokens_and_a_restart(server, visit, ann):
    here = visit("codenames")
    await ann.click(answer_of(await here.slash("help")).message, label="Play")
    await here.tap((await here.words(Colour.BLUE))[0])
    await check_shown(here)
    assert "means" in private_text(await here.tap("Peek"))

    await here.run("guess", word=(await here.words(Colour.NEUTRAL))[0])
    await check_shown(here)
    assert len(boards(here)) == 1  # the one above the command has gone

    await server.env.advance_time(HOUR)
    await here.tap((await here.words(Colour.NEUTRAL))[0])
    await check_shown(here)

    await server.restart()
    turn = (await here.table()).turn
    await here.tap((await here.words(Colour.BLUE))[0])
    await here.tap("Pass")
    assert (await here.table()).turn > turn
    await check_shown(here)

    await here.tap((await here.words(Colour.ASSASSIN))[0])
    over = await here.table()
    assert over.finished
    await check_shown(here)
    await here.tap("Rematch")
    assert (await here.table()).id != over.id
    await check_shown(here)


async def test_private_menus_and_forms_leave_the_table_in_place(visit, ann):
    here = visit("codenames")
    await here.run("start", mode="duet")
    table = await here.table()
    if table.view().open_turn:  # the AI has opened
        await here.tap(table.state.cards[(await here.ai_move(table.to_act[0])).card].upper())
    if (await here.table()).view().open_turn:
        await here.tap("Pass")
    await here.give_clue(ann, SAFE_CLUE, "1")
    assert any(turn.clue.word == SAFE_CLUE for turn in (await here.state()).turns)
    await check_shown(here)
    more = answer_of(await here.tap("More")).message
    assert "Use reactions" not in labels_of(more)
    await ann.click(more, label="Use a menu")
    await check_shown(here)
    assert len(boards(here)) == 1
    await here.run("board")
    assert len(boards(here)) == 1
    await here.tap("More")
    await here.tap("End game")
    await here.tap("Yes, end it")
    assert (await here.table()).finished
    await check_shown(here)


async def test_a_picture_clue_is_chosen_beside_the_table(server, visit, ann):
    here = visit("pictures")
    await here.run("start", role="spymaster", input="menu")
    await server.env.advance_time(HOUR)
    await here.tap("Give clue")
    for _ in ("picture", "count"):
        picker = here.messages[-1]
        await here.choose(ann, picker, [picker.components[0].children[0].options[0].value])
    assert (await here.state()).turns[0].guesses
    await check_shown(here)


async def test_two_people_each_play_ghost_to_its_end_in_one_channel(visit, ann, ben):
    hers, his = visit("ghost"), visit("ghost", ben)
    await hers.run("start", lives=2)
    await his.run("challenge")
    assert "`/ghost board` shows it" in private_text(await hers.run("start"))
    told = set()
    while not (table := await hers.table()).finished:
        if table.state.challenger:
            await hers.tap("Give up")
        else:
            await hers.choose(ann, hers.board, ["X"])
        [page] = [message for message in hers.messages if message.components]
        told |= {number for number in (1, 2) if f"Round {number}." in page.content}
    assert told == {1, 2} and "wins!" in hers.controls.content
    assert (await his.table()).turn == 0
    await his.run("play", letter="q")
    assert (await his.table()).turn > 0 and "Q" in text_of(his.board)


async def test_a_race_is_drawn_to_the_solvers_last_move(visit):
    here = visit("connections")
    assert "Only you" in private_text(await here.run("race"))
    first, *rest = (await here.state()).puzzle.groups
    for word in first.words:
        await here.tap(next(w for w in labels_of(here.board) if w.upper() == word.upper()))
    await here.tap("Submit")
    for group in rest:
        await here.run("guess", words=", ".join(group.words))
    assert (await here.table()).finished
    await check_shown(here)
    await here.tap("New puzzle")
    assert (await here.table()).running


@everywhere
async def test_what_needs_the_bot_says_so_and_gives_the_invite(server, visit, manager):
    here = visit("codenames", manager)
    for command, options in [
        ("codenames start", {"mode": "teams"}),
        ("codenames start", {"input": "reactions"}),
        ("pictures start", {"timer": 60}),
        ("ghost start", {"mode": "group"}),
        ("ghost start", {"timer": 60}),
        ("connections create", {}),
        ("pack add", {"name": "ours"}),
        ("leaderboard", {}),
    ]:
        answer = private_text(await here.slash(command, **options))
        assert "needs me in the channel" in answer and INVITE in answer, command
    assert await fetch_column(server.env.bot.host.store.engine, sql.select(games.c.id)) == []
    shown = answer_of(await here.slash("help"))
    await manager.click(shown.message, label="Play anywhere")
    assert "integration_type=1" in shown.message.content and INVITE in shown.message.content


@pytest.mark.parametrize("visit", ["server"], indirect=True)
async def test_a_game_is_its_players_data_and_no_servers(server, visit, ann, ben):
    host, hers, his = server.env.bot.host, visit("connections"), visit("connections", ben)
    for here in (hers, his):
        await here.run("start")
    for group in (await hers.state()).puzzle.groups:
        await hers.run("guess", words=", ".join(group.words))
    stored = [games.c.guild_id, results.c.guild_id, shelf.c.scope]
    for column in stored:
        assert str(server.guild.id) not in str(
            await fetch_column(host.store.engine, sql.select(column))
        )
    assert "Connections" in (await hers.slash("stats")).response.message.content

    [file] = await export_person(host.store, ann.id, now(server))
    assert [game["game"] for game in json.loads(file)["games"] if game["state"]] == ["connections"]
    with server.env.time_context():
        assert await erasure.erase_person(host, ann.id) == 0
    assert await hers.table() is None

    await server.env.advance_time(31 * DAY)
    assert "Nobody played" in (await his.table()).notice
    assert await host.store.pending() == []
    await retention.delete_old_games(host.store, now(server) + retention.KEPT_DAYS * DAY)
    assert await his.table() is None


async def test_a_refused_follow_up_is_made_good_by_the_next_command(server, visit):
    here = visit("ghost")
    server.env.inject_error("POST", "/webhooks/*", status=400, code=40094)
    await here.run("start")
    assert not any(message.components for message in here.messages)
    await here.run("board")
    await check_shown(here)


async def test_a_channel_that_is_hidden_from_the_bot_has_personal_games(
    server, room, manager, monkeypatch
):
    await settings(manager, room, timer=60, input="reactions")
    await allow(server, room.channel, view_channel=False)
    both = {"0": str(server.guild.id), "1": str(manager.id)}
    come_from_accounts(monkeypatch, lambda sent: sent.update(authorizing_integration_owners=both))
    here = Visit(server, room.channel, manager, "codenames", server.guild.id)
    assert "**View Channel**" in private_text(await here.run("start", mode="teams"))
    await here.run("start")
    await here.tap((await here.words(Colour.BLUE))[0])
    await check_shown(here)
    check_interactions_alone(server)

    seen = server.room("open", "ghost")
    await seen.command(manager, "start", mode="group")
    assert "Join" in labels_of(seen.controls)
