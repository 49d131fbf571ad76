"""Formulas with the numbers filled in."""

from playground.wording import signed


def factor(value: float) -> str:
    """A number that follows + or ×."""
    text = signed(value)
    return f"({text})" if text.startswith("−") else text
