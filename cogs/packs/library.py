"""A server's word packs, beside those that ship.

A pack is two items on the shelf, its summary and its words, so that a listing never loads words.
It exists while its summary does, which is therefore written after them and removed before.
A pack that was replaced is kept beside the new one, for Undo. So is the other reading of a file
whose lines may or may not have descriptions.
"""

from dataclasses import asdict, dataclass, replace

from cogs.core.defaults import GameDefaults
from engines.codenames.kit import Pack
from engines.codenames.packs.reader import Loaded, identity
from engines.codenames.packs.themed import FILES, shipped_words
from engines.files.cleaning import DAMAGED, cleaned
from engines.game import Json, Refusal
from engines.stored import from_json, to_json
from engines.words.names import matching, meant
from engines.words.scripts import ENGLISH
from host.play.locks import Locks
from host.settings.server import load_server_settings
from host.storage.shelf import Item, Shelf

MOST_PACKS = 50  # a server
LONGEST_NAME = 40
NAMES_IN_A_REFUSAL = 15

_changing = Locks()  # by server, which only one process serves


@dataclass(frozen=True)
class Summary:
    name: str
    size: int
    language: str


async def find_pack(shelf: Shelf, guild_id: int | None, name: str) -> Pack:
    """The pack that somebody typed. A refusal quotes names, which must be escaped."""
    return await saved_pack(
        shelf, guild_id, meant(await _names(shelf, guild_id), _tidy(name), _key)
    )


async def saved_pack(shelf: Shelf, guild_id: int | None, name: str) -> Pack:
    """The pack that a setting or a table names. If Año is removed, Ano does not take its place."""
    key = _key(name)
    if key in FILES:
        return Pack(key, shipped_words(key), ENGLISH)
    listed = guild_id is not None and await shelf.get(f"packs:{guild_id}", key)
    if listed and (item := await shelf.get(f"pack-words:{guild_id}", key)):
        return _pack(item.name, item.data)
    names = await _names(shelf, guild_id)
    shown = ", ".join(names[:NAMES_IN_A_REFUSAL])
    if len(names) > NAMES_IN_A_REFUSAL:
        shown += f" and {len(names) - NAMES_IN_A_REFUSAL} more"
    raise Refusal(f"There is no pack “{_tidy(name)[:LONGEST_NAME]}” here, only {shown}.")


async def pack_names(shelf: Shelf, guild_id: int | None, typing: str = "") -> list[str]:
    """What to suggest to somebody who is typing a pack's name."""
    return matching(await _names(shelf, guild_id), _tidy(typing))


async def is_default(shelf: Shelf, guild_id: int, name: str) -> bool:
    settings = await load_server_settings(shelf, guild_id)
    return _key(GameDefaults.load(settings.game_defaults).pack or "") == _key(name)


def shipped_packs() -> list[Summary]:
    return [Summary(name, len(shipped_words(name)), ENGLISH) for name in FILES]


async def own_packs(shelf: Shelf, guild_id: int | None) -> list[Summary]:
    items = [] if guild_id is None else await shelf.search(f"packs:{guild_id}", "", MOST_PACKS)
    items.sort(key=lambda item: item.key)
    return [Summary(item.name, item.data["size"], item.data["language"]) for item in items]


def valid_name(name: str) -> str:
    """The name as it would be stored, if a pack may have it."""
    name = _tidy(name)
    if not _key(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"A pack's name has 1 to {LONGEST_NAME} characters.")
    if _key(name) in FILES:
        raise Refusal(f"“{_key(name)}” is a pack that comes with Parlour: choose another name.")
    return name


async def check_name(shelf: Shelf, guild_id: int, name: str) -> str:
    """A `valid_name`, if the server has room for a pack under it."""
    name, scope = valid_name(name), f"packs:{guild_id}"
    if await shelf.count(scope) >= MOST_PACKS and not await shelf.get(scope, _key(name)):
        raise Refusal(f"A server keeps at most {MOST_PACKS} packs: remove one first.")
    return name


