"""`/privacy`."""

from cogs.topic_cog import TopicCog


class PrivacyCog(TopicCog):
    kind = "privacy"
