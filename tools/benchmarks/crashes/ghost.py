"""Reading and playing Ghost between two: Ann, who starts, and Bob or the AI."""

import re
from string import ascii_uppercase

from engines.ghost.dictionary import standard_dictionary
from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading, Sitting
from tools.benchmarks.mock_discord.messages import Payload, offers, offers_on, text_of

TYPED, CHALLENGES, BLUFFS = 0.3, 0.1, 0.1  # the shares of moves
SHORTEST_WORD = 4


class GhostSitting(Sitting):
    kind = "ghost"

    def read(self, message: Payload) -> Reading:
        if not message["components"]:
            return self._read_result(message["content"])
        if offers(message, "start"):
            return Reading("lobby")
        standings = re.findall(r"^`([GHOST_ ]+)`", text_of(message), re.MULTILINE)
        lost = [(seat, c) for seat, row in enumerate(standings) for c in row if c.isalpha()]
        reading = Reading("fragment", since=len(lost), over=offers(message, "rematch"))
        for letter in lost:
            reading.add((ALWAYS, letter), "lost")
        if not reading.over:
            self._read_round(reading, len(lost), fragment_of(message), text_of(message))
        return reading

    def _read_result(self, text: str) -> Reading:
        found = re.match(r"\*\*Round (\d+)\.\*\* (.+)", text)
        assert found, text
        reading, number, story = Reading(f"round {found[1]}"), int(found[1]) - 1, found[2]
        answered = re.search(r"(Ann|Bob) (had no word|proved it)", story)
        reading.add((number, "result"), story, "answer" if answered else None)
        letters = None if "out of time" in story else re.search(r"(?:\*\*|## )([A-Z]+)\b", text)
        self._read_round(reading, number, letters[1] if letters else "", story)
        return reading

    def _read_round(self, reading: Reading, number: int, fragment: str, story: str) -> None:
        for place, letter in enumerate(fragment):
            by_people = self.options["mode"] == "group" or (number + place) % 2 == 0
            reading.add((number, place), letter, f"play {letter}" if by_people else None)
        if found := re.search(r"(\w+) challenge[sd] ", story):
            reading.add((number, "challenge"), found[1], None if found[1] == "AI" else "challenge")

    def choose(self) -> Act | None:
        page = self.pages.get("fragment")
        if page is None:
            lobby = self.pages["lobby"]
            if "Bob" in text_of(lobby):
                return self.tap(self.ann, lobby, "start")
            return Act(self.tap(self.bob, lobby, "join").send, confirmation="You are in")
        if "is thinking" in text_of(page):
            return None
        person = self.bob if f"<@{self.bob.id}>" in page["content"] else self.ann
        fragment = fragment_of(page)
        word = fragment and standard_dictionary().proof(fragment.lower(), False, SHORTEST_WORD)
        if offers(page, "give_up"):
            if word:
                return self.command(person, "prove", "answer", "Proved", word=word)
            return self.tap(person, page, "give_up", move="answer")
        if fragment and (not word or self.rng.random() < CHALLENGES):
            return self.tap(person, page, "challenge", move="challenge")
        letter = self.rng.choice(ascii_uppercase)
        if word and len(word) > len(fragment) and self.rng.random() > BLUFFS:
            letter = word[len(fragment)].upper()
        if self.rng.random() < TYPED:
            return self.command(person, "play", f"play {letter}", "Played", letter=letter)
        offer = offers_on([page], "letter")[letter]
        if offer.value is None:
            return self.tap(person, page, "letter", letter, move=f"play {letter}")
        return Act(lambda: person.select(page, offer.tap.custom_id, [letter]), f"play {letter}")


def fragment_of(message: Payload) -> str:
    heading = re.search(r"^# (.+)", message["content"], re.MULTILINE)
    return "".join(filter(str.isalpha, heading[1])) if heading else ""
