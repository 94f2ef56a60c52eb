"""The words among the values of JSON, YAML, TOML or program text."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from engines.codenames.packs.columns import SAMPLE, holds_words
from engines.codenames.packs.descriptions import descriptions_in, is_prose, lone_pair
from engines.codenames.packs.entries import FEWEST_WORDS, Entry, choose, heads_words
from engines.files.cleaning import label
from engines.files.json_text import BrokenLine
from engines.files.values import Document
from engines.game import Refusal

WHICH_LIST = 'Keep only that one, or name it words, as in {"words": ["anchor", "barrel"]}'
FARTHEST_ITEM = 10_000  # characters from one item to the next, in looking for its line
SENTENCE = re.compile(r"[.!?](\s|$)")

Named = tuple[str, list[Any]]


def document_entries(document: Document, text: str) -> Iterator[Entry]:
    for value in document.values:
        if isinstance(value, BrokenLine):
            raise Refusal(value.reason)
    top = document.values[0] if len(document.values) == 1 else document.values
    lists: dict[str, list[Any]] = {}
    for place, (name, items) in enumerate(_lists(top, ""), 1):
        lists[name if name and name not in lists else f"{name or 'list'} {place}"] = items
    described = dict(descriptions_in(top))
    said = set(described.values())
    lists = {name: items for name, items in lists.items() if not _are_in(items, said)} or lists
    if not (names := choose(lists, "lists of words", WHICH_LIST)):
        raise Refusal(
            f"The file is {document.form} with no list of words in it: "
            'write one such as ["anchor", "barrel"], or put one word on each line.'
        )
    return _with_lines((item for name in names for item in lists[name]), text, described)


def _are_in(items: list[Any], descriptions: set[str]) -> bool:
    return all(isinstance(item, str) and item in descriptions for item in items if item)


def _lists(value: Any, name: str) -> Iterator[Named]:
    """Everything in the value that could be a list of words."""
    if isinstance(value, str):
        # A block of text, or a string that the program splits.
        pieces = re.split(r"[,;|\n]", value)
        pieces = pieces if len(pieces) >= FEWEST_WORDS else value.split()
        if len(pieces) >= FEWEST_WORDS and not SENTENCE.search(value):
            yield name, pieces
    elif isinstance(value, dict):
        if len(value) >= FEWEST_WORDS and not isinstance(value.get("words"), list):
            yield from _fields([list(value)], ["the keys"])
            yield from _lists(list(value.values()), name or "the values")
            return
        title = next((v for v in value.values() if isinstance(v, str)), "")
        for key, inner in value.items():
            # In a list of packs or topics, each has its own `words`.
            yield from _lists(inner, (title or name) if name and heads_words(key) else key)
    elif isinstance(value, list) and value:
        yield from _listed(value, name)


def _listed(items: list[Any], name: str) -> Iterator[Named]:
    sample = items[:SAMPLE]
    texts = [item for item in sample if not isinstance(item, dict | list)]
    pairs = list(filter(None, map(lone_pair, sample)))
    if 2 * len(dict(pairs)) > len(sample) and is_prose([text for _, text in pairs]):
        texts += dict(pairs)
    if 2 * len(texts) > len(sample):
        if not name or heads_words(name) or holds_words(list(set(map(str, texts)))):
            yield name, [_word_of(item) for item in items]
        return
    records = [dict(enumerate(item, 1)) if isinstance(item, list) else item for item in items]
    keys = list({key: 0 for r in records[:SAMPLE] if isinstance(r, dict) for key in r})[:SAMPLE]
    fields = [[r.get(key) if isinstance(r, dict) else r for r in records] for key in keys]
    found = list(_fields(fields, list(map(str, keys))))
    if found and (len(items) >= FEWEST_WORDS or any(heads_words(key) for key, _ in found)):
        yield from ([(name, found[0][1])] if len(found) == 1 else found)
    else:
        for item in items:
            yield from _lists(item, name or "list")


def _fields(fields: list[list[Any]], names: list[str]) -> Iterator[Named]:
    """Those fields of a list's records that hold words, or the one that is named for them."""
    texts = {
        name: [item if isinstance(item, str) else "" for item in field[:SAMPLE]]
        for name, field in zip(names, fields, strict=True)
    }
    named = [name for name in names if heads_words(name) and any(texts[name])]
    for name, field in zip(names, fields, strict=True):
        if name in named or (not named and holds_words(texts[name])):
            yield name, field


def _word_of(item: Any) -> Any:
    if isinstance(item, dict):
        return next((item[key] for key in item if label(key) == "word"), item)
    return item


def _with_lines(items: Iterable[Any], text: str, described: dict[str, str]) -> Iterator[Entry]:
    """The parsers keep no positions, so each item is looked for after the one before."""
    line, start, reach, escaped = 1, 0, len(text), text.isascii()
    for value in items:
        item, said = lone_pair(value) or (value, "")
        written = json.dumps(item, ensure_ascii=escaped)
        sought = written[1:-1] if isinstance(item, str) else written[0]
        if (found := text.find(sought, start, start + reach)) >= 0:
            line, start = line + text.count("\n", start, found), found + len(sought)
        reach = FARTHEST_ITEM
        if isinstance(item, str):
            yield Entry(line, item, description=said or described.get(item, ""))
        else:
            yield Entry(line, written, "not text")
