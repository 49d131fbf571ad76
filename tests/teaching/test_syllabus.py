import pytest

from playground.shell.address import as_text
from playground.teaching.lectures import LECTURES, parts
from tests.browser.pages import LESSONS
from tests.lessons.viewing import view

ADDRESSES = {address for lecture in LECTURES.values() for _, address in lecture.slides}


def test_every_address_names_a_view():
    every_view = {(lesson, name) for lesson, views in LESSONS.items() for name in views}
    assert {parts(address)[:2] for address in ADDRESSES} <= every_view


@pytest.mark.parametrize("address", sorted(each for each in ADDRESSES if "&" in each))
def test_the_view_takes_each_setting_of_its_address(address):
    lesson, name, settings = parts(address)
    shown = view(lesson, name, done=0, **settings).scene.controls
    shown += [child for control in shown for child in control.children]
    assert settings.items() <= {(control.name, as_text(control.value)) for control in shown}
