"""COCO's caption format: `images`, `annotations` and `licenses`, joined by their ids."""

import re
from collections import defaultdict
from itertools import islice
from typing import Any, NamedTuple

from engines.files.cleaning import whole_number
from engines.files.json_text import json_values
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
FILE_NAME = re.compile(r'"file_name"\s*+:')
CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
COCO_CREDIT = "Photos from Flickr; captions by the COCO Consortium (cocodataset.org), CC BY 4.0"


class Annotation(NamedTuple):
    image: str | None
    caption: object


def read_coco(text: str) -> CaptionFile:
    document = _parse(text)
    images, annotations = _list(document, "images"), _list(document, "annotations")
    if not images or not annotations:
        raise Refusal(
            f"The JSON has no list of {'annotations' if images else 'images'}, "
            "so it is not a COCO caption file: use one, or a CSV such as dog.jpg,A dog on a beach."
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


def _parse(text: str) -> Any:
    """Too many pictures are refused before the parsing, which takes seconds."""
    if text.count('"file_name"') > MOST_PICTURES and not _annotations_name_files(text):
        check_pictures(sum(1 for _ in islice(FILE_NAME.finditer(text), MOST_PICTURES + 1)))
    if text.count(",") > MOST_VALUES:
        raise Refusal(
            f"The JSON has far more values than the limit of {MOST_PICTURES:,} pictures needs."
        )
    values = json_values(text, MOST_CONTAINERS, _compact)
    return values[0] if len(values) == 1 else values


def _annotations_name_files(text: str) -> bool:
    """As some converters write them. Counting file names then does not count pictures."""
    last = text.rfind('"image_id"')
    return last > 0 and '"file_name"' in text[text.rfind("{", 0, last) : text.find("}", last)]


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
    return whole_number(_text(value)) or None


def _length(value: Any) -> float | None:
    try:
        return length if 0 < (length := float(value)) < float("inf") else None
    except (TypeError, ValueError):
        return None


def _text(value: object) -> str:
    return tidy(value) if isinstance(value, str) else ""
