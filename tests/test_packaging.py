"""The package as pip installs it, far from the checkout. Its dependencies are those at hand."""

import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import pytest

from tests.browser.harness import ROOT, serve


def pip(*words):
    command = [sys.executable, "-m", "pip", *map(str, words), "--no-deps", "--quiet"]
    outcome = subprocess.run(command, capture_output=True, text=True)
    if "No module named pip" in outcome.stderr or "found for hatchling" in outcome.stderr:
        pytest.skip("building needs pip, and hatchling from a package index")
    assert outcome.returncode == 0, outcome.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    wheels, target = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("installed")
    pip("wheel", ROOT, "--wheel-dir", wheels)
    pip("install", *wheels.glob("*.whl"), "--target", target, "--no-compile")
    return target


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_holds_the_package_the_pages_and_the_settings(installed):
    site = {Path("app.py"), Path(".streamlit/config.toml")}
    site |= {"pages" / path for path in files_in(ROOT / "pages")}
    expected = files_in(ROOT / "playground") | {"site" / path for path in site}
    assert files_in(installed / "playground") == expected


def test_the_wheel_needs_what_requirements_txt_lists_except_pytest(installed):
    (wheel,) = distributions(path=[str(installed)])

    def tidy(lines):  # a build puts the bounds of a requirement in its own order
        return {frozenset(line.replace("<", ",<").replace(">", ",>").split(",")) for line in lines}

    listed = (ROOT / "requirements.txt").read_text().split()
    needed = [line for line in wheel.requires if "extra ==" not in line]
    assert tidy(needed) == tidy(line for line in listed if not line.startswith("pytest"))


def test_the_installed_command_serves_the_pages(browser, installed, tmp_path, monkeypatch):
    expect = pytest.importorskip("playwright.sync_api").expect
    monkeypatch.setenv("PYTHONPATH", str(installed))
    command = shutil.which("neural-playground", path=installed / "bin")
    with serve(command=[command], cwd=tmp_path) as server, browser.new_page() as page:
        page.goto(server.url)
        page.get_by_role("button", name="Step", exact=True).click()
        expect(page.get_by_test_id("stage")).to_have_attribute("data-step", "1", timeout=20_000)
        page.goto(f"{server.url}/hand-ins")
        page.get_by_role("heading", name="Check hand-ins").wait_for()
