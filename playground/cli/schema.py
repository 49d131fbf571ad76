"""`schema`: the JSON Schema of the model file."""

import json
from argparse import ArgumentParser, Namespace

from playground.files.model_schema import json_schema


def add_arguments(parser: ArgumentParser) -> None:
    """This command has no arguments."""


def run(arguments: Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
