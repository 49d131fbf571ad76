"""The run that `train` is asked for: from a preset, an experiment, a model file or a table."""

from argparse import Namespace
from typing import Any, NamedTuple

from playground.cli import train_options as options
from playground.cli.files import reading
from playground.errors import InputError
from playground.experiment.amending import amended, tuned
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment
from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.files.model_file import read_run
from playground.files.tables.data import Reading, read_data
from playground.files.tables.settings import suited_experiment
from playground.runs.changes import Tune
from playground.runs.run import Run


class Setup(NamedTuple):
    run: Run
    table: Reading | None


def set_up(arguments: Namespace) -> Setup:
    table = _table(arguments)
    if arguments.file:
        with reading(arguments.file) as content:
            if arguments.file.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
                raise InputError("To train on a table, put --data before it.")
            document = parse_json(content)
            if not isinstance(document, dict):
                raise InputError("An experiment is a JSON object, in { and }.")
            if "format" in document:
                return Setup(_resumed(read_run(content), arguments), None)
            experiment = _from_document(document, table)
    elif arguments.preset is not None:
        experiment = _on_table(preset(arguments.preset), table)
    else:
        experiment = suited_experiment(table.data) if table else preset()
    return Setup(Run(amended(experiment, options.experiment_patch(arguments, experiment))), table)


def _table(arguments: Namespace) -> Reading | None:
    if not arguments.data:
        if idle := options.given(arguments, options.FOR_A_TABLE):
            raise InputError(f"Without --data there is no table for {options.as_flags(idle)}.")
        return None
    from playground.files.tables.reading import read_table

    with reading(arguments.data) as content:
        table = read_table(content, decimal_mark=arguments.decimal_mark)
        return read_data(table, arguments.inputs, arguments.target, arguments.task)


def _from_document(document: dict[str, Any], table: Reading | None) -> Experiment:
    if table and "data" not in document:
        return validated(Experiment, document | {"data": table.data}, in_file=True)
    return _on_table(validated(Experiment, document, in_file=True), table)


def _on_table(experiment: Experiment, table: Reading | None) -> Experiment:
    return amended(experiment, {"data": table.data}) if table else experiment


def _resumed(run: Run, arguments: Namespace) -> Run:
    if refused := options.given(arguments, options.FOR_A_NEW_RUN):
        raise InputError(
            "A model trains on with its own data and network, "
            f"so it cannot take {options.as_flags(refused)}."
        )
    training = tuned(run.training, options.training_patch(arguments))
    if training != run.training:
        run.change(Tune(step=run.step, training=training))
    return run
