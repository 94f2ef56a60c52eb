"""COCO's caption format: `images`, `annotations` and `licenses`, joined by their ids."""

import json
import re
from collections import defaultdict
from itertools import islice
from typing import Any, NamedTuple

from engines.game import Json, Refusal
from engines.pictures.captions.entries import (
    MOST_PICTURES,
    CaptionFile,
    Entry,
    check_pictures,
    tidy,
    tidy_path,
)

# Parsed, a tiny value takes some twenty times its size. COCO's own files, grown to the largest
# size allowed, would have half of each of these.
MOST_VALUES = 3_500_000
MOST_CONTAINERS = 1_000_000
FILE_NAME = re.compile(rb'"file_name"\s*+:')
CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
COCO_CREDIT = "Photos from Flickr; captions by the COCO Consortium (cocodataset.org), CC BY 4.0"


class Annotation(NamedTuple):
    image: str | None
    caption: object


def read_coco(data: bytes) -> CaptionFile:
    document = _parse(data)
    images, annotations = _list(document, "images"), _list(document, "annotations")
    if not images or not annotations:
        raise Refusal(
            f"The JSON has no list of {'annotations' if images else 'images'}, "
            "so it is not a COCO caption file."
        )
    check_pictures(len(images))
    captions: dict[str | None, list[str]] = defaultdict(list)
    for annotation in annotations:
        if isinstance(annotation, Annotation) and isinstance(annotation.caption, str):
            captions[annotation.image].append(annotation.caption)
    if not captions:
        raise Refusal(
            "No annotation has an image_id and a caption: use a file like captions_val2017.json."
        )
    licences = {
        _id(licence.get("id")): _licence(licence)
        for licence in _list(document, "licenses")
        if isinstance(licence, dict)
    }
    entries: dict[str, Entry] = {}
    for image in images:
        if isinstance(image, dict) and (key := _id(image.get("id"))) and key not in entries:
            entries[key] = _entry(key, image, captions.pop(key, []), licences)
    used = sum(len(entry.captions) for entry in entries.values())
    unused = {
        "Images with no id of their own": len(images) - len(entries),
        "Annotations with no caption, or for no listed image": len(annotations) - used,
    }
    notes = [f"{what}, ignored: {count:,}." for what, count in unused.items() if count]
    return CaptionFile(list(entries.values()), _deck_credit(document.get("info")), notes)


def _parse(data: bytes) -> Any:
    if data.count(b'"file_name"') > MOST_PICTURES and not _annotations_name_files(data):
        check_pictures(sum(1 for _ in islice(FILE_NAME.finditer(data), MOST_PICTURES + 1)))
    containers = data.count(b"{") + data.count(b"[")
    if data.count(b",") > MOST_VALUES or containers > MOST_CONTAINERS:
        raise Refusal(
            f"The JSON has far more values than the limit of {MOST_PICTURES:,} pictures needs."
        )
    try:
        return json.loads(data.decode(), strict=False, object_hook=_compact)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refusal("The JSON ends early: it seems to have been cut off.") from error
        raise Refusal(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at').lower()}."
        ) from error
    except RecursionError as error:
        raise Refusal("The JSON is nested too deeply for a COCO caption file.") from error
    except ValueError as error:
        raise Refusal("The JSON has a number that is too long to read.") from error


def _annotations_name_files(data: bytes) -> bool:
    """As some converters write them. Counting file names then does not count pictures."""
    last = data.rfind(b'"image_id"')
    return last > 0 and b'"file_name"' in data[data.rfind(b"{", 0, last) : data.find(b"}", last)]


def _compact(value: Json) -> Json | Annotation:
    if "image_id" in value and "caption" in value:
        return Annotation(_id(value["image_id"]), value["caption"])
    return value


def _entry(key: str, image: Json, captions: list[str], licences: dict[str | None, str]) -> Entry:
    credits = _text(image.get("flickr_url")), licences.get(_id(image.get("license")))
    width, height = _length(image.get("width")), _length(image.get("height"))
    return Entry(
        id=key,
        file=tidy_path(name) if isinstance(name := image.get("file_name"), str) else "",
        captions=tuple(filter(None, map(tidy, captions))),
        credit=", ".join(filter(None, credits)),
        size=(width, height) if width and height else None,
    )


def _licence(licence: Json) -> str:
    if common := CREATIVE_COMMONS.search(_text(licence.get("url"))):
        return f"CC {common[1].upper()} {common[2]}"
    return _text(licence.get("name"))


def _deck_credit(info: object) -> str:
    if not isinstance(info, dict):
        return ""
    contributor = _text(info.get("contributor"))
    return COCO_CREDIT if contributor == "COCO Consortium" else contributor


def _list(document: object, key: str) -> list[Any]:
    value = document.get(key) if isinstance(document, dict) else None
    return value if isinstance(value, list) else []


def _id(value: object) -> str | None:
    """139, 139.0 and "139" are one id."""
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return _text(value) or None


def _length(value: Any) -> float | None:
    try:
        return length if 0 < (length := float(value)) < float("inf") else None
    except (TypeError, ValueError, OverflowError):
        return None


def _text(value: object) -> str:
    return tidy(value) if isinstance(value, str) else ""
