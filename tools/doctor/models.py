"""Which models are installed, are on disk and would fit. None is loaded, and none is required."""

import os

from engines.models.client import is_installed, megabytes_for
from engines.models.downloads import bytes_on_disk, is_on_disk
from engines.models.encoders import MINILM_ONNX, MULTILINGUAL
from engines.models.memory import free_megabytes
from engines.models.pins import PINS
from engines.models.word_lists import WORD_LISTS
from tools.doctor.report import REINSTALL, NotChecked, Report
from tools.fetch import USES


async def check(report: Report) -> None:
    if "PARLOUR_HOME" in report.unusable and not os.environ.keys() & {"HF_HOME", "HF_HUB_CACHE"}:
        raise NotChecked("PARLOUR_HOME is mended")
    if not is_installed(MINILM_ONNX):
        report.mend(f"onnxruntime or tokenizers is missing, so {REINSTALL}.")
    for model in filter(is_installed, USES):
        _check_model(report, model)
    if not (is_installed(MULTILINGUAL) and is_installed(WORD_LISTS)):
        report.note(
            "The `models` extra is not installed. English needs none of it. For new picture decks "
            "and the AI in other languages, add it as docs/hosting.md shows."
        )


def _check_model(report: Report, model: str) -> None:
    name, home, size = f"{model}, for {USES[model]},", report.settings.home, PINS[model].size
    if (free := free_megabytes()) < (needed := megabytes_for(model)):
        report.note(
            f"{name} needs {needed:,} MB of memory and {free:,} MB are free. "
            "Parlour does without it until there is more."
        )
    elif is_on_disk(model, home):
        report.ok(f"{name} is on disk.")
    else:
        done = bytes_on_disk(model, home)
        state = f"has {done / 1e6:,.0f} of its {size / 1e6:,.0f} MB on disk"
        report.note(
            f"{name} {'is damaged' if done == size else state}. It will be downloaded at first "
            "need, or now by `parlour fetch` (in a checkout, `python run.py fetch`)."
        )
