import asyncio
import threading

import discord
import pytest

from cogs.packs.library import MOST_PACKS, Pack, find_pack, own_packs, pack_names, save_pack
from engines.codenames.ai.languages import Languages
from engines.codenames.packs.themed import shipped_words
from engines.game import Refusal
from tests.discord_play.room import answer_of, private_text
from tests.engines.codenames.packs.words import ACCENTED, PLAIN, SAMPLES, listed

KNOWN = "\n".join(shipped_words("food")[:28])  # the AI needs no model for these
CLEAN = ("words.txt", KNOWN.encode())


@pytest.fixture
def pack(room):
    """Runs a `/pack` command."""
    return lambda person, verb, **options: person.slash(room.channel, f"pack {verb}", **options)


@pytest.fixture
def manager(server):
    role = server.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return server.member("Mia", roles=[role])


@pytest.fixture
def shelf(server):
    return server.env.bot.host.store.shelf


@pytest.fixture
def quick_ai(monkeypatch):
    """For tests of replies, which need no model."""
    monkeypatch.setattr(Languages, "detect", lambda *_: "en")
    monkeypatch.setattr(Languages, "prepare", lambda *_: None)


async def test_a_pack_is_added_listed_replaced_and_removed(server, room, pack, manager, ann, shelf):
    told = private_text(await pack(manager, "add", name="Party", file=CLEAN))
    assert "Added **Party**: 28 words" in told
    assert "Language: English" in told
    words = KNOWN.splitlines()
    assert f"They run: {', '.join(words[:5])} … {', '.join(words[-2:])}" in told
    assert "The AI is ready" in told
    assert "**Party**: 28 words in English" in private_text(await pack(ann, "list"))
    assert await pack_names(shelf, server.guild.id, "PA") == ["Party"]
    assert await pack_names(shelf, server.guild.id + 1, "PA") == []
    again = await pack(manager, "add", name="party", file=("b.txt", f"{KNOWN}\nmoon".encode()))
    assert "Replaced **party**: 29 words" in private_text(again)
    [choice] = await manager.autocomplete(room.channel, "pack remove", "name", "")
    assert choice["value"] == "party"
    assert "Removed **party**" in private_text(await pack(manager, "remove", name="PARTY"))
    gone = private_text(await pack(manager, "remove", name="party"))
    assert "no pack “party” here, only standard, fantasy" in gone


async def test_a_pack_is_found_without_its_accents_in_any_case_or_width(
    server, room, pack, manager, shelf
):
    await save_pack(shelf, server.guild.id, Pack("Español", shipped_words("food"), "en"))
    for command, option in (
        ("codenames start", "pack"),
        ("settings", "pack"),
        ("pack remove", "name"),
    ):
        [choice] = await manager.autocomplete(room.channel, command, option, "ＰＡＮＯ")
        assert choice["value"] == "Español"
    await room.command(manager, "start", mode="solo", pack="espanol")
    assert (await room.state()).source.deck == "Español"
    told = private_text(await manager.slash(room.channel, "settings", pack="ＥＳＰＡＮＯＬ"))
    assert "Pack: Español" in told
    assert "Removed **Español**" in private_text(await pack(manager, "remove", name="espanol"))
    assert await own_packs(shelf, server.guild.id) == []


async def test_packs_that_differ_only_by_an_accent_can_each_be_named(server, pack, manager, shelf):
    names = ("Côte", "Coté", "Fóod")
    for name in names:
        assert not await save_pack(shelf, server.guild.id, Pack(name, PLAIN, "fr"))
    for name in (*names, "food"):
        assert (await find_pack(shelf, server.guild.id, name.upper())).name == name
    told = private_text(await pack(manager, "remove", name="cote"))
    assert "could be Coté or Côte" in told
    assert len(await own_packs(shelf, server.guild.id)) == len(names)


async def test_removing_or_undoing_the_default_pack_says_what_the_default_is(
    room, pack, manager, quick_ai
):
    async def undo(added):
        await manager.click(answer_of(added), label="Undo")
        return private_text(added)

    first = await pack(manager, "add", name="Año", file=CLEAN)
    await manager.slash(room.channel, "settings", pack="año")
    assert "The default is now the **standard** deck" in await undo(first)

    await pack(manager, "add", name="AÑO", file=CLEAN)
    assert "default" not in await undo(await pack(manager, "add", name="Año", file=CLEAN))
    await pack(manager, "add", name="Ano", file=CLEAN)
    assert "default" not in private_text(await pack(manager, "remove", name="ano"))
    await pack(manager, "add", name="Ano", file=CLEAN)
    told = private_text(await pack(manager, "remove", name="año"))
    assert "The default is now the **standard** deck" in told
    await room.command(manager, "start", mode="solo")
    assert (await room.state()).source.deck != "Ano"


async def test_only_a_manager_changes_packs_and_never_those_that_ship(pack, manager, ann):
    assert "Manage Server" in private_text(await pack(ann, "add", name="a", file=CLEAN))
    assert "Manage Server" in private_text(await pack(ann, "add", name="a"))
    assert "Manage Server" in private_text(await pack(ann, "remove", name="a"))
    assert "another name" in private_text(await pack(manager, "add", name="Food"))
    assert "cannot be removed" in private_text(await pack(manager, "remove", name="food"))


