"""Controls whose values live in the page's address, each under its `name`.

Links keep working only while names, options' keys and defaults stay as they are. Labels are free.
Any control takes `help`. A slider with `slow=True` starts long work, so it acts only on release.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from playground.lessons.common.scene import Control, current_scene, is_in_view
from playground.lessons.common.widgets import show_widget
from playground.shell.address import as_text, current, put, setting


@contextmanager
def drawer(label: str = "More") -> Iterator[None]:
    """For the controls that are a click away, and the keyboard's way to what a drag sets."""
    scene, control = current_scene(), Control("drawer", label)
    _add(control)
    scene.drawer = control
    yield
    scene.drawer = None


def panel(label: str, html: str) -> None:
    """Something to read that is a click away, such as a table."""
    _add(Control("drawer", label, details={"html": html}))


def shortcut(label: str, settings: Mapping[str, object]) -> None:
    """A button that moves several controls at once."""
    texts = {name: as_text(value) for name, value in settings.items()}
    _add(Control("shortcut", label, details={"settings": texts}))


def move_to_front() -> None:
    """For the main control of a view, if its options depend on controls that were read before."""
    row = current_scene().controls
    row.insert(0, row.pop())


def put_all(settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        put(name, value)


def choice[T](label: str, name: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    """A few options, all in sight."""
    value = setting(name, default, one_of(options))
    _add(Control("choice", label, name, value, options, more))
    return value


def menu[T](label: str, name: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    value = setting(name, default, one_of(options))
    _add(Control("menu", label, name, value, options, more))
    return value


def several[T](
    label: str, name: str, options: Mapping[T, str], default: Sequence[T], **more: Any
) -> list[T]:
    """In the order of the options."""

    def read(text: str) -> list[T]:
        chosen = set(map(one_of(options), filter(None, text.split(","))))
        return [option for option in options if option in chosen]

    value = setting(name, list(default), read)
    _add(Control("several", label, name, value, options, more))
    return value


def slider[N: (int, float)](
    label: str, name: str, low: N, high: N, default: N, step: N, **more: Any
) -> N:
    """If another control has narrowed its range, it stops at the nearer end."""
    is_from_link = name in current().unread
    value = setting(name, default, _between(low, high, clip=not is_from_link))
    _add(Control("slider", label, name, value, {}, more | {"min": low, "max": high, "step": step}))
    return value


def stops[N: (int, float)](
    label: str, name: str, values: Sequence[N], default: N, **more: Any
) -> N:
    """A slider over uneven values, such as rates."""
    value = setting(name, default, one_of(values))
    _add(Control("slider", label, name, value, {each: as_text(each) for each in values}, more))
    return value


def number(label: str, name: str, low: int, high: int, default: int, **more: Any) -> int:
    value = setting(name, default, _between(low, high))
    _add(Control("number", label, name, value, {}, {"min": low, "max": high, "step": 1} | more))
    return value


def toggle(label: str, name: str, default: bool = False, **more: Any) -> bool:
    value = setting(name, default, one_of([True, False]))
    _add(Control("toggle", label, name, value, {}, more))
    return value


def numbers[N: (int, float)](name: str, low: N, high: N, default: Sequence[N]) -> list[N]:
    """With no control: for what a gesture sets through `address.put`, such as a drawn curve."""

    def read(text: str) -> list[N]:
        if text.count(",") + 1 != len(default):
            raise ValueError(f"{len(default)} numbers")
        return list(map(_between(low, high), text.split(",")))

    return setting(name, list(default), read)


def _add(control: Control) -> None:
    if is_in_view():
        scene = current_scene()
        (scene.drawer.children if scene.drawer else scene.controls).append(control)
    else:
        show_widget(control)


def one_of[T](options: Mapping[T, str] | Sequence[T]) -> Callable[[str], T]:
    by_text = {as_text(option).lower(): option for option in options}

    def read(text: str) -> T:
        if text.strip().lower() not in by_text:
            raise ValueError(f"one of {', '.join(by_text)}")
        return by_text[text.strip().lower()]

    return read


def _between[N: (int, float)](low: N, high: N, clip: bool = False) -> Callable[[str], N]:
    def read(text: str) -> N:
        with suppress(ValueError):
            value = type(low)(text)
            value = min(max(value, low), high) if clip else value
            if low <= value <= high:
                return value
        kind = "whole number" if isinstance(low, int) else "number"
        raise ValueError(f"a {kind} from {low:g} to {high:g}")

    return read
