"""`/settings`."""

from cogs.topic_cog import TopicCog


class SettingsCog(TopicCog):
    kind = "settings"
