"""Text as people's editors save it."""

import codecs

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's byte order mark names, if it has one."""
    return next((name for mark, name in BYTE_ORDER_MARKS if start.startswith(mark)), None)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or, failing those, Windows-1252. Raises `UnicodeError` for anything else."""
    if encoding := marked_encoding(data):
        return data.decode(encoding)
    if b"\0" in data:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
