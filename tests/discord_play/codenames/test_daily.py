import json

import pytest

from cogs.codenames.daily.days import CodenamesDays
from engines.codenames.ai.languages import Languages
from engines.codenames.daily.game import KIND
from engines.codenames.teams import Colour
from engines.days import FIRST_DAY
from tests.discord_play.community.test_privacy import delete, exported
from tests.discord_play.room import controls_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, settings


class Sitting:
    """One person's daily, as they see it in a room. Tests may read its key."""

    def __init__(self, room, person, day=FIRST_DAY):
        self.room, self.person, self.day = room, person, day

    @property
    def messages(self):
        return [m for m in self.room.channel.history(viewer=self.person) if m.flags.ephemeral]

    @property
    def board(self):
        return [message for message in self.messages if message.attachments][-1]

    async def state(self):
        days = self.room.server.env.bot.features[KIND].daily
        return (await days.table_of(self.person.id, self.day)).state

    async def words(self, colour):
        state = await self.state()
        cards = (n for n, its in enumerate(state.key) if its is colour and n not in state.revealed)
        return [state.cards[card].upper() for card in cards]

    async def clue(self):
        """As it is shown, and the words that it means."""
        state = await self.state()
        clue = state.open_turn.clue
        return f"{clue.word.upper()} {clue.count}", [state.cards[n].upper() for n in clue.targets]

    async def run(self, name="daily", **options):
        return await self.room.command(self.person, name, **options)

    async def press(self, label):
        message = [message for message in self.messages if label in labels_of(message)][-1]
        return await self.person.click(message, label=label)

    async def finish(self):
        while not (await self.state()).over:
            for word in (await self.clue())[1]:
                await self.press(word)
            if not (await self.state()).over:
                await self.press("Pass")


async def test_it_is_played_in_private_and_only_the_grid_is_public(server, room, ann, ben):
    anns, bens = Sitting(room, ann), Sitting(room, ben)
    await anns.run()
    (clue, meant), fresh = await anns.clue(), anns.board
    assert f"Clue: {clue}" in fresh.content and clue in fresh.embeds[0].footer.text
    assert len(labels_of(fresh)) == 25 and "(" not in fresh.attachments[0].description
    assert "at least one guess" in private_text(await anns.press("Pass"))
    await anns.press(meant[0])
    assert "already been guessed" in private_text(await room.press_stale(ann, fresh, meant[0]))
    assert [c.label for c in controls_of(anns.board) if c.disabled] == meant[:1]
    as_text = private_text(await anns.press("Board as text"))
    assert clue in as_text and f"✅\u00a0~~{meant[0]}~~" in as_text and "💀" not in as_text
    [bystander, *_] = await anns.words(Colour.NEUTRAL)
    await anns.press(bystander)
    assert f"{bystander} was a bystander" in text_of(anns.board)
    assert "earlier turn" in private_text(await room.press_stale(ann, fresh, meant[1]))
    assert room.messages == []

    await anns.finish()
    state = await anns.state()
    result, score = "Daily Codenames #1\n🟩⬜\n", f"{len(state.turns)} clues, par {state.par}"
    for line in (
        result,
        score,
        "Streak: 1 day",
        f"**{clue}** meant {', '.join(meant)}",
        "↳ you picked",
    ):
        assert line in anns.board.content
    assert not any("Pass" in labels_of(message) for message in anns.messages)
    [public] = room.messages
    assert public.content.startswith(f"Ann · {result}") and not public.attachments
    assert not any(word.upper() in public.content for word in (*state.cards, clue))

    await bens.run()
    assert await bens.clue() == (clue, meant)
    await bens.press(*await bens.words(Colour.ASSASSIN))
    assert "You rank **2** in the server. 1 of 2 found all nine" in bens.board.content
    listed = private_text(await bens.press("Server results")).splitlines()
    assert listed[2].startswith("**1st** Ann") and "Ben · 0 of 9, 💀 assassin" in listed[3]
    elsewhere = Sitting(server.dm(ben.user), ben.user)
    await elsewhere.run()
    assert "That was the assassin" in elsewhere.board.content
    lost = await bens.state()
    await delete(ben, room)
    await bens.run()
    assert await bens.state() == lost  # and no second attempt, with the key known


