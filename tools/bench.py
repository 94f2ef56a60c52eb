"""`bench`: measures the figures in the docs."""

from tools.benchmarks import running_bot
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    verb_parser("bench").parse_args(arguments)
    for line in running_bot.report():
        print(line, flush=True)
