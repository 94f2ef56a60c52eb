"""What a build left out, and why."""

from collections import defaultdict
from enum import Enum

SHOWN = 20  # names for each reason; the deck's folder has them all


class Reason(Enum):
    SHAPE = "of the wrong shape"
    NO_CAPTION = "with no caption"
    MISSING = "missing"
    AMBIGUOUS = "with a name that fits several files"
    OUTSIDE = "outside the images folder"
    NOT_A_PICTURE = "not named as a picture"
    CORRUPT = "corrupt or unreadable"
    OVERSIZE = "oversize, past the limit of 50 megapixels"
    DUPLICATE = "the same as an earlier picture"


class Unusable(Exception):
    """One picture cannot be in the deck. The build goes on."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        self.reason, self.detail = reason, detail


class LeftOut:
    def __init__(self) -> None:
        self._names: dict[Reason, list[str]] = defaultdict(list)

    def __len__(self) -> int:
        return sum(map(len, self._names.values()))

    def add(self, name: str, fault: Unusable) -> None:
        self._names[fault.reason].append(f"{name} ({fault.detail})" if fault.detail else name)

    @property
    def is_long(self) -> bool:
        return any(len(names) > SHOWN for names in self._names.values())

    def summary(self) -> str:
        """As in `3 missing, 1 corrupt or unreadable`."""
        return ", ".join(_heading(reason, len(names)) for reason, names in self._names.items())

    def lines(self, most: int | None = SHOWN) -> list[str]:
        lines = []
        for reason, names in self._names.items():
            shown = names[:most]
            lines += [f"Left out, {_heading(reason, len(names))}:", *(f"  {n}" for n in shown)]
            if len(shown) < len(names):
                lines.append(f"  and {len(names) - len(shown):,} more")
        return lines


def _heading(reason: Reason, count: int) -> str:
    if reason is Reason.SHAPE:
        return f"{count:,} {reason.value} (not a landscape near 4:3 or 3:2; --any-shape keeps them)"
    return f"{count:,} {reason.value}"
