"""After a quick Back, Streamlit calls the callbacks of a page whose widgets' state is gone."""

import streamlit as st

from playground.lessons.common import component
from playground.lessons.neuron.views import VIEWS
from playground.shell.address import Visit


def test_late_callbacks_change_nothing_and_raise_nothing(monkeypatch):
    mounted, slides, visit = {}, [], Visit("neuron", "", {"w1": "1"})
    monkeypatch.setattr(st, "session_state", {})
    monkeypatch.setattr(component, "served", str)
    monkeypatch.setattr(component, "loader", str)
    monkeypatch.setattr(st.components.v2, "component", lambda *_, **__: mounted.update)
    component.show_scene("weights", VIEWS["weights"], visit, on_slide=slides.append)
    texts = dict(visit.texts)
    st.session_state.pop(component.KEY, None)
    mounted["on_actions_change"]()
    mounted["on_slide_change"]()
    assert (visit.texts, slides) == (texts, [])
