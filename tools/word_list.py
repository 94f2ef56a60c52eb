"""A list of words from a file: one a line, or one line of them with commas or semicolons."""

import re
from pathlib import Path

from engines.game import Refusal
from engines.semantics.text import fold
from engines.text_files import decode


def read_word_list(file: Path, most_megabytes: int = 1) -> list[str]:
    try:
        if file.exists() and not file.is_file():
            raise Refusal(f"{file} is not a file.")
        if file.stat().st_size > most_megabytes << 20:
            raise Refusal(f"{file} is over the limit of {most_megabytes} MB.")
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
