"""The control that the views share."""

from playground.lessons.common import controls


def choose_batch(sizes: tuple[int, ...], usual: int, name: str = "k") -> int:
    return controls.stops("Batch size k", name, sizes, usual, help="The examples behind one step.")
