"""The embedding models. Only the worker and `build` load them."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engines.models.downloads import fetch, folder_of
from engines.vectors import Floats, unit

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_ONNX = "Xenova/all-MiniLM-L6-v2"  # all that English takes at run time; it needs no torch
MPNET = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIGLIP = "google/siglip-base-patch16-224"  # for photos
WORDLLAMA = "wordllama"  # static vectors that come in its package and need no torch
# By the name of its table in the lexicon. For a new word, MINILM_ONNX stands in for all three.
MODELS = {"wordllama": WORDLLAMA, "minilm": MINILM, "mpnet": MPNET}
ONNX_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MOST_TOKENS = 128


def encode(
    model: str, texts: Sequence[str], home: Path, progress: bool = False, fetched: bool = False
) -> Floats:
    """A unit vector for each text. `fetched` says that the model's files were just checked."""
    if model == WORDLLAMA:
        return unit(_load_wordllama().embed(list(texts)))
    folder = folder_of(model, home) if fetched else fetch(model, home)
    if model == MINILM_ONNX:
        return unit(np.array([_encode_with_onnx(text, folder) for text in texts]))
    vectors = _load(folder).encode(
        list(texts), batch_size=64, normalize_embeddings=True, show_progress_bar=progress
    )
    return np.asarray(vectors, dtype=np.float32)


def _encode_with_onnx(text: str, folder: Path) -> Floats:
    """One at a time: the model is quantised by batch, so a text's vector would depend on others."""
    tokenizer, session = _load_onnx(folder)
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    vector: Floats = session.run(None, inputs)[0][0].mean(axis=0)
    return vector


@cache
def _load_onnx(folder: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    weights, vocabulary = (str(folder / file) for file in ONNX_FILES)
    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # texts are short, and the bot needs a core
    return tokenizer, onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])


@cache
def _load_wordllama() -> Any:
    logging.basicConfig()  # else importing it turns on INFO messages for every library
    import wordllama

    return wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )


@cache
def _load(folder: Path) -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(folder), device="cpu", local_files_only=True)
