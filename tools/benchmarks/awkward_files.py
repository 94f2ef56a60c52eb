"""Input just past each limit, and input within the limits in shapes that readers find hard."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count, islice, product
from string import ascii_lowercase

MEGABYTE = 2**20
TILES = [[f"TILE {group}{letter}" for letter in "ABCD"] for group in range(4)]
TABLE_HEADER = "Game ID,Puzzle Date,Word,Group Name,Group Level,Starting Row,Starting Column\n"
CAPTION = "A brown dog runs along the beach with a stick in its mouth"


@dataclass(frozen=True)
class Excess:
    reader: str
    name: str
    limit: str  # as its refusal must name it
    text: Callable[[], str]


@dataclass(frozen=True)
class Shape:
    reader: str
    name: str
    most: int  # parts, near what the limits allow
    text: Callable[[int], str]


def words(number: int, length: int = 6) -> list[str]:
    return ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=length), number)]


def lines(parts: Iterable[str]) -> str:
    return "".join(f"{part}\n" for part in parts)


def puzzles_as_json(number: int) -> str:
    answers = [{"level": n, "group": f"GROUP {n}", "members": t} for n, t in enumerate(TILES)]
    return json.dumps([{"id": n, "date": "2031-03-14", "answers": answers} for n in range(number)])


def puzzles_as_cards(number: int) -> str:
    groups = [
        {"title": f"GROUP {n}", "cards": [{"content": tile, "position": 0} for tile in tiles]}
        for n, tiles in enumerate(TILES)
    ]
    return lines(json.dumps({"id": n, "categories": groups}) for n in range(number))


def puzzles_as_table(number: int) -> str:
    return TABLE_HEADER + lines(
        f"{n},2031-03-14,{tile},GROUP {level},{level},1,1"
        for n in range(number)
        for level, tiles in enumerate(TILES)
        for tile in tiles
    )


def puzzles_without_ids(number: int) -> str:
    rows = lines(f"GROUP {n},{','.join(tiles)}" for n, tiles in enumerate(TILES))
    return "group,word 1,word 2,word 3,word 4\n" + rows * number


def puzzles_as_records(number: int) -> str:
    rows = product(range(number), enumerate(TILES))
    return json.dumps([{"id": n, "group": f"G{g}", "word": t} for n, (g, ts) in rows for t in ts])


def puzzles_as_typed(number: int) -> str:
    return (
        lines(f"GROUP {n}: {', '.join(tiles)}" for n, tiles in enumerate(TILES)) + "\n"
    ) * number


def puzzles_as_program(number: int) -> str:
    return f"export const puzzles = {puzzles_as_json(number)};"


def puzzles_as_yaml(number: int) -> str:
    groups = lines(f"  - group: G{n}\n    members: {tiles}" for n, tiles in enumerate(TILES))
    return f"- answers:\n{groups}" * number


def captions_as_coco(pictures: int, each: int = 5) -> str:
    images = [{"id": n, "file_name": f"{n}.jpg"} for n in range(pictures)]
    annotations = [{"image_id": n, "caption": CAPTION} for n in range(pictures)] * each
    return json.dumps({"annotations": annotations, "images": images})


def captions_as_table(pictures: int, each: int = 5) -> str:
    return "file,caption\n" + "".join(f"{n}.jpg,{CAPTION}\n" * each for n in range(pictures))


def tiny_captions(rows: int) -> str:
    return lines(f"{n % 1000}.jpg{',a' * 100}" for n in range(rows))


def request(op: str, **fields: object) -> str:
    return json.dumps({"op": op, **fields}, ensure_ascii=False, separators=(",", ":")) + "\n"


def clue_request(op: str, team: list[str], **fields: object) -> str:
    return request(op, team=team, enemy=[], neutral=[], assassin=[], **fields)


def guess_request(board: list[str], clue: str = "ocean") -> str:
    return request("codenames.guess", board=board, clue=clue, count=1)


def accents(number: int) -> str:
    """Marks in the order that is slowest to normalise."""
    return "a" + "\u0301" * (number // 2) + "\u0316" * (number // 2)


EXCESSES = (
    Excess("pack", "size", "1 MB", lambda: "a" * (MEGABYTE + 1)),
    Excess("pack", "lines", "20,000 entries", lambda: lines(words(20_001, 40))),
    Excess("pack", "JSON", "20,000 entries", lambda: json.dumps(words(20_001, 40))),
    Excess("pack", "table", "20,000 entries", lambda: "word,n\n" + '"a",1\n' * 170_000),
    Excess("pack", "program", "20,000 entries", lambda: f"deck = {['a'] * 200_000}"),
    Excess("pack", "YAML", "20,000 entries", lambda: "deck:\n" + "- a\n" * 260_000),
    Excess("puzzles", "size", "10 MB", lambda: " " * (10 * MEGABYTE + 1)),
    Excess("puzzles", "JSON", "10,000 puzzles", lambda: puzzles_as_json(10_001)),
    Excess("puzzles", "JSON Lines", "10,000 puzzles", lambda: puzzles_as_cards(10_001)),
    Excess("puzzles", "records", "10,000 puzzles", lambda: puzzles_as_records(10_001)),
    Excess("puzzles", "table", "10,000 puzzles", lambda: puzzles_as_table(10_001)),
    Excess("puzzles", "no ids", "10,000 puzzles", lambda: puzzles_without_ids(10_001)),
    Excess("puzzles", "typed", "10,000 puzzles", lambda: puzzles_as_typed(10_001)),
    Excess("puzzles", "tiny values", "10,000 puzzles", lambda: "[" + "1," * 5_000_000 + "1]"),
    Excess("puzzles", "nesting", "20 deep", lambda: puzzles_as_cards(10_000) + "[" * 21),
    Excess("puzzles", "program", "1 MB", lambda: puzzles_as_program(10_001)),
    Excess("captions", "size", "50 MB", lambda: "a" * (50 * MEGABYTE + 1)),
    Excess("captions", "COCO", "10,000 pictures", lambda: captions_as_coco(10_001, 50)),
    Excess("captions", "table", "10,000 pictures", lambda: captions_as_table(10_001, 70)),
    Excess("captions", "tiny cells", "1,000,000 captions", lambda: tiny_captions(240_000)),
    Excess("ask", "line", "1 MB", lambda: "a" * (20 * MEGABYTE) + "\n"),
    Excess("ask", "words", "100 cards", lambda: clue_request("codenames.clue", words(101))),
    Excess("ask", "a line of words", "100 cards", lambda: guess_request(["é"] * 200_000)),
    Excess("ask", "pictures", "100 cards", lambda: clue_request("pictures.clue", words(101))),
    Excess("ask", "word", "200 characters", lambda: guess_request(["a"], accents(500_000))),
    Excess("dictionary", "size", "50 MB", lambda: "a" * (50 * MEGABYTE + 1)),
)
SHAPES = (
    Shape("pack", "words", 20_000, lambda n: lines(words(n, 40))),
    Shape("pack", "one line", 20_000, lambda n: ",".join(words(n, 40))),
    Shape("pack", "accents", 500_000, accents),
    Shape("pack", "quotes", 330_000, lambda n: '" ,' * n),
    Shape("pack", "spaces", 1_000_000, lambda n: "a," + " " * n + "b"),
    Shape("pack", "blank lines", 1_000_000, lambda n: "word\n" + "\n" * n),
    Shape("pack", "wide table", 160_000, lambda n: lines([",".join(["ab"] * n)] * 2)),
    Shape("pack", "sections", 19_000, lambda n: lines(f"\nA{word}" for word in words(n))),
    Shape("pack", "many lists", 80_000, lambda n: json.dumps([{"": [1]}] * n)),
    Shape("pack", "brackets", 330_000, lambda n: "deck = [\n" + "()," * n),
    Shape("puzzles", "program", 2_500, puzzles_as_program),
    Shape("puzzles", "YAML", 3_500, puzzles_as_yaml),
    Shape("puzzles", "JSON", 10_000, puzzles_as_json),
    Shape("puzzles", "table", 10_000, puzzles_as_table),
    Shape("puzzles", "typed", 10_000, puzzles_as_typed),
    Shape("puzzles", "accents", 5_000_000, accents),
    Shape(
        "puzzles",
        "a tile of accents",
        5_000_000,
        lambda n: puzzles_as_json(1).replace("0A", accents(n)),
    ),
    Shape("puzzles", "open quotes", 100_000, lambda n: TABLE_HEADER + '1,"a\n' * n),
    Shape("puzzles", "commas", 5_000_000, lambda n: "[[]" + ", " * n + "]"),
    Shape("puzzles", "open comments", 3_000_000, lambda n: "[{}" + "/* " * n),
    Shape("puzzles", "colons", 2_000, lambda n: lines(["a: " * 330] * n)),
    Shape("puzzles", "keys", 300_000, lambda n: json.dumps(dict(zip(words(n), count())))),
    Shape("puzzles", "one huge group", 2_000_000, lambda n: '{"groups":[[' + '"ab",' * n + "1]]}"),
    Shape("captions", "COCO", 10_000, lambda n: captions_as_coco(n, 50)),
    Shape("captions", "table", 10_000, lambda n: captions_as_table(n, 70)),
    Shape("captions", "tiny cells", 10_000, tiny_captions),
    Shape("captions", "empty cells", 500, lambda n: lines([f"a.jpg,A dog{',' * 99_000}"] * n)),
    Shape("captions", "open quotes", 200_000, lambda n: 'a.jpg,"A dog\n' * n),
    Shape(
        "ask",
        "used clues",
        100_000,
        lambda n: clue_request("codenames.clue", ["whale"], used=words(n)),
    ),
    Shape("ask", "fragment", 500_000, lambda n: request("ghost.move", fragment=accents(n))),
    Shape(
        "ask", "strategy", 500_000, lambda n: request("ghost.move", fragment="", level=accents(n))
    ),
    Shape("ask", "tiles", 100_000, lambda n: request("connections.guess", words=words(n))),
    Shape("dictionary", "words", 1_000_000, lambda n: lines(words(n))),
    Shape("dictionary", "accents", 5_000_000, lambda n: "word\n" + accents(n)),
    Shape("dictionary", "tiny lines", 2_000_000, lambda n: "ab\n" * n),
)
