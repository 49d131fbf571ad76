"""Neural Playground as a Python library. docs/python.md is its manual.

model = NeuralClassifier(hidden=(8, 8)).fit(X, y)
model.predict(X), model.plot(), model.replay(), model.save("model.json")
"""

# Lazily, so that neither the engine nor the app waits for scikit-learn.
lazy from playground.engine.optimizers import Optimizer
lazy from playground.library.custom import custom_activation, custom_loss
lazy from playground.library.estimators import NeuralClassifier, NeuralRegressor, load
lazy from playground.library.gradient_check import check_gradients

__all__ = [
    "NeuralClassifier",
    "NeuralRegressor",
    "Optimizer",
    "check_gradients",
    "custom_activation",
    "custom_loss",
    "load",
]
