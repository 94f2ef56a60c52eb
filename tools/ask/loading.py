"""Loading each of `ask`'s AIs, imports and all, when it is first used."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from engines.game import Refusal

if TYPE_CHECKING:
    from engines.models.client import Models
    from host.settings.owner import Settings


class OnDemand:
    """Stands for what `load` returns."""

    def __init__(self, load: Callable[[], object]) -> None:
        self._load = cache(load)

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._load(), name)
        except Refusal as refusal:  # a setting is at fault, and not the line
            sys.exit(str(refusal))


class Loader:
    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup

    def word_ai(self) -> object:
        from engines.codenames.standard import standard_ai

        return standard_ai(self._models, self._settings.word_vectors)

    def solver(self) -> object:
        from engines.connections.solver.solver import Solver

        return Solver(self._models)

    def picture_ai(self) -> object:
        from engines.meaning.lookup import Lookup
        from engines.pictures.ai import PictureAI

        return PictureAI(Lookup(self._models))

    def decks(self) -> object:
        from engines.pictures.decks import Decks

        return Decks(self._settings.home)

    @cached_property
    def _settings(self) -> "Settings":
        from host.settings.owner import load_settings

        return load_settings()

    @cached_property
    def _models(self) -> "Models":
        from engines.models.client import Models

        return self._cleanup.enter_context(closing(Models(self._settings.home)))
