"""Checking a request against Discord's own description of its API, which Parlour does not ship."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import discord
import jsonschema  # type: ignore[import-untyped]

from tools.benchmarks.mock_discord.messages import Payload

Errors = Iterator[jsonschema.ValidationError]

STANDARD = jsonschema.Draft202012Validator
# The file wants an id as a string, where Discord also takes the number that discord.py sends.
ID = {"type": ["string", "integer"], "minimum": 0}
# The file leaves out media channels, which discord.py knows and offers in a channel option.
MEDIA_CHANNEL = {"const": discord.ChannelType.media.value}
# Discord's docs list these as a query's booleans.
BOOLEANS = {"true": True, "True": True, "1": True, "false": False, "False": False, "0": False}
CONTROL_ID = re.compile(r'(?<="custom_id": ")[\w:-]+')


class OpenAPI:
    def __init__(self, file: Path) -> None:
        described = json.loads(file.read_bytes())
        self._schemas: dict[str, Payload] = described["components"]["schemas"]
        self._schemas["SnowflakeType"] |= ID
        self._schemas["ChannelTypes"]["oneOf"].append(MEDIA_CHANNEL)
        # The most literal first, so that `@original` is not taken for a message's id.
        paths = sorted(described["paths"].items(), key=lambda item: item[0].count("{"))
        self._paths = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), item) for path, item in paths
        ]
        self._valid: set[tuple[str, str]] = set()
        keywords = {"$ref": self._named, "oneOf": self._one_of, "anyOf": self._any_of}
        self._validator = jsonschema.validators.extend(STANDARD, keywords)({})

    def faults(self, method: str, path: str, query: Mapping[str, Any], body: object) -> list[str]:
        """What is wrong with a request, if anything. `body` is its JSON, or None."""
        return [f"{method} {path}: {fault}" for fault in self._faults(method, path, query, body)]

    def _faults(
        self, method: str, path: str, query: Mapping[str, Any], body: object
    ) -> Iterator[str]:
        matches = ((pattern.fullmatch(path), item) for pattern, item in self._paths)
        found, item = next((match for match in matches if match[0]), (None, Payload()))
        operation = item.get(method.lower())
        if not (found and operation):
            yield "no such method" if found else "no such path"
            return
        declared = [*item.get("parameters", ()), *operation.get("parameters", ())]
        for place, given in (("path", found.groupdict()), ("query", query)):
            known = {each["name"]: each for each in declared if each["in"] == place}
            yield from self._parameter_faults(place, known, given)
        wanted = operation.get("requestBody", {})
        if body is None:
            yield from ["no body"] if wanted.get("required") else []
        elif schema := wanted.get("content", {}).get("application/json", {}).get("schema"):
            yield from self._value_faults("body", schema, body)
        else:
            yield "it takes no JSON"

    def _parameter_faults(
        self, place: str, known: Mapping[str, Payload], given: Mapping[str, Any]
    ) -> Iterator[str]:
        for name in known.keys() - given.keys():
            if known[name].get("required"):
                yield f"the {place} lacks {name}"
        for name, value in given.items():
            if name in known:
                schema = known[name]["schema"]
                yield from self._value_faults(f"{place}.{name}", schema, _typed(str(value), schema))
            else:
                yield f"{place}.{name} is unknown"

    def _value_faults(self, name: str, schema: Payload, value: object) -> Iterator[str]:
        for error in self._validator.descend(value, schema):
            cause = jsonschema.exceptions.best_match([error])
            yield f"{name}{cause.json_path[1:]} breaks {cause.validator}: {cause.message[-200:]}"

    def _named(self, validator: Any, reference: str, value: object, _: Payload) -> Errors:
        """Remember what was valid: most of a board is as it was a move ago.

        Its controls' ids change with every turn, but the file only limits their length.
        """
        key = reference, CONTROL_ID.sub(lambda id: "x" * len(id[0]), json.dumps(value))
        if key not in self._valid:
            errors = list(validator.descend(value, self._schema(reference)))
            if not errors:
                self._valid.add(key)
            yield from errors

    def _one_of(self, validator: Any, choices: list[Payload], value: object, _: Payload) -> Errors:
        return self._union("oneOf", validator, choices, value)

    def _any_of(self, validator: Any, choices: list[Payload], value: object, _: Payload) -> Errors:
        return self._union("anyOf", validator, choices, value)

    def _union(self, keyword: str, validator: Any, choices: list[Payload], value: object) -> Errors:
        """Try only the choices that the value's `type` allows: quicker, and with a plain error."""
        possible = [choice for choice in choices if self._may_be(choice, value)] or choices
        if len(possible) == 1:
            yield from validator.descend(value, possible[0])
        else:
            yield from STANDARD.VALIDATORS[keyword](validator, possible, value, {})

    def _may_be(self, choice: Payload, value: object) -> bool:
        if choice.get("type") == "null":
            return value is None
        if "$ref" not in choice or not isinstance(value, dict) or "type" not in value:
            return True
        types = self._schema(choice["$ref"]).get("properties", {}).get("type", {}).get("enum")
        return types is None or value["type"] in types

    def _schema(self, reference: str) -> Payload:
        return self._schemas[reference.removeprefix("#/components/schemas/")]


def _typed(text: str, schema: Payload) -> object:
    """In an address, every value is text."""
    if schema.get("type") == "boolean":
        return BOOLEANS.get(text, text)
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text
