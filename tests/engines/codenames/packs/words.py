import json
from pathlib import Path

from engines.shipped import read_lines

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
PLAIN = tuple(EXPECTED["clean.txt"]["words"])
ACCENTED = tuple(EXPECTED["list.json"]["words"])
RUSSIAN = tuple(EXPECTED["russian-bom.txt"]["words"])
DESCRIBED = dict(line.split(": ") for line in read_lines("described/tuning.txt")[:25])


def listed(*entries, encoding="utf-8"):
    """A file that starts with these entries, and has enough others to fill a board."""
    return "\n".join([*entries, *PLAIN]).encode(encoding)
