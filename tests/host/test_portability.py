"""What the two databases, left to themselves, would do differently."""

import asyncio
from dataclasses import replace
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.game import Refusal
from host.database.address import parse_address
from host.database.shards import Shards
from host.storage.shelf import Item
from host.storage.store import Conflict
from host.tables import drafts
from host.tables.table import Person, Place
from tests.host.conftest import ANN, BEN

LARGEST_ID = 2**63 - 1


@pytest.mark.parametrize(
    ("url", "password", "options"),
    [
        ("postgres://me:pw@db:5432/parlour", "pw", {}),
        ("postgresql+asyncpg://me:pw@db:5432/parlour?ssl=true", "pw", {"sslmode": "require"}),
        ("“postgresql://me:p%40w%2F@db:5432/parlour”", "p@w/", {}),
        ("postgresql://me:p@w/#?:!@db:5432/parlour", "p@w/#?:!", {}),
        ("postgresql://me@db:5432/parlour?schema=bot", "", {"search_path": "bot"}),
        (
            "postgres://me:pw@db:5432/parlour?application_name=a@b",
            "pw",
            {"application_name": "a@b"},
        ),
        (
            "postgresql://me:pw@db:5432/parlour?sslmode=verify-full&channel_binding=require",
            "pw",
            {"sslmode": "verify-full"},
        ),
    ],
)
def test_a_url_is_understood_as_people_paste_it(url, password, options):
    server = parse_address(url, "URL")
    dsn = urlsplit(server.dsn)
    assert (dsn.username, unquote(dsn.password), dsn.hostname) == ("me", password, "db")
    assert dict(parse_qsl(dsn.query)) == options
    assert str(server) == "postgresql://db:5432/parlour"


@given(st.text())
def test_any_password_arrives_whole_if_encoded_and_is_never_shown(text):
    password = f"hunter{text}hunter"
    server = parse_address(f"postgres://me:{quote(password, safe='')}@[::1]/parlour", "URL")
    assert unquote(urlsplit(server.dsn).password) == password
    try:
        shown = repr(parse_address(f"postgres://me:{password}@db/parlour", "URL"))
    except Refusal as refusal:
        shown = str(refusal)
    assert "hunter" not in shown


async def test_any_text_and_the_largest_ids_are_stored(process):
    odd = "a\0b\ud83d'\"\\ 🦊"
    person, place = Person(LARGEST_ID, odd), Place.shared(LARGEST_ID, LARGEST_ID)
    table = await process.deal(person, BEN, place=place)
    for player in (person, BEN) * 5:
        await process.count(table, player)
    saved = await process.store.load(table.id)
    assert (saved.place, saved.players[0].name, saved.finished) == (place, odd, True)

    shelf = process.store.shelf
    await shelf.replace("scope", Item(odd, {odd: odd}, odd, owner_id=LARGEST_ID))
    assert await shelf.add("scope", [Item(odd, {})]) == 0
    for found in (await shelf.named("scope", odd, 9), await shelf.search("scope", "\0b", 9)):
        assert [item.data for item in found] == [{odd: odd}]
    assert await shelf.remove("scope", odd)


async def test_names_match_in_any_case_and_sort_by_code_point(process):
    shelf, names = process.store.shelf, ["B", "_", "a", "ÉTÉ"]
    await shelf.add("scope", [Item(str(n), {}, name) for n, name in enumerate(reversed(names))])
    assert [item.name for item in await shelf.search("scope", "", 9)] == names
    for found in (await shelf.named("scope", "été", 9), await shelf.search("scope", "tÉ", 9)):
        assert [item.name for item in found] == ["ÉTÉ"]


async def test_processes_that_shelve_at_once_keep_one_item_for_a_key_or_a_date(start):
    shelves = [(await start()).store.shelf for _ in range(2)] * 4
    adding = (s.add("a", [Item(str(n), {}, date="2031-03-14")]) for n, s in enumerate(shelves))
    assert sum(await asyncio.gather(*adding)) == 1
    await asyncio.gather(*(s.replace("b", Item("key", {"n": n})) for n, s in enumerate(shelves)))
    assert await shelves[0].count("b") == 1


async def test_a_draft_from_another_process_is_not_overwritten(start):
    first, second = await start(), await start()
    table = await first.deal(ANN, BEN)
    second.clock.time += 1
    await second.host.change(table.id, lambda t: drafts.choose(t, "marks", BEN.id, "x"))
    with pytest.raises(Conflict):
        await first.store.commit(table, drafts.choose(table, "marks", ANN.id, "y"))
    assert (await first.store.load(table.id)).drafts == {"marks": {BEN.id: "x"}}


async def test_each_table_is_pending_in_exactly_the_process_of_its_shard(start):
    whole, tables = await start(), {}
    for channel, guild_id in enumerate([None, 1 << 22, (2 << 22) - 1, 2 << 22, LARGEST_ID]):
        tables[guild_id] = await whole.deal(ANN, BEN, place=Place.shared(channel, guild_id))
    await whole.host.idle()
    for table in tables.values():
        await whole.store.commit(table, replace(table, revision=1))
    for shard in range(3):
        process = await start(Shards(3, (shard,)))
        own = {t.id for guild_id, t in tables.items() if ((guild_id or 0) >> 22) % 3 == shard}
        assert set(await process.store.pending()) == own


async def test_only_the_marked_items_of_one_scope_are_removed(process):
    shelf = process.store.shelf
    items = [Item("a", {"mark": "12"}), Item("b", {"mark": "13"}), Item("c", {"title": "é"})]
    for scope in ("one", "other"):
        await shelf.add(scope, items)
    assert await shelf.remove_marked("one", "mark", "12") == 1
    assert [item.key for item in await shelf.search("one", "", 9)] == ["b", "c"]
    assert await shelf.count("other") == 3
