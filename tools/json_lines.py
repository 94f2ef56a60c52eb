"""Reading JSON lines as shells and editors really write them."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from engines.game import Refusal

LINE_LIMIT = 2**20  # bytes of UTF-8
NOT_UTF8 = "surrogateescape"

Record = TypeVar("Record")


def read_lines(source: io.BufferedReader) -> Iterator[str | Refusal]:
    """Each line that is not blank, or why it cannot be read. It never reads ahead of a reply."""
    encoding = _encoding(source.peek(4)[:4])
    errors = NOT_UTF8 if encoding == "utf-8" else "replace"
    # Lines end at LF alone: waiting to see what follows a CR would stall an interactive caller.
    text = io.TextIOWrapper(source, encoding, errors, newline="\n")
    while line := text.readline(LINE_LIMIT + 2):
        data = line.rstrip("\r\n").encode("utf-8", NOT_UTF8)
        if len(data) > LINE_LIMIT:
            yield Refusal("The line is over the limit of 1 MB.")
            while line and not line.endswith("\n"):
                line = text.readline(LINE_LIMIT)
            continue
        try:
            decoded = data.decode("utf-8")
        except UnicodeDecodeError:
            yield Refusal("The line is not UTF-8 text.")
            continue
        yield from filter(None, (part.lstrip("\ufeff").strip() for part in _split_at_cr(decoded)))


def parse_object(line: str | Refusal) -> dict[str, Any]:
    if isinstance(line, Refusal):
        raise line
    try:
        value = json.loads(line)
    except RecursionError as error:
        raise Refusal("The line's JSON is nested too deeply.") from error
    except ValueError as error:
        raise Refusal(f"The line is not JSON: {error}.") from error
    if not isinstance(value, dict):
        raise Refusal("Each line must be a JSON object.")
    return value


def read_records(file: Path, parse: Callable[[dict[str, Any]], Record]) -> list[Record]:
    """Each line of a file, as `parse` reads it. A refusal names the record at fault."""
    try:
        with file.open("rb") as source:
            lines = list(read_lines(source))
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
    records = []
    for number, line in enumerate(lines, 1):
        try:
            records.append(parse(parse_object(line)))
        except Refusal as refusal:
            raise Refusal(f"{file}, record {number}: {refusal}") from refusal
    return records


def _split_at_cr(line: str) -> list[str]:
    """A file with old Mac line ends arrives as one line."""
    return line.removesuffix("\x1a").split("\r")


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[:2] in (b"{\0", b"\0{"):
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"
