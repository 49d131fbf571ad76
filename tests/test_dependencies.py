"""What the source imports is declared, and what it rests on has a ceiling."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = {canonicalize_name(r.name): r for r in map(Requirement, PROJECT["dependencies"])}


def imported_modules():
    for path in [ROOT / "app.py", *ROOT.glob("pages/**/*.py"), *ROOT.glob("playground/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_package_that_the_source_imports_is_declared():
    packages = {module.partition(".")[0] for module in imported_modules()}
    packages -= {"playground", *sys.stdlib_module_names}
    providers = packages_distributions()
    undeclared = [
        package
        for package in packages
        if NEEDED.keys().isdisjoint(map(canonicalize_name, providers.get(package, [])))
    ]
    assert "numpy" in packages
    assert not undeclared


@pytest.mark.parametrize("name", ["numpy", "plotly", "streamlit"])
def test_the_version_under_test_is_allowed_and_later_major_ones_are_not(name):
    tested, allowed = Version(version(name)), NEEDED[name].specifier
    assert tested in allowed
    assert f"{tested.major + 1}.0" not in allowed
    assert f"{tested.major}.999" not in allowed
