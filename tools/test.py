"""`test`: the tests. Its arguments go to pytest."""

import subprocess
import sys

from engines.game import Refusal
from engines.shipped import DATA


def run(arguments: list[str]) -> int:
    checkout = DATA.parent
    if not (checkout / "run.py").exists():
        raise Refusal("The tests are in the source checkout: run `python run.py test` there.")
    return subprocess.call([sys.executable, "-m", "pytest", *arguments], cwd=checkout)
