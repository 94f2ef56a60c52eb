"""`serve`: the bot on Discord."""

from bot import create_bot
from cogs.runtime.serving import serve
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    verb_parser("serve").parse_args(arguments)
    serve(create_bot())
