"""For each game, two or four people who always have a next move, made with the controls on show."""

from collections.abc import Callable
from dataclasses import dataclass

from cogs.core.dailies.dates import today_in_utc
from engines.codenames.moves import Clue, Guess
from engines.codenames.teams import Colour
from engines.connections import moves as connections
from engines.game import Refusal
from engines.ghost.moves import Challenge, GiveUp, Play
from host.records.dailies import slot_of
from host.tables import seating
from host.tables.table import Person
from tests.discord_play.room import SAFE_CLUE, controls_of

TIMER = 600


@dataclass
class Step:
    kind: str
    person: object
    move: object
    make: Callable


def look(content, embed, rows):
    text = [content, *([embed.title, embed.description] if embed else [])]
    controls = [control for row in rows for control in row["components"]]
    buttons = [(c["custom_id"], c.get("disabled", False), c.get("style")) for c in controls]
    return [(part or "").strip() for part in text], buttons


def rows_of(message):
    return [row.to_dict() for row in message.components]


def look_of_message(message):
    return look(message.content, next(iter(message.embeds), None), rows_of(message))


def look_of_page(page):
    return look(page.content, page.embed, page.view.to_components() if page.view else [])


class Script:
    kinds: tuple[str, ...]  # of step

    def __init__(self, server):
        self.server = server
        self.people = [server.member(name) for name in ("Ann", "Ben", "Cleo", "Dev")]

    async def begin(self):
        """A new game, in a new channel."""
        self.room = self.server.room(kind=self.game)
        await self.deal()

    async def table(self):
        return await self.room.table()

    def person_to_act(self, table):
        return next(person for person in self.people if person.id == table.awaited[0].id)

    def tap(self, person, action, argument=""):
        ending = f":{action}:{argument}"
        [(message, custom_id)] = [
            (message, control.custom_id)
            for message in self.room.messages
            for control in controls_of(message)
            if control.custom_id.endswith(ending)
        ]
        return person.click(message, custom_id=custom_id)

    async def check_shown(self):
        """The channel holds the saved table's pages, in order, and nothing else."""
        table = await self.table()
        wanted = self.server.env.bot.games[self.game].pages(table.public())
        assert list(map(look_of_message, self.room.messages)) == list(map(look_of_page, wanted))


class Codenames(Script):
    game, kinds = "codenames", ("clue", "guess")
    seats = ("Red spymaster", "Red guesser", "Blue spymaster", "Blue guesser")
    options = (("timer", TIMER),)

    async def deal(self):
        await self.room.command(self.people[0], "start", **dict(self.options))

        def seat_everyone(table):
            seats = {seat.title: seat.id for seat in table.seats.values()}
            for person, title in zip(self.people, self.seats, strict=False):
                table = seating.sit(table, Person(person.id, person.name), seats[title], 0)
            return table

        with self.server.env.time_context():
            await self.server.env.bot.host.change((await self.table()).id, seat_everyone)
        await self.server.env.bot.host.idle()
        await self.room.press(self.people[0], "Start")

    async def step(self, table):
        person = self.person_to_act(table)
        if not (table.view().open_turn or getattr(table.state, "sudden_death", False)):
            give = lambda: self.room.command(person, "clue", word=SAFE_CLUE, count=1)  # noqa: E731
            return Step("clue", person, Clue(SAFE_CLUE, 1), give)
        card = self.card_that_ends_the_turn(table)
        return Step("guess", person, Guess(card), lambda: self.tap(person, "card", card))

    def card_that_ends_the_turn(self, table):
        state = table.state
        hidden = [card for card in range(len(state.cards)) if card not in state.revealed]
        return min(hidden, key=lambda card: state.key[card] in (state.team, Colour.ASSASSIN))


class Duet(Codenames):
    seats = ("Red partner", "Blue partner")
    options = (("timer", TIMER), ("mode", "duet"))

    def card_that_ends_the_turn(self, table):
        def lasts(card):
            try:
                after = table.game.apply(table.state, table.to_act[0], Guess(card))
            except Refusal:
                return -1
            return (not table.game.outcome(after)) * (1 + table.game.turn(after))

        return max(range(len(table.state.cards)), key=lasts)


class Pictures(Codenames):
    game = "pictures"
    options = (("timer", TIMER), ("clues", "words"))


class Ghost(Script):
    game, kinds = "ghost", ("letter", "challenge", "give up")

    async def deal(self):
        await self.room.command(self.people[0], "start", mode="group", timer=TIMER)
        await self.room.press(self.people[1], "Join")
        await self.room.press(self.people[0], "Start")

    async def step(self, table):
        person, room = self.person_to_act(table), self.room
        if table.state.challenger:
            return Step("give up", person, GiveUp(), lambda: self.tap(person, "give_up"))
        if table.state.fragment:
            return Step("challenge", person, Challenge(), lambda: self.tap(person, "challenge"))
        return Step("letter", person, Play("q"), lambda: room.command(person, "play", letter="q"))


class Connections(Script):
    game, kinds = "connections", ("guess", "hint")

    async def deal(self):
        await self.room.command(self.people[0], "start")

    async def step(self, table):
        person, view = self.people[0], table.view()
        if view.hints_used <= len(view.groups) < 3:
            hint = lambda: self.tap(person, "hint", view.hints_used)  # noqa: E731
            return Step("hint", person, connections.Hint(), hint)
        words = table.state.puzzle.groups[len(view.groups)].words
        guess = lambda: self.room.command(person, "guess", words=", ".join(words))  # noqa: E731
        return Step("guess", person, connections.Guess(tuple(words)), guess)


class Daily(Connections):
    async def deal(self):
        self.people = [self.server.member("Newcomer")]
        await self.room.command(self.people[0], "daily")

    async def table(self):
        host = self.server.env.bot.host
        with self.server.env.time_context():
            slot = slot_of(self.people[0].id, today_in_utc(host))
        return await host.store.latest(self.game, slot)

    @property
    def screen(self):
        mine = self.room.channel.history(viewer=self.people[0])
        return [message for message in mine if message.flags.ephemeral and message.embeds][-1]

    def tap(self, person, action, argument=""):
        return person.click(self.screen, label=action.title())

    async def check_shown(self):
        """Without a token that works, it takes one more tap."""
        table = await self.table()
        with self.server.env.time_context():
            page, *_ = await self.server.env.bot.features[self.game].daily.pages(table.public())
        wanted = look(None, page.embed, page.view.to_components())

        def shown():
            return look(None, self.screen.embeds[0], rows_of(self.screen))

        if shown() != wanted:
            await self.people[0].click(self.screen, label="Clear")
        assert shown() == wanted
        assert len(self.room.messages) == table.finished  # the grid, once


SCRIPTS = (Codenames, Duet, Pictures, Ghost, Connections, Daily)
