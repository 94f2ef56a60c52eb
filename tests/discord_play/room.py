"""A channel on the simulated server, seen and used as players do."""

from dataclasses import replace
from random import Random

from simcord.actors import _component_interaction

from engines.codenames.teams import Colour
from engines.game import AIContext
from host.tables.table import Place

SAFE_CLUE = "calendar"  # no form or part of any word in the deck


def controls_of(message):
    return [child for row in message.components for child in row.children]


def labels_of(message):
    return [getattr(control, "label", None) for control in controls_of(message)]


def shows_a_board(message):
    return any(not picture.filename.startswith("clue") for picture in message.attachments)


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def answer_of(result):
    """The message that answered an interaction, which must be private."""
    answer = result.followups[-1] if result.followups else result.response
    assert answer.ephemeral
    return answer


def private_text(result):
    return text_of(answer_of(result).message)


class Room:
    def __init__(self, server, channel, guild_id, kind="codenames"):
        self.kind = kind
        self.server = server
        self.channel = channel
        self.place = Place.shared(channel.id, guild_id)

    @property
    def messages(self):
        """What everybody sees of the bot, oldest first."""
        me = self.server.env.bot.user.id
        return [m for m in self.channel.history() if m.author.id == me and not m.flags.ephemeral]

    @property
    def board(self):
        return [message for message in self.messages if shows_a_board(message)][-1]

    @property
    def controls(self):
        return [m for m in self.messages if m.components and not shows_a_board(m)][-1]

    @property
    def nudges(self):
        return [message for message in self.messages if message.content.startswith("<@")]

    async def table(self):
        return await self.server.env.bot.host.store.latest(self.kind, self.place.slot)

    async def state(self):
        return (await self.table()).state

    async def words(self, colour):
        """The face-up words of a colour, as on their buttons. Tests may read the key."""
        state = await self.state()
        cards = enumerate(zip(state.cards, state.key, strict=True))
        return [w.upper() for card, (w, c) in cards if c is colour and card not in state.revealed]

    async def command(self, person, name, **options):
        if self.place.guild_id is None:
            return await person.slash(f"{self.kind} {name}", **options)
        return await person.slash(self.channel, f"{self.kind} {name}", **options)

    async def press(self, person, label):
        message = [message for message in self.messages if label in labels_of(message)][-1]
        return await person.click(message, label=label)

    async def press_stale(self, person, old_message, label):
        """Tap a button as a screen that has not caught up still shows it."""
        [button] = [c for c in controls_of(old_message) if getattr(c, "label", None) == label]
        stored = self.server.env.backend.get_message(self.channel.id, old_message.id)
        data = {"custom_id": button.custom_id, "component_type": 2}
        return await _component_interaction(person, stored, data)

    async def choose(self, person, message, values):
        [select] = [control for control in controls_of(message) if hasattr(control, "options")]
        return await person.select(message, values, custom_id=select.custom_id)

    async def start_teams(self, seats, rules=(), first=Colour.RED, **options):
        """Seat people through the lobby and start, with `first` to play."""
        people = list(seats)
        await self.command(people[0], "start", **options)
        for person, title in seats.items():
            await self.press(person, title)
        if rules:
            await self.choose(people[0], self.controls, list(rules))
        game = self.server.env.bot.host.store.kinds[self.kind]
        table, rng = await self.table(), self.server.env.bot.host.rng
        cog = self.server.env.bot.features[self.kind]
        pack = await cog.play.cards.content(self.place.guild_id, table.options)
        while True:  # wind the dealer on to a deal that this team starts
            before = rng.getstate()
            if game.deal(table.options, table.memory, rng, pack).first is first:
                rng.setstate(before)
                break
        await self.press(people[0], "Start")

    async def ai_move(self, seat):
        """What the AI would do in a seat, as a person's stand-in."""
        table = await self.table()
        context = AIContext(table.options, frozenset(), Random(0))
        return table.game.ai_move(table.view(seat), context)

    async def give_clue(self, person, word=SAFE_CLUE, count="2"):
        form = await self.press(person, "Give clue")
        return await person.submit_modal(form, {"word": word, "count": count})

    async def show_cards(self, *words):
        """Put these words on the board, in place of its first few."""

        def swap(table):
            rest = [card for card in table.state.cards if card not in words]
            cards = (*words, *rest)[: len(table.state.cards)]
            return replace(table, state=replace(table.state, cards=cards))

        host = self.server.env.bot.host
        await host.change((await self.table()).id, swap)
        await host.idle()
