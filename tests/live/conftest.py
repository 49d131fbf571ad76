import pytest

from playground.live.server.hub import Hub
from tests.live.tabs import Student


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
def new_student(hub):
    return lambda: Student(hub)


@pytest.fixture
def student(new_student):
    return new_student()
