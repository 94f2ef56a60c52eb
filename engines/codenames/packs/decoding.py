"""A pack's bytes as text."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from engines.codenames.packs.western import is_western
from engines.game import Refusal
from engines.text_files import marked_encoding

OTHER_FORMATS = {
    (b"PK\3\4",): "a workbook, a document or a zip archive",
    (b"\xd0\xcf\x11\xe0",): "an Excel or Word file",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"): "compressed",
    (b"%PDF-",): "a PDF",
    (b"{\\rtf",): "rich text",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
}
WEB_PAGE = re.compile(r"\s*<(!doctype html|html|\?xml)", re.IGNORECASE)
CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
STRAY_CONTROLS = 8  # or one character in fifty; random bytes have one in ten
SEPARATORS = "\n\r\t,;、"
SEPARATOR = re.compile(rb"([\n\r\t,;]+)")
FEWEST_SEPARATORS = 24  # in any pack that fills a board
MISREAD_UTF8 = re.compile("[ÃÂÐ]|â€|ï»¿")
LEGACY = (
    "The file is not in UTF-8, UTF-16 or Windows-1252, so its letters would come out wrong: "
    "save it as UTF-8 (in Excel, “CSV UTF-8”)."
)


class Decoded(NamedTuple):
    text: str
    guessed: str | None = None  # the encoding, where the file did not show it for certain


def decode_pack(data: bytes) -> Decoded:
    """A character that is damaged becomes U+FFFD, so that its entry can be reported."""
    for starts, kind in OTHER_FORMATS.items():
        if data.startswith(starts):
            raise Refusal(f"The file is {kind}, not a text file: save the words as text or CSV.")
    marked = marked_encoding(data)
    if marked in ("utf-16", "utf-32"):
        return Decoded(_plain(data.decode(marked, "replace")))
    if not marked and (wide := _unmarked_utf16(data)):
        return Decoded(_plain(wide), "UTF-16")
    if b"\x1b$" in data:  # how ISO 2022 shifts into Japanese, Chinese or Korean
        raise Refusal(LEGACY)
    data = _plain(data.removeprefix(codecs.BOM_UTF8).decode("latin-1")).encode("latin-1")
    try:
        return _mended(data.decode("utf-8"))
    except UnicodeDecodeError:
        return _decode_by_piece(data)


def _plain(text: str) -> str:
    """The text without the padding that old tools end it with, if it is plain text."""
    text = text.rstrip("\0\x1a")
    allowed = min(len(text) // 10, max(STRAY_CONTROLS, len(text) // 50))
    if CONTROL.subn("", text, allowed + 1)[1] > allowed:
        raise Refusal("The file is binary, not a text file: save the words as text or CSV.")
    if WEB_PAGE.match(text):
        raise Refusal("The file is a web page or XML: save the words as text or CSV.")
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    """Told by its separators, as only Latin text has a NUL in every letter."""
    if b"\0" not in data and b"\1" not in data:  # the second is half of 、
        return None
    readings = (data.decode(order, "replace") for order in ("utf-16-le", "utf-16-be"))
    text = max(readings, key=lambda text: (_separators(text), -text.count("\ufffd")))
    enough = min(FEWEST_SEPARATORS, _separators(data.decode("latin-1")) // 2 + 1)
    return text if _separators(text) >= enough else None


def _separators(text: str) -> int:
    return sum(map(text.count, SEPARATORS))


def _mended(text: str) -> Decoded:
    """Undo a spreadsheet's opening UTF-8 as Windows-1252 and saving that: cafÃ© is café."""
    if MISREAD_UTF8.search(text):
        with suppress(UnicodeError):
            return Decoded(text.encode("cp1252").decode("utf-8"), "UTF-8 that was encoded twice")
    return Decoded(text)


def _decode_by_piece(data: bytes) -> Decoded:
    """Two editors may have had the file, so what is sound UTF-8 stays that."""
    pieces = SEPARATOR.split(data)
    accented = [piece for piece in dict.fromkeys(pieces) if not piece.isascii()]
    western = {p: p.decode("cp1252", "replace") for p in accented if not _is_utf8(p)}
    if is_western(western.values()):
        return Decoded("".join(western.get(p) or p.decode() for p in pieces), "Windows-1252")
    if 3 * len(western) <= len(accented):
        return Decoded(data.decode("utf-8", "replace"))
    raise Refusal(LEGACY)


def _is_utf8(data: bytes) -> bool:
    return len(data.decode("utf-8", "ignore").encode()) == len(data)
