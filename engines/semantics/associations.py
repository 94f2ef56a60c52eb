"""Model-written lists of what each word brings to mind, sense by sense."""

from functools import cache

from engines.shipped import DATA, read_lines

Senses = tuple[tuple[str, ...], ...]


@cache
def associations() -> dict[str, Senses]:
    """Each headword's senses, commonest first; each sense's associates, strongest first."""
    found: dict[str, Senses] = {}
    for file in sorted((DATA / "associations").glob("*.txt")):
        for line in read_lines(f"associations/{file.name}"):
            word, associates = line.split(": ")
            found[word] = (*found.get(word, ()), tuple(associates.split(", ")))
    return found
