"""pyproject.toml, constraints.txt and the imports agree."""

import re
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

ROOT = Path(__file__).parents[1]
CONFIGURATION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
SHIPPED = CONFIGURATION["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
PROJECT = CONFIGURATION["project"]
GROUPS = {"base": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
PINS = (ROOT / "constraints.txt").read_text("utf-8").splitlines()[1:]
OURS = {"tests", "run", *(name.removesuffix(".py") for name in SHIPPED)}
DISTRIBUTIONS = {
    "PIL": "pillow",
    "bidi": "python-bidi",
    "discord": "discord.py",
    "dotenv": "python-dotenv",
    "ot": "pot",
    "yaml": "pyyaml",
}
# What may import an extra at the top of a module. Elsewhere that would break a base install.
MAY_NEED_EXTRAS = ("tests/", "tools/building/", "tools/benchmarks/mock_discord/openapi.py")
IMPORT = re.compile(r"^( *)(from [\w.]+ import|import [\w.]+(?=$| as |  #))", re.MULTILINE)


def declared(*groups):
    return {canonicalize_name(Requirement(line).name) for name in groups for line in GROUPS[name]}


def imports(file):
    """Each package that it imports, and whether it does so at once. Faster than parsing."""
    for indent, statement in IMPORT.findall(file.read_text("utf-8")):
        module = statement.split()[1].partition(".")[0]
        if module and module not in OURS and module not in sys.stdlib_module_names:
            yield canonicalize_name(DISTRIBUTIONS.get(module, module)), not indent


def test_all_that_is_imported_is_declared():
    base, anywhere, seen = declared("base"), declared(*GROUPS), set()
    for file in [ROOT / "bot.py", *(file for name in OURS for file in (ROOT / name).rglob("*.py"))]:
        name = file.relative_to(ROOT).as_posix()
        for package, at_once in imports(file):
            needs_base = at_once and not name.startswith(MAY_NEED_EXTRAS)
            assert package in (base if needs_base else anywhere), name
            seen.add(package)
    assert {"aiohttp", "numpy", "onnxruntime", "pot"} <= seen


def test_every_requirement_has_a_pin_that_fits_it():
    pins = [Requirement(line) for line in PINS]
    for wanted in (Requirement(line) for lines in GROUPS.values() for line in lines):
        same = (pin for pin in pins if pin.name == canonicalize_name(wanted.name))
        versions = [str(pin.specifier).removeprefix("==") for pin in same]
        assert any(wanted.specifier.filter(versions)), f"{wanted}: run .ci/pin"


def test_the_pins_have_no_address_and_no_cuda():
    for line in PINS:
        assert re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/@]+)?", line)
        assert not re.match("nvidia|cuda|triton", line)


def test_one_torch_is_named_everywhere():
    assert run.TORCH in PINS
    for name in ("Dockerfile", "docs/hosting.md"):
        assert set(re.findall(r"torch==[\d.]+", (ROOT / name).read_text("utf-8"))) == {run.TORCH}
