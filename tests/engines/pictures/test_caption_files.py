import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.game import Refusal
from engines.pictures.captions.entries import LARGEST_FILE
from engines.pictures.captions.reader import read_caption_file, read_captions
from engines.shipped import DATA
from tools.decks.building import Recipe, sifted
from tools.decks.report import LeftOut

EXPECTED = {"dog.jpg": ("A dog", "Wet, running"), "trips/café.png": ("A café",)}
CLEAN = 'file,caption\ndog.jpg,A dog\ndog.jpg,"Wet, running"\ntrips/café.png,A café\n'
COCO = {
    "licenses": [{"id": 7, "name": "No known copyright restrictions"}],
    "images": [{"id": 139, "file_name": "a.jpg", "width": 4, "height": 3, "license": 7}],
    "annotations": [{"image_id": 139, "caption": " A dog.\n"}, {"image_id": "139", "caption": "B"}],
}


def captions(data):
    entries = read_captions(data.encode() if isinstance(data, str) else data).entries
    return {entry.id: entry.captions for entry in entries}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert captions(CLEAN.replace("\n", line_end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.removeprefix("file,caption\n"),
        f"Photos,2024,\n,,\n{CLEAN},,\n# the end\nTotal,3\n",
        CLEAN.replace("\n", ",,,\n"),
        CLEAN.replace("trips/café", ".\\trips\\cafe\u0301"),
        CLEAN.replace("trips/", "file,caption\ntrips/"),
        CLEAN.replace('"', ""),
        CLEAN.replace("A dog", '"A dog'),
        CLEAN.replace("A dog", '"A\r\ndog\0"'),
        CLEAN.replace('dog.jpg,"', ',"'),
        CLEAN.replace("g,", "g, "),
        "sep=;\nDatei;Beschreibung\ndog.jpg;A dog\ndog.jpg;Wet, running\ntrips/café.png;A café",
        "sep=~\ndog.jpg~A dog~Wet, running\ntrips/café.png~A café",
        "dog.jpg#0\tA dog\ndog.jpg#1\tWet, running\ntrips/café.png#0\tA café",
        "image_name| comment_number| comment\ndog.jpg| 0| A dog\ndog.jpg| 1| Wet, running\n"
        "trips/café.png| 0| A café",
        "Photo;Caption 1;Caption 2;Notes\ndog.jpg;A dog;Wet, running;ok\ntrips/café.png;A café;;ok",
        "file;captions;\ndog.jpg;A dog;Wet, running\ntrips/café.png;A café;",
        "1;A dog;dog.jpg\n2;Wet, running;dog.jpg\n3;A café;trips/café.png",
    ],
)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    assert captions(text) == EXPECTED


def test_a_credit_column_is_kept_and_what_is_ignored_is_told():
    read = read_captions(b"file,caption,credit,place\n,Lost\nIMG_1,A dog,The club,Kent")
    [entry] = read.entries
    assert (entry.id, entry.captions, entry.credit) == ("IMG_1", ("A dog",), "The club")
    assert read.notes == ["Columns ignored: place.", "Rows with no file name, ignored: 1."]


SENTENCES = st.text("abé😀,;\t|\"' \n", max_size=12).map("A{}z".format)


