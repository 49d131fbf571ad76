"""Neural Playground as a Python library. docs/python.md is its manual.

model = NeuralClassifier(hidden=(8, 8)).fit(X, y)
model.predict(X), model.plot(), model.replay(), model.save("model.json")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.engine.optimizers import Optimizer as Optimizer
    from playground.library.custom import custom_activation as custom_activation
    from playground.library.custom import custom_loss as custom_loss
    from playground.library.estimators import NeuralClassifier as NeuralClassifier
    from playground.library.estimators import NeuralRegressor as NeuralRegressor
    from playground.library.estimators import load as load
    from playground.library.gradient_check import check_gradients as check_gradients

# Each is imported on first use, so that neither the engine nor the app waits for scikit-learn.
_MODULES = {
    "NeuralClassifier": "library.estimators",
    "NeuralRegressor": "library.estimators",
    "load": "library.estimators",
    "custom_activation": "library.custom",
    "custom_loss": "library.custom",
    "check_gradients": "library.gradient_check",
    "Optimizer": "engine.optimizers",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'playground' has no attribute {name!r}")
    return getattr(import_module(f"playground.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
