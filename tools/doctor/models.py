"""Which models are installed, are on disk and would fit. None is loaded, and none is required."""

import os

from engines.models.client import MODEL_MEGABYTES, TORCH_MEGABYTES, is_installed
from engines.models.encoders import MINILM, MPNET, MULTILINGUAL, is_on_disk
from engines.models.memory import free_megabytes
from tools.doctor.report import NotChecked, Report

FROM_THE_HUB = {
    MINILM: "rare words",
    MPNET: "rare words and the Connections solver",
    MULTILINGUAL: "other languages",
}


async def check(report: Report) -> None:
    if not all(map(is_installed, MODEL_MEGABYTES)):
        report.note(
            "The `models` extra is not installed. Every game plays without it. For photo decks, "
            "the AI in other languages and a stronger solver, add it as docs/hosting.md shows."
        )
        return
    if "PARLOUR_HOME" in report.unusable and "HF_HOME" not in os.environ:
        raise NotChecked("PARLOUR_HOME is mended")
    free = free_megabytes()
    for model, use in FROM_THE_HUB.items():
        name, needed = model.rpartition("/")[2], MODEL_MEGABYTES[model] + TORCH_MEGABYTES
        if free < needed:
            report.note(
                f"{name}, for {use}, needs {needed:,} MB of memory and {free:,} MB are free. "
                "Parlour does without it until there is more."
            )
        elif is_on_disk(model, report.settings.home):
            report.ok(f"{name}, for {use}, is on disk.")
        else:
            report.note(f"{name}, for {use}, will be fetched from huggingface.co at first need.")
