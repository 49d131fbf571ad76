import json

import pytest

from playground.errors import InputError
from playground.experiment.exercise import Exercise
from playground.files.links import Link
from playground.files.model_file import read_model, read_work, write_run
from playground.runs.changes import Edit
from tests.files.runs import BIRDS, MOONS, PRICES, small_run

EXERCISE = Exercise(
    title="Größe", task="Two\nlines", locked=["rate"], hidden=["seed"], goal={"percent": 90}
)
EDITS = tuple(Edit(step=step, layer=0, row=0, unit=0, value=0.5) for step in (0, 3))


def given(data):
    return Link(small_run(data=data).experiment, EDITS, exercise=EXERCISE)


@pytest.mark.parametrize("start", [MOONS, BIRDS, PRICES])
@pytest.mark.parametrize("attempt", [MOONS, BIRDS, BIRDS | {"seed": 1}])
def test_the_exercise_comes_back_as_it_was_given(start, attempt):
    run = small_run(data=attempt, seed=4)
    run.train(5)
    content = write_run(run, given(start))
    reopened, exercise = read_work(content)
    assert exercise == given(start)
    assert write_run(reopened, exercise) == content
    assert read_model(content).classes == run.problem.points.classes


def test_a_shared_table_is_stored_once():
    content = write_run(small_run(data=BIRDS | {"seed": 1}), given(BIRDS))
    assert content.count(b"[20,21,22") == 1


def test_a_file_with_no_exercise_has_no_such_part():
    run = small_run()
    for content in (write_run(run), write_run(run, Link(run.experiment))):
        assert "exercise" not in json.loads(content)
        assert read_work(content)[1] is None


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"start": {}}, "start of its exercise cannot be read: data is missing"),
        ({"start": {"data": {"kind": "table"}}}, "start of its exercise cannot be read"),
        ({"locked": ["colour"]}, "no control 'colour'"),
        ({"changes": [edit.model_dump() for edit in EDITS[::-1]]}, "not in the order"),
    ],
)
def test_a_damaged_exercise_is_refused(damage, cause):
    document = json.loads(write_run(small_run(), given(MOONS)))
    document["exercise"] |= damage
    with pytest.raises(InputError, match=cause):
        read_work(json.dumps(document).encode())
