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
    if sys.version_info < (3, 15):  # noqa: UP036  (this script runs before anything is checked)
        sys.exit("Neural Playground needs Python 3.15 or later.")
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True)
    if "= {}.{}".format(*sys.version_info) not in (VENV / "pyvenv.cfg").read_text():
        sys.exit(f"{VENV} was made by another version of Python. Delete it, and try again.")
    run(BIN / "python", "-m", "pip", "install", "--quiet", *requirements)