async def test_it_resumes_after_a_restart_and_an_update_with_the_same_clues(
    server, room, ann, ben, monkeypatch
):
    anns, bens = Sitting(room, ann), Sitting(server.dm(ben.user), ben.user)
    await anns.run()
    _, meant = await anns.clue()
    await anns.press(meant[0])
    monkeypatch.setattr(CodenamesDays, "deal", None)  # today's and tomorrow's are stored
    await server.restart()
    await anns.press("Pass")
    second, _ = await anns.clue()
    assert f"Clue: {second}" in anns.board.content
    assert sum("Pass" in labels_of(message) for message in anns.messages) == 1
    await bens.run()
    await bens.run("guess", word=meant[0].lower())
    await bens.run("pass")
    assert f"Clue: {second}" in bens.board.content

    assert "still to come" in private_text(await anns.run(date="tomorrow"))
    await server.env.advance_time(2 * DAY)
    assert "has closed" in private_text(await anns.run("pass"))
    await anns.run(date="#1")
    assert "archive" in anns.board.content
    await anns.finish()
    assert "outside streaks and ranks" in anns.board.content and room.messages == []


@pytest.mark.parametrize("way", ["menu", "reactions"])
async def test_it_follows_the_servers_input(server, room, manager, ann, way):
    await settings(manager, room, input=way)
    anns = Sitting(room, ann)
    await anns.run()
    if way == "reactions":
        assert len(labels_of(anns.board)) == 25 and not anns.board.reactions
        return
    [only] = anns.messages
    state = await anns.state()
    await room.choose(ann, only, [str(state.open_turn.clue.targets[0])])
    assert len(controls_of(anns.board)[0].options) == 24
    passing = anns.board
    await anns.press("Pass")
    assert "earlier turn" in private_text(await room.press_stale(ann, passing, "Pass"))
    assert (await anns.clue())[0] in controls_of(anns.board)[0].placeholder
    await room.choose(ann, anns.board, [str(state.key.index(Colour.ASSASSIN))])
    assert anns.board.id == only.id and "That was the assassin" in anns.board.content


async def test_nothing_gives_its_key_away(server, room, manager, ann, monkeypatch):
    anns = Sitting(room, ann)
    await anns.run()
    before = await anns.state()
    for name, reason in {"key": "when you finish", "hint": "no hints", "end": "its key"}.items():
        assert reason in private_text(await anns.run(name))
    assert "AI gives the clues" in private_text(await anns.run("clue", word="calendar", count=1))
    assert "no card called" in private_text(await anns.run("guess", word="calendar"))
    assert await anns.state() == before
    [game] = json.loads(await exported(ann, room))["games"]
    assert (game["game"], game["state"]) == (KIND, None)

    monkeypatch.setattr(Languages, "detect", lambda *_: "en")
    monkeypatch.setattr(Languages, "prepare", lambda *_: None)
    words = ("words.txt", "\n".join(before.cards).upper().encode())
    await manager.slash(room.channel, "pack add", name="Copy", file=words)
    copy = {"mode": "solo", "pack": "Copy", "role": "spymaster"}
    assert "too like a current Daily" in private_text(await anns.run("start", **copy))
    await server.env.advance_time(8 * DAY)
    [closed] = json.loads(await exported(ann, room))["games"]
    assert (closed["finished"], closed["state"]) == (True, None)
    assert "spymaster" in private_text(await anns.run("start", **copy))
    await anns.run(date="#1")  # closed while idle, and taken up again
    assert "archive" in anns.board.content
    await anns.finish()
    assert "All nine" in anns.board.content


async def test_a_typed_command_goes_to_the_game_with_that_card_or_last_played(server, room, ann):
    anns = Sitting(room, ann)
    await anns.run()
    await server.env.advance_time(5)
    await anns.run("start", mode="solo")
    await server.env.advance_time(5)
    shared = await room.state()
    own = next(w for w in await anns.words(Colour.AGENT) if w.lower() not in shared.cards)
    await anns.run("guess", word=own)
    offered = await ann.autocomplete(room.channel, "codenames guess", "word", "")
    assert len(offered) == 24
    await anns.run("pass")
    daily = await anns.state()
    assert (len(daily.turns), await room.state()) == (2, shared)
    await server.env.advance_time(5)
    blue = next(w for w in await room.words(Colour.BLUE) if w.lower() not in daily.cards)
    await anns.run("guess", word=blue)
    assert private_text(await anns.run("pass")) == "You passed."
    await anns.run("end")
    assert (await room.table()).finished and await anns.state() == daily
    await anns.run("board")
    assert (await anns.clue())[0] in anns.messages[-2].content
