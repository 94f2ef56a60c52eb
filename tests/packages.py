"""Marks for tests of what not every install can have."""

from importlib.util import find_spec

import pytest

HAS_MODELS = bool(find_spec("sentence_transformers"))
NO_MODELS = "It needs the `models` extra."

needs_models = pytest.mark.skipif(not HAS_MODELS, reason=NO_MODELS)
needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="It needs gensim.")


def skip_without_models():
    """For a fixture, which cannot be marked."""
    if not HAS_MODELS:
        pytest.skip(NO_MODELS)
