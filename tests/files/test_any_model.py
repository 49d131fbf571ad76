import json
from contextlib import suppress

import pytest

from playground.engine.activations import ACTIVATIONS
from playground.errors import InputError
from playground.experiment.data.features import FEATURES
from playground.files.model_file import read_model, read_run, write_run
from tests.files.runs import SETTINGS, small_run
from tests.files.test_damaged_models import GONE, sound, with_part
from tests.runs.helpers import state

hypothesis = pytest.importorskip("hypothesis")
st, given = hypothesis.strategies, hypothesis.given

UNITS = st.integers(1, 5)
LAYERS = st.one_of(
    st.fixed_dictionaries({"units": UNITS, "activation": st.sampled_from(list(ACTIVATIONS))}),
    st.fixed_dictionaries({"kind": st.just("radial"), "units": UNITS}),
    st.just({"kind": "dropout"}),
)
ODD_VALUES = [
    GONE,
    None,
    True,
    0,
    -1,
    1,
    7,
    1e-300,
    1e29,
    1e300,
    10**9,
    10**400,
    "",
    "\ud800",
    [],
    {},
]


@st.composite
def tables(draw):
    column = st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 6)), min_size=4, max_size=4)
    names = draw(st.lists(st.text(max_size=6), min_size=5, max_size=5, unique=True))
    classes = draw(st.sampled_from([[], names[3:]]))
    return {
        "kind": "table",
        "input_names": names[:2],
        "target_name": names[2],
        "inputs": [draw(column), draw(column)],
        "targets": [0, 1, 1, 0] if classes else draw(column),
        "classes": classes,
    }


@given(
    data=tables(),
    layers=st.lists(LAYERS, max_size=3),
    features=st.lists(st.sampled_from(list(FEATURES)), min_size=1, unique=True),
    steps=st.integers(0, 9),
)
def test_what_is_written_reads_back_equal(data, layers, features, steps):
    run = small_run(data=data, layers=layers, features=features, holdout=0)
    run.train(steps)
    reopened = read_run(write_run(run))
    assert (reopened.experiment, reopened.curve) == (run.experiment, run.curve)
    assert state(reopened.snapshot) == state(run.snapshot)


def paths(part, path=()):
    """To each part of a document, but to only two items of a list."""
    keys = (
        part if isinstance(part, dict) else range(len(part[:2])) if isinstance(part, list) else ()
    )
    for key in keys:
        yield (*path, key)
        yield from paths(part[key], (*path, key))


def use(content):
    """A file is refused with a reason, or else it works."""
    with suppress(InputError):
        model = read_model(content)
        model.predict([[0.5] * len(model.input_names)])
        run = read_run(content)
        run.train(2)
        run.go_to(7)
        json.loads(write_run(run), parse_constant=pytest.fail)


@hypothesis.settings(max_examples=200)
@given(st.sampled_from(list(SETTINGS)), st.sampled_from(ODD_VALUES), st.data())
def test_any_damaged_part_gives_only_an_input_error(name, value, data):
    path = data.draw(st.sampled_from(list(paths(json.loads(sound(name))))))
    use(with_part(path, value, name))


@given(st.integers(0, 3000), st.integers(0, 20), st.binary(max_size=4))
def test_any_damaged_bytes_give_only_an_input_error(start, length, filler):
    use(sound()[:start] + filler + sound()[start + length :])
