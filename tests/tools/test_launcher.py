"""The launcher's decisions. Its real install is what `.ci/run` does on every fresh machine."""

import ast
import shutil
import sys
from types import SimpleNamespace

import pytest

import run

FULL, LIGHT = ["venv", "torch", "requirements.txt"], ["venv", "."]


class Machine:
    """Stands in for venv, pip and the disk, and records what they were asked."""

    def __init__(self, root):
        self.root, self.venv = root, root / ".venv"
        self.steps, self.pips, self.failing = [], [], ()
        self.free = 50e9
        for name in run.MADE_FROM:
            (root / name).write_text("first")

    def succeeds(self, command, root, quietly=False):
        if command[2] == "venv":
            self.steps.append("venv")
            run.python_of(self.venv).parent.mkdir(parents=True)
            run.python_of(self.venv).touch()
        elif command[2] == "pip":
            self.pips.append(" ".join(command))
            step = "torch" if "--no-deps" in command else command[-1]
            self.steps += [step] if self.steps[-1:] != [step] else []
        return self.steps[-1] not in self.failing

    def launch(self, *arguments):
        self.steps.clear()
        self.passed_on = run.prepare(self.root, self.venv, list(arguments))
        return self.steps

    def pull(self, name="constraints.txt"):
        with (self.root / name).open("a") as file:
            file.write("changed")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=machine.free))
    pretend(monkeypatch)
    return machine


def pretend(monkeypatch, processor="x86_64", macos="", glibc="2.36"):
    monkeypatch.setattr(run.platform, "system", lambda: "Darwin" if macos else "Linux")
    monkeypatch.setattr(run.platform, "machine", lambda: processor)
    monkeypatch.setattr(run.platform, "mac_ver", lambda: (macos, (), processor))
    monkeypatch.setattr(run.platform, "libc_ver", lambda: ("", "") if macos else ("glibc", glibc))


@pytest.mark.parametrize("changed", run.MADE_FROM)
def test_it_installs_torch_first_and_then_nothing_until_the_requirements_change(machine, changed):
    assert machine.launch() == FULL
    assert machine.launch("doctor") == machine.launch("test") == machine.launch("--full") == []
    machine.pull(changed)
    machine.free = 1e9  # what is installed needs no more room
    assert machine.launch() == ["torch", "requirements.txt"]


def test_an_earlier_releases_install_is_updated_in_place(machine):
    machine.launch()
    (machine.venv / run.STAMP).write_text(f"{sys.version_info[:2]} {machine.root}\nits digest")
    assert machine.launch() == ["torch", "requirements.txt"]


def test_a_failed_update_takes_no_feature_away_and_then_starts_afresh(machine):
    machine.launch()
    machine.pull()
    machine.failing = ("requirements.txt",)
    with pytest.raises(run.SetUpFailed, match="Run again, or with --light"):
        machine.launch()
    (machine.venv / "half-a-package").touch()
    machine.failing = ()
    assert machine.launch() == FULL
    assert not (machine.venv / "half-a-package").exists()


def test_a_light_install_lasts_until_a_full_one_is_asked_for(machine, capsys):
    assert machine.launch("--light", "ask", "--full") == LIGHT
    assert machine.passed_on == ["ask", "--full"]
    assert "the AI knows only English" in capsys.readouterr().err
    assert machine.launch() == machine.launch("--light") == []
    machine.pull()
    assert machine.launch() == ["."]
    shutil.rmtree(machine.venv)
    assert machine.launch() == LIGHT
    assert machine.launch("--full") == ["torch", "requirements.txt"]
    machine.pull()
    assert machine.launch() == ["torch", "requirements.txt"]
    assert machine.launch("--light") == LIGHT  # made anew, which frees the disk


def test_the_tests_get_everything_even_after_a_light_install(machine):
    machine.launch("--light")
    assert machine.launch("test", "-q") == ["torch", "requirements.txt"]
    assert machine.launch("test") == machine.launch() == []


@pytest.mark.parametrize("failing", ["torch", "requirements.txt"])
def test_it_carries_on_without_the_models_and_does_not_try_again(machine, capsys, failing):
    machine.failing = (failing,)
    assert machine.launch() == FULL[: FULL.index(failing) + 1] + LIGHT
    assert "Carrying on without the `models` extra" in capsys.readouterr().err
    machine.pull()
    assert machine.launch() == ["."]


def test_a_lost_connection_is_not_remembered_as_a_choice(machine):
    machine.failing = ("torch", ".")
    with pytest.raises(run.SetUpFailed):
        machine.launch()
    machine.failing = ()
    assert machine.launch() == FULL


def test_a_small_disk_gets_a_light_install(machine, capsys):
    machine.free = 1.5e9
    assert machine.launch() == LIGHT
    assert "needs 3 GB of disk, and 1.5 is free" in capsys.readouterr().err


def test_an_intel_mac_gets_a_light_install_and_the_tests_tools_once(machine, monkeypatch, capsys):
    pretend(monkeypatch, macos="14.6")
    assert machine.launch() == LIGHT
    assert "Intel Macs" in capsys.readouterr().err
    assert machine.launch("test") == [".[build,dev]"]
    assert machine.launch("test") == machine.launch() == []


@pytest.mark.parametrize(
    ("system", "pinned"),
    [
        ({"glibc": "2.28"}, True),
        ({"glibc": "2.26"}, False),
        ({"processor": "arm64", "macos": "14.0"}, True),
        ({"processor": "arm64", "macos": "13.7.1"}, False),
    ],
)
def test_versions_are_pinned_where_the_pins_have_wheels(machine, monkeypatch, system, pinned):
    pretend(monkeypatch, **system)
    machine.launch()
    assert {"-c constraints.txt" in command for command in machine.pips} == {pinned}


def test_linux_never_gets_a_cuda_torch():
    assert all(attempt[0].endswith("+cpu") for attempt in run.torch_attempts("linux"))
    assert run.torch_attempts("win32") == run.torch_attempts("darwin") == [["torch"]]


def test_it_needs_only_the_standard_library_of_an_old_python():
    tree = ast.parse((run.ROOT / "run.py").read_text(), feature_version=(3, 7))
    names = [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
    names += [alias.name for n in ast.walk(tree) if isinstance(n, ast.Import) for alias in n.names]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names
