"""Whether boards can be drawn, and in which scripts."""

from engines.game import Refusal
from render.emoji import OPENMOJI
from render.fonts import FALLBACKS, PROBE_SIZE, ROBOTO, can_shape, font
from tools.doctor.report import REINSTALL, Report


async def check(report: Report) -> None:
    for file in (ROBOTO, *FALLBACKS, OPENMOJI):
        try:
            font(file, PROBE_SIZE).getmask("A")
        except OSError as error:
            raise Refusal(f"The font {file} is missing or damaged, so {REINSTALL}.") from error
    report.ok("The fonts for boards and emoji load.")
    if can_shape():
        report.ok("Scripts that join or run right to left, like Arabic and Hindi, can be drawn.")
    else:
        report.note(
            "Arabic, Hebrew, Hindi, Thai and joined emoji cannot be drawn on boards. For them, "
            "install FriBiDi: `apt install libfribidi0`, or `brew install fribidi`."
        )
