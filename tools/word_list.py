"""A list of words from a file: one a line, or one line of them with commas or semicolons."""

import re
from pathlib import Path

from engines.game import Refusal
from engines.semantics.text import fold
from engines.text_files import decode

LARGEST_FILE = 2**20


def read_word_list(file: Path) -> list[str]:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise Refusal(f"{file} is over the limit of 1 MB.")
        text = decode(file.read_bytes())
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refusal(f"{file} is not a text file: save it as UTF-8.") from error
    lines = [fold(line.strip("\x1a").replace("_", " ")) for line in text.splitlines()]
    entries = [line for line in lines if line and not line.startswith("#")]
    if len(entries) == 1:
        entries = re.split("[,;]", entries[0])
    return list(dict.fromkeys(filter(None, (entry.strip(' ",;') for entry in entries))))
