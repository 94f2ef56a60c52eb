"""Reading and playing Codenames, Duet and Pictures.

Ann guesses: for Blue in solo, else for Red. Bob gives Blue's clues in teams, and Ann Red's in Duet.
"""

import re

from engines.codenames.teams import Colour, guessers_of, spymaster_of
from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading, Sitting
from tools.benchmarks.mock_discord import messages
from tools.benchmarks.mock_discord.messages import Payload, offers, taps_of, text_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.world import Interaction

RED, BLUE = "🔴", "🔷"
# By mode: the colour of the clues that people guess for, and of those that they give.
PEOPLE = {"solo": (BLUE, None), "teams": (RED, BLUE), "duet": (BLUE, RED)}
CLUES = ("animal", "music", "weather", "travel", "kitchen", "sport", "science", "metal", "ocean")
EVENT = re.compile(r"(?:, )?(?:(.+?)\u00a0(\S)(?: \*\(.*?\)\*)?|(passed|out of time))(?=, |$)")
RESULT = r": \S \w+\.$"
TYPED, PASSES = 0.3, 0.4  # the shares of moves


class CodenamesSitting(Sitting):
    kind = "codenames"
    last_pages = ("lobby", "controls")

    @property
    def mode(self) -> str:
        return str(self.options["mode"])

    def read(self, message: Payload) -> Reading:
        if not message["embeds"]:
            return Reading("aside")
        if offers(message, "start"):
            return Reading("lobby")
        return (
            self._read_board(message) if messages.title_of(message) else self._read_history(message)
        )

    def _read_board(self, message: Payload) -> Reading:
        reading, title, turn = (
            Reading("board"),
            messages.title_of(message),
            taps_of(message)[0].turn,
        )
        for number, card in enumerate(messages.controls_of(message)):
            if card.get("disabled"):
                reading.add((ALWAYS, number), "revealed")
        if clue := re.search(r"lue: (.+)", title):
            guessed = re.search(r"^This turn: (.+)", text_of(message), re.MULTILINE)
            line = f"**{clue[1]}** → {guessed[1] if guessed else ''}"
            self._read_turn(reading, turn // 2, title[0], line)
        return reading

    def _read_history(self, message: Payload) -> Reading:
        reading = Reading("controls", over=offers(message, "rematch"))
        sections = text_of(message).split("\n\n")
        lines = re.findall(
            rf"^([{RED}{BLUE}]) (\*\*.+|\w+(?: → .+)?)$", "\n".join(sections[:-1]), re.MULTILINE
        )
        if sections[0].startswith("…"):
            reading.since = (taps_of(message)[0].turn + 1) // 2 - len(lines)
        for number, (colour, line) in enumerate(lines, int(reading.since)):
            self._read_turn(reading, number, colour, line)
        if reading.over:
            reading.add((ALWAYS, "over"), "over")
        return reading

    def _read_turn(self, reading: Reading, number: int, colour: str, line: str) -> None:
        who, _, events = line.partition(" → ")
        guessed_for, given = PEOPLE[self.mode]
        clued = who.startswith("**")
        reading.add((number, "clue"), who, "clue" if clued and colour == given else None)
        by_people = colour == guessed_for if clued else who == "Red"  # as in sudden death
        for place, (card, result, ending) in enumerate(EVENT.findall(events)):
            move = guess_of(card) if card else "pass" if ending == "passed" else None
            reading.add((number, place), card + result + ending, move if by_people else None)

    def choose(self) -> Act | None:
        if "board" not in self.pages:
            return self._take_seats(self.pages["lobby"]) if "lobby" in self.pages else None
        board, controls = self.pages["board"], self.pages.get("controls")
        if not controls or taps_of(controls)[0].turn != taps_of(board)[0].turn:
            return None
        title, (guessed_for, given) = messages.title_of(board), PEOPLE[self.mode]
        if "Sudden death" in title or ("lue: " in title and title[0] == guessed_for):
            return self._guess(board, controls)
        if title.endswith("a clue") and title[0] == given:
            return self._clue(self.bob if self.mode == "teams" else self.ann, controls)
        return None

    def _take_seats(self, lobby: Payload) -> Act:
        red, blue = (field["value"] for field in lobby["embeds"][0]["fields"])
        if self.mode == "teams" and "Guessers: Ann" not in red:
            return self.tap(self.ann, lobby, "sit", guessers_of(Colour.RED))
        if self.mode == "teams" and "Spymaster: Bob" not in blue:
            return self.tap(self.bob, lobby, "sit", spymaster_of(Colour.BLUE))
        return self.tap(self.ann, lobby, "start")

    def _guess(self, board: Payload, controls: Payload) -> Act | None:
        cards = [
            (n, c["label"])
            for n, c in enumerate(messages.controls_of(board))
            if not c.get("disabled")
        ]
        if not cards:
            return None
        if "This turn:" in text_of(board) and self.rng.random() < PASSES:
            return self.tap(self.ann, controls, "card", "pass", "pass")
        number, label = self.rng.choice(cards)
        move = guess_of(label)
        if self.rng.random() < TYPED:
            named = {"card": number + 1} if label.isdigit() else {"word": label}
            return self.command(self.ann, "guess", move, RESULT, **named)
        return self.tap(self.ann, board, "card", str(number), move)

    def _clue(self, giver: Person, controls: Payload) -> Act:
        word, count = self.rng.choice(CLUES), self.rng.randint(1, 3)
        if self.rng.random() < TYPED:
            return self.command(giver, "clue", "clue", "is given", word=word, count=count)
        open_form, forms = self.tap(giver, controls, "write_clue"), list[Interaction]()

        async def fill_in() -> Interaction:
            if not forms:
                opener = await open_form.send()
                await giver.world.until(lambda: opener.modal or opener.answer)
                if not opener.modal:
                    return opener
                forms.append(opener)
            return await giver.submit(forms[0], word=word, count=str(count))

        return Act(fill_in, "clue", "is given")


class PicturesSitting(CodenamesSitting):
    kind = "pictures"


def guess_of(card: str) -> str:
    """The same for a button's label and the card's name in the history, such as `#8 owl`."""
    return f"guess {re.findall(r'[A-Z0-9]+', card)[0]}"
