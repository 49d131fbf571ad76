import json
from functools import cache, reduce
from operator import getitem

import pytest

from playground.errors import InputError
from playground.files.model_file import read_model, read_run, write_run
from tests.files.runs import example

GONE = object()


@cache
def sound(name="changes"):
    return write_run(example(name))


def with_part(path, value, name="changes"):
    document = json.loads(sound(name))
    parent = reduce(getitem, path[:-1], document)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("read", [read_model, read_run])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b" \n", "empty"),
        (lambda: sound()[:500], r"not valid JSON.*line \d"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff\xfe", "not text"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b'{"layers": []}', "not a model file"),
        (lambda: b"[1]", "not a model file"),
        (lambda: sound() + b" " * 16_000_000, "limit of 16 MB"),
        (lambda: with_part(["version"], 3), "version 3, from a newer"),
        (lambda: with_part(["layers", 0, "biases", 0], float("nan")), "holds NaN"),
    ],
)
def test_a_file_that_is_no_model_of_this_version_says_why(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content())


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["inputs"], GONE, "inputs is missing"),
        (["inputs", "scale", 0], 0, "above 0"),
        (["inputs", "center", 1], GONE, "one name, one center and one scale"),
        (["inputs", "features", 0], "x3", "x3 needs 3 inputs"),
        (["layers", 0, "weights", 1], GONE, r"layers\[0\] needs 2 rows of 3"),
        (["layers", 0, "weights", 1, 0], "0.5", "must be a number"),
        (["layers", 0, "activation"], "softmax", "cannot be a softmax"),
        (["layers", 0, "activation"], "relu", "not those of its experiment"),
        (["layers", 1, "activation"], "tanh", "last layer"),
        (["layers", 1, "weights", 0, 0], 1e300, "overflows"),
        (["output", "classes"], ["a", "b", "c"], "do not fit 3 classes"),
        (["output", "classes"], ["a", "a"], "named once"),
        (["output", "task"], "regression", "Regression needs"),
        (["experiment", "layers", 0, "units"], 5000, "128"),
        (["training", "step"], 3, "do not lead from step 0"),
        (["training", "curve", 2, 0], 1, "out of order"),
        (["training", "changes", 1, "row"], 99, "no such weight"),
        (["training", "optimizer", "vectors", "v", 0], GONE, "optimizer state does not fit"),
    ],
)
def test_a_damaged_part_is_named(path, value, cause):
    with pytest.raises(InputError, match=f"The model file is damaged.*{cause}"):
        read_run(with_part(path, value))


def test_a_model_of_one_input_cannot_use_the_second():
    with pytest.raises(InputError, match="x2 needs a second input"):
        read_model(with_part(["inputs", "features", 1], "x2", "one-input"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_sound(encoding):
    content = json.dumps(json.loads(sound("own-table")), indent=4, sort_keys=True)
    reopened = read_run(content.replace("\n", "\r\n").encode(encoding))
    assert write_run(reopened) == sound("own-table")
