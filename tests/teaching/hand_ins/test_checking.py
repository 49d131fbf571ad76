import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.drawing import Drawing
from playground.experiment.exercise import Exercise
from playground.experiment.presets import dense
from playground.files.links import Link, write_link
from playground.files.model_file import write_run
from playground.runs.changes import Draw
from playground.teaching.hand_ins.checking import check, read_assignment_file, read_exercise
from playground.teaching.hand_ins.collecting import Submission, submissions_in
from playground.teaching.hand_ins.report import as_csv, summary
from tests.files.runs import MOONS, example, small_run
from tests.files.test_model_file import plain_numpy
from tests.runs.helpers import edit, tune

GOAL = {"percent": 70, "on": "training", "units": 4}


def exercise(*locked, changes=()):
    return Link(small_run().experiment, changes, exercise=Exercise(locked=locked, goal=GOAL))


def trained(**patch):
    run = small_run(**patch)
    run.train(100)
    return run


def checked(run, link=None, name="a.json", forge=None):
    document = json.loads(write_run(run))
    if forge:
        forge(document)
    return check(Submission(name, json.dumps(document).encode), link)[0]


def test_the_score_comes_from_the_weights_and_not_from_the_curve():
    run = small_run()
    edit(run, 50.0, layer=1, row=3)  # an output bias that gives every point one class
    n = run.problem.train_count
    right = (plain_numpy(write_run(run), run.problem.inputs)[:, 0] > 0.5) == run.problem.targets

    def boast(document):
        document["training"]["curve"][-1][1:] = [0, 0, 0, 1, 1]

    hand_in = checked(run, exercise(), forge=boast)
    assert hand_in.score[-2:] == (right[:n].mean(), right[n:].mean())
    assert (hand_in.result, hand_in.shortfall) == ("failed", "the accuracy is too low")


def test_an_honest_file_passes_and_with_no_exercise_is_only_scored():
    assert checked(trained(), exercise("data", "rate")).result == "passed"
    assert checked(trained()).result == "scored"


def test_too_many_units_miss_the_goal():
    hand_in = checked(trained(layers=dense("tanh", 5)), exercise())
    assert (hand_in.result, hand_in.shortfall) == ("failed", "5 hidden units are too many")


def test_a_lock_that_was_broken_on_the_way_is_named():
    run = trained()
    for rate in (0.01, 0.03):
        tune(run, learning_rate=rate)
        run.train(1)
    edit(run, float(run.snapshot.w[0]))
    hand_in = checked(run, exercise("rate", "editing", "optimizer"))
    assert (hand_in.result, hand_in.broken_locks) == ("failed", ("rate", "editing weights"))
    assert hand_in.description.changes == "step 100: rate 0.01; step 101: rate 0.03; step 102: edit"


@pytest.mark.parametrize(
    ("patch", "control", "label"),
    [
        ({"data": MOONS | {"noise": 0}}, "data", "data"),
        ({"data": MOONS | {"seed": 1}}, "data", "data"),
        ({"holdout": 0.05}, "holdout", "held-out share"),
        ({"drawing": {"erased": [1, 2]}}, "drawing", "drawing"),
    ],
)
def test_other_points_never_simply_pass(patch, control, label):
    run = trained(**patch)
    free = checked(run, exercise())
    assert (free.result, free.other_points) == ("passed on other points", (label,))
    assert checked(run, exercise(control)).result == "failed"
    assert "2 different sets of points" in summary([free, checked(trained())])


def test_points_erased_on_the_way_are_other_points_unless_the_teacher_erased_them():
    run, stroke = trained(), Draw(step=100, drawing=Drawing(erased=[5]))
    run.change(stroke)
    assert checked(run, exercise()).other_points == ("drawing",)
    assert checked(run, exercise("drawing", changes=(stroke,))).result == "passed"


@pytest.mark.parametrize(
    ("patch", "forge"),
    [
        ({"holdout": 0}, lambda file: file["experiment"].update(holdout=0.2)),
        ({"data": MOONS | {"seed": 1}}, lambda file: file["experiment"]["data"].update(seed=0)),
        (
            {},
            lambda file: file["inputs"].update(
                scale=np.multiply(file["inputs"]["scale"], 1.01).tolist()
            ),
        ),
    ],
)
def test_a_file_edited_to_look_like_the_exercise_is_noticed(patch, forge):
    for link in (exercise("data", "holdout"), None):
        assert checked(trained(**patch), link, forge=forge).result == "not reproduced"


@pytest.mark.parametrize("address", ["", "http://localhost:8501/", "?v=1&data=moons&goal=9"])
def test_an_address_that_is_no_whole_link_is_refused(address):
    with pytest.raises(InputError, match="Copy all of it"):
        read_exercise(address)


def test_an_exercise_is_read_from_its_model_file_or_from_a_file_with_its_link():
    given = exercise("rate")
    assert read_assignment_file(write_run(small_run(), given)) == given
    assert read_assignment_file(f"?{write_link(given)}\r\n".encode("utf-8-sig")) == given
    with pytest.raises(InputError, match="holds no exercise"):
        read_assignment_file(write_run(small_run()))


def test_the_exercise_in_a_students_own_file_counts_for_nothing():
    run = small_run()
    easy = Link(run.experiment, exercise=Exercise(goal={"percent": 1}))
    hard = Link(run.experiment, exercise=Exercise(goal={"percent": 100, "on": "training"}))
    submission = Submission("a.json", lambda: write_run(run, easy))
    results = [check(submission, link)[0].result for link in (easy, hard, None)]
    assert results == ["passed", "failed", "scored"]


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2+3", "\t=1", '+"a"'])
def test_a_name_in_the_csv_is_no_formula(name):
    (row,) = csv.DictReader(io.StringIO(as_csv([checked(example("one-input"), name=name)])))
    assert row["file"] == f"'{name}"
    assert row["train_accuracy"] == ""
    assert float(row["train_r2"]) == example("one-input").score.train_fit


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member)
    return content.getvalue()


def results(content):
    hand_ins = (check(file, None)[0] for file in submissions_in("class.ZIP", lambda: content))
    return {hand_in.name: hand_in.problem or hand_in.result for hand_in in hand_ins}


def test_each_file_in_a_zip_is_a_hand_in():
    model = write_run(small_run())
    files = {"ada/": "", "ada/model.json": model, "__MACOSX/ada/._model.json": "x"}
    assert results(zipped(files | {"bo/model.json": " " * 17_000_000})) == {
        "ada/model.json": "scored",
        "bo/model.json": "The file is larger than the limit of 16 MB.",
    }


def test_a_zip_that_unpacks_past_the_total_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "HAND_IN_BYTES", 2_000_000)
    files = {"a.json": " " * 1_000_000, "b.json": " " * 1_000_000}
    assert results(zipped(files)) == dict.fromkeys(files, "The file is empty.")
    assert results(zipped(files | {"c.json": " "})) == {
        "class.ZIP": "The files come to 3 MB, and the limit for all together is 2 MB. "
        "Check fewer at a time."
    }


def test_a_bad_zip_costs_only_its_own_row():
    content = zipped({"a.json": write_run(small_run())})
    assert results(content[:-30]) == {"class.ZIP": "The zip file is damaged."}
    assert "cannot be unpacked" in results(content[:60] + b"\0" * 9 + content[69:])["a.json"]
    assert (
        "1 to 300 files, but has more"
        in results(zipped({str(n): "" for n in range(301)}))["class.ZIP"]
    )
