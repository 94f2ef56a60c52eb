"""How a part of a mashup is joined to its base. `data/pictures/README.md` has the notation."""

from dataclasses import dataclass
from functools import cache

BASE = "base"
# Each kind of join, with the fewest and the most numbers that it takes.
KINDS = {
    BASE: (0, 0),
    "on": (2, 3),
    "atop": (2, 3),
    "under": (2, 3),
    "in": (3, 3),
    "at": (3, 3),
    "behind": (3, 3),
    "hung": (3, 3),
}
SWITCHES, AMOUNTS = ("flip", "pair"), ("turn", "sink", "sag", "twin")


@dataclass(frozen=True)
class Join:
    """Lengths are shares of the base: `size` of its longer side, `x` and `y` of its box."""

    kind: str
    size: float = 1.0
    x: float = 0.5
    y: float | None = None  # None: wherever the outlines meet
    flip: bool = False
    turn: float = 0.0  # degrees clockwise, after any flip
    sink: float | None = None  # the share of the part's own height that overlaps
    sag: float = 0.0  # how far the middle of a rim dips below its ends
    pair: bool = False  # a mirror image on the base's other side, as for wings
    twin: float | None = None  # the `x` of a second copy, as for wheels


@cache
def read_join(text: str) -> Join:
    """Raises `ValueError` for anything but a join such as `on 60 45 flip turn 20`."""
    kind, *words = text.split()
    numbers = []
    while words and words[0] not in (*SWITCHES, *AMOUNTS):
        numbers.append(int(words.pop(0)) / 100)
    if kind not in KINDS or not KINDS[kind][0] <= len(numbers) <= KINDS[kind][1]:
        raise ValueError(f"{text!r} is not a join.")
    switches = {word for word in words if word in SWITCHES}
    rest = [word for word in words if word not in SWITCHES]
    amounts = {name: int(value) for name, value in zip(rest[::2], rest[1::2], strict=True)}
    if amounts.keys() - set(AMOUNTS):
        raise ValueError(f"{text!r} is not a join.")
    shares = {name: value / 100 for name, value in amounts.items()}
    place = dict(enumerate(numbers))
    return Join(
        kind,
        size=place.get(0, 1.0),
        x=place.get(1, 0.5),
        y=place.get(2),
        flip="flip" in switches,
        turn=amounts.get("turn", 0),
        sink=shares.get("sink"),
        sag=shares.get("sag", 0.0),
        pair="pair" in switches,
        twin=shares.get("twin"),
    )
