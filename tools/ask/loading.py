"""Loading each of `ask`'s AIs, imports and all, when it is first used."""

import sys
from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from engines.game import Refusal

if TYPE_CHECKING:
    from engines.codenames.ai.word_ai import WordAI
    from engines.connections.solver.solver import Solver
    from engines.models.client import Models
    from engines.pictures.ai import PictureAI
    from engines.pictures.decks import Decks
    from host.settings.owner import Settings


class AIs:
    """A setting that is at fault ends the process, as it is no fault of the line."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup

    @cached_property
    def words(self) -> "WordAI":
        from engines.codenames.standard import standard_ai

        try:
            return standard_ai(self._models, self._settings.word_vectors)
        except Refusal as refusal:
            sys.exit(str(refusal))

    @cached_property
    def solver(self) -> "Solver":
        from engines.connections.solver.solver import Solver

        return Solver(self._models)

    @cached_property
    def pictures(self) -> "PictureAI":
        from engines.meaning.lookup import Lookup
        from engines.pictures.ai import PictureAI

        return PictureAI(Lookup(self._models))

    @cached_property
    def decks(self) -> "Decks":
        from engines.pictures.decks import Decks

        return Decks(self._settings.home)

    @cached_property
    def _settings(self) -> "Settings":
        from host.settings.owner import load_settings

        try:
            return load_settings()
        except Refusal as refusal:
            sys.exit(str(refusal))

    @cached_property
    def _models(self) -> "Models":
        from engines.models.client import Models

        return self._cleanup.enter_context(closing(Models(self._settings.home)))
