"""A step with each activation, layer, loss and optimizer, at the usual size and ten times it."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

from threadpoolctl import threadpool_limits

from playground.engine.activations import ACTIVATIONS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.experiment.amending import amended
from playground.experiment.presets import dense, preset
from playground.experiment.problem import Problem

POINTS, ROUNDS, SECONDS = (160, 1_600), 7, 0.01


def variants() -> Iterator[tuple[str, dict[str, Any]]]:
    for name in ACTIVATIONS:
        yield name, {"layers": dense(name, 8, 8)}
    first, second = dense("tanh", 8, 8)
    yield "radial", {"layers": [{"kind": "radial", "units": 8}, second]}
    yield "dropout", {"layers": [first, {"kind": "dropout", "rate": 0.2}, second]}
    for name, loss in LOSSES.items():
        for output in loss.outputs:
            yield f"{name}, {output}", {"loss": name, "output": output}
    for name in OPTIMIZERS:
        yield name, {"training": {"optimizer": name}}
    for penalty in ("l1", "l2"):
        yield penalty, {"training": {penalty: 0.001}}


def microseconds(patch: dict[str, Any], points: int) -> float:
    data = {"size": points}
    problem = Problem(amended(preset("spirals"), patch | {"data": data}))
    trainer, steps, times = problem.start(), 1, []
    for _ in range(ROUNDS):
        started = perf_counter()
        trainer.train(steps)
        times.append((perf_counter() - started) / steps)
        steps = max(int(SECONDS / times[-1]), 1)
    return 1e6 * min(times)


def main() -> None:
    threadpool_limits(1)
    print(f"2-8-8-1 at full batch, on {POINTS} points: µs, and against the default")
    for name, patch in variants():
        pairs = [(microseconds(patch, points), microseconds({}, points)) for points in POINTS]
        print(f"{name:24}", *(f"{time:8.0f} µs {time / usual:6.1f}×" for time, usual in pairs))


if __name__ == "__main__":
    main()
