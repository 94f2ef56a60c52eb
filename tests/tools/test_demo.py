import asyncio
import contextlib
import json
import threading
import time
from dataclasses import replace

import aiohttp
import pytest
import simcord

from engines.codenames.ai.languages import Languages
from engines.codenames.packs.themed import shipped_words
from host.settings.owner import load_settings
from tests.discord_play.room import answer_of, private_text, text_of
from tools.demo import open_demo
from tools.demo.real_time import keep_pages_current


@pytest.fixture
def demo(tmp_path):
    @contextlib.asynccontextmanager
    async def running(in_dm=False):
        settings, stop = replace(load_settings(), database=tmp_path / "demo.db"), asyncio.Event()
        async with open_demo(settings, None, in_dm) as preview, asyncio.TaskGroup() as tasks:
            tasks.create_task(keep_pages_current(preview, stop))
            async with contextlib.aclosing(Tab(preview)) as tab:
                await tab.open()
                yield preview, tab
            stop.set()
            assert preview.env.errors == []

    return running


class Tab:
    """A browser's tab that only watches, by the requests that SimCord's page makes."""

    def __init__(self, preview):
        address, capability = preview.url.split("/#")
        self.session = aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability})

    async def open(self):
        async with self.session.post("/api/pages", json={}) as answer:
            state = await answer.json()
        self.session.headers["X-Simcord-Context"] = state["context"]["id"]
        return state

    async def shows(self, text):
        async with asyncio.timeout(20):
            while True:
                async with self.session.get("/api/state") as answer:
                    state = await answer.json()
                if text in json.dumps(state["messages"], ensure_ascii=False):
                    return state
                await asyncio.sleep(0.02)

    async def aclose(self):
        await self.session.close()


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_game_begun_on_the_first_screen_is_shown_in_another_tab(demo, in_dm):
    async with demo(in_dm) as (preview, tab):
        ann, [welcome] = preview.viewers[0], preview.channel.history()
        assert (preview.channel.guild is None) == in_dm
        assert welcome.created_at.timestamp() == pytest.approx(time.time(), abs=60)
        await ann.click(welcome, label="Ghost")
        await tab.shows("Challenge")
        assert (await tab.open())["targetId"] == str(preview.channel.history(viewer=ann)[-1].id)


async def test_the_first_screen_leads_to_each_daily(demo):
    async with demo() as (preview, _):
        ann, [welcome] = preview.viewers[0], preview.channel.history()
        hub = answer_of(await ann.click(welcome, label="Today's dailies")).message
        for title in ("Daily Codenames", "Clue contest", "Connections"):
            await ann.click(hub, label=f"Play {title}")
        assert private_text(await ann.slash(preview.channel, "daily")).count("In progress") == 3


async def test_each_turn_of_ghost_has_fresh_menus(demo):
    async with demo() as (preview, _):
        ann, channel = preview.viewers[0], preview.channel
        await ann.slash(channel, "ghost start")
        before = channel.history()[-1]
        await ann.select(before, ["B"], custom_id=before.components[3].children[0].custom_id)
        assert before.id not in [message.id for message in channel.history()]


async def test_a_turn_runs_out_in_real_time_with_nobody_tapping(demo, monkeypatch):
    monkeypatch.setattr("cogs.core.defaults.SHORTEST_TIMER", 1)
    async with demo() as (preview, tab):
        started = time.time()
        await preview.viewers[0].slash(preview.channel, "ghost start", timer=2)
        await tab.shows("Time ran out")
        assert time.time() - started >= 2


async def test_a_pack_is_reported_while_the_ai_is_still_being_prepared(demo, monkeypatch):
    prepared = threading.Event()
    monkeypatch.setattr(Languages, "prepare", lambda *_: prepared.wait(20))
    words = ("words.txt", "\n".join(shipped_words("food")).encode())
    async with demo() as (preview, tab):
        added = await preview.viewers[0].slash(preview.channel, "pack add", name="a", file=words)
        assert "Preparing the AI" in private_text(added)
        await tab.shows("Preparing the AI")
        assert await preview.env.bot.host.think(preview.viewers[0].id, lambda: "a hint") == "a hint"
        prepared.set()
        await tab.shows("The AI is ready")


async def test_all_who_wait_for_a_model_see_its_download_while_others_play(
    demo, english_hub, monkeypatch
):
    monkeypatch.setattr("host.play.progress.PROGRESS_SECONDS", 0.2)
    monkeypatch.setattr("tools.demo.real_time.SLOW_SECONDS", 0.1)
    english_hub.hold_at, bar = 12_000_000, "▰▰▰▰▰▱▱▱▱▱"
    rare = [f"{word} quokka" for word in shipped_words("food") if word.isalpha()][:25]
    async with demo() as (preview, tab):
        (ann, ben, cleo, dev), channel = preview.viewers[:4], preview.channel

        async def command(person, name, /, **options):
            while True:
                with contextlib.suppress(simcord.SetupError):  # the pages are being refreshed
                    return await person.slash(channel, name, **options)
                await asyncio.sleep(0.01)

        async def sees(person, text, count=1):
            async with asyncio.timeout(30):
                while True:
                    if sum(text in text_of(m) for m in channel.history(viewer=person)) == count:
                        return
                    await asyncio.sleep(0.02)

        file = ("words.txt", "\n".join(rare).encode())
        await command(ann, "pack add", name="rare", file=file, language="en")
        await tab.shows(bar)
        await command(ben, "connections solve", words=", ".join(rare[:16]))
        await sees(ben, bar)
        await command(cleo, "codenames start", mode="solo", pack="rare")
        await sees(cleo, bar)
        await command(dev, "ghost start")
        await tab.shows("Challenge")

        english_hub.released.set()
        await tab.shows("The AI is ready")
        await sees(ben, "tell me how it went")
        await sees(ben, "language model", count=0)
        await sees(cleo, "is thinking", count=0)
    assert len(english_hub.requests) == 2
