"""What play costs Discord and the disk."""

import pytest

from cogs.codenames.pages import LETTERS
from engines.game import Refusal
from host.records.retention import KEPT_DAYS
from tests.discord_play.running import DAY, go_down


@pytest.mark.parametrize("kind", ["codenames", "pictures"])
@pytest.mark.parametrize("way", ["button", "typed", "reaction"])
async def test_a_guess_that_does_not_end_the_turn_makes_at_most_three_requests(
    server, ann, kind, way
):
    room = server.room(kind=kind)
    options = {"input": "reactions"} if way == "reaction" else {}
    await room.command(ann, "start", mode="solo", **options)
    before = await room.table()
    card = before.state.key.index(before.state.team)
    board, sent = room.board, len(server.env.http_requests)
    if way == "reaction":
        [lettered] = [m for m in room.messages if LETTERS[card] in map(str, m.reactions)]
        await ann.react(lettered, LETTERS[card])
    elif way == "button":
        await ann.click(board, custom_id=f"{kind}:{before.id}:{before.turn}:card:{card}")
    elif kind == "pictures":
        await room.command(ann, "guess", card=card + 1)
    else:
        await room.command(ann, "guess", word=before.state.cards[card])
    after, requests = await room.table(), server.env.http_requests[sent:]
    assert (after.turn, after.state.open_turn.guesses) == (before.turn, (card,))
    assert any(r.method == "PATCH" and r.json.get("attachments") for r in requests)
    assert len(requests) <= 3


async def test_a_game_is_deleted_by_the_daily_sweep_once_it_is_old(server, room, ann):
    tables = []
    for _ in range(2):
        await room.command(ann, "start", mode="solo")
        await room.command(ann, "end")
        tables.append(await room.table())
    await go_down(server, (KEPT_DAYS - 0.5) * DAY)
    store = server.env.bot.host.store
    assert (await store.load(tables[0].id)).finished
    await server.env.advance_time(DAY)
    with pytest.raises(Refusal, match="no longer exists"):
        await store.load(tables[0].id)
    assert (await room.table()).id == tables[1].id
