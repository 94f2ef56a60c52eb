"""What people type and attach: mostly what is asked for, and otherwise something awkward."""

import json
from random import Random

from engines.codenames.standard import standard_deck
from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.people import File

AWKWARD_SHARE = 0.2
LONGEST_OPTION = 6000
AWKWARD = (
    *("0", "-1", "99999999999999999999", "1.5", "²", "٣", "nan", "2026-02-30", "0001-01-01"),
    *("@everyone", "<@1>", "**", "`", "\\", "||a||", "# a", "[a](https://example.invalid)"),
    *(":", "a:b:c", ",", ",,,", "%", "_", "'", '"', "{0}", "%s", "../a", ".", "None", "[["),
    *(
        "<:wave:123456789012345678>",
        "🙂",
        "👨‍👩‍👧",
        "🇦",
        "ß",
        "İ",
        "ﬃ",
        "é",
        "e\u0301",
        "猫",
        "שלום",
    ),
    *("\u200b", "\u202e", "\u0301", "two words", "a\nb", "x" * 41, "*" * 6000, "word " * 1200),
)
FILE_NAMES = ("words.txt", "list.csv", "puzzles.json", "@everyone.yaml", "file", "é" * 200)
BROKEN_FILES = (b"", b"\x00\xff" * 50, b"\x89PNG\r\n\x1a\n", b"[" * 500, b"{}", b"a,b\n1")


def words(rng: Random, count: int) -> list[str]:
    return rng.sample(standard_deck(), count)


def text_for(rng: Random, field: Payload) -> str:
    """For a command's option or a form's field, within the lengths that Discord enforces."""
    if rng.random() < AWKWARD_SHARE:
        text = rng.choice(AWKWARD)
    else:
        text = _likely_text(rng, field.get("name") or field["custom_id"], field)
    longest, shortest = field.get("max_length") or LONGEST_OPTION, field.get("min_length") or 1
    return text[:longest].ljust(shortest, "x")


def file(rng: Random) -> File:
    groups = [_group(rng, level) for level in range(4)]
    contents = (
        "\n".join(_word_list(rng)).encode(rng.choice(("utf-8", "utf-16"))),
        json.dumps([{"groups": groups}]).encode(),
        rng.choice(BROKEN_FILES),
    )
    return File(rng.choice(FILE_NAMES), rng.choice(contents))


def _likely_text(rng: Random, name: str, field: Payload) -> str:
    if name == "count":
        return rng.choice(("1", "2", "3", "0", "unlimited"))
    if name == "letter":
        return rng.choice("aeioustrnl")
    if name == "words":
        return ", ".join(rng.choice((words(rng, 1), words(rng, 16), _word_list(rng))))
    if ": " in (field.get("placeholder") or ""):  # a puzzle's group
        group = _group(rng, 0)
        return f"{group['name']}: {', '.join(group['words'])}"
    return words(rng, 1)[0]


def _word_list(rng: Random) -> list[str]:
    return [*words(rng, 26), *(text[:40] for text in rng.sample(AWKWARD, rng.choice((0, 6))))]


def _group(rng: Random, level: int) -> Payload:
    name, *tiles = words(rng, 5)
    if rng.random() < AWKWARD_SHARE:
        tiles[0] = rng.choice(AWKWARD)[:30]
    return {"name": name, "level": level, "words": tiles}
