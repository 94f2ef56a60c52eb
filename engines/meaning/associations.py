"""Model-written lists of what each word brings to mind, sense by sense."""

from functools import cache

from engines.shipped import DATA, read_lines

Lists = tuple[tuple[str, ...], ...]


@cache
def associations(files: str = "*") -> dict[str, Lists]:
    """Each headword's senses, commonest first; each sense's associates, strongest first."""
    found: dict[str, Lists] = {}
    for file in sorted((DATA / "associations").glob(f"{files}.txt")):
        for line in read_lines(f"associations/{file.name}"):
            word, associates = line.split(": ")
            found[word] = (*found.get(word, ()), tuple(associates.split(", ")))
    return found


def listed_with(word: str) -> list[str]:
    """The other associates of each sense that lists a word."""
    senses = (sense for lists in associations().values() for sense in lists if word in sense)
    return [mate for sense in senses for mate in sense if mate != word]
