from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest

from playground.lessons.barron.views import computing
from playground.shell import address as kept
from playground.teaching.lectures import LECTURES
from tests.browser.pages import LESSONS

ADDRESSES = {
    address
    for lecture in LECTURES.values()
    for topics in lecture.sections.values()
    for address in topics.values()
}


def parts(address):
    lesson, _, query = address.partition("?")
    settings = dict(parse_qsl(query))
    return lesson, settings.pop("view"), settings


def test_every_address_names_a_view():
    every_view = {(lesson, name) for lesson, views in LESSONS.items() for name in views}
    assert {parts(address)[:2] for address in ADDRESSES} <= every_view


@pytest.mark.parametrize("address", sorted(each for each in ADDRESSES if "&" in each))
def test_the_view_takes_each_setting_of_its_address(address):
    lesson, name, settings = parts(address)
    visit = kept.Visit(lesson, "id", settings, unread=set(settings))
    # With no page to draw on, Streamlit's widgets do nothing. Only the long fits need holding back.
    with patch("streamlit.session_state", {"visit": visit}), patch.object(computing, "watch"):
        LESSONS[lesson][name].show()
    assert visit.address == settings
