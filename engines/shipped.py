"""The lists and tables that ship in `data/`."""

from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"


def read_lines(name: str) -> tuple[str, ...]:
    """The entries of a shipped list, without its comments."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))
