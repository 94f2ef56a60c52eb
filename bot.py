"""Wiring: `create_bot()` puts the games, the host and Discord together. Run it to serve."""

import sys
from random import Random, SystemRandom

from cogs.codenames.cog import CodenamesCog
from cogs.codenames.contest.cog import ContestCog
from cogs.codenames.daily.cog import DailyCodenamesCog
from cogs.codenames.reactions import Reactions
from cogs.community.daily.cog import HubCog
from cogs.community.privacy import PrivacyCog
from cogs.community.settings import SettingsCog
from cogs.community.stats import StatsCog
from cogs.connections.cog import ConnectionsCog
from cogs.ghost.cog import GhostCog
from cogs.packs.cog import PackCog
from cogs.pictures.cog import PicturesCog
from cogs.runtime.client import Parlour
from cogs.runtime.clock import DiscordClock
from cogs.runtime.serving import serve
from engines.codenames.ai.languages import Languages
from engines.codenames.contest.guesser import contest_ai
from engines.codenames.standard import standard_ai
from engines.connections.solver.solver import Solver
from engines.game import Refusal
from engines.ghost.ai import GhostAI
from engines.ghost.dictionary import standard_dictionary
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.decks import Decks
from engines.pictures.kit import PictureKit
from host.play.clock import Clock
from host.settings.owner import Settings, load_settings


def create_bot(
    settings: Settings | None = None, rng: Random | None = None, clock: Clock | None = None
) -> Parlour:
    """The bot, not yet started. A seeded `rng` makes its deals repeatable."""
    settings = settings or load_settings()
    models = Models(settings.home)
    ai = standard_ai(models, settings.word_vectors)
    ai.warm_up()
    languages = Languages(ai, models)
    bot = Parlour(settings, rng or SystemRandom(), clock or DiscordClock(), on_close=models.close)
    host = bot.host
    daily_codenames = DailyCodenamesCog(host, bot.publisher)
    codenames = CodenamesCog(host, languages, daily_codenames.daily)
    bot.install(
        codenames,
        daily_codenames,
        ContestCog(host, bot.publisher, contest_ai(models), codenames.group),
        PicturesCog(host, PictureKit(Decks(settings.home), PictureAI(Lookup(models)))),
        Reactions(bot, host),
        ConnectionsCog(host, bot.publisher, Solver(models)),
        GhostCog(host, GhostAI(standard_dictionary())),
        PackCog(host, languages),
        SettingsCog(host),
        StatsCog(host, bot.features),
        PrivacyCog(bot, host, bot.features),
    )
    dailies = [feature.daily for feature in bot.features.values() if feature.daily]
    bot.install(HubCog(bot, host, dailies))
    return bot


if __name__ == "__main__":
    try:
        serve(create_bot())
    except Refusal as refusal:
        sys.exit(str(refusal))
