"""Files of questions for a reader, and of the reader's answers."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engines.game import Json, Refusal
from engines.words.text import fold
from tools import fields
from tools.json_lines import read_records

ID_LENGTH = 8
IDS_NAMED = 10


@dataclass(frozen=True)
class Answer:
    id: str
    guesses: tuple[str, ...]

    def cards(self, board: Sequence[str]) -> list[str]:
        """The guesses, as the board spells them."""
        spelled = {fold(card): card for card in board}
        cards: list[str] = []
        for guess in self.guesses:
            if (card := spelled.get(fold(guess))) is None:
                raise Refusal(f"The answer to {self.id} has {guess!r}, which is not on its board.")
            if card in cards:
                raise Refusal(f"The answer to {self.id} has {guess!r} twice.")
            cards.append(card)
        return cards


def with_id(question: Json, place: int) -> Json:
    """The id comes from the question, so an answer to another run's cannot pass for this one's."""
    digest = hashlib.sha256(json.dumps([place, question]).encode()).hexdigest()
    return {"id": f"q{digest[:ID_LENGTH]}", **question}


def write_lines(file: Path, rows: Iterable[Json]) -> None:
    file.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")


def read_answers(files: Sequence[Path]) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for file in files:
        for answer in read_records(file, _answer):
            if answer.id in answers:
                raise Refusal(f"{file} has a second answer to {answer.id}.")
            answers[answer.id] = answer
    return answers


def check_asked(answers: Mapping[str, Answer], asked: Collection[str], advice: str) -> None:
    if unknown := [one for one in answers if one not in asked]:
        raise Refusal(f"No question has the id {some_of(unknown)}. {advice}")


def some_of(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - IDS_NAMED} more" if len(ids) > IDS_NAMED else ""
    return ", ".join(ids[:IDS_NAMED]) + more


def _answer(row: Json) -> Answer:
    name = fields.word(fields.required(row, "id"), "id")
    guesses = fields.required(row, "guesses")
    if isinstance(guesses, list):  # a picture is guessed by its number
        guesses = [str(guess) if type(guess) is int else guess for guess in guesses]
    return Answer(fold(name), fields.words(guesses, "guesses"))
