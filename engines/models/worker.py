"""The model process: a JSON request a line in, a JSON reply a line out, until input ends."""

import base64
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from engines.game import Json
from engines.models.encoders import encode
from engines.models.word_lists import WORD_LISTS, consult
from engines.models.wordnet import WORDNET, WORDNET_TAGS, entry, tags


def answer(request: Json, home: Path) -> Json:
    """For each text, in base 64: JSON from WordNet or the word lists, or a model's vector."""
    model, texts = request["model"], request["texts"]
    if model == WORDNET:
        answers = [json.dumps(entry(word)).encode() for word in texts]
    elif model == WORDNET_TAGS:
        answers = [json.dumps(tags(word)).encode() for word in texts]
    elif model == WORD_LISTS:
        answers = [json.dumps(consult(question)).encode() for question in texts]
    else:
        answers = [vector.tobytes() for vector in encode(model, texts, home, fetched=True)]
    return {"answers": [base64.b64encode(answer).decode() for answer in answers]}


def main() -> None:
    home = Path(sys.argv[1])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what libraries print is not a reply
    _volunteer_for_the_oom_killer()
    if sys.platform != "win32":
        os.nice(10)  # on a small machine, moves come before loading a model
    for line in sys.stdin:
        try:
            reply = answer(json.loads(line), home)
        except Exception as error:
            reply = {"error": type(error).__name__, "detail": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


def _volunteer_for_the_oom_killer() -> None:
    """When Linux runs out of memory it should end this process, never the bot."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


if __name__ == "__main__":
    main()
