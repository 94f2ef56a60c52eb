"""SigLIP, which puts photos and texts in one space. Only `deck add` and `build` load it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from engines.models.downloads import fetch
from engines.models.encoders import SIGLIP
from engines.vectors import Floats, unit

SIDE = 224
TOKENS, PADDING = 64, 1  # it was trained on texts of just this length


class ImageModel:
    def __init__(self, home: Path) -> None:
        import transformers

        self._folder = fetch(SIGLIP, home)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._model = transformers.SiglipModel.from_pretrained(self._folder, local_files_only=True)
        self._model.requires_grad_(False)

    def see(self, photo: Image.Image) -> Floats:
        """Scaled here, as the library's own processor would need torchvision."""
        import torch

        square = photo.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC)
        pixels = np.asarray(square, np.float32).transpose(2, 0, 1) / 127.5 - 1
        return unit(self._model.vision_model(torch.tensor(pixels[None])).pooler_output[0].numpy())

    def read(self, texts: Sequence[str]) -> Floats:
        import torch
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.enable_padding(length=TOKENS, pad_id=PADDING)
        each = (torch.tensor([tokenizer.encode(text).ids]) for text in texts)
        return unit(np.vstack([self._model.text_model(ids).pooler_output.numpy() for ids in each]))
