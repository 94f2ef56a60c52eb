"""Sets Parlour up in `.venv`, then runs a verb: `python run.py [VERB]`.

Only the standard library is used here, in syntax that an old Python can read far enough to be
told that it is too old.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST, NEWEST = (3, 11), (3, 14)
TORCH = "torch==2.13.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
STAMP = "parlour-installed"  # in .venv, written last: what the finished install was made from
UNFINISHED = "parlour-installing"  # there only while pip runs


class SetUpFailed(Exception):
    pass


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint(root: Path) -> str:
    """The interpreter and place that a venv is tied to, then a digest of the requirements."""
    files = [(root / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    return f"{sys.version_info[:2]} {root}\n{hashlib.sha256(b''.join(files)).hexdigest()}"


def installed(venv: Path) -> str:
    """The fingerprint of a sound install; empty for a missing, broken or interrupted one."""
    sound = python_of(venv).exists() and not (venv / UNFINISHED).exists()
    return (venv / STAMP).read_text("utf-8") if sound and (venv / STAMP).exists() else ""


def succeeds(command: list[str], root: Path, quietly: bool = False) -> bool:
    # stdin and stdout belong to the verb, which may be reading or writing JSON.
    output = subprocess.DEVNULL if quietly else sys.stderr
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0


def torch_attempts(platform: str) -> list[list[str]]:
    """Ways to get torch without CUDA, which on Linux a plain requirement would pull in."""
    if platform != "linux":
        return [["torch"]]
    return [[f"{TORCH}+cpu"], [f"{TORCH}+cpu", "--index-url", TORCH_CPU_INDEX]]


def install(root: Path, venv: Path) -> None:
    wanted, found = fingerprint(root), installed(venv)
    if found == wanted:
        return
    if found.partition("\n")[0] != wanted.partition("\n")[0]:
        # A pip that was cut short can leave packages that look installed and are not.
        say("Setting Parlour up in .venv. This takes a few minutes and about 2 GB, once.")
        shutil.rmtree(venv, ignore_errors=True)
        if not succeeds([sys.executable, "-m", "venv", str(venv)], root):
            raise SetUpFailed("Python could not make .venv; on Debian, install python3-venv.")
    else:
        say("The requirements have changed, so .venv is being updated.")
    (venv / UNFINISHED).touch()
    pip = [str(python_of(venv)), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    *first_tries, last_try = torch_attempts(sys.platform)
    say("Installing torch, for the CPU only...")
    ready = any(succeeds(pip + attempt, root, quietly=True) for attempt in first_tries)
    if not ready and not succeeds(pip + last_try, root):
        raise SetUpFailed("torch could not be installed: see pip's message above, then run again.")
    say("Installing the other packages...")
    if not succeeds([*pip, "-r", "requirements.txt"], root):
        raise SetUpFailed("The install failed: see pip's message above, then run again.")
    (venv / STAMP).write_text(wanted, "utf-8")
    (venv / UNFINISHED).unlink()


@contextlib.contextmanager
def only_installer(root: Path) -> Iterator[None]:
    """Wait for any other launcher's install. The system drops the lock if its holder dies."""
    with (root / ".venv.lock").open("a") as lock:
        if sys.platform == "win32":
            import msvcrt

            while True:
                with contextlib.suppress(OSError):  # it gives up every ten seconds
                    msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def launch(root: Path, venv: Path, arguments: list[str]) -> int:
    # -P keeps the working directory's files from being imported in place of ours.
    command = [str(python_of(venv)), "-P", "-m", "tools", *arguments]
    search_path = filter(None, [str(root), os.environ.get("PYTHONPATH")])
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(search_path)}
    if os.name != "nt":
        os.execve(command[0], command, environment)  # so that signals reach the bot itself
    child = subprocess.Popen(command, env=environment)
    while True:
        with contextlib.suppress(KeyboardInterrupt):  # the child has it too, and is stopping
            return child.wait()


def main() -> int:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        say(f"Parlour needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}.")
        return 1
    venv = ROOT / ".venv"
    try:
        if installed(venv) != fingerprint(ROOT):
            with only_installer(ROOT):
                install(ROOT, venv)
        return launch(ROOT, venv, sys.argv[1:])
    except (SetUpFailed, OSError) as failure:
        say(str(failure))
        return 1
    except KeyboardInterrupt:
        say("Interrupted. Run the same command to finish setting up.")
        return 130


if __name__ == "__main__":
    sys.exit(main())
