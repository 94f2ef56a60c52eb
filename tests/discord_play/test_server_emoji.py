import pytest
from simcord import BackendError
from simcord.http import router

from cogs.core import control_emoji
from cogs.packs.library import Pack, save_pack
from engines.codenames.packs.themed import shipped_words
from tests.discord_play.room import controls_of, private_text, text_of

# Words of the deck, which the AI reads with no model.
NAMES = [word for word in shipped_words("standard") if word.isalpha()][:25]
IDS = {name: 1100000000000000000 + number for number, name in enumerate(NAMES)}
EMOJI = {name: f"<{'a' * (id % 2)}:{name}:{id}>" for name, id in IDS.items()}


def invalid_emoji(place):
    errors = {"_errors": [{"code": "BUTTON_COMPONENT_INVALID_EMOJI", "message": "Invalid emoji"}]}
    for key in reversed(place.split(".")):
        errors = {key: errors}
    return BackendError(400, 50035, "Invalid Form Body", errors=errors)


@pytest.fixture(autouse=True)
def deleted(monkeypatch):
    """The names of the emoji that Discord refuses in a control. It tells of the first only."""
    names, dispatch = set(), router.dispatch

    def refusing(backend, method, path, **details):
        body = details["json"] if isinstance(details["json"], dict) else {}
        for r, row in enumerate(body.get("data", body).get("components") or ()):
            for c, control in enumerate(row.get("components", ())):
                options = {f".options.{n}": o for n, o in enumerate(control.get("options", ()))}
                for place, each in {"": control, **options}.items():
                    if (each.get("emoji") or {}).get("name") in names:
                        raise invalid_emoji(f"components.{r}.components.{c}{place}.emoji.id")
        return dispatch(backend, method, path, **details)

    monkeypatch.setattr(router, "dispatch", refusing)
    monkeypatch.setattr(control_emoji, "_refused", {})
    return names


def shown(room):
    """The buttons and menu options on the table."""
    controls = [control for message in room.messages for control in controls_of(message)]
    return [each for control in controls for each in getattr(control, "options", [control])]


def pictured(room):
    return {str(each.emoji): each for each in shown(room) if each.emoji and each.emoji.id}


def all_text(room):
    return "\n".join(map(text_of, room.messages))


@pytest.fixture
def start(server, room, ann):
    async def start(**options):
        cards = (f"{EMOJI[NAMES[0]]} zebra", *list(EMOJI.values())[1:])
        await save_pack(server.env.bot.host.store.shelf, server.guild.id, Pack("ours", cards, "en"))
        await room.command(ann, "start", mode="solo", pack="ours", **options)

    return start


async def own_card(room):
    """The name of one that the player may guess without ending the turn."""
    state = await room.state()
    own = (
        card for card, colour in zip(state.cards, state.key, strict=True) if colour is state.team
    )
    return next(name for card in own for name in NAMES if EMOJI[name] == card)


@pytest.mark.parametrize("input", ["buttons", "menu"])
async def test_cards_show_their_emoji_and_are_guessed_by_name(room, ann, start, input):
    await start(input=input)
    assert pictured(room).keys() == set(EMOJI.values())
    assert pictured(room)[EMOJI[NAMES[0]]].label == "ZEBRA"
    assert not any("<" in (each.label or "") for each in shown(room))
    assert all(emoji in all_text(room) for emoji in EMOJI.values())
    assert not any(message.attachments for message in room.messages)

    name = await own_card(room)
    choices = await ann.autocomplete(room.channel, "codenames guess", "word", f":{name}:")
    assert [(choice["name"], choice["value"]) for choice in choices] == [(f":{name}:", EMOJI[name])]
    await room.command(ann, "guess", word=name)
    assert f"{EMOJI[name]}\u00a0🔷" in all_text(room)
    if input == "buttons":
        assert pictured(room)[EMOJI[name]].label == "🔷"
    assert EMOJI[name] in private_text(await room.command(ann, "guess", word=EMOJI[name]))


@pytest.mark.parametrize("input", ["buttons", "menu"])
async def test_an_emoji_that_discord_refuses_shows_as_its_name_and_play_goes_on(
    room, ann, start, deleted, input
):
    deleted.add(NAMES[1])
    await start(input=input)
    assert pictured(room).keys() == set(EMOJI.values()) - {EMOJI[NAMES[1]]}
    assert f":{NAMES[1]}:" in [each.label for each in shown(room)]

    deleted.update(NAMES)
    name = await own_card(room)
    await room.command(ann, "guess", word=name)
    assert pictured(room) == {}
    assert f"{EMOJI[name]}\u00a0🔷" in all_text(room)


async def test_a_puzzle_written_with_emoji_is_played_with_them(server, ann, ben, deleted):
    room, tiles = server.room(kind="connections"), list(EMOJI.values())[:16]
    lines = {str(n): f"Set {n}: {', '.join(tiles[4 * n : 4 * n + 4])}" for n in range(4)}
    await ben.submit_modal(await room.command(ben, "create"), {**lines, "title": ""})
    await room.press(ann, "Play")
    assert pictured(room).keys() == set(tiles)

    deleted.add(NAMES[15])
    said = await room.command(ann, "guess", words=f"{tiles[0]}{tiles[1]} :{NAMES[2]}: {NAMES[3]}")
    assert f"Correct: {', '.join(tiles[:4])}" in private_text(said)
    assert f":{NAMES[15]}:" in [each.label for each in shown(room)]
    assert tiles[14] in pictured(room)
