"""`/pack`."""

from cogs.topic_cog import TopicCog
from engines.codenames.languages import Languages


class PackCog(TopicCog):
    kind = "pack"

    def __init__(self, languages: Languages) -> None:
        self._languages = languages
