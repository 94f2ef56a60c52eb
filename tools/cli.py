"""`parlour VERB`. Each verb is a module with `run(arguments)`, imported only when asked for."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from engines.game import Refusal

VERBS = {
    "serve": "run the bot on Discord",
    "demo": "run the bot on a simulated server, played in the browser",
    "doctor": "check the install, the database, the models and the bot's standing with Discord",
    "fetch": "download the models ahead of time, for a host with no network later",
    "test": "run the tests",
    "ask": "the AIs as a JSON-lines service",
    "clues": "list the best clues for a board, per subset of targets",
    "solve": "play the Connections solver on a puzzle from a file",
    "inspect": "show how a word pack or a file of puzzles is read",
    "deck": "add, list or remove picture decks",
    "backup": "copy the database safely, even while the bot runs",
    "copy": "copy a SQLite database into PostgreSQL",
    "build": "recompute the tables in data/",
    "bench": "measure the figures in the docs",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="parlour",
        description="Word games for Discord. With no verb: serve if there is a token, else demo.",
        epilog="\n".join(f"  {verb:8}{summary}" for verb, summary in VERBS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("verb", nargs="?", choices=VERBS, metavar="VERB", help="one of those below")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="see `parlour VERB --help`")
    request = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        verb = request.verb or _default_verb()
        load = _import_for_good if argv is None else importlib.import_module
        status: int | None = load(f"tools.{verb}").run(request.arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `parlour clues | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:  # a file or a disk, which the error names
        print(f"Parlour had to stop: {error}", file=sys.stderr)
        return 1
    return status or 0


def verb_parser(verb: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=f"parlour {verb}", description=VERBS[verb])


def positive(text: str) -> int:
    """An argparse type."""
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _import_for_good(name: str) -> ModuleType:
    """For a process of Parlour's own: seeking garbage among modules takes a tenth of its start."""
    gc.disable()
    try:
        return importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()


def _default_verb() -> str:
    from host.settings.owner import env_file, load_settings

    if load_settings().token:
        return "serve"
    file = env_file()
    print(f"There is no DISCORD_TOKEN in {file}, so this is the demo.", file=sys.stderr)
    if (misnamed := file.with_name(".env.txt")).exists():
        print(f"There is a {misnamed}: rename it to .env to have it read.", file=sys.stderr)
    return "demo"
