"""The AI for each language."""

from engines.codenames.ai import WordAI
from engines.semantics.models import Models

ENGLISH = "en"


class Languages:
    def __init__(self, english: WordAI, models: Models) -> None:
        self.english = english
        self._models = models
