import pytest

from playground.errors import InputError
from playground.experiment.validation import validated
from playground.lessons.barron.maths.study import Study


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dimensions": [21]}, "p must be from 1 to 20, not 21"),
        ({"dimensions": [0]}, "p must be from 1 to 20, not 0"),
        ({"h": 65}, "h must be from 1 to 64"),
        ({"h": 10**400}, "h must be from 1 to 64"),
        ({"points": 10**9}, "from 256 to 32,768"),
        ({"seeds": 11}, "seeds must be from 1 to 10"),
        ({"seed": -1}, "seed must be from 0"),
        ({"dimensions": []}, "at least one dimension"),
        ({"methods": []}, "one method"),
        ({"target": "spiral"}, "no target 'spiral'. Choose from: rough-ridge"),
        ({"methods": ["svm"]}, "no method 'svm'"),
        ({"h": 64, "seeds": 10}, "CPU seconds, and the limit is 120"),
    ],
)
def test_a_refusal_names_the_limit(settings, message):
    with pytest.raises(InputError, match=message):
        validated(Study, settings)


@pytest.mark.parametrize("settings", [{"h": 64}, {"dimensions": range(1, 21)}, {"seeds": 10}])
def test_each_control_can_reach_its_end_from_the_pages_defaults(settings):
    assert validated(Study, {"seeds": 3} | settings).jobs()


def test_there_are_ten_points_for_each_parameter():
    assert all(Study(h=h).points >= 10 * (22 * h + 1) for h in (32, 33, 64))


def test_studies_share_their_jobs():
    usual = set(Study(seeds=3).jobs())
    assert set(Study(dimensions=(10, 2, 2), seed=2).jobs()) < usual
    shared = usual & set(Study(equal_parameters=True).jobs())
    assert {job.method for job in shared} == {"network"}


def test_every_curve_comes_once_before_any_second_seed():
    assert [job.task.seed for job in Study(seeds=2).jobs()] == [1] * 30 + [2] * 30
