"""Finding the puzzles in JSON and its like, by what the keys mean and hold, not by a schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from typing import Any

from engines.connections.files import labels
from engines.connections.files.blocks import id_and_date
from engines.connections.files.columns import NUMBERED_WORD
from engines.connections.files.drafts import Draft, DraftGroup, check_count
from engines.connections.files.group_lines import is_list, listed_tiles
from engines.connections.files.levels import NAMED, is_level_name, level_key
from engines.connections.files.tables import count_ahead, record_drafts
from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.files.cleaning import label
from engines.files.dates import is_date, readings
from engines.files.json_text import BrokenLine
from engines.files.rows import Row
from engines.game import Refusal

MOST_FIELDS = 50  # an object with more is an index of puzzles, too long to search for each
NOT_ITS_DATE = re.compile("creat|updat|modif|export|generat")
TILE_ID = re.compile(r"(t|w|tile|word|card|item|id)[-_]?\d+")
POINTS_AT_GROUP = re.compile("(?i)group|categor|connection|theme|level|difficult|colou?r")
NUMBERED = re.compile(r"(?i)[a-z]*[ _]?\d|\d+|(group|category)?[ _]?[a-d]")
NOT_A_NAME = re.compile("|".join((".*id", *labels.ID, *labels.DATE, *labels.LEVEL, *labels.WORDS)))


@dataclass
class Unread(Draft):
    """Its groups wait until the puzzles are counted, so that too many are refused at once."""

    value: Any = None


def value_drafts(values: list[Any]) -> list[Draft]:
    drafts: list[Draft] = []
    for draft in _drafts_in(values):
        drafts.append(draft)
        check_count(len(drafts))
        draft.place = draft.place or f"puzzle {len(drafts)}"
    for draft in drafts:
        if isinstance(draft, Unread):
            try:
                draft.groups = _read_groups(draft.value)
            except Refusal as refusal:
                draft.problem = str(refusal)
    return drafts


def _drafts_in(value: Any) -> Iterator[Draft]:
    """Puzzles at any depth."""
    if isinstance(value, BrokenLine):
        yield Draft(f"line {value.line}", problem=value.reason)
    elif _groups_of(value):
        yield _draft(value)
    elif isinstance(value, dict):
        for key in value:
            yield from _keyed(value, key)
    elif isinstance(value, list) and value:
        yield from _records(value) or _listed(value)


def _listed(items: list[Any]) -> Iterator[Draft]:
    """What lies in a list beside puzzles is taken for a broken one."""
    strays: list[Any] = []
    any_found = False
    for item in items:
        if found := list(_drafts_in(item)):
            yield from map(_draft, strays)
            yield from found
            strays, any_found = [], True
        elif item != []:
            strays.append(item)
        check_count(len(strays))
    if any_found:
        yield from map(_draft, strays)


def _keyed(parent: dict[str, Any], key: str) -> list[Draft]:
    """A lone puzzle takes a missing id or date from its key, or from the fields beside it."""
    value = parent[key]
    found = list(_drafts_in(value)) if isinstance(value, dict | list) else []
    if len(found) != 1:
        return found
    puzzle_id, date = (key, "") if key.isdecimal() else ("", key) if readings(key) else ("", "")
    puzzle_id = puzzle_id or id_and_date(key.replace("_", " "))[0]
    # Beside a list of puzzles, an id or a date is the collection's own.
    if len(parent) <= MOST_FIELDS and (isinstance(value, dict) or not _groups_of(value[0])):
        beside = _draft(parent)
        puzzle_id, date = puzzle_id or beside.id, date or beside.date
    return [replace(found[0], id=found[0].id or puzzle_id, date=found[0].date or date)]


def _records(items: list[Any]) -> list[Draft]:
    """The puzzles of a table that was saved as a list of objects, or of lists."""
    if not isinstance(items[0], dict | list) or _groups_of(items[0]) or _groups_of(items[-1]):
        return []
    kind: Any = type(items[0])
    alike = ((n, item) for n, item in enumerate(items, 1) if isinstance(item, kind))
    if kind is list:
        return record_drafts(Row(n, [*map(_cell, item[:MOST_FIELDS]), ""]) for n, item in alike)
    first = [item for item in items[:MOST_FIELDS] if isinstance(item, dict)]
    keys = list({key: 0 for item in first for key in item})[:MOST_FIELDS] or [""]
    for key in [key for key in keys if label(key) in labels.ID][:1]:
        count_ahead([str(item.get(key)) for item in items if isinstance(item, dict)])
    rows = (Row(n, [_cell(item.get(key)) for key in keys]) for n, item in alike)
    return record_drafts(chain([Row(0, keys)], rows))


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ";".join('"' + _cell(item).replace('"', '""') + '"' for item in value)
    return _cell(_word_of(value)) if isinstance(value, dict) else _text(value, "cell")


def _groups_of(puzzle: Any) -> list[tuple[str, Any]]:
    """A puzzle's groups, each with its key. Empty if the value is not a puzzle."""
    if isinstance(groups := _field(puzzle, labels.GROUPS), dict | list) and groups:
        return _members(groups)
    if not isinstance(puzzle, dict | list) or len(puzzle) > MOST_FIELDS:
        return []
    inner = [(key, value) for key, value in _members(puzzle) if isinstance(value, dict | list)]
    small = [(key, value) for key, value in inner if len(value) <= MOST_FIELDS]
    tiled = [(key, value) for key, value in small if _tiles_of(value) is not None]
    if _are_groups(tiled) and (isinstance(puzzle, dict) or len(tiled) == len(puzzle)):
        return [_with_name(key, value, puzzle) for key, value in tiled]
    held = (_members(v) for key, v in inner if key and len(v) <= GROUPS + 1)
    found = list(filter(_are_groups, held))
    return found[0] if len(found) == 1 and _has_details(puzzle) else []


