"""The project's own virtual environment, made on first use."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: str | Path) -> None:
    print("+", *command, flush=True)
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def install(*requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script runs before anything is checked)
        sys.exit("Neural Playground needs Python 3.11 or later.")
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True)
    run(BIN / "python", "-m", "pip", "install", "--quiet", *requirements)
