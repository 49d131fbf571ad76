"""The `neural-playground` command.

Each command is a module here with `add_arguments(parser)` and `run(arguments) -> int`. Only the
chosen one is imported, so no command waits for another's libraries.
"""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from playground.errors import InputError

PROGRAM = "neural-playground"
COMMANDS = {
    "serve": "Start the app. This is the default.",
    "train": "Train a network with no browser, and print the result as JSON.",
    "predict": "Apply a model file to a table, and print the predictions as CSV.",
    "export": "Write a model file as a numpy script, a PyTorch script or an HTML replay.",
    "check": "Score handed-in models afresh from their weights, and print a CSV row for each.",
    "barron": "Run the experiment on approximation rates, and print the errors as CSV.",
    "schema": "Print the JSON Schema of the model file.",
}
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
BAD_INPUT = 2
INTERRUPTED, READER_GONE = 130, 141  # as shells report SIGINT and SIGPIPE


def main(words: Sequence[str] | None = None) -> int:
    name, rest = _choose_command(list(sys.argv[1:] if words is None else words))
    try:
        return _run(name, rest)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As in `predict … | head`. Python would flush once more on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
    except (InputError, OSError) as error:
        print(f"{PROGRAM} {name}: {_cause(error)}", file=sys.stderr)
        return BAD_INPUT


def _run(name: str, words: list[str]) -> int:
    # At these sizes more threads only get in each other's way. Set before numpy starts any.
    os.environ.update(dict.fromkeys(BLAS_THREADS, "1"))
    if name != "serve":
        # Imports and tables make many objects and no garbage, so collecting it is time lost.
        gc.set_threshold(1_000_000)
    command = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(f"{PROGRAM} {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    if name == "serve":
        arguments, unknown = parser.parse_known_args(words)
        arguments.streamlit_flags = unknown
    else:
        arguments = parser.parse_args(words)
    status = command.run(arguments)
    sys.stdout.flush()
    return status


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def _choose_command(words: list[str]) -> tuple[str, list[str]]:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        return "serve", words
    parser = argparse.ArgumentParser(PROGRAM)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser.parse_args(words[:1]).command, words[1:]