def _with_name(key: str, group: Any, puzzle: Any) -> tuple[str, Any]:
    """`yellowWords` goes with `yellowTopic`, and `words1` with `name1`."""
    stem = re.sub("|".join(labels.WORDS), "", label(key))
    names = [text for k, text in _members(puzzle) if isinstance(text, str) and stem in label(k)]
    is_paired = names and stem not in ("", label(key)) and isinstance(group, list)
    return (stem, {"name": max(names, key=len), "words": group}) if is_paired else (key, group)


def _has_details(puzzle: dict[str, Any] | list[Any]) -> bool:
    """Else it only files its groups under a key, which may be their date or id."""
    return any(isinstance(value, str) for _, value in _members(puzzle))


def _are_groups(members: list[tuple[str, Any]]) -> bool:
    """About four, most of them with four tiles, and each with something to name it."""
    if not GROUPS - 1 <= len(members) <= GROUPS + 1:
        return False
    tiles = [_tiles_of(value) for _, value in members]
    if not all(isinstance(some, list) for some in tiles):
        return False
    is_named = all(
        key or value is not some for (key, value), some in zip(members, tiles, strict=True)
    )
    fours = [some for some in tiles if len(some) == GROUP_SIZE and not _tiles_of(some[0])]
    return is_named and 2 * len(fours) > len(tiles)


def _members(value: Any) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else [("", item) for item in value]


def _tiles_of(group: Any) -> Any:
    """What a group's key names as its tiles, or the one list in it, or the group if it is that."""
    if not isinstance(group, dict | list):
        return None
    lists = [value for _, value in _members(group) if isinstance(value, list)]
    if isinstance(group, list) and not lists:
        return group
    if words := _field(group, labels.WORDS) or (len(lists) == 1 and lists[0]):
        return words
    return [tile for key, tile in _members(group) if NUMBERED_WORD.fullmatch(label(key))] or None


def _draft(value: Any) -> Draft:
    puzzle_id, date = (_field(value, names, str) or "" for names in (labels.ID, labels.DATE))
    draft = Unread("", puzzle_id, date, value=value)
    if not draft.date and isinstance(value, dict):
        own = (_field(v, ("date",)) or v for k, v in value.items() if not NOT_ITS_DATE.search(k))
        texts = (text for text in own if isinstance(text, str))
        draft.date = next(filter(is_date, texts), "")
    return draft


def _read_groups(puzzle: Any) -> list[DraftGroup]:
    if not (found := _groups_of(puzzle)):
        raise Refusal("It has no list of answers, categories or groups.")
    groups = [_group(value, key) for key, value in _with_tiles(found, puzzle)]
    tiles = {tile for group in groups for tile in group.words}
    for words in _tile_indexes(puzzle):
        if tiles and tiles <= words.keys():
            return [replace(group, words=[words[t] for t in group.words]) for group in groups]
    if tiles and all(map(TILE_ID.fullmatch, tiles)):
        raise Refusal("Its groups hold ids, not words: list each group's four words in it.")
    return groups


