"""Widgets whose values live in the page's address, each under its `name`.

Links keep working only while names, options' keys and defaults stay as they are. Labels are free.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.shell.address import as_text, current, put, setting

T = TypeVar("T")
N = TypeVar("N", int, float)


def row() -> DeltaGenerator:
    """A view has one. pages.css lines up its controls, and packs them on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom", key="controls")


def drawer(label: str = "More") -> DeltaGenerator:
    """For the controls that do not fit in the row, and the keyboard's way to what a drag sets."""
    return st.popover(label, icon=":material/tune:")


def shortcut(label: str, settings: Mapping[str, object]) -> None:
    """A button that moves several controls at once."""
    st.button(label, on_click=put_all, args=(settings,))


def put_all(settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        put(name, value)


def choice(label: str, name: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    """A few options, all in sight."""
    value = setting(name, default, _one_of(options))
    more |= _bound(name, value) | {"format_func": options.__getitem__}
    st.segmented_control(label, list(options), default=value, required=True, wrap=True, **more)
    return value


def menu(label: str, name: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    value, keys = setting(name, default, _one_of(options)), list(options)
    longest = max(map(len, options.values()))  # in a narrower menu it would end in "…"
    more = {"width": max(140, 60 + 7 * longest)} | more | _bound(name, value)
    st.selectbox(label, keys, keys.index(value), options.__getitem__, **more)
    return value


def several(
    label: str, name: str, options: Mapping[T, str], default: Sequence[T], **more: Any
) -> list[T]:
    """In the order of the options."""

    def read(text: str) -> list[T]:
        chosen = set(map(_one_of(options), filter(None, text.split(","))))
        return [option for option in options if option in chosen]

    value = setting(name, list(default), read)
    more |= _bound(name, value) | {"format_func": options.__getitem__}
    st.pills(label, list(options), default=value, selection_mode="multi", wrap=True, **more)
    return value


def slider(label: str, name: str, low: N, high: N, default: N, step: N, **more: Any) -> N:
    value = setting(name, default, _between(low, high))
    more = {"width": 190} | more | _bound(name, value)
    st.slider(label, low, high, value, step, **more)
    return value


def stops(label: str, name: str, values: Sequence[N], default: N, **more: Any) -> N:
    """A slider over uneven values, such as rates."""
    value = setting(name, default, _one_of(values))
    more = {"width": 190} | more | _bound(name, value)
    st.select_slider(label, values, value, as_text, **more)
    return value


def number(label: str, name: str, low: N, high: N, default: N, **more: Any) -> N:
    value = setting(name, default, _between(low, high))
    more = {"width": 130} | more | _bound(name, value)
    st.number_input(label, low, high, value, **more)
    return value


def toggle(label: str, name: str, default: bool = False, **more: Any) -> bool:
    value = setting(name, default, _one_of([True, False]))
    st.toggle(label, value, **more | _bound(name, value))
    return value


def numbers(name: str, low: N, high: N, default: Sequence[N]) -> list[N]:
    """With no widget: for what a gesture sets through `address.put`, such as a drawn curve."""

    def read(text: str) -> list[N]:
        if text.count(",") + 1 != len(default):
            raise ValueError(f"{len(default)} numbers")
        return list(map(_between(low, high), text.split(",")))

    return setting(name, list(default), read)


def _bound(name: str, value: object) -> dict[str, Any]:
    """Pass the value to the widget too: one set here is sent only once, and can be lost."""
    key = f"{current().page}-{name}"
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: put(name, st.session_state[key])}


def _one_of(options: Mapping[T, str] | Sequence[T]) -> Callable[[str], T]:
    by_text = {as_text(option).lower(): option for option in options}

    def read(text: str) -> T:
        if text.strip().lower() not in by_text:
            raise ValueError(f"one of {', '.join(by_text)}")
        return by_text[text.strip().lower()]

    return read


def _between(low: N, high: N) -> Callable[[str], N]:
    def read(text: str) -> N:
        with suppress(ValueError):
            if low <= (value := type(low)(text)) <= high:
                return value
        kind = "whole number" if isinstance(low, int) else "number"
        raise ValueError(f"a {kind} from {low:g} to {high:g}")

    return read