async def save_pack(
    shelf: Shelf, guild_id: int, pack: Pack, undo_id: str = "", other: Loaded | None = None
) -> bool:
    """Whether it took the place of another of that name."""
    async with _changing[str(guild_id)]:
        name = await check_name(shelf, guild_id, pack.name)
        replaces = await shelf.get(f"packs:{guild_id}", _key(name)) is not None
        if replaces:
            old = asdict(await saved_pack(shelf, guild_id, name))
            await shelf.replace(f"replaced-packs:{guild_id}", Item(_key(name), old))
        await _write(shelf, guild_id, replace(pack, name=name), undo_id)
        if other:
            await shelf.replace(f"other-readings:{guild_id}", Item(_key(name), to_json(other)))
    return replaces


async def other_reading(shelf: Shelf, guild_id: int, undo_id: str) -> tuple[str, Loaded]:
    """The name of the pack that an add saved, and its file as read with descriptions."""
    saved = await _saved_by(shelf, guild_id, undo_id)
    if item := await shelf.get(f"other-readings:{guild_id}", saved.key):
        return saved.name, from_json(item.data, Loaded)
    raise Refusal("That pack has its descriptions already.")


async def amend_pack(shelf: Shelf, guild_id: int, pack: Pack, undo_id: str) -> bool:
    """As `save_pack`, but Undo still brings back what the first add replaced."""
    async with _changing[str(guild_id)]:
        saved = await _saved_by(shelf, guild_id, undo_id)
        await _write(shelf, guild_id, pack, undo_id)
        return await shelf.get(f"replaced-packs:{guild_id}", saved.key) is not None


async def undo_save(shelf: Shelf, guild_id: int, undo_id: str) -> tuple[str, Pack | None]:
    """The name of the pack that goes, and the one that is back in its place, if any."""
    async with _changing[str(guild_id)]:
        saved = await _saved_by(shelf, guild_id, undo_id)
        old = await shelf.get(f"replaced-packs:{guild_id}", saved.key)
        if old is None:
            await _erase(shelf, guild_id, saved.key)
            return saved.name, None
        pack = _pack(old.data["name"], old.data)
        await _write(shelf, guild_id, pack, "")
        await shelf.remove(f"replaced-packs:{guild_id}", saved.key)
        return saved.name, pack


async def remove_pack(shelf: Shelf, guild_id: int, name: str) -> Pack:
    async with _changing[str(guild_id)]:
        pack = await find_pack(shelf, guild_id, name)
        if pack.name in FILES:
            raise Refusal(f"“{pack.name}” comes with Parlour, and cannot be removed.")
        await _erase(shelf, guild_id, _key(pack.name))
    return pack


async def _saved_by(shelf: Shelf, guild_id: int, undo_id: str) -> Item:
    summaries = await shelf.search(f"packs:{guild_id}", "", MOST_PACKS)
    saved = next((item for item in summaries if item.data.get("undo_id") == undo_id), None)
    if saved is None:
        raise Refusal("That pack has been removed or replaced since, so nothing was changed.")
    return saved


def _pack(name: str, data: Json) -> Pack:
    return Pack(name, tuple(data["words"]), data["language"], dict(data.get("descriptions", {})))


async def _write(shelf: Shelf, guild_id: int, pack: Pack, undo_id: str) -> None:
    words = {
        "words": list(pack.words),
        "language": pack.language,
        "descriptions": pack.descriptions,
    }
    summary = {"size": len(pack.words), "language": pack.language, "undo_id": undo_id}
    await shelf.remove(f"other-readings:{guild_id}", _key(pack.name))
    await shelf.replace(f"pack-words:{guild_id}", Item(_key(pack.name), words, pack.name))
    await shelf.replace(f"packs:{guild_id}", Item(_key(pack.name), summary, pack.name))


async def _erase(shelf: Shelf, guild_id: int, key: str) -> None:
    for topic in ("replaced-packs", "other-readings", "packs", "pack-words"):
        await shelf.remove(f"{topic}:{guild_id}", key)


async def _names(shelf: Shelf, guild_id: int | None) -> list[str]:
    return [*FILES, *(pack.name for pack in await own_packs(shelf, guild_id))]


def _tidy(name: str) -> str:
    return cleaned(DAMAGED.sub(" ", name))


def _key(name: str) -> str:
    return identity(_tidy(name))