def _with_tiles(groups: list[tuple[str, Any]], puzzle: Any) -> list[tuple[str, Any]]:
    """Groups that are only named take their tiles from a list beside them."""
    if any(_tiles_of(group) or (isinstance(group, str) and is_list(group)) for _, group in groups):
        return groups
    named = [group if isinstance(group, dict) else {"name": group} for _, group in groups]
    keys = [key for key, _ in groups]
    for board in (value for _, value in _members(puzzle) if isinstance(value, list)):
        for fours in (board, *_sorted_into(named, keys, board)):
            if [isinstance(four, list) and len(four) for four in fours] == [GROUP_SIZE] * len(keys):
                return [(keys[n], {**named[n], "words": four}) for n, four in enumerate(fours)]
    return groups


def _sorted_into(groups: list[Any], keys: list[str], tiles: list[Any]) -> Iterator[list[Any]]:
    """For each way in which tiles might point at groups: by a field, a key or a place."""
    if len(tiles) == GROUPS * GROUP_SIZE and len(groups) == GROUPS and isinstance(tiles[0], dict):
        own = ([group.get(field) for group in groups] for field in islice(groups[0], MOST_FIELDS))
        fields = islice(filter(POINTS_AT_GROUP.search, tiles[0]), MOST_FIELDS)
        for marks, field in product([*own, keys, "0123", "1234"], fields):
            yield [[t for t in tiles if isinstance(t, dict) and t.get(field) == m] for m in marks]


def _tile_indexes(puzzle: Any) -> Iterator[dict[str, str]]:
    """The tiles by their ids or positions, where a puzzle lists them apart from its groups."""
    for _, board in _members(puzzle):
        if isinstance(board, dict | list) and len(board) == GROUPS * GROUP_SIZE:
            words = [_cell(tile) for _, tile in _members(board)]
            ids = [key or _cell(_field(tile, labels.ID)) for key, tile in _members(board)]
            for keys in (ids, range(len(words)), range(1, len(words) + 1)):
                if set(map(str, keys)) != set(words):
                    yield dict(zip(map(str, keys), words, strict=True))


def _group(value: Any, key: str) -> DraftGroup:
    words = value if isinstance(value, str) else _tiles_of(value)
    if isinstance(words, str):
        words = listed_tiles(words)
    if not isinstance(words, list):
        raise Refusal("One of its groups has no list of members, words or cards.")
    fields = _members(value) if isinstance(value, dict | list) and value is not words else []
    texts = [(field, text) for field, text in fields if isinstance(text, str) and text]
    others = [text for field, text in texts if not NOT_A_NAME.fullmatch(label(field))]
    level = _text(_field(value, labels.LEVEL), "level")
    name = _text(_field(value, labels.NAME), "group name")
    if not name and (not key or is_level_name(key) or NUMBERED.fullmatch(key)):
        # DIFFICULT is a name if nothing else could be.
        fit = (t for t in others if not t.isdecimal() and level_key(t) not in NAMED)
        name = min(fit, key=is_level_name, default="")
    if not name and not key:  # as in {"KITCHEN TOOLS": [...]}
        name = next((field for field, _ in fields if len(fields) == 1), "")
        name = "" if label(name) in labels.WORDS else name
    unnamed = [t for t in (key, *others) if t != name and (is_level_name(t) or t in list("01234"))]
    tiles = [_word_of(tile) if isinstance(tile, dict) else tile for tile in words]
    level = level or next(iter(unnamed), "")
    return DraftGroup(name or key, level, [_text(tile, "tile") for tile in tiles])


def _word_of(tile: dict[str, Any]) -> Any:
    """Under a key of another name, it is the one text that is no id."""
    if word := _field(tile, labels.WORD):
        return word
    texts = [text for key, text in tile.items() if not NOT_A_NAME.fullmatch(label(key))]
    return texts[0] if len(texts) == 1 else None


def _field(value: Any, names: tuple[str, ...], kind: type = object) -> Any:
    """The first of these fields that the value has, and that is not blank."""
    if not isinstance(value, dict):
        return None
    fields = {label(k): v for k, v in value.items() if isinstance(v, kind) and v not in (None, "")}
    return next((fields[name] for name in names if name in fields), None)


def _text(value: Any, role: str) -> str:
    if isinstance(value, dict | list):
        raise Refusal(f"It has a list or an object where the text of its {role} should be.")
    return str(value).upper() if isinstance(value, bool) else value or ""
