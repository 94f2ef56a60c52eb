"""`/stats`."""

from cogs.topic_cog import TopicCog


class StatsCog(TopicCog):
    kind = "stats"
