"""A file's bytes as text."""

import re
from pathlib import Path
from typing import NamedTuple

from engines.files.cleaning import TERMINAL_COLOURS
from engines.game import Refusal

# With Windows-1251 among them, more UTF-8 is misread, and Greek and Hebrew pass for Russian.
# Without ASCII, the library does not settle for UTF-8 that reads well, and may prefer Windows-1252.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# In long samples a list's emoji and symbols look like noise, and its UTF-8 is then passed over.
# A lower limit on noise refuses some Windows-1252, and a higher one lets other encodings through.
SAMPLE_BYTES = 16
MOST_SAMPLES = 1000
MOST_NOISE = 0.1
GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
OTHER_FORMATS = {
    (b"PK\3\4",): "a workbook, a document or a zip archive",
    (b"\xd0\xcf\x11\xe0",): "an Excel or Word file",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"): "compressed",
    (b"%PDF-",): "a PDF",
    (b"{\\rtf",): "rich text",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
}
MARKUP = re.compile(
    r"\s*+<(?:!doctype|!--|html|\?xml|\w[^<>]*+>(?:[^<>]*+<[^<>]*+>){0,2}?[^<>]*+</)", re.IGNORECASE
)
CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # round what was copied from a chat


class Decoded(NamedTuple):
    text: str
    guessed: str | None  # the encoding, if it is one that a file cannot show for certain


def read_bytes(path: Path, limit: int, name: str = "The file") -> bytes:
    try:
        check_size(path.stat().st_size, limit, name)
        with path.open("rb") as file:
            return file.read(limit + 1)  # a pipe does not tell its size
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def check_size(size: int, limit: int, name: str = "The file") -> None:
    if size > limit:
        raise Refusal(f"{name} is over the limit of {limit >> 20} MB.")


def decode(data: bytes, name: str = "The file") -> Decoded:
    from charset_normalizer import from_bytes

    for starts, kind in OTHER_FORMATS.items():
        if data.startswith(starts):
            raise Refusal(f"{name} is {kind}, not a text file: save it as CSV or plain text.")
    best = from_bytes(
        data,
        cp_isolation=ENCODINGS,
        chunk_size=SAMPLE_BYTES,
        steps=max(1, min(MOST_SAMPLES, (len(data) - 1) // SAMPLE_BYTES)),
        threshold=MOST_NOISE,
    ).best()
    if best is None:
        raise Refusal(
            f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252: "
            "save it as UTF-8 (in Excel, “CSV UTF-8”)."
        )
    text = str(best)
    is_marked = text.startswith("\ufeff")
    return Decoded(text.removeprefix("\ufeff"), None if is_marked else GUESSES.get(best.encoding))


def guess_note(guessed: str) -> str:
    return f"The encoding was guessed to be {guessed}: if letters look wrong, save it as UTF-8."


def plain(text: str) -> str:
    """Without what editors and chat programs add. Lines keep the numbers that an editor shows."""
    # Joined files have a byte order mark in the middle, and DOS tools end with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = TERMINAL_COLOURS.sub("", text)
    if MARKUP.match(text):
        raise Refusal("The file is a web page or XML: save what it lists as CSV or plain text.")
    return CODE_FENCE.sub("", text) if "```" in text else text
