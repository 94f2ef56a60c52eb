"""The launcher's decisions. Its real install is what `.ci/run` does on every fresh machine."""

import ast
import sys

import pytest

import run


class Machine:
    """Stands in for venv and pip, and records what they were asked."""

    def __init__(self, root):
        self.root, self.venv = root, root / ".venv"
        self.commands, self.failing = [], ()
        for name in ("requirements.txt", "pyproject.toml"):
            (root / name).write_text("first")

    def succeeds(self, command, root, quietly=False):
        self.commands.append(" ".join(command[2:]))
        if command[2] == "venv":
            run.python_of(self.venv).parent.mkdir(parents=True)
            run.python_of(self.venv).touch()
        return command[-1] not in self.failing

    def install(self):
        self.commands.clear()
        run.install(self.root, self.venv)
        return [command.split()[0] for command in self.commands]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    return machine


def test_it_installs_torch_first_and_then_nothing_until_the_requirements_change(machine):
    assert machine.install() == ["venv", "pip", "pip"]
    assert "torch" in machine.commands[1]
    assert machine.install() == []
    (machine.root / "requirements.txt").write_text("second")
    assert machine.install() == ["pip", "pip"]


def test_an_install_that_did_not_finish_starts_afresh(machine):
    machine.install()
    (machine.root / "pyproject.toml").write_text("second")
    machine.failing = ("requirements.txt",)
    with pytest.raises(run.SetUpFailed):
        machine.install()
    (machine.venv / "half-a-package").touch()
    machine.failing = ()
    assert machine.install() == ["venv", "pip", "pip"]
    assert not (machine.venv / "half-a-package").exists()


def test_linux_never_gets_a_cuda_torch():
    assert all(attempt[0].endswith("+cpu") for attempt in run.torch_attempts("linux"))
    assert run.torch_attempts("win32") == run.torch_attempts("darwin") == [["torch"]]


def test_it_needs_only_the_standard_library_of_an_old_python():
    tree = ast.parse((run.ROOT / "run.py").read_text(), feature_version=(3, 8))
    names = [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
    names += [alias.name for n in ast.walk(tree) if isinstance(n, ast.Import) for alias in n.names]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names
