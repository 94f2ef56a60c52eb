"""Reading and playing Codenames and Duet.

Ann guesses: for Blue in solo, else for Red. Bob gives Blue's clues in teams, and Ann Red's in Duet.
"""

import re

from engines.codenames.rules import BOARD_SIZE
from engines.codenames.teams import Colour, guessers_of, spymaster_of
from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading, Sitting
from tools.benchmarks.mock_discord.messages import Payload, offers, offers_on, taps_of, text_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.tapping import take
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

    @property
    def mode(self) -> str:
        return str(self.options["mode"])

    def read(self, message: Payload) -> Reading:
        if offers(message, "start"):
            return Reading("lobby")
        if not message["components"]:
            return Reading("aside")
        reading = Reading("board" if headline_of(message) else "controls")
        reading.over = offers(message, "rematch")
        if reading.page == "board":
            self._read_board(reading, message)
        if reading.page == "controls" or reading.over:
            self._read_history(reading, message)
        elif self.options.get("input") == "menu":
            self._read_last_turns(reading, message)
        return reading

    def _read_board(self, reading: Reading, message: Payload) -> None:
        left, headline = offers_on([message], "card"), headline_of(message)
        for card in range(BOARD_SIZE):
            if str(card) not in left:
                reading.add((ALWAYS, card), "revealed")
        if clue := re.search(r"lue: (.+)", headline):
            guessed = re.search(r"^This turn: (.+)", text_of(message), re.MULTILINE)
            line = f"**{clue[1]}** → {guessed[1] if guessed else ''}"
            self._read_turn(reading, turn_of(message) // 2, headline[0], line)

    def _read_history(self, reading: Reading, message: Payload) -> None:
        history = message["embeds"][0]["description"]
        lines = re.findall(rf"^([{RED}{BLUE}]) (\*\*.+|\w+(?: → .+)?)$", history, re.MULTILINE)
        if history.startswith("…"):
            reading.since = (turn_of(message) + 1) // 2 - len(lines)
        for number, (colour, line) in enumerate(lines, int(reading.since)):
            self._read_turn(reading, number, colour, line)
        if reading.over:
            reading.add((ALWAYS, "over"), "over")

    def _read_last_turns(self, reading: Reading, message: Payload) -> None:
        """Until its end, a table with a menu tells only this turn, or else the last one or two."""
        number, colour = turn_of(message) // 2, headline_of(message)[0]
        lines = re.findall(r"^(?:Last turn|Then): (.+)", text_of(message), re.MULTILINE)
        for line in reversed(lines):
            if "cannot use" not in line:  # after which the same team goes on
                colour = RED if colour == BLUE else BLUE
            number -= 1
            self._read_turn(reading, number, colour, line)
        reading.since = number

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
        board = self.pages["board"]
        controls = board if self.options.get("input") == "menu" else self.pages.get("controls")
        if not controls or turn_of(controls) != turn_of(board):
            return None
        title, (guessed_for, given) = headline_of(board), PEOPLE[self.mode]
        if "Sudden death" in title or ("lue: " in title and title[0] == guessed_for):
            return self._guess(board, controls)
        if title.endswith("a clue") and title[0] == given:
            return self._clue(self.bob if self.mode == "teams" else self.ann, controls)
        return None

    def _take_seats(self, lobby: Payload) -> Act:
        red, _, blue = text_of(lobby).partition(BLUE)
        if self.mode == "teams" and "Guessers: Ann" not in red:
            return self.tap(self.ann, lobby, "sit", guessers_of(Colour.RED))
        if self.mode == "teams" and "Spymaster: Bob" not in blue:
            return self.tap(self.bob, lobby, "sit", spymaster_of(Colour.BLUE))
        return self.tap(self.ann, lobby, "start")

    def _guess(self, board: Payload, controls: Payload) -> Act | None:
        cards = [offer for arg, offer in offers_on([board], "card").items() if arg.isdigit()]
        if not cards:
            return None
        if self._may_pass(board) and self.rng.random() < PASSES:
            return self.tap(self.ann, controls, "card", "pass", "pass")
        card = self.rng.choice(cards)
        move = guess_of(card.label)
        if self.rng.random() < TYPED:
            named = {"card": int(card.label)} if card.label.isdigit() else {"word": card.label}
            return self.command(self.ann, "guess", move, RESULT, **named)
        return Act(lambda: take(self.ann, card), move)

    def _may_pass(self, board: Payload) -> bool:
        return "This turn:" in text_of(board)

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


def headline_of(message: Payload) -> str:
    return "".join(re.findall(r"^### (.+)", message["content"], re.MULTILINE))


def turn_of(message: Payload) -> int:
    return taps_of(message)[0].turn


def guess_of(card: str) -> str:
    """The same for a button's label and the card's name in the history, such as `#8 owl`."""
    return f"guess {re.findall(r'[A-Z0-9]+', card)[0]}"
