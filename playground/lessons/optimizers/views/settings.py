"""The controls that the optimizers' views share, and their link to the playground."""

from collections.abc import Callable, Iterable

from playground.experiment.spec import Training
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture
from playground.lessons.common.dragging import moves
from playground.lessons.common.maths.by_hand import edits_to
from playground.lessons.optimizers.maths.surfaces import SURFACES, network_slice

RATES = (0.003, 0.01, 0.03, 0.05, 0.1, 0.12, 0.2, 0.3, 0.5, 1.0)
USUAL_RATE = 0.1
ON_A_NETWORK = "Open this start in the playground, with every weight free"


def choose_surface(name: str = "surface", among: Iterable[str] = SURFACES) -> str:
    options = {key: SURFACES[key].label for key in among}
    return controls.menu("Surface", name, options, next(iter(options)))


def choose_rate(is_used: bool = True) -> float:
    if not is_used:  # it stays in the address, for the next optimizer
        return controls.numbers("rate", RATES[0], RATES[-1], [USUAL_RATE])[0]
    return controls.stops("Learning rate α", "rate", RATES, USUAL_RATE)


def choose_start(
    key: str, usual: tuple[float, float] | None = None
) -> tuple[tuple[float, float], Callable[[Gesture], None]]:
    """The start, and what a press on the map does. Each surface keeps its own."""
    surface, names = SURFACES[key], (f"{key}-w1", f"{key}-w2")
    first, second = usual or surface.start
    w1 = controls.slider("Start: w₁", names[0], *surface.across, first, 0.01)
    w2 = controls.slider("Start: w₂", names[1], *surface.up, second, 0.01)
    return (w1, w2), moves(*names, digits=2)


def on_a_network(key: str, start: tuple[float, float], training: Training) -> Link | None:
    """Only one surface is a network's. There, the playground starts from the same weights."""
    if key != "network":
        return None
    edits = edits_to(network_slice().weights(start))
    return Link(network_slice().experiment.model_copy(update={"training": training}), edits)
