"""`export`: a model file as a script, or as a replay."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from playground.cli.files import reading, require_writable, write_whole
from playground.files.model_file import read_model, read_run
from playground.files.scripts.numpy_script import numpy_script
from playground.files.scripts.torch_script import torch_script
from playground.live.replay import Replay

FORMS = {
    "numpy": lambda content: numpy_script(read_model(content)),
    "torch": lambda content: torch_script(read_run(content)),
    "html": lambda content: Replay.of(read_run(content)).html.encode(),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json")
    parser.add_argument("--to", choices=FORMS, type=str.lower, required=True)
    parser.add_argument("--out", type=Path, metavar="FILE", required=True)


def run(arguments: Namespace) -> int:
    require_writable(arguments.out, inputs=[arguments.model])
    with reading(arguments.model) as content:
        exported = FORMS[arguments.to](content)
    write_whole(arguments.out, exported)
    return 0