async def test_the_reply_gives_skips_by_line_and_shows_a_guessed_encoding(pack, manager, quick_ai):
    async def add(sample):
        file = (sample, (SAMPLES / sample).read_bytes())
        return private_text(await pack(manager, "add", name="mine", file=file))

    untidy = await add("untidy.txt")
    assert "Line 31, “ANCHOR”: a duplicate of “anchor” on line 3" in untidy
    assert "guessed" not in untidy
    assert "café, piñata" in await add("excel-1252.csv")
    assert "save it as UTF-8" in await add("russian-1251.txt")


async def test_a_long_report_is_attached_and_users_text_stays_text(pack, manager, quick_ai):
    file = ("w.txt", listed(*["@everyone", "**b**", "[a](https://x.example)", "*" * 40] * 30))
    result = await pack(manager, "add", name="@here **x**\0", file=file)
    assert [file.filename for file in answer_of(result).message.attachments] == ["skipped.txt"]
    assert "Skipped 116" in private_text(result)
    assert private_text(result).endswith("`/codenames start pack:`.")
    others = [await pack(manager, "list")]
    others += [await pack(manager, "remove", name=n) for n in ("@everyone", "@here **x**")]
    for told in map(private_text, [result, *others]):
        assert not [s for s in ("@everyone", "@here", "**x", "**b", "https://", "\0") if s in told]


async def test_a_refused_paste_can_be_edited(server, pack, manager, shelf, quick_ai):
    form = await pack(manager, "add", name="mine", language="spanish")
    refused = await manager.submit_modal(form, {"name": "mine", "words": "sol, luna"})
    assert "2 words" in private_text(refused)
    form = await manager.click(answer_of(refused).message, label="Edit it")
    assert "sol, luna" in str(form.modal)
    await manager.submit_modal(form, {"name": "mine", "words": ", ".join(ACCENTED)})
    assert await find_pack(shelf, server.guild.id, "Mine") == Pack("mine", ACCENTED, "es")


async def test_a_pack_that_the_ai_cannot_play_is_kept_for_people(server, pack, manager, shelf):
    words = [f"แมว{letter}" for letter in map(chr, range(0xE01, 0xE20))]
    file = ("thai.txt", "\n".join(words).encode())
    told = private_text(await pack(manager, "add", name="thai", file=file))
    assert "People can play it" in told
    assert "cannot play in Thai" in told
    assert (await find_pack(shelf, server.guild.id, "thai")).words == tuple(words)


async def test_progress_is_shown_while_the_ai_prepares(pack, manager, quick_ai, monkeypatch):
    seen, edit = threading.Event(), discord.WebhookMessage.edit

    def prepare(self, language, words, progress, descriptions):
        progress(1, 4)
        if not seen.wait(10):
            raise Refusal("Progress was never shown.")

    async def watch(message, content):
        await edit(message, content=content)
        if "25%" in content:
            seen.set()

    monkeypatch.setattr("host.play.progress.PROGRESS_SECONDS", 0)
    monkeypatch.setattr(Languages, "prepare", prepare)
    monkeypatch.setattr(discord.WebhookMessage, "edit", watch)
    told = private_text(await pack(manager, "add", name="mine", file=CLEAN))
    assert "The AI is ready" in told


async def test_a_file_past_the_limit_is_never_downloaded(pack, manager, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    file = ("big.txt", b"a" * (2**20 + 1))
    assert "limit of 1 MB" in private_text(await pack(manager, "add", name="a", file=file))


async def test_a_server_keeps_fifty_packs_however_many_come_at_once(server, room, pack, ann, shelf):
    guild = server.guild.id
    adding = (save_pack(shelf, guild, Pack(f"{n:*>40}", PLAIN, "en")) for n in range(55))
    outcomes = await asyncio.gather(*adding, return_exceptions=True)
    assert sum(isinstance(outcome, Refusal) for outcome in outcomes) == 5
    kept = await own_packs(shelf, guild)
    assert len(kept) == MOST_PACKS
    assert await save_pack(shelf, guild, Pack(kept[0].name, ACCENTED, "en"))
    await pack(ann, "list")
    pages = room.channel.history(viewer=ann)
    assert sum(page.content.count("28 words") for page in pages) == MOST_PACKS


async def test_undo_removes_a_new_pack_even_after_a_restart(server, pack, manager, quick_ai):
    added = answer_of(await pack(manager, "add", name="Party", file=CLEAN))
    await server.restart()
    await manager.click(added.message, label="Undo")
    assert (added.message.content, added.message.components) == (
        "Undone: **Party** is removed.",
        [],
    )
    assert "Party" not in private_text(await pack(manager, "list"))


async def test_undo_brings_back_a_replaced_pack_and_an_older_undo_changes_nothing(
    server, pack, manager, shelf, quick_ai
):
    first = answer_of(await pack(manager, "add", name="Party", file=CLEAN, language="es"))
    second = answer_of(await pack(manager, "add", name="party", file=("b.txt", listed())))
    assert "replaced since" in private_text(await manager.click(first.message, label="Undo"))
    assert (await find_pack(shelf, server.guild.id, "party")).words == PLAIN
    await manager.click(second.message, label="Undo")
    assert "**Party** has its earlier 28 words" in second.message.content
    before = Pack("Party", tuple(KNOWN.splitlines()), "es")
    assert await find_pack(shelf, server.guild.id, "party") == before


async def test_a_removed_pack_leaves_nothing_for_a_later_undo(
    server, pack, manager, shelf, quick_ai
):
    for _ in range(2):
        await pack(manager, "add", name="Party", file=CLEAN)
    await pack(manager, "remove", name="Party")
    added = answer_of(await pack(manager, "add", name="Party", file=CLEAN))
    await manager.click(added.message, label="Undo")
    assert await own_packs(shelf, server.guild.id) == []
