"""`ask`'s `ghost.move`."""

from functools import cache, lru_cache
from pathlib import Path
from random import Random

from engines.game import Json, Refusal
from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.dictionary import Dictionary, standard_dictionary
from engines.ghost.rules import LONGEST, spelling
from engines.ghost.state import Rules
from tools import fields
from tools.ask.loading import AIs
from tools.word_list import read_word_list

LARGEST_DICTIONARY = 50  # megabytes
LONGEST_PATH = 4096
UNKNOWN_WEIGHT = 1.0  # for a word that the shipped dictionary lacks


def ghost_move(ais: AIs, request: Json, rng: Random) -> Json:
    written = fields.required(request, "fragment")
    fields.check_length(written, "fragment")
    fragment = spelling(written) if isinstance(written, str) else None
    if fragment is None:
        raise Refusal("'fragment' must be letters from A to Z, or empty.")
    level = LEVELS[fields.choice(request, "level", LEVELS, "perfect")]
    both_ends = fields.choice(request, "variant", ("classic", "super"), "classic") == "super"
    min_length = fields.number(request, "min_length", range(1, LONGEST + 1), Rules.min_length)
    rules, ai = Rules(both_ends, min_length=min_length), _ai_for(request.get("dictionary"))
    if ai.words.lengths.max() < min_length:
        raise Refusal(f"The dictionary has no word of {min_length} letters or more.")
    if ai.knows_as_word(fragment, rules, level):
        return {"challenge": True}
    longer = ai.extend(fragment, rules, 2, level, rng).fragment
    if longer is None:
        return {"challenge": True}
    added = longer.upper() if written.isupper() else longer
    kept = written.strip()
    return {"fragment": kept + added[-1] if longer[:-1] == fragment else added[0] + kept}


def _ai_for(path: object) -> GhostAI:
    if path is None:
        return _standard_ai()
    if not isinstance(path, str) or not path or "\0" in path:
        raise Refusal("'dictionary' must be the path of a word list.")
    if len(path) > LONGEST_PATH:
        raise Refusal(f"'dictionary' is over the limit of {LONGEST_PATH:,} characters.")
    file = Path(path)
    try:
        return _ai_from_file(file, (file.stat().st_mtime_ns, file.stat().st_size))
    except UnicodeError as error:
        raise Refusal("'dictionary' is not valid Unicode.") from error
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error


@cache
def _standard_ai() -> GhostAI:
    return GhostAI(standard_dictionary())


@lru_cache(4)
def _ai_from_file(file: Path, version: object) -> GhostAI:
    """Read and solved once for each `version` of the file. Frequencies are the shipped ones."""
    entries = read_word_list(file, LARGEST_DICTIONARY)
    words = {w for w in entries if w.isascii() and w.isalpha() and len(w) <= LONGEST}
    if not words:
        raise Refusal(f"{file} has no words of the letters A to Z, one to a line.")
    standard = standard_dictionary()
    weights = {w: float(standard.weights[rank]) for rank, w in enumerate(standard) if w in words}
    weights |= dict.fromkeys(sorted(words - weights.keys()), UNKNOWN_WEIGHT)
    return GhostAI(Dictionary.of(weights, weights.values(), standard.crude))
