"""`test`: the tests. Its arguments go to pytest; `-n0` keeps them in one process."""

import subprocess
import sys

from engines.game import Refusal
from engines.shipped import DATA

# Each process may start a model worker of its own. tests/spreading.py shares the tests out.
IN_PARALLEL = (
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadgroup",
    "--no-loadscope-reorder",
)


def run(arguments: list[str]) -> int:
    checkout = DATA.parent
    if not (checkout / "run.py").exists():
        raise Refusal("The tests are in the source checkout: run `python run.py test` there.")
    return subprocess.call([sys.executable, "-m", "pytest", *IN_PARALLEL, *arguments], cwd=checkout)
