"""`build`: recomputes the tables in `data/` from their sources."""

import sys
from contextlib import closing
from pathlib import Path

from engines.game import Refusal
from engines.semantics.lookup import Lookup
from engines.semantics.models import Models
from engines.shipped import DATA
from host.settings import load_settings
from tools.building.listener import build_listener
from tools.cli import verb_parser
from tools.guess_data import read_trials


def run(arguments: list[str]) -> None:
    parser = verb_parser("build")
    parser.add_argument("part", nargs="?", choices=["listener"], help="leave the lexicon as it is")
    parser.add_argument("--guesses", type=Path, metavar="DIR", help="refit the listener to these")
    request = parser.parse_args(arguments)
    trials = read_trials(request.guesses) if request.guesses else None
    home = load_settings().home
    try:
        if not request.part:
            from tools.building.lexicon import build_lexicon

            build_lexicon(home)
        with closing(Models(home)) as models:
            build_listener(Lookup(models), trials)
    except ModuleNotFoundError as error:
        raise Refusal(f"`build` needs {error.name}: install parlour-bot[models,build].") from error
    except OSError as error:
        raise Refusal(f"The tables could not be built: {error}") from error
    print(f"Built the tables in {DATA}.", file=sys.stderr)
