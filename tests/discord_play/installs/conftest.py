"""Places that the bot is not in. SimCord has no user installs, so its interactions are amended."""

from collections import Counter

import pytest
from simcord import interactions

from host.tables.table import Place
from tests.discord_play.room import Room

GROUP_DM = 3
MOST_FOLLOW_UPS = 5


class Visit(Room):
    """A channel as one person sees it, who has Parlour on their account."""

    def __init__(self, server, channel, person, kind, guild_id=None):
        super().__init__(server, channel, guild_id, kind)
        self.person, self.place = person, Place.personal(channel.id, guild_id, person.id)

    @property
    def messages(self):
        return self.channel.history(viewer=self.person)

    @property
    def public(self):
        return [message for message in self.messages if not message.flags.ephemeral]

    async def slash(self, name, /, **options):
        return await self.person.slash(self.channel, name, **options)

    async def run(self, name, **options):
        return await self.slash(f"{self.kind} {name}", **options)

    async def tap(self, label):
        return await self.press(self.person, label)


def come_from_accounts(monkeypatch, amend):
    build = interactions.base_payload

    def base_payload(backend, **details):
        record, payload = build(backend, **details)
        payload["authorizing_integration_owners"] = {"1": str(details["user_id"])}
        amend(payload)
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", base_payload)


def in_a_group_dm(payload):
    user = payload.pop("member")["user"]
    del payload["guild_id"]
    channel = {"id": payload["channel_id"], "type": GROUP_DM, "recipients": [user]}
    payload.update(user=user, context=2, channel=channel)


def check_interactions_alone(server):
    requests = server.env.http_requests
    assert [request.path for request in requests if request.path.startswith("/channels")] == []
    posts = Counter(r.path for r in requests if r.method == "POST" and "/webhooks/" in r.path)
    assert 0 < max(posts.values()) <= MOST_FOLLOW_UPS


@pytest.fixture
async def visit(request, server, ann, monkeypatch, caplog):
    """`visit(kind)` is Ann's view of a group DM or, if the test asks, of a server."""
    channel = server.guild.create_text_channel("elsewhere")
    await server.env.settle()
    in_a_server = getattr(request, "param", None) == "server"
    come_from_accounts(monkeypatch, (lambda _: None) if in_a_server else in_a_group_dm)
    yield lambda kind, person=ann: Visit(server, channel, person, kind)
    check_interactions_alone(server)
    assert [
        r.message
        for r in caplog.get_records("call")
        if r.name.startswith(("cogs", "host")) and r.levelname == "WARNING"
    ] == []


everywhere = pytest.mark.parametrize("visit", ["server", "group DM"], indirect=True)
