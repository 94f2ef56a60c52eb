"""Sets Parlour up in `.venv`, then runs a verb: `python run.py [--light | --full] [VERB]`.

Only the standard library is used here, in syntax that an old Python can read far enough to be
told that it is too old.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
OLDEST, NEWEST = (3, 11), (3, 14)
NEWEST_ON_INTEL_MAC = (3, 13)  # onnxruntime has no later wheels there
PINNED_MACOS, PINNED_GLIBC = (14,), (2, 28)  # the oldest that constraints.txt has wheels for
TORCH = "torch==2.13.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
ROOM_FOR_FULL = 3  # GB: the packages, and pip's downloads of them
STAMP = "parlour-installed"  # in .venv, written last: what the finished install was made from
UNFINISHED = "parlour-installing"  # there only while pip runs
KEEP_LIGHT = ".venv.light"  # beside .venv, so that the choice outlives it
MADE_FROM = ("requirements.txt", "pyproject.toml", "constraints.txt")

# The sizes of install, each holding the one before. TESTING is for where FULL cannot be had.
LIGHT, TESTING, FULL = SIZES = ("light", "testing", "full")
PACKAGES = {LIGHT: ["-e", "."], TESTING: ["-e", ".[build,dev]"], FULL: ["-r", "requirements.txt"]}
FLAGS = {"--light": LIGHT, "--full": FULL}
USAGE = "Before the verb, --light installs Parlour without torch, and --full with it. Either lasts."
WHAT_IS_OFF = (
    "This is a light install. Every game plays, but the AI knows only English, and photo decks "
    "cannot be built. `python run.py --full` adds those."
)


class SetUpFailed(Exception):
    pass


class NoModels(SetUpFailed):
    """The `models` extra cannot be had, though a light install may still work."""


class Install(NamedTuple):
    place: str = ""  # the interpreter and folder that a venv is tied to
    digest: str = ""  # of the requirements
    size: str = FULL


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def planned(root: Path, size: str) -> Install:
    digest = hashlib.sha256(b"".join((root / name).read_bytes() for name in MADE_FROM))
    return Install(f"{sys.version_info[:2]} {root}", digest.hexdigest(), size)


def installed(venv: Path) -> Install | None:
    """None for a missing, broken or interrupted install."""
    if not python_of(venv).exists() or (venv / UNFINISHED).exists() or not (venv / STAMP).exists():
        return None
    return Install(*(venv / STAMP).read_text("utf-8").splitlines()[:3])


def succeeds(command: list[str], root: Path, quietly: bool = False) -> bool:
    # stdin and stdout belong to the verb, which may be reading or writing JSON.
    output = subprocess.DEVNULL if quietly else sys.stderr
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0


def is_intel_mac() -> bool:
    return platform.system() == "Darwin" and platform.machine() == "x86_64"


def is_older_than_the_pins() -> bool:
    def before(version: str, oldest: tuple[int, ...]) -> bool:
        return () < tuple(int(part) for part in version.split(".") if part.isdecimal()) < oldest

    library, version = platform.libc_ver()
    is_old_linux = library == "glibc" and before(version, PINNED_GLIBC)
    return is_old_linux or before(platform.mac_ver()[0], PINNED_MACOS)


def torch_attempts(system: str) -> list[list[str]]:
    """Ways to get torch without CUDA, which on Linux a plain requirement would pull in."""
    if system != "linux":
        return [["torch"]]
    return [[f"{TORCH}+cpu"], [f"{TORCH}+cpu", "--index-url", TORCH_CPU_INDEX]]


def install(root: Path, venv: Path, size: str) -> None:
    wanted, found = planned(root, size), installed(venv)
    if found == wanted:
        return
    if found and found.place == wanted.place and found.size in SIZES[: SIZES.index(size) + 1]:
        say("Updating the packages in .venv.")
    else:
        # A pip that was cut short can leave packages that look installed and are not.
        cost = "a few minutes and about 2.5 GB" if size == FULL else "a minute or two"
        say(f"Setting Parlour up in .venv. This takes {cost}, once.")
        shutil.rmtree(venv, ignore_errors=True)
        if not succeeds([sys.executable, "-m", "venv", str(venv)], root):
            raise SetUpFailed("Python could not make .venv; on Debian, install python3-venv.")
    (venv / UNFINISHED).touch()
    pip = [str(python_of(venv)), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--prefer-binary"] if is_older_than_the_pins() else ["-c", "constraints.txt"]
    if size == LIGHT:
        pip.append("--no-compile")  # bytecode for every module would add a fifth to its size
    if size == FULL:
        say("Installing torch, for the CPU only. To do without it: python run.py --light")
        alone = [*pip, "--no-deps"]  # PyTorch's index lacks the pinned versions of the others
        *first_tries, last_try = torch_attempts(sys.platform)
        ready = any(succeeds(alone + attempt, root, quietly=True) for attempt in first_tries)
        if not ready and not succeeds(alone + last_try, root):
            raise NoModels("torch could not be installed: see pip's message above.")
        say("Installing the other packages...")
    if not succeeds(pip + PACKAGES[size], root):
        failure = NoModels if size == FULL else SetUpFailed
        raise failure("The install failed: see pip's message above.")
    # This compiles the modules in use, even where PYTHONDONTWRITEBYTECODE is set.
    succeeds([str(python_of(venv)), "-E", "-c", "import bot, onnxruntime"], root, quietly=True)
    (venv / STAMP).write_text("\n".join(wanted), "utf-8")
    (venv / UNFINISHED).unlink()


def check_models_fit(root: Path) -> None:
    if is_intel_mac():
        raise NoModels("torch is no longer made for Intel Macs.")
    free = shutil.disk_usage(root).free / 1e9
    if free < ROOM_FOR_FULL:
        raise NoModels(f"A full install needs {ROOM_FOR_FULL} GB of disk, and {free:.1f} is free.")


def is_ready(root: Path, venv: Path, asked: str | None, testing: bool) -> bool:
    found = installed(venv)
    if not found or found != planned(root, found.size):
        return False
    if testing and asked != FULL:
        return found.size != LIGHT
    return asked in (None, found.size)


def set_up(root: Path, venv: Path, testing: bool) -> None:
    """Install everything, unless the choice is a light install or the rest cannot be had."""
    if testing or not (root / KEEP_LIGHT).exists():
        found = installed(venv)
        has_models = found is not None and found.size == FULL
        try:
            if not has_models:
                check_models_fit(root)
            install(root, venv, FULL)
            return
        except NoModels as failure:
            if has_models:  # a failed upgrade is no reason to take features away
                raise SetUpFailed(f"{failure} Run again, or with --light.") from failure
            say(f"{failure} Carrying on without the `models` extra.")
    install(root, venv, TESTING if testing else LIGHT)
    (root / KEEP_LIGHT).touch()
    say(WHAT_IS_OFF)


def prepare(root: Path, venv: Path, arguments: list[str]) -> list[str]:
    """Make `venv` fit for this command line. Returns the part of it that is the verb's."""
    asked = None
    while arguments and arguments[0] in FLAGS:
        asked, arguments = FLAGS[arguments[0]], arguments[1:]
    testing = arguments[:1] == ["test"]
    if asked == LIGHT:
        (root / KEEP_LIGHT).touch()
    elif asked == FULL:
        (root / KEEP_LIGHT).unlink(missing_ok=True)
    if not is_ready(root, venv, asked, testing):
        with only_installer(root):
            if not is_ready(root, venv, asked, testing):
                set_up(root, venv, testing)
    return arguments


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
    newest, where = (NEWEST_ON_INTEL_MAC, " on an Intel Mac") if is_intel_mac() else (NEWEST, "")
    if not OLDEST <= sys.version_info[:2] <= newest:
        needed = f"Python 3.{OLDEST[1]} to 3.{newest[1]}{where}"
        say(f"Parlour needs {needed}, and this is {platform.python_version()}.")
        return 1
    venv = ROOT / ".venv"
    try:
        arguments = prepare(ROOT, venv, sys.argv[1:])
        if arguments in (["-h"], ["--help"]):
            say(USAGE)
        return launch(ROOT, venv, arguments)
    except (SetUpFailed, OSError) as failure:
        say(str(failure))
        return 1
    except KeyboardInterrupt:
        say("Interrupted. Run the same command to finish setting up.")
        return 130


if __name__ == "__main__":
    sys.exit(main())