@given(
    st.lists(st.lists(SENTENCES, min_size=1, max_size=4), min_size=1, max_size=30),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_whatever_a_spreadsheet_writes_is_read_back(pictures, delimiter, quoting, header):
    rows = [[f"{number}.jpg", *texts] for number, texts in enumerate(pictures)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
    writer.writerows([["file", "caption"]] * header + rows)
    expected = {name: tuple(" ".join(text.split()) for text in texts) for name, *texts in rows}
    assert captions(file.getvalue()) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_coco_picture_goes_by_its_id(encoding):
    [entry] = read_captions(json.dumps(COCO).encode(encoding)).entries
    assert (entry.id, entry.file, entry.size) == ("139", "a.jpg", (4, 3))
    assert (entry.captions, entry.credit) == (("A dog.", "B"), "No known copyright restrictions")


@pytest.mark.skipif("PARLOUR_TEST_DATA" not in os.environ, reason="needs COCO's caption file")
def test_the_shape_filter_leaves_3242_of_coco_s_photos():
    read = read_caption_file(Path(os.environ["PARLOUR_TEST_DATA"], "coco", "captions_val2017.json"))
    ids = {entry.id for entry in sifted(Recipe(read, None, any_shape=False), LeftOut())}
    assert len(ids) == 3242 and "139" in ids
    assert len(sifted(Recipe(read, None, any_shape=True), LeftOut())) == 5000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xef\xbb\xbf \n", "empty"),
        (b"file,caption\n", "has a caption"),
        (b"Dear all, hello.", "header such as"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"a.jpg,\x81\xff\n", "not a text file"),
        (json.dumps(COCO)[:-9].encode(), "cut off"),
        (b'{"images": [1 2]}', "line 1, column 15"),
        (b"[]", "no list of images"),
        (b'{"images": [{"id": 1}], "annotations": [{"bbox": []}]}', "captions_val2017"),
        (b'{"images": [' + b"1" * 5000 + b"]}", "no list of annotations"),
        (b"[" * 50_000, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_captions(data)


def table_of(count):
    return "file,caption\n" + "".join(f"{number}.jpg,A dog\n" for number in range(count))


def coco_of(count):
    images = [{"id": number, "file_name": f"{number}.jpg"} for number in range(count)]
    return json.dumps({**COCO, "images": images})


@pytest.mark.parametrize("file_of", [table_of, coco_of, lambda n: table_of(n).replace(".jpg", "")])
def test_ten_thousand_pictures_are_the_most(file_of):
    assert len(captions(file_of(10_000))) == 10_000
    with pytest.raises(Refusal, match="10,000 pictures"):
        captions(file_of(10_001))


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize(
    ("start", "filler", "limit"),
    [
        (b"x" * 200, b"x", "50 MB"),
        (b'{"images": [', b"[],", "10,000 pictures"),
        (b"a.jpg,A dog", b"\n", "1,100,000 lines"),
        (b"a.jpg,A dog", b",", "100,000 characters"),
    ],
    ids=["size", "values", "lines", "cells"],
)
def test_a_huge_file_is_refused_in_little_memory(tmp_path, start, filler, limit):
    import resource

    (file := tmp_path / "huge").write_bytes(start + filler * ((LARGEST_FILE - 100) // len(filler)))
    done = subprocess.run(
        [sys.executable, "-m", "tools", "deck", "add", "x", "--captions", file, "--captions-only"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": str(DATA.parent)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000)),
    )
    file.unlink()
    [message] = done.stderr.splitlines()
    assert done.returncode == 1 and limit in message


def is_read_or_refused(data):
    try:
        entries = read_captions(data).entries
    except Refusal as refusal:
        return str(refusal).endswith(".") and "\n" not in str(refusal)
    texts = [text for entry in entries for text in (entry.id, *entry.captions)]
    return len({entry.id for entry in entries}) == len(entries) and all(map(str.encode, texts))


PIECES = [b'"', b",", b";", b"\n", b"\r", b"\0", b"\xff\xfe", b"sep=", b"[", b"{", b"\\ud800", b""]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES) | st.binary())


@settings(max_examples=400)
@given(st.sampled_from([CLEAN, json.dumps(COCO), ""]), st.lists(EDITS, max_size=6))
def test_a_mangled_file_is_read_or_cleanly_refused(text, edits):
    data = bytearray(text.encode())
    for where, length, junk in edits:
        start = int(where * len(data))
        data[start : start + length] = junk
    assert is_read_or_refused(bytes(data))


ANY = st.sampled_from([None, True, 1, "1", 1.5, float("nan"), 10**400, "", "\ud800", "a", [1], {}])
KEYS = "id", "image_id", "caption", "file_name", "width", "height", "license", "url", "flickr_url"
RECORDS = st.lists(st.dictionaries(st.sampled_from(KEYS), ANY) | ANY, max_size=3)


@given(RECORDS, RECORDS, RECORDS, ANY)
def test_json_with_any_values_is_read_or_cleanly_refused(images, annotations, licences, info):
    document = {"images": images, "annotations": annotations, "licenses": licences}
    document = {key: records + COCO[key] for key, records in document.items()} | {"info": info}
    assert is_read_or_refused(json.dumps(document).encode())


@pytest.mark.parametrize(
    "around",
    [
        "Here you are:\r\n\r\n``` json\r\n{}\r\n```\r\nGood luck, friend!",
        "  ~~~~\n{}\n  ~~~~",
        "```{}```",
        "# photo, description and so on\n\n// more, later\n{}\n# old.jpg,A fox\n// the end, really",
    ],
)
@pytest.mark.parametrize(
    "clean",
    [
        "file,caption\n#1.jpg,A dog\nb.jpg,A cat",
        "a.jpg,A dog\nb.jpg,A cat",
        '{"images": [{"id": 1}],\n"annotations": [{"image_id": 1, "caption": "A dog"}]}',
    ],
)
def test_a_code_fence_and_comments_change_nothing(around, clean):
    read = read_captions(around.format(clean).encode())
    assert read.entries == read_captions(clean.encode()).entries
    assert read.notes == ["Lines outside the code fence, ignored: 2."] * around.startswith("Here")
