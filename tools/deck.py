"""`deck`: add, list or remove the owner's picture decks."""

import argparse
import re
from pathlib import Path

from engines.pictures.captions.reader import read_caption_file
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("deck")
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    adding = actions.add_parser("add", help="build a deck of your photos, or download coco")
    _describe_adding(adding)
    actions.add_parser("list", help="name each deck, with its size and credit")
    actions.add_parser("remove", help="delete a deck").add_argument("name", metavar="NAME")
    request = parser.parse_args(arguments)
    captions = None
    if request.action == "add":
        _check_adding(adding, request)
        captions = read_caption_file(request.captions) if request.captions else None
    # Only now, so that a file past a limit is refused before imports take their time and memory.
    from host.settings.home import check_writable
    from host.settings.owner import load_settings
    from tools.decks.actions import add_deck, list_decks, remove_deck

    home = load_settings().home
    if request.action != "list":
        check_writable(home)
    if request.action == "add":
        add_deck(request, captions, home)
    elif request.action == "list":
        list_decks(home)
    else:
        remove_deck(request.name, home)


def _describe_adding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="replaces any deck of that name; coco alone downloads COCO"
    )
    parser.add_argument(
        "--captions",
        type=_path,
        metavar="FILE",
        help="a COCO caption file, or a CSV of file names and captions; without it, an image "
        "model names what is in each photo",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--images", type=_path, metavar="DIR", help="the folder of the photos")
    source.add_argument(
        "--captions-only", action="store_true", help="no photos: a deck for ask and bench"
    )
    parser.add_argument(
        "--any-shape", action="store_true", help="keep portraits, squares and panoramas too"
    )
    parser.add_argument("--credit", metavar="TEXT", help="whom to credit for the deck")
    parser.add_argument("--mirror", type=_address, metavar="URL", help="download coco from here")


def _check_adding(parser: argparse.ArgumentParser, request: argparse.Namespace) -> None:
    if request.captions:
        if request.mirror:
            parser.error("--mirror is for downloading coco, so it does not go with --captions")
        if not (request.images or request.captions_only):
            parser.error("--captions needs --images DIR or --captions-only")
    elif request.images:
        if request.name.lower() == "coco":
            parser.error("your own copy of coco needs --captions FILE as well as --images")
        if request.mirror:
            parser.error("--mirror is for downloading coco, so it does not go with --images")
    elif request.name.lower() != "coco":
        parser.error("give --images DIR or --captions FILE; only `deck add coco` downloads its own")


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:  # as for Excel's ~$captions.csv, which names no user
        return Path(text)


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not an http:// or https:// address")
    return text.rstrip("/")
