"""Neural Playground. `playground.load("model.json").predict(X)` uses an exported model."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playground.experiment.model import Model

__all__ = ["load"]


def load(path: str | PathLike[str]) -> "Model":
    """Read a model file. Raises `ValueError`, naming the cause, if it is not a sound one."""
    # Imported here so that `playground.engine` needs nothing but numpy.
    from playground.files.documents import read_file
    from playground.files.model_file import read_model

    return read_model(read_file(path))
