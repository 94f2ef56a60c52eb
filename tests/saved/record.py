"""Records a database with a game of each kind in progress, for every later release to finish.

    pytest tests/saved/record.py

It writes `schema-N.sql` beside this file or, for new stored fields in the same schema,
`schema-N.2.sql` and so on. It never replaces one: a fixture is not edited.
Discord's ids and the time are left as `{names}`, for the test to fill in.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from engines.codenames.teams import Colour
from host.database.schema import MIGRATIONS
from tests.discord_play.codenames.test_contest import enter, vote
from tests.discord_play.codenames.test_daily import Sitting
from tests.discord_play.room import SAFE_CLUE

# Words that the shipped lexicon has, so that playing them needs no model.
PACK = (
    "apple, bank, bear, bell, boat, book, bridge, cake, castle, cat, chair, cloud, dog, door, "
    "egg, fire, fish, forest, glass, horse, king, lamp, moon, piano, river, shoe, star, train"
).replace(", ", "\n")


async def test_record(server, ann, ben, manager, home):
    rooms = {}

    def room(name, kind):
        rooms[name] = server.room(name, kind)
        return rooms[name]

    async def guess_one(room, person):
        state = await room.state()
        own = (c for c, colour in enumerate(state.key) if colour is state.team)
        card = next(c for c in own if c not in state.revealed)
        label = str(card + 1) if room.kind == "pictures" else state.cards[card].upper()
        await room.press(person, label)

    teams = room("teams", "codenames")
    await teams.start_teams({ann: "Red spymaster", ben: "Red guesser"}, ["relaxed"])
    await teams.give_clue(ann)
    await guess_one(teams, ben)
    solo = room("solo", "codenames")
    await solo.command(ann, "start", mode="solo")
    await solo.command(ann, "end")
    await solo.command(ann, "start", mode="solo")
    await guess_one(solo, ann)
    for label in ("Join", "Peek"):
        await solo.press(ben, label)
    await guess_one(solo, ben)
    tally = room("tally", "codenames")
    await tally.start_teams({ann: "Red guesser", ben: "Blue guesser"})
    await tally.press(ann, (await tally.words(Colour.ASSASSIN))[0])
    await tally.press(ann, "Rematch")
    await room("lobby", "codenames").command(ben, "start")
    ghost = room("ghost", "ghost")
    await ghost.command(ann, "start", lives=2)
    await ghost.command(ann, "play", letter="s")
    connections = room("connections", "connections")
    await connections.command(ann, "start")
    words = (await connections.state()).puzzle.groups[0].words
    await connections.command(ann, "guess", words=", ".join(words))
    await connections.command(ben, "daily")
    duet = room("duet", "codenames")
    await duet.start_teams({ann: "Red partner", ben: "Blue partner"}, mode="duet", timer=600)
    await duet.give_clue(ann)
    pictures = room("pictures", "pictures")
    await pictures.command(ann, "start", mode="solo")
    await guess_one(pictures, ann)
    pack = room("pack", "codenames")
    await manager.slash(pack.channel, "pack add", name="mine", file=("mine.txt", PACK.encode()))
    await manager.slash(pack.channel, "settings", difficulty="easy")
    await pack.command(ann, "start", mode="solo", pack="mine", mix=True)
    described = room("described", "codenames")
    for text in (PACK, PACK.replace("\n", ": a toy\n", 3)):  # the second is asked about
        await manager.slash(pack.channel, "pack add", name="asked", file=("a.txt", text.encode()))
    toys = "\n".join(f"{word}: a wooden toy" for word in PACK.split()).encode()
    await manager.slash(pack.channel, "pack add", name="toys", file=("toys.txt", toys))
    await described.command(ann, "start", mode="solo", pack="toys")
    dailies = room("dailies", "codenames")
    await Sitting(dailies, ann).run()
    await Sitting(dailies, ann).finish()
    begun = Sitting(dailies, ben)
    await begun.run()
    await begun.press((await begun.clue())[1][0])
    await enter(dailies, ann, SAFE_CLUE, 2)
    await enter(dailies, manager, "holiday", 1)
    await vote(dailies, ann, "HOLIDAY")
    await dailies.command(ben, "contest")

    with closing(sqlite3.connect(home / "parlour.db")) as database:
        dump = "\n".join(database.iterdump())
    names = {name: room.channel for name, room in rooms.items()}
    for name, thing in {**names, "guild": server.guild, "ann": ann, "ben": ben}.items():
        dump = dump.replace(str(thing.id), f"{{{name}}}")
    dump = re.sub(r"\b\d{10}\.\d+\b|\b\d\.\d+e\+09\b", "{now}", dump)
    here, name = Path(__file__).parent, f"schema-{len(MIGRATIONS)}"
    if earlier := len(list(here.glob(f"{name}.*"))):
        name += f".{earlier + 1}"
    with (here / f"{name}.sql").open("x") as file:
        print(dump, file=file)
