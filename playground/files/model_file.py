"""Writing a run as a model file, and reading one back as a model or as a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
from pydantic_core import to_json

from playground.engine.layers import Dropout
from playground.engine.optimizers import OPTIMIZERS, Memory
from playground.engine.outputs import LINEAR
from playground.engine.training import Snapshot
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.features import Encoder
from playground.experiment.exercise import Exercise
from playground.experiment.model import Model
from playground.experiment.problem import Problem
from playground.experiment.rules import feature_objection
from playground.experiment.sources import TableData, require_sound_categories
from playground.experiment.spec import Experiment
from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.files.fingerprint import fingerprint, require_same_points
from playground.files.links import Link
from playground.files.model_layers import layer_records, network_of
from playground.files.model_schema import (
    FORMAT,
    GivenExercise,
    ModelFile,
    TrainingState,
)
from playground.files.versions import NEWEST, version_for
from playground.runs.changes import Tune
from playground.runs.run import Run, SavedRun
from playground.runs.scores import Score


def write_model(model: Model) -> bytes:
    """The network alone. Such a file predicts, but holds no data to train on."""
    return _as_lines(_model_parts(model, NEWEST) | {"experiment": {}, "training": {}})


def write_run(run: Run, given: Link | None = None) -> bytes:
    """The run at the step where it stands, and the exercise that it belongs to: a line a part."""
    model, saved = run.problem.model(), run.saved()
    memory = saved.snapshot.memory
    version = max(version_for(each.experiment) for each in (run, given or run))
    vectors = zip(run.trainer.optimizer.remembers, memory.vectors, strict=True)
    parts = _model_parts(model, version) | {
        "experiment": _experiment_record(saved.experiment),
        "training": {
            "step": saved.snapshot.step,
            "seen": saved.snapshot.seen,
            "fingerprint": fingerprint(run.problem),
            "changes": saved.changes,
            "optimizer": {
                "vectors": {name: vector.tolist() for name, vector in vectors},
                "t": memory.t,
                "damping": memory.damping,
            },
            "curve": saved.curve,
        },
    }
    if given and given.exercise:
        start = _start_record(given.experiment, run.experiment)
        parts["exercise"] = dict(given.exercise, start=start, changes=given.changes)
    return _as_lines(parts)


def _model_parts(model: Model, version: int) -> dict[str, Any]:
    inputs = {"names": model.input_names} | asdict(model.encoder)
    return {
        "format": FORMAT,
        "version": version,
        "inputs": {name: values for name, values in inputs.items() if values},
        "layers": list(layer_records(model.network)),
        "output": {"task": "classification", "classes": model.classes}
        if model.classes
        else {"task": "regression"},
    }


def _as_lines(parts: dict[str, Any]) -> bytes:
    lines = [b'  "%s": %s' % (key.encode(), to_json(part)) for key, part in parts.items()]
    content = b"{\n" + b",\n".join(lines) + b"\n}\n"
    if len(content) > limits.FILE_BYTES:
        raise InputError(
            f"With its table, the model file would pass the limit of {limits.FILE_BYTES // 10**6} "
            "MB, and could not be opened again. Use fewer rows, columns or units."
        )
    return content


def _experiment_record(experiment: Experiment, has_rows: bool = True) -> dict[str, Any]:
    record = experiment.model_dump(exclude=None if has_rows else {"data": {"inputs", "targets"}})
    if experiment.scaling:
        del record["scaling"]  # version 1 does not know it
    return record


def _start_record(start: Experiment, attempt: Experiment) -> dict[str, Any]:
    """A table that both use is stored once, with the attempt."""
    ours, theirs = start.data, attempt.data
    shares_rows = (
        isinstance(ours, TableData) and isinstance(theirs, TableData) and ours.has_rows_of(theirs)
    )
    return _experiment_record(start, has_rows=not shares_rows)


def _rows(experiment: Experiment) -> dict[str, Any]:
    data = experiment.data
    return {"inputs": data.inputs, "targets": data.targets} if isinstance(data, TableData) else {}


def read_model(content: bytes) -> Model:
    return read_model_and_experiment(content)[0]


def read_model_and_experiment(content: bytes) -> tuple[Model, Experiment | None]:
    file = _parse(content)
    with _as_damage():
        return _model(file), file.experiment if isinstance(file.experiment, Experiment) else None


def read_run(content: bytes) -> Run:
    return read_work(content)[0]


def read_work(content: bytes) -> tuple[Run, Link | None]:
    """The run, and the exercise that it belongs to, as that was given."""
    file = _parse(content)
    if not isinstance(file.experiment, Experiment) or not isinstance(file.training, TrainingState):
        raise InputError(
            "The file holds weights but no experiment, so there is no data to train on. "
            "The predict command can still use it."
        )
    with _as_damage():
        run = Run.resumed(_saved_run(_model(file), file.experiment, file.training))
        given = _given(file.exercise, file.experiment) if file.exercise else None
    with np.errstate(all="ignore"):
        require_same_points(run.problem, file.training.fingerprint)
    return run, given


def _given(record: GivenExercise, attempt: Experiment) -> Link:
    start, data = record.start, record.start.get("data")
    if isinstance(data, dict) and data.get("kind") == "table":
        start = start | {"data": _rows(attempt) | data}
    try:
        experiment = validated(Experiment, start)
    except InputError as error:
        raise InputError(f"The start of its exercise cannot be read: {error}") from None
    if any(a.step > b.step for a, b in pairwise(record.changes)):
        raise InputError("The changes of its exercise are not in the order of their steps.")
    exercise = Exercise(**{name: getattr(record, name) for name in Exercise.model_fields})
    return Link(experiment, record.changes, exercise=exercise)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError as error:
        raise InputError(f"The model file is damaged. {error}") from None


def _parse(content: bytes) -> ModelFile:
    document = parse_json(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'This is not a model file: it lacks "format": "{FORMAT}".')
    version = document.get("version")
    if isinstance(version, int | float) and version > NEWEST:
        raise InputError(
            f"The model file is of version {version}, from a newer Neural Playground. "
            f"This one reads up to version {NEWEST}: upgrade it to open the file."
        )
    with _as_damage():
        return validated(ModelFile, document, in_file=True)


def _model(file: ModelFile) -> Model:
    inputs, classes = file.inputs, file.output.classes
    if not len(inputs.names) == len(inputs.center) == len(inputs.scale):
        raise InputError("Each input needs one name, one center and one scale.")
    if objection := feature_objection(len(inputs.names), inputs.features):
        raise InputError(objection)
    require_sound_categories(inputs.categories, len(inputs.names))
    if len(inputs.fill) not in (0, len(inputs.names)):
        raise InputError("`fill` needs one number for each input.")
    network = network_of(file.layers, len(inputs.features))
    output, units = network.output, network.layers[-1].units
    if file.output.task == "regression":
        if classes or units != 1 or output is not LINEAR:
            raise InputError("Regression needs one linear output unit and no classes.")
    elif len(set(classes)) < max(len(classes), 2):
        raise InputError("Classification needs at least two classes, each named once.")
    elif units not in (len(classes), output.units(len(classes))):
        raise InputError(f"{units} output units do not fit {len(classes)} classes.")
    encoder = Encoder(inputs.center, inputs.scale, inputs.features, inputs.categories, inputs.fill)
    data = file.experiment.data if isinstance(file.experiment, Experiment) else None
    if isinstance(data, TableData):
        of_table = data.target_name, data.has_text_labels, data.table_width
        return Model(inputs.names, encoder, network, classes, *of_table)
    return Model(inputs.names, encoder, network, classes)


def _saved_run(model: Model, experiment: Experiment, state: TrainingState) -> SavedRun:
    problem = Problem(experiment)
    ours = problem.model()
    if _outline(ours) != _outline(model):
        raise InputError("Its inputs, layers or classes are not those of its experiment.")
    change_steps, curve_steps = [c.step for c in state.changes], [row[0] for row in state.curve]
    in_order = all(a <= b for a, b in pairwise([*change_steps, state.step]))
    if not in_order or curve_steps[0] or curve_steps[-1] > state.step:
        raise InputError("Its changes or its curve do not lead from step 0 to its step.")
    if any(a >= b for a, b in pairwise(curve_steps)):
        raise InputError("The steps of its curve are out of order.")

    tunes = [change.training for change in state.changes if isinstance(change, Tune)]
    training = tunes[-1] if tunes else experiment.training
    optimizer, vectors = OPTIMIZERS[training.optimizer], state.optimizer.vectors
    sizes = {name: len(vector) for name, vector in vectors.items()}
    if sizes != dict.fromkeys(optimizer.remembers, ours.network.w.size):
        raise InputError(f"Its optimizer state does not fit {optimizer.label} on this network.")
    if min(vectors.get("r", [0])) < 0:
        raise InputError("Its optimizer state has a negative sum of squares.")
    remembered = tuple(np.array(vectors[name]) for name in optimizer.remembers)
    memory = Memory(remembered, state.optimizer.t, state.optimizer.damping)
    w = problem.weights_of(model)
    snapshot = Snapshot(state.step, state.seen, w, training.settings(), memory)
    curve = tuple(Score(*row) for row in state.curve)
    return SavedRun(experiment, model.encoder, tuple(state.changes), curve, snapshot)


def _outline(model: Model) -> tuple[object, ...]:
    layers = [layer for layer in model.network.layers if not isinstance(layer, Dropout)]
    coding = model.encoder.features, model.encoder.categories, model.encoder.fill
    return model.input_names, coding, layers, model.network.output, model.classes
