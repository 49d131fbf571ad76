"""Install all that the checks need, then run them all. Arguments are passed on to pytest."""

import os
import shutil
import sys

from environment import BIN, install, run


def install_with_apt(*packages: str) -> None:
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    run(*as_root, "apt-get", "update", "-qq")
    run(*as_root, "apt-get", "install", "-y", "-qq", *packages)


def install_browser() -> None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if any(map(shutil.which, names)):
        return
    if shutil.which("apt-get"):
        install_with_apt("chromium")
    else:
        run(BIN / "python", "-m", "playwright", "install", "chromium")


def npm() -> str:
    return shutil.which("npm") or sys.exit("The JavaScript checks need Node.js 26: install it.")


install("--no-compile", "--editable", ".[dev]")
install_browser()
run(npm(), "ci", "--no-audit", "--no-fund")
run(BIN / "ruff", "check")
run(BIN / "ruff", "format", "--check")
run(BIN / "mypy")
run(BIN / "lint-imports")
run(npm(), "run", "check")
run(BIN / "python", "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *sys.argv[1:])
