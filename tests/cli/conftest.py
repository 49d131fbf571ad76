import csv
import gc
import json
import os
from typing import NamedTuple

import pytest

from playground.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)

    @property
    def rows(self):
        return list(csv.DictReader(self.out.splitlines()))


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(gc, "set_threshold", lambda count: None)
    rows = [f"{n},{n % 7}.5,{n * 3 % 11}.25,{'high' if n % 7 > 3 else 'Low é'}" for n in range(40)]
    (tmp_path / "points.csv").write_text("\n".join(["id,a,b,kind", *rows, "40,,1,high"]), "utf-8")

    def run(line, *more):
        try:
            status = main([*line.split(), *more])
        except SystemExit as exit:  # argparse's way
            status = exit.code
        return Outcome(status, *capsys.readouterr())

    return run
