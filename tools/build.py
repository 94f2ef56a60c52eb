"""`build`: recomputes the tables in `data/` from their sources."""

import sys
from pathlib import Path

from engines.game import Refusal
from engines.shipped import DATA
from host.settings import load_settings
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("build")
    parser.add_argument("--out", type=Path, default=DATA, help="write here instead of data/")
    out = parser.parse_args(arguments).out
    home = load_settings().home
    try:
        from tools.building.lexicon import build_lexicon

        build_lexicon(out / "lexicon", home)
    except ModuleNotFoundError as error:
        raise Refusal(f"`build` needs {error.name}: install parlour-bot[models,build].") from error
    except OSError as error:
        raise Refusal(f"The tables could not be built: {error}") from error
    print(f"Built the tables in {out}.", file=sys.stderr)
