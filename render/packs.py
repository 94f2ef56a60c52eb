"""What `/pack` says."""

import json
from collections.abc import Sequence

from engines.codenames.kit import Pack
from engines.codenames.packs.reader import Loaded, Skipped
from render.progress import bar
from render.text import escape, shorten

MOST_SKIPS = 8
SKIPS_ROOM = 700  # characters, which leaves the rest of a message for the other lines
MOST_SAMPLES = 5
SAMPLES_ROOM = 200
LONGEST_QUOTE = 45
USE_DESCRIPTIONS = "Use descriptions"
READ_AGAIN = "Reading those lines as cards and their descriptions."
HOW_TO_DESCRIBE = (
    "To teach it, `/pack add` the pack again with lines such as `Gengar: a purple ghost`, or with "
    "a `description` column."
)
WAS_DEFAULT = (
    "It was this server's default pack. The default is now the **standard** deck: "
    "`/settings pack:` chooses another."
)


def added(name: str, loaded: Loaded, language: str, replaced: bool) -> str:
    """`language` is the whole sentence about it."""
    verb = "Replaced" if replaced else "Added"
    lines = [f"{verb} **{escape(name)}**: {len(loaded.words):,} words loaded."]
    lines += [f"They run: {_sample(loaded.words)}", language]
    if described := list(loaded.descriptions.items()):
        lines.append(f"Cards with a description: {len(described):,}, such as {_as(*described[0])}.")
    if doubts := loaded.in_doubt:
        lines.append(
            f"❓ Lines that could be a card and its description: {len(doubts):,}, such as "
            f"{_as(*doubts[0])}. I did not read them so. Should I? Press **{USE_DESCRIPTIONS}**."
        )
    if loaded.guessed and (samples := _accented(loaded.words)):
        lines.append(
            f"I guessed that the file is {loaded.guessed}. If these look wrong, save it as UTF-8 "
            f"and add it again: {samples}"
        )
    if loaded.skipped:
        shown = shown_skips(loaded.skipped)
        rest = ", all in the attached file" if len(shown) < len(loaded.skipped) else ""
        lines += [f"Skipped {len(loaded.skipped):,}{rest}:", *shown]
    return "\n".join(lines)


def _as(card: str, description: str) -> str:
    return f"**{escape(card)}**, “{escape(shorten(description, LONGEST_QUOTE))}”"


def ready(pack: Pack, unknown: Sequence[str] | None) -> str:
    """`unknown` is None if the AI cannot tell which cards it knows."""
    play = "Play it with `/codenames start pack:`."
    if unknown:
        return f"{gaps(pack, unknown)}\n{play}"
    knows = f"knows all {len(pack.words):,} cards, by their usual meanings or their descriptions"
    if unknown is None:
        knows = "cannot tell which cards it knows, so describe any names: `card: what it is`"
    return f"✅ The AI is ready, and {knows}. {play}"


def gaps(pack: Pack, unknown: Sequence[str]) -> str:
    total, some = len(pack.words), _within(list(map(escape, unknown[:MOST_SAMPLES])), SAMPLES_ROOM)
    more = f" and {len(unknown) - len(some):,} more" if len(unknown) > len(some) else ""
    return (
        f"⚠️ The AI knows {total - len(unknown):,} of the {total:,} cards in "
        f"**{escape(pack.name)}**. It can only guess at {', '.join(some)}{more}. {HOW_TO_DESCRIBE}"
    )


def shown_skips(skipped: Sequence[Skipped]) -> list[str]:
    """As many as a message has room for."""
    lines = [
        f"- Line {skip.line}, “{escape(shorten(skip.text, LONGEST_QUOTE))}”: {escape(skip.reason)}"
        for skip in skipped[:MOST_SKIPS]
    ]
    return _within(lines, SKIPS_ROOM)


def skips_file(skipped: Sequence[Skipped]) -> bytes:
    return "".join(f"Line {s.line}, “{s.text}”: {s.reason}\n" for s in skipped).encode("utf-8-sig")


def words_file(pack: Pack) -> bytes:
    """As JSON, the one form in which a word that starts with # is read back."""
    described = {"descriptions": pack.descriptions} if pack.descriptions else {}
    return json.dumps({"words": pack.words, **described}, ensure_ascii=False, indent=0).encode()


def _sample(words: Sequence[str]) -> str:
    """From both ends, where a heading or a total would show."""
    first, last = ([escape(word) for word in some] for some in (words[:MOST_SAMPLES], words[-2:]))
    first, last = _within(first, SAMPLES_ROOM), _within(last, SAMPLES_ROOM // 2)
    return f"{', '.join(first)} … {', '.join(last)}"


def _accented(words: Sequence[str]) -> str:
    """The words that would show a wrong guess."""
    accented = [word for word in words if not word.isascii()]
    return ", ".join(_within([escape(word) for word in accented[:MOST_SAMPLES]], SAMPLES_ROOM))


def _within(items: list[str], room: int) -> list[str]:
    return [item for count, item in enumerate(items, 1) if sum(map(len, items[:count])) <= room]


def preparing(done: int, total: int) -> str:
    if not total:
        return "⏳ Preparing the AI. People can play the pack already."
    return f"⏳ Preparing the AI: {bar(done, total)}"


def removed(name: str) -> str:
    return f"Removed **{escape(name)}**. `/pack add` with this file brings it back."


def undone(name: str, back: Pack | None) -> str:
    if back:
        return f"Undone: **{escape(back.name)}** has its earlier {len(back.words):,} words."
    return f"Undone: **{escape(name)}** is removed."


def listed(name: str, size: int, language: str) -> str:
    return f"- **{escape(name)}**: {size:,} words in {language}"
