"""Frozen dataclasses to and from JSON, by their annotations.

Field names are the stored format. A field that an earlier release did not write takes its default.
"""

from collections.abc import Callable
from typing import Any

from cattrs import override
from cattrs.preconf.json import make_converter

_converter = make_converter()
to_json: Callable[..., dict[str, Any]] = _converter.unstructure
from_json = _converter.structure


def stored_as(name: str) -> object:
    """In the annotation of a field that has been renamed, the name under which it is stored."""
    return override(rename=name)
