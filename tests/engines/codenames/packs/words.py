import json
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
PLAIN = tuple(EXPECTED["clean.txt"]["words"])
ACCENTED = tuple(EXPECTED["list.json"]["words"])
RUSSIAN = tuple(EXPECTED["russian-bom.txt"]["words"])


def listed(*entries, encoding="utf-8"):
    """A file that starts with these entries, and has enough others to fill a board."""
    return "\n".join([*entries, *PLAIN]).encode(encoding)
