"""JSON, YAML, TOML or program text as strings, lists and objects. The content tells which."""

import json
import re
from typing import Any, NamedTuple

from engines.files.json_text import DEEPEST_NESTING, OPENING, TOO_DEEP, BrokenJson, json_values
from engines.files.program_text import program_values
from engines.game import Refusal

MOST_PARTS = 500_000  # lists and objects: 10 MB of tiny ones would take hundreds to hold
LARGEST_NOT_JSON = 2**20  # characters, as the other forms take ten times as long to read
SAMPLE = 20_000  # characters, enough to tell the form
# `name = [`, with any types, keywords and calls that a language puts round the name.
ASSIGNMENT = re.compile(
    r"""(?mx) ^[ \t]*+
    (?: [\w$@] (?: <[^\n=>]{0,80}+>++ | ;\ \d++\] | &' | [\w$.:\[\]*&?+ ] ){0,120}? (?:=|<-)
      | (?:<\?php\ )? (?:export\ default|return) ) \s*+
    (?: <[^\n=>]{0,80}+>++ | \[\] | [\w$%.:!& ] ){0,120}? \s*+
    (?P<start> \"{3} | '{3} | ` | [\[({]\s | ["'\[({] )"""
)
BLOCK = re.compile(r"""\w ?[\[{(]\n[ \t]+\S|\w\([\[{]\s*+["']""")  # enum Deck {, or load(["
QUOTE_AT_BRACKET = re.compile(r"""[({]\s*+["']""")
TOML_TABLE = re.compile(r"""(?m)^\[\[?[\w."' -]++\]\]?\s*+^[\w"' -]++=""")
YAML = re.compile(
    r"""(?mx) ^[ -]*+ [\w"'][^\n:,]*+: [ ]*+
    (?: [|>][-+]?$ | [\[{] | (?:&\w++)? \n (?:\s*+\#.*+)*+ \s*+ (?:-\s|[\w"' -]++:\s) )
    | ^-\ [a-z_]++:\ .*+\n\ ++[a-z_]++: | \A\s*+\[[^\],]*+,[^\]]*+\]\s*+\Z"""
)
OPENS_AS_YAML = re.compile(r"(?:\s*+#.*+)*+\s*+(?:---\n|- |[\w -]++: *+\n)")


class Document(NamedTuple):
    form: str  # as a message names it
    values: list[Any]


def document_of(text: str) -> Document | None:
    """None for text in none of these forms, which may be a table or a list."""
    sample = text[:SAMPLE]
    if TOML_TABLE.search(sample) and (values := _toml_values(_short(text))):
        return Document("TOML", values)
    if OPENING.match(text):
        try:
            return Document("JSON", json_values(text, MOST_PARTS))
        except BrokenJson as broken:
            # Single quotes or bare keys are how Python and JavaScript print their values.
            if not re.match(r"['`(]|\w++\s*+:", broken.rest):
                raise
    elif OPENS_AS_YAML.match(sample) or not _is_program(sample):
        values = _yaml_values(_short(text)) if YAML.search(sample) else []
        return Document("YAML", values) if values else None
    return Document("program text", [program_values(_short(text))])


def _is_program(sample: str) -> bool:
    """A list may have an entry such as E=(mc)², but not a program's punctuation all through."""
    lines = [line for line in sample.split("\n") if line.strip()]
    starts = [found["start"] for found in ASSIGNMENT.finditer(sample)]
    if BLOCK.search(sample) or any(start == "`" or len(start) > 1 for start in starts):
        return True
    quoted = sum(bool(QUOTE_AT_BRACKET.search(line)) for line in lines)
    if starts:
        return 2 * sum(line.count('"') + line.count("'") for line in lines) > len(lines)
    return 2 * quoted > len(lines) and not YAML.search(sample) and '""' not in sample


def _short(text: str) -> str:
    if len(text) > LARGEST_NOT_JSON:
        raise Refusal("YAML, TOML and program text have a limit of 1 MB: save it as JSON or CSV.")
    return text


def _toml_values(text: str) -> list[Any]:
    import tomllib

    try:
        return json_values(json.dumps(tomllib.loads(text), default=str), MOST_PARTS)
    except RecursionError as error:
        raise Refusal(TOO_DEEP) from error
    except ValueError:
        return []


def _yaml_values(text: str) -> list[Any]:
    """From the parser's events, so no object is built, and `no`, `null` and `007` stay text."""
    import yaml

    stack: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].append(event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append([])
            elif isinstance(event, yaml.CollectionEndEvent):
                items = stack.pop()
                pairs = zip(map(str, items[::2]), items[1::2], strict=False)
                stack[-1].append(dict(pairs) if isinstance(event, yaml.MappingEndEvent) else items)
            elif isinstance(event, yaml.AliasEvent):  # a few can stand for billions of values
                raise Refusal(f"The YAML has the alias *{event.anchor}: write out what it means.")
            if len(stack) > DEEPEST_NESTING + 1:
                raise Refusal(TOO_DEEP)
    except (yaml.YAMLError, UnicodeError):
        return []
    return [value for value in stack[0] if not isinstance(value, str)]
