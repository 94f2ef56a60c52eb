"""JSON text as values, within limits. Numbers stay as written, since 1.50 may be a tile."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from engines.game import Json, Refusal

DEEPEST_NESTING = 20
TOO_DEEP = f"The file is nested too deeply, past the limit of {DEEPEST_NESTING} deep."
STRING = r'"(?:[^"\\\n]|\\.)*+"?'
COMMENT = r"(?://|#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"  # JSON has none, but people's files do
GAP = rf"(?:\s++|{COMMENT})*+"
# A first entry such as [a link](...), [1] or {braces} does not make a file JSON.
OPENING = re.compile(
    rf"""{GAP}(?:\{{{GAP}(?:["'}}]|\w++\s*+:|\Z)"""
    rf"""|\[{GAP}(?:["'\[\]{{]|(?:null|true|false|[-\d.]++)\s*+,|\Z))"""
)
# Each takes what it keeps in long runs: a match for every string would take far more memory.
COMMENTS = re.compile(rf'((?:{STRING}|[^"/#]++)++)|{COMMENT}')
TRAILING_COMMAS = re.compile(rf'((?:{STRING}|[^",]++|,(?!\s*+[\]}}]))++)|,')
BETWEEN_VALUES = re.compile(r"[\s,;]*")
NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}\n'))
STRING_OF_BRACKETS = re.compile(rb'"[^"\n]*+"?')
STEPS = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")  # in and out, as signed bytes


class BrokenJson(Refusal):
    def __init__(self, error: json.JSONDecodeError, line: int) -> None:
        self.rest = error.doc[error.pos :].strip()
        fault = error.msg.removesuffix(" at").lower()
        if not self.rest or fault.startswith("unterminated") or self.rest.isalpha():
            last = line + self.rest.count("\n")
            super().__init__(f"The JSON ends early, at line {last}: it seems to have been cut off.")
        else:
            fault = "a comma is missing" if "','" in fault else fault
            super().__init__(f"The JSON is broken at line {line}, column {error.colno}: {fault}.")


@dataclass(frozen=True)
class BrokenLine:
    """In a file with a value on each line, one that is not JSON."""

    line: int
    reason: str


def json_values(text: str, most_parts: int, hook: Callable[[Json], Any] | None = None) -> list[Any]:
    """One value as a rule, but several in JSON Lines or where files were joined.

    `most_parts` bounds the lists and objects, and `hook` may replace each object as it is read.
    """
    decoder = json.JSONDecoder(
        object_hook=hook,
        parse_int=str,
        parse_float=str,
        parse_constant=lambda _: None,
        strict=False,
    )
    _check_structure(text, most_parts)
    try:
        values = _values(text, decoder)
    except json.JSONDecodeError:
        text = _blanked(TRAILING_COMMAS, _blanked(COMMENTS, text)).rstrip()
        try:
            values = _values(text, decoder)
        except json.JSONDecodeError as error:
            if values := _values_by_line(text, decoder, most_parts):
                return values
            raise BrokenJson(error, error.lineno) from error
    if "\n" in text:  # a string that spans lines may have hidden brackets from the first check
        _check_structure(text, most_parts, across_lines=True)
    return values


def _values(text: str, decoder: json.JSONDecoder) -> list[Any]:
    values, position = [], 0
    while (gap := BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        if text[gap.end()] not in "[{":
            raise json.JSONDecodeError("Unexpected text", text, gap.end())
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except RecursionError as error:
            raise Refusal(TOO_DEEP) from error
        values.append(value)
    return values


def _values_by_line(text: str, decoder: json.JSONDecoder, most_parts: int) -> list[Any]:
    """Empty unless the file is JSON Lines, where one bad line need not lose the others."""
    if re.search(r"(?m)^[ \t]*+[^{\s]", text) or text.count("\n") > most_parts:
        return []
    values: list[Any] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            values += _values(line, decoder)
            _check_structure(line, most_parts)
        except json.JSONDecodeError as error:
            values.append(BrokenLine(number, str(BrokenJson(error, number))))
    return [] if all(isinstance(value, BrokenLine) for value in values) else values


def _check_structure(text: str, most_parts: int, across_lines: bool = False) -> None:
    """Before parsing, and without a loop in Python, which would take longer than parsing does."""
    unescaped = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(None, NOT_STRUCTURE + b"\n" * across_lines).replace(b'""', b"")
    steps = STRING_OF_BRACKETS.sub(b"", structure).translate(STEPS, b"\n")
    if max(accumulate(memoryview(steps[: 2 * most_parts]).cast("b")), default=0) > DEEPEST_NESTING:
        raise Refusal(TOO_DEEP)
    if steps.count(1) > most_parts:
        raise Refusal(f"The JSON has over {most_parts:,} lists and objects, which is the limit.")


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces for what the pattern finds outside strings, so that lines and columns stay true."""
    return pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
