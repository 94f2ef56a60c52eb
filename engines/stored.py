"""Frozen dataclasses to and from JSON, by their annotations.

Field names are the stored format. A field that an earlier release did not write takes its default.
"""

from functools import cache
from typing import Any, TypeVar, cast

Stored = TypeVar("Stored")


def to_json(value: object, kind: object = None) -> dict[str, Any]:
    return cast(dict[str, Any], _converter().unstructure(value, kind))


def from_json(data: object, kind: type[Stored]) -> Stored:
    return cast(Stored, _converter().structure(data, kind))


@cache
def _converter() -> Any:
    from cattrs.preconf.json import make_converter  # slow to import, and most verbs store nothing

    return make_converter()
