import json

from tests.discord_play.room import private_text


def puzzle(name):
    groups = [{"name": f"G{g}", "words": [f"{name} {g}{w}" for w in range(4)]} for g in range(4)]
    return {"id": name, "groups": groups}


async def test_a_stored_puzzle_is_found_without_its_accents_unless_they_tell_two_apart(
    server, manager
):
    room, names = server.room(kind="connections"), ("Español", "Côte", "Coté", "plain")
    await room.command(
        manager, "import", file=("p.json", json.dumps(list(map(puzzle, names))).encode())
    )
    for typing, found in (("ＰＡＮＯ", 1), ("cote", 2), ("pláin", 1), ("zzz", 0)):
        choices = await manager.autocomplete(room.channel, "connections start", "puzzle", typing)
        assert len(choices) == found
    assert "Several puzzles" in private_text(await room.command(manager, "start", puzzle="cote"))
    for typed, name in (("espanol", "Español"), ("CÔTE", "Côte"), ("coté", "Coté")):
        room = server.room(name, kind="connections")
        await room.command(manager, "start", puzzle=typed)
        assert (await room.state()).puzzle.id == name
