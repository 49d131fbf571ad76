"""Numbers and lists as a reader likes them."""

from collections.abc import Iterable

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def number(value: float) -> str:
    """Two significant digits: 0.048, 1,400, 6.2×10⁻⁷."""
    digits, exponent = f"{value:.1e}".split("e")
    if -4 <= int(exponent) <= 5:
        return f"{float(f'{digits}e{exponent}'):,.{max(1 - int(exponent), 0)}f}"
    return f"{digits}×{power_of_ten(int(exponent))}"


def signed(slope: float) -> str:
    return f"{slope:z.2f}".replace("-", "−")


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def span(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def step_captions(steps: Iterable[float]) -> list[str]:
    return [f"step {int(step):,}" for step in steps]
