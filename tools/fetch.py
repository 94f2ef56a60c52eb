"""`fetch`: download ahead of time the models that this install can use."""

import sys

from engines.models.client import is_installed
from engines.models.downloads import NotDownloaded, fetch
from engines.models.encoders import MINILM, MINILM_ONNX, MULTILINGUAL, SIGLIP
from engines.models.pins import PINS
from host.settings.owner import load_settings
from tools.cli import verb_parser

USES = {
    MINILM_ONNX: "rare English words and the Connections solver",
    MINILM: "new picture decks",
    MULTILINGUAL: "other languages",
    SIGLIP: "decks of photos with no captions",
}


def run(arguments: list[str]) -> int:
    parser = verb_parser("fetch")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--english", action="store_true", help="only what play in English needs")
    only.add_argument("--build", action="store_true", help="also those for photos and `build`")
    request = parser.parse_args(arguments)
    home, failures = load_settings().home, 0
    usual = [model for model in USES if model != SIGLIP]  # which is large, and few owners need
    for model in [MINILM_ONNX] if request.english else PINS if request.build else usual:
        about = f"{model}, for {USES.get(model, '`build`')}"
        if model != MINILM_ONNX and not is_installed(model):
            print(f"Left out, as the `models` extra is not installed: {about}", file=sys.stderr)
            continue
        try:
            folder = fetch(model, home)
        except NotDownloaded as refusal:  # a mirror may have the others
            print(refusal, file=sys.stderr)
            failures += 1
        else:
            print(f"{about}: {PINS[model].size / 1e6:,.0f} MB in {folder}", flush=True)
    return 1 if failures else 0
