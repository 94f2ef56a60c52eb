"""A caption file's entries. Its form is told from its content, not from its name."""

import codecs
import re
from pathlib import Path

from engines.game import Refusal
from engines.pictures.captions.coco import read_coco
from engines.pictures.captions.entries import LARGEST_FILE, CaptionFile
from engines.pictures.captions.table import read_table
from engines.text_files import decode, marked_encoding

JSON_OPENING = re.compile(rb'\s*+(?:\{\s*+(?:["}/\']|\Z)|\[\s*+(?:[\[\]{"]|\Z))')
OTHER_FORMS = {
    b"PK\x03\x04": "a workbook or zip archive: save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a workbook: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it",
}
CHUNK = 2**20
DOS_END_MARK = b"\x1a"


def read_caption_file(file: Path) -> CaptionFile:
    try:
        if file.is_dir():
            raise Refusal(f"{file} is a folder, not a caption file.")
        _check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
    return read_captions(data)


def read_captions(data: bytes) -> CaptionFile:
    _check_size(len(data))
    for signature, advice in OTHER_FORMS.items():
        if data.startswith(signature):
            raise Refusal(f"The caption file is {advice}.")
    try:
        data = _as_utf8(data)
        if not data or data.isspace():
            raise Refusal("The caption file is empty.")
        read = read_coco(data) if JSON_OPENING.match(data) else read_table(data)
    except UnicodeError as error:
        raise Refusal("The caption file is not text: save it as CSV in UTF-8.") from error
    except MemoryError as error:
        raise Refusal("There is not enough memory to read the caption file.") from error
    if not any(entry.captions for entry in read.entries):
        raise Refusal("No picture in the caption file has a caption.")
    return read


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"The caption file is over the limit of {LARGEST_FILE >> 20} MB.")


def _as_utf8(data: bytes) -> bytes:
    """Bytes, since one emoji makes a whole string four times as large."""
    is_wide = data.count(b"\0", 0, CHUNK) > min(len(data), CHUNK) // 16  # else they are strays
    if marked_encoding(data) in (None, "utf-8-sig") and not is_wide:
        data = data.replace(b"\0", b"").removeprefix(codecs.BOM_UTF8).removesuffix(DOS_END_MARK)
        if _is_utf8(data):
            return data
    return decode(data).encode().removeprefix(codecs.BOM_UTF8)


def _is_utf8(data: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), CHUNK):
            decoder.decode(data[start : start + CHUNK])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True
