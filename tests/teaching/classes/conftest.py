import pytest

from playground.live.server.hub import Hub
from playground.teaching.classes import store
from playground.teaching.server import teachers
from playground.teaching.server.school import School
from tests.browser.harness import ROOT
from tests.teaching.helpers import Teacher


@pytest.fixture
def new_school(tmp_path):
    """Another server process. With another folder, its disk has been wiped."""
    return lambda folder="data": School(tmp_path / folder, Hub(), ROOT / "pages")


@pytest.fixture
def school(new_school):
    return new_school()


@pytest.fixture
def teacher(school):
    return Teacher(school)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(seconds):
        for module in (store, teachers):
            monkeypatch.setattr(module, "time", lambda: seconds)

    return set_to
