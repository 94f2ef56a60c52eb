"""Packs that copy a daily's words.

On such a board the AI guesser would say what the clues of Daily Codenames mean, or let somebody try
clues out for the contest.
"""

from collections.abc import Callable, Sequence

from engines.codenames.contest import game as contest
from engines.codenames.daily import game as daily
from engines.codenames.kit import Pack
from engines.codenames.rules import BOARD_SIZE
from engines.days import open_days
from engines.game import Json, Refusal
from engines.words.text import run_together
from host.play.host import Host
from host.storage.dailies import stored_board

TELLING_OVERLAP = 8  # of a daily's cards on one board; by chance there is about one
# Each daily's kind, its name, and the cards of a stored board.
GUARDED: tuple[tuple[str, str, Callable[[Json], Sequence[str]]], ...] = (
    (daily.KIND, "Daily Codenames", lambda board: board["cards"]),
    (contest.KIND, "clue contest", lambda board: board["key"]["cards"]),
)


async def check_not_a_daily(host: Host, pack: Pack) -> None:
    words = set(map(run_together, (*pack.words, *pack.descriptions.values())))
    for kind, name, cards_of in GUARDED:
        for day in open_days(host.now):
            # Nobody knows the words of a board that is not stored yet.
            if board := await stored_board(host.store.shelf, kind, day):
                shared = words.intersection(map(run_together, cards_of(board)))
                if len(shared) * BOARD_SIZE >= TELLING_OVERLAP * max(len(pack.words), BOARD_SIZE):
                    raise Refusal(
                        f"That pack is too like a current {name}, which the AI would give away. "
                        "It can be played once that daily has closed everywhere."
                    )
