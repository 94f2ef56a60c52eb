"""Reading a GloVe, fastText or word2vec file, whatever its name, through gensim."""

import bz2
import codecs
import gzip
import io
import re
import struct
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from engines.game import Refusal
from engines.vectors import Floats

MOST_WORDS = 100_000  # these files list the commonest first, and may have millions
SNIFFED_BYTES = 1 << 16
CHUNK = 1 << 20
LONGEST_WORD = 100  # bytes
FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")
BINARY_HEADER = re.compile(rb"(\d+) (\d+) *\r?\n")
DAMAGE = (struct.error, zlib.error, EOFError, ValueError, NotImplementedError, AssertionError)
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19]")


def read_vectors(file: Path, role: str = "WORD_VECTORS") -> tuple[list[str], Floats]:
    """The file's first words, and a row for each. `role` is how errors name the file."""
    try:
        loaded = _load(file)
        words, vectors = loaded.index_to_key[:MOST_WORDS], loaded.vectors[:MOST_WORDS]
        if not np.isfinite(vectors).all():
            raise ValueError("some of its values are not numbers")
    except ModuleNotFoundError as error:
        raise Refusal(
            f"{role} is read by gensim, which is not installed. Parlour has it on Python 3.11 to "
            "3.13, so use one of those, or do without the file."
        ) from error
    except (*DAMAGE, OSError, MemoryError) as error:
        is_short = isinstance(error, EOFError)
        cause = "it is cut short" if is_short else getattr(error, "strerror", None)
        raise Refusal(
            f"{role} must name a GloVe, fastText or word2vec file, but {file} cannot be read as "
            f"one: {cause or error}."
        ) from error
    kept = [row for row, word in enumerate(words) if word]  # gensim leaves gaps for duplicates
    return [words[row] for row in kept], vectors[kept]


def _open(file: Path) -> Any:
    with file.open("rb") as source:
        magic = source.read(4)
    if magic == b"PK\x03\x04":
        raise ValueError("it is a zip archive, so unpack it first")
    if magic.startswith(b"\x1f\x8b"):
        return gzip.open(file)
    return bz2.open(file) if re.match(rb"BZh\d", magic) else file.open("rb")


def _load(file: Path) -> Any:
    """gensim takes only paths, and trusts their endings, so it is given a plain copy."""
    with _open(file) as source, tempfile.TemporaryDirectory() as folder:
        start, copy = source.read(SNIFFED_BYTES), Path(folder) / "vectors"
        source.seek(0)
        from gensim.models import KeyedVectors, fasttext

        if start.startswith(FASTTEXT_MAGIC):
            _copy(source, copy, sys.maxsize)
            return fasttext.load_facebook_vectors(str(copy))
        is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if not is_wide and CONTROL_BYTES.search(start):
            if not (header := BINARY_HEADER.match(start)):
                raise ValueError("it is binary, and has no word2vec or fastText header")
            _copy(source, copy, MOST_WORDS * (4 * int(header[2]) + LONGEST_WORD))
            return KeyedVectors.load_word2vec_format(
                str(copy), binary=True, limit=MOST_WORDS, unicode_errors="replace"
            )
        text = io.TextIOWrapper(source, "utf-16" if is_wide else "utf-8-sig", errors="replace")
        with copy.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(_tidy(iter(lambda: text.readline(CHUNK), "")))
        return KeyedVectors.load_word2vec_format(str(copy), no_header=True)


def _copy(source: Any, copy: Path, at_least: int) -> None:
    with copy.open("wb") as out:
        while out.tell() < at_least and (chunk := source.read(CHUNK)):
            out.write(chunk)


def _tidy(lines: Iterable[str]) -> Iterator[str]:
    """Each word's line with single spaces, which is all that gensim takes, and without a header."""
    rows = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t\n\x1a"))
    first = next(rows, None)
    if first is None:
        raise ValueError("it is empty")
    if header := HEADER.fullmatch(first[1]):
        promised, size = min(int(header[1]), MOST_WORDS), int(header[2])
    else:
        promised, size, rows = 1, len(first[1].split()) - 1, chain([first], rows)  # type: ignore[assignment]
    found = 0
    for number, line in islice(rows, MOST_WORDS):
        # Not split(): other kinds of space occur inside words.
        fields = [field for field in line.strip("\n").replace("\t", " ").split(" ") if field]
        word, values = fields[:-size], fields[-size:]
        # A few of GloVe's words have spaces in them, but none ends in a decimal.
        too_long = len(word) > 1 and _is_number(word[-1]) and "." in word[-1]
        is_whole = size >= 2 and word and _is_number(values[0]) and _is_number(values[-1])
        if too_long or not is_whole:
            wanted = f"{size} numbers" if found or header else "its numbers"
            raise ValueError(f"line {number} is not a word followed by {wanted}")
        found += 1
        yield f"{'_'.join(word)} {' '.join(values)}\n"
    if found < max(promised, 1):
        raise EOFError


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
