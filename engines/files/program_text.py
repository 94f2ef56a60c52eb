"""The lists and objects that a program's text spells out. Nothing in it is ever run.

Most languages write them alike: quoted strings between brackets, with a name before `=` or `:`.
So one scan serves them all, where a parser would serve one.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from engines.files.json_text import COMMENT, DEEPEST_NESTING, TOO_DEEP
from engines.game import Refusal

TOKEN = re.compile(
    rf"(?P<comment>{COMMENT}|--\s[^\n]*+|&'\w++)"  # the last is a lifetime in Rust
    r"""|(?P<long>\"{3}|'{3}|`)(?P<long_text>(?s:.*?))(?:(?P=long)|\Z)"""
    r"""|(?P<quote>["'])(?P<text>(?:\\.|(?<![,\[('])''|(?!(?P=quote)).)*+)(?P=quote)?"""
    r"|(?:%[wW]|~w|\bqw)[\[({](?P<unquoted>[^\])}]*+)."  # Ruby's, Elixir's and Perl's word lists
    r"|(?P<number>-?\d[\w.]*+)|(?P<name>\w++)"
    r"|(?P<open>[\[({])|(?P<close>[\])}])|(?P<assign>[:=]|<-)|(?P<end>[,;])"
)
ESCAPE = re.compile(
    r"(?ai)\\(?:u\{([\da-f]{1,5})\}|(?-i:U000)([\da-f]{5})|u([\da-f]{4})|x([\da-f]{2})|(.))"
)
LONGEST_CALL = 10  # values; more are a list that was cut off
CONSTANTS = {"true": True, "false": False, "null": None, "None": None, "nil": None}


@dataclass
class Bracket:
    """One that is still open, with the values found in it so far."""

    opening: str
    items: list[tuple[str, Any]] = field(default_factory=list)
    key: str = ""  # for the next value

    def add(self, value: Any) -> None:
        if value != []:  # as in String[] or sort()
            self.items.append((self.key, value))
            self.key = ""

    def value(self) -> Any:
        if any(key for key, _ in self.items):
            named: dict[str, Any] = {}
            for place, (key, value) in enumerate(self.items, 1):
                named[key if key and key not in named else f"{key} ({place})".strip()] = value
            return named
        values = [value for _, value in self.items]
        return values[0] if self.opening == "(" and len(values) == 1 else values


def program_values(text: str) -> Any:
    """Its values by their names, as JSON would give them."""
    stack, name, previous = [Bracket("(")], "", ""
    for token in TOKEN.finditer(text):
        kind, inner = token.lastgroup or "", stack[-1]
        if kind in ("text", "long_text"):
            is_like_sql = token["quote"] == "'"  # which doubles a quote to escape it
            inner.add(_unescaped(token[kind].replace("''", "'") if is_like_sql else token[kind]))
        elif kind == "unquoted":
            inner.add(list(map(_unescaped, re.findall(r"(?:\\ |\S)+", token[kind]))))
        elif kind == "number" or token[0] in CONSTANTS:
            inner.add(CONSTANTS.get(token[0], token[0]))
        elif kind == "name":
            name = token[0]
        elif kind == "assign" and previous in ("text", "number"):
            inner.key = inner.items.pop()[1]
        elif kind == "assign":
            inner.key = inner.key or name  # in `deck: Card[] = [`, the first name
        elif kind == "end":
            inner.key = ""
        elif kind == "open":
            stack.append(Bracket(token[0]))
            if len(stack) > DEEPEST_NESTING + 1:
                raise Refusal(TOO_DEEP)
        elif kind == "close" and len(stack) > 1:
            stack.pop()
            stack[-1].add(inner.value())
        previous = kind
    while len(stack) > 1:
        # A call may lose its end to what only looks like a comment, as Lua's #words does.
        if (inner := stack.pop()).opening != "(" or len(inner.items) > LONGEST_CALL:
            raise Refusal("The file is program text with a bracket that is never closed.")
        stack[-1].add(inner.value())
    return stack[0].value()


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    halves = ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")  # joins the halves of an escaped emoji


def _character(escape: re.Match[str]) -> str:
    if escape[5]:
        return {"n": "\n", "r": "", "t": "\t"}.get(escape[5], escape[5])
    return chr(int(escape[escape.lastindex or 0], 16))
