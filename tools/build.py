"""`build`: recomputes the tables in `data/` from their sources."""

import importlib
import sys
from contextlib import closing
from pathlib import Path

from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.shipped import DATA
from host.settings.home import check_writable
from host.settings.owner import load_settings
from tools.building.connections.solver import build_solver
from tools.building.listener import build_listener
from tools.cli import verb_parser
from tools.guess_data import Trial, read_trials

PARTS = {  # in order, each with the module that has its `build_` function
    "wordnet": "wordnet",
    "lexicon": "lexicon",
    "spelling": "spelling",
    "listener": "listener",
    "bank": "connections.bank",
    "solver": "connections.solver",
    "pictures": "pictures.openmoji",
    "sights": "pictures.sights",
    "ghost": "ghost.words",  # whose familiar words include the bank's and the decks'
}


def run(arguments: list[str]) -> None:
    parser = verb_parser("build")
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
    parser.add_argument("--guesses", type=Path, metavar="DIR", help="refit the listener to these")
    parser.add_argument("--puzzles", type=Path, metavar="FILE", help="refit the solver to these")
    request = parser.parse_args(arguments)
    trials = read_trials(request.guesses) if request.guesses else None
    home = load_settings().home
    check_writable(home)
    try:
        for part in [request.part] if request.part else PARTS:
            _build(part, home, trials, request.puzzles)
    except ModuleNotFoundError as error:
        raise Refusal(f"`build` needs {error.name}: install parlour-bot[models,build].") from error
    except OSError as error:
        raise Refusal(f"The tables could not be built: {error}") from error
    print(f"Built the tables in {DATA}.", file=sys.stderr)


def _build(part: str, home: Path, trials: list[Trial] | None, puzzles: Path | None) -> None:
    if part == "listener":
        with closing(Models(home)) as models:
            build_listener(Lookup(models), trials)
    elif part == "solver":
        build_solver(home, puzzles)
    else:  # imported here, as they need the `build` extra
        getattr(importlib.import_module(f"tools.building.{PARTS[part]}"), f"build_{part}")(home)
