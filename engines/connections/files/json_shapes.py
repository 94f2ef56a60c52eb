"""Finding the puzzles in JSON values, by what their keys mean rather than by a fixed schema."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engines.connections.files import labels
from engines.connections.files.dates import readings
from engines.connections.files.drafts import NAMED_LEVELS, Draft, DraftGroup
from engines.connections.files.group_lines import LONGEST_LINE, split_tiles
from engines.connections.files.json_text import BrokenLine
from engines.connections.files.limits import MOST_PUZZLES, check_count
from engines.connections.files.tables import count_ahead, find_columns, read_row, table_drafts
from engines.game import Refusal

MOST_FIELDS = 50  # an object with more is an index of puzzles, too long to search for each


@dataclass
class Unread(Draft):
    """Its groups wait until the puzzles are counted, so that too many are refused at once."""

    value: Any = None


def json_drafts(values: list[Any]) -> list[Draft]:
    drafts: list[Draft] = []
    for draft in _drafts_in(values):
        drafts.append(draft)
        check_count(len(drafts))
        draft.place = draft.place or f"puzzle {len(drafts)}"
    for draft in drafts:
        if isinstance(draft, Unread) and not draft.problem:
            _read_groups(draft)
    return drafts


def _drafts_in(value: Any) -> Iterator[Draft]:
    """Puzzles at any depth. What lies in a list beside them is taken for a broken puzzle."""
    if isinstance(value, BrokenLine):
        yield Draft(f"line {value.number}", problem=value.reason)
    elif _is_puzzle(value):
        yield _draft(value)
    elif isinstance(value, dict):
        for key in value:
            yield from _keyed(value, key)
    elif isinstance(value, list) and value and _is_row(value[0]) and not _is_puzzle(value[-1]):
        yield from _table(value)
    elif isinstance(value, list):
        yield from _listed(value)


def _listed(items: list[Any]) -> Iterator[Draft]:
    strays: list[Any] = []
    any_found = False
    for item in items:
        found = list(_drafts_in(item)) if isinstance(item, dict | list | BrokenLine) else []
        if found:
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
    puzzle_id, date = (key, "") if key.isdecimal() else ("", key if readings(key) else "")
    # Beside a list of puzzles, an id or a date is the collection's own.
    if len(parent) <= MOST_FIELDS and (isinstance(value, dict) or _is_row(value[0])):
        puzzle_id = puzzle_id or _text_field(parent, labels.ID)
        date = date or _text_field(parent, labels.DATE)
    return [replace(found[0], id=found[0].id or puzzle_id, date=found[0].date or date)]


def _text_field(value: Any, names: tuple[str, ...]) -> str:
    found = _field(value, names)
    return found if isinstance(found, str) else ""


def _is_puzzle(value: Any) -> bool:
    return isinstance(_field(value, labels.GROUPS), dict | list)


def _is_row(value: Any) -> bool:
    return isinstance(value, dict) and not _is_puzzle(value) and not find_columns(value).missing


def _table(records: list[Any]) -> list[Draft]:
    """A table saved as records, or a bare list of one puzzle's groups."""
    if len(records) > MOST_PUZZLES:
        keys = list(records[0])
        alike = (list(r.values()) for r in records if isinstance(r, dict) and list(r) == keys)
        count_ahead(
            (cells for cells in alike if set(map(type, cells)) == {str}), find_columns(keys)
        )
    rows = (
        read_row(f"record {number}", list(map(_cell, record.values())), find_columns(record))
        for number, record in enumerate(records, 1)
        if isinstance(record, dict)
    )
    return table_drafts(rows)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ";".join('"' + _cell(item).replace('"', '""') + '"' for item in value)
    return _cell(_field(value, labels.WORD)) if isinstance(value, dict) else _text(value, "cell")


def _draft(value: Any) -> Draft:
    draft = Unread("", value=value)
    try:
        draft.id = _text(_field(value, labels.ID), "id")
        draft.date = _text(_field(value, labels.DATE), "date")
    except Refusal as refusal:
        draft.problem = str(refusal)
    return draft


def _read_groups(draft: Unread) -> None:
    try:
        groups = _field(draft.value, labels.GROUPS)
        if isinstance(groups, dict):
            draft.groups = [_group(group, key) for key, group in groups.items()]
        elif isinstance(groups, list):
            draft.groups = [_group(group, "") for group in groups]
        else:
            raise Refusal("It has no list of answers, categories or groups.")
    except Refusal as refusal:
        draft.problem = str(refusal)


def _group(value: Any, key: str) -> DraftGroup:
    words = _field(value, labels.WORDS) if isinstance(value, dict) else value
    if isinstance(words, str):
        words = split_tiles(words[:LONGEST_LINE])
    if not isinstance(words, list):
        raise Refusal("One of its groups has no list of members, words or cards.")
    name = _text(_field(value, labels.NAME), "group name")
    level = _text(_field(value, labels.LEVEL), "level")
    if name and not level and key.casefold() in NAMED_LEVELS:
        level = key
    return DraftGroup(name or key, level, [_tile(word) for word in words])


def _tile(value: Any) -> str:
    return _text(_field(value, labels.WORD) if isinstance(value, dict) else value, "tile")


def _field(value: Any, names: tuple[str, ...]) -> Any:
    """The first of these fields that the value has, and that is not blank."""
    if not isinstance(value, dict):
        return None
    fields = {labels.label(key): inner for key, inner in value.items() if inner not in (None, "")}
    return next((fields[name] for name in names if name in fields), None)


def _text(value: Any, role: str) -> str:
    if isinstance(value, dict | list):
        raise Refusal(f"It has a list or an object where the text of its {role} should be.")
    return str(value).upper() if isinstance(value, bool) else value or ""
