"""A control as a Streamlit widget, for the parts of a page that are outside a lesson's view."""

from typing import Any

import streamlit as st

from playground.lessons.common.scene import Control
from playground.shell.address import current, put


def show_widget(control: Control) -> None:
    label, value, labels = control.label, control.value, control.options.__getitem__
    options, more = list(control.options), control.details | _bound(control.name, value)
    match control.kind:
        case "choice":
            st.segmented_control(
                label, options, default=value, format_func=labels, required=True, wrap=True, **more
            )
        case "menu":
            st.selectbox(label, options, options.index(value), labels, **more)
        case "toggle":
            st.toggle(label, value, **more)
        case _:
            raise ValueError(f"A control of the kind {control.kind!r} must be inside a view.")


def _bound(name: str, value: object) -> dict[str, Any]:
    """Pass the value to the widget too: one set here is sent only once, and can be lost."""
    key = f"{current().page}-{name}"
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: put(name, st.session_state.get(key, value))}
