"""Which phrases are names, and so count as one word in a clue."""

from functools import cache

from engines.meaning import references
from engines.shipped import read_lines
from engines.words import dictionary
from engines.words.text import run_together, tokens


def is_known_name(phrase: str) -> bool:
    """A reference, a name in WordNet, or a first name and a surname. Capitals prove nothing."""
    words, spelled_out = tokens(phrase), " ".join(tokens(phrase.replace("&", " and ")))
    spellings = map(run_together, (phrase, spelled_out, spelled_out.removeprefix("the ")))
    if any(references.is_name(name) or _is_listed("whole", name) for name in spellings):
        return True
    return len(words) == 2 and _is_listed("first", words[0]) and _may_be_surname(words[1])


def is_in_wordnet(name: str) -> bool:
    return _is_listed("whole", run_together(name))


def _may_be_surname(word: str) -> bool:
    usage = dictionary.usage(word)
    return _is_listed("last", word) or bool(usage and not usage.in_dictionary)


def _is_listed(kind: str, name: str) -> bool:
    return f" {name} " in _names()[kind]


@cache
def _names() -> dict[str, str]:
    lines = (line.split(" ", 1) for line in read_lines("spelling/names.txt"))
    return {kind: f" {names} " for kind, names in lines}
