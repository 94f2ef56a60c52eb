"""A file's bytes as text, without what editors, terminals and chat programs leave in it."""

import re

from engines.connections.files.limits import check_parts
from engines.game import Refusal
from engines.text_files import decode, marked_encoding

OTHER_FORMATS = {
    b"PK\3\4": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "compressed",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
WIDE_SAMPLE = 256  # bytes
WIDE_SHARE = 0.1  # of them NUL: UTF-16 has up to half, and a stray one is far fewer
CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def plain_text(data: bytes) -> str:
    """Lines end in a line feed, and keep the numbers that an editor shows."""
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"The file is {kind}: save the puzzles as CSV, JSON or plain text.")
    try:
        text = decode(data) if _is_wide(data) else _decode_narrow(data.replace(b"\0", b""))
    except UnicodeError as error:
        raise Refusal("The file is not readable text: save it as UTF-8.") from error
    # Joined files have a byte order mark in the middle, and DOS tools end with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = CODE_FENCE.sub("", text)
    if not text.strip():
        raise Refusal("The file is empty.")
    return text


def _is_wide(data: bytes) -> bool:
    start = data[:WIDE_SAMPLE]
    marked = marked_encoding(start) in ("utf-16", "utf-32")
    return marked or start.count(0) > WIDE_SHARE * len(start)


def _decode_narrow(data: bytes) -> str:
    """A few bad bytes in UTF-8 must not turn every sound accent into two Windows-1252 letters."""
    loose = data.decode("utf-8", "replace")
    damaged = loose.count("\ufffd")
    sound = len(loose) - len(loose.encode("ascii", "ignore")) - damaged
    if not 0 < damaged <= sound:
        return decode(data)
    check_parts(data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n"), "lines")
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Windows-1252 if it was added by another editor; else with its damage left to be reported."""
    loose = line.decode("utf-8", "replace")
    return line.decode("cp1252", "replace") if loose.replace("\ufffd", "").isascii() else loose
