"""A caption file that was copied from a chat, with its code fence and the talk around it."""

import re

from engines.pictures.captions.table import NEW_ROW

FENCE = re.compile(r"^[ \t]*+(?:`{3,}+|~{3,}+)[ \t]*+[\w.-]*+[ \t]*+(?=\r|$)", re.MULTILINE)
MOST_FENCES, MOST_TALK = 200, 1_000  # lines: splitting a huge file further would exhaust memory


def unfenced(text: str) -> tuple[str, list[str]]:
    """What is inside the fences, on the same lines, and a note on anything outside them."""
    if "```" not in text and "~~~" not in text:
        return text, []
    parts = FENCE.split(text.lstrip("\ufeff"), MOST_FENCES)
    talk = parts[::2] if len(parts) > 2 else []
    outside = [line for part in talk for line in part.split("\n", MOST_TALK) if line.strip()]
    # A fence with no partner, or with rows outside it, is only a ruled line.
    if not talk or any(map(NEW_ROW.match, outside)):
        return "".join(parts).rstrip().removeprefix("```").removesuffix("```"), []
    parts[::2] = ["\n" * part.count("\n") for part in talk]
    notes = [f"Lines outside the code fence, ignored: {len(outside):,}."] if outside else []
    return "".join(parts), notes
