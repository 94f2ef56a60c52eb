"""What a trial counted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass
class Tally:
    kills: int = 0
    kills_in_start_up: int = 0
    kills_in_mid_move: int = 0
    kills_aimed: Counter[str] = field(default_factory=Counter)  # by what they were aimed at
    games: int = 0
    moves: Counter[str] = field(default_factory=Counter)  # people's, by kind of table
    confirmed_only: int = 0  # moves that only a private answer had shown when the kill came
    resent: int = 0
    resent_though_saved: int = 0
    ai_turns: int = 0  # that were due at a kill
    ai_turns_resumed: int = 0
    deadlines: int = 0  # that were running at a kill, and were then waited out
    deadlines_resumed: int = 0
    dailies: int = 0  # that were finished
    dailies_posted_once: int = 0
    duplicates: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    other_faults: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        lost, doubled = (f"lost: {x}" for x in self.lost), (f"doubled: {x}" for x in self.doubled)
        duplicates = (f"duplicate message: {x}" for x in self.duplicates)
        return [*lost, *doubled, *duplicates, *self.other_faults]

    def lines(self) -> Iterator[str]:
        kinds = ", ".join(f"{name} {count}" for name, count in self.moves.items())
        figures = {
            "kills": self.kills,
            "  with a move under way": self.kills_in_mid_move,
            "  during start-up": self.kills_in_start_up,
            **{f"  at {aim}": count for aim, count in sorted(self.kills_aimed.items())},
            "games": self.games,
            "people's moves shown": f"{self.moves.total()} ({kinds})",
            "  only in private, at a kill": self.confirmed_only,
            "moves sent again": f"{self.resent}, of which {self.resent_though_saved} had counted",
            "lost": len(self.lost),
            "doubled": len(self.doubled),
            "AI turns resumed": f"{self.ai_turns_resumed} of {self.ai_turns}",
            "deadlines resumed": f"{self.deadlines_resumed} of {self.deadlines}",
            "dailies' results posted once": f"{self.dailies_posted_once} of {self.dailies}",
            "duplicate messages": len(self.duplicates),
            "other faults": len(self.other_faults),
        }
        return (f"{name:30}{figure}" for name, figure in figures.items())
