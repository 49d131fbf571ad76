"""`NeuralClassifier`, `NeuralRegressor` and `load`."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

# Plotly and the page's painters are slow to import, and fitting needs neither.
lazy from plotly.graph_objects import Figure

from playground.engine.arrays import Array
from playground.engine.outputs import LINEAR, decide
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.points import has_copies
from playground.experiment.labels import typed_labels
from playground.experiment.matching import quoted
from playground.experiment.own_parts import OwnParts
from playground.experiment.sources import TableData
from playground.experiment.validation import validated
from playground.files.documents import read_file
from playground.files.model_file import read_model_and_experiment
from playground.library.data import in_table_order, with_text_coded
from playground.library.gradient_check import PROBABILITIES, check_gradients
from playground.library.options import Options, epochs_of, experiment_for, options_of
from playground.library.trained import Trained
from playground.runs.finishing import train_to_the_end
from playground.runs.run import Run
lazy from playground.library.plots import figure
lazy from playground.live.replay import Replay


class NeuralEstimator(BaseEstimator, Options):  # type: ignore[misc]  # scikit-learn has no types
    _trained: Trained

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X has a row for each point. A data frame may hold text, and any X may have gaps."""
        self.__dict__.pop("_trained", None)  # a fit that fails must not leave the old model
        experiment, own = experiment_for(self, self._table(X, y))
        _warn_of_wrong_derivatives(own, bool(experiment.data.class_count))
        run = Run(experiment, own=own)
        train_to_the_end(run, epochs_of(self))
        self._trained = Trained.of(run)
        has_blown_up = run.score.train_loss > 2 * abs(run.curve[0].train_loss)
        if (run.has_diverged or has_blown_up) and self.diagnosis_:
            warnings.warn(self.diagnosis_, ConvergenceWarning, stacklevel=2)
        return self

    def outputs(self, X: ArrayLike) -> Array:
        """The output units, rows × units. One sigmoid is the probability of the second class."""
        return self._fitted.model.network.output.function(self._sums(X)).T

    @property
    def history_(self) -> dict[str, Array]:
        """The steps, and the loss and the accuracy or R² at each."""
        return self._fitted.history()

    @property
    def diagnosis_(self) -> str | None:
        """Why the training fell short, in the page's words, or None."""
        return self._fitted.diagnosis

    def plot(self, *parts: str) -> Figure:
        """A Plotly figure of the parts "boundary", "units" and "loss", or of all three."""
        return figure(self._fitted, parts)

    def replay(self) -> Replay:
        """The page's animation of the training. A notebook shows it, with no server."""
        return Replay.of(self._fitted.run)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a model file, which holds the training data too."""
        Path(path).write_bytes(self._fitted.file())

    def link(self, app: str = "http://localhost:8501") -> str:
        """The address that opens this run in the app at `app`."""
        address = urlsplit(app)
        path = address.path.rstrip("/") + "/"
        return address._replace(path=path, query=self._fitted.query(), fragment="").geturl()

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        fitted = f" <fitted: {self._trained.summary()}>" if self.__sklearn_is_fitted__() else ""
        return f"{super().__repr__(N_CHAR_MAX)}{fitted}"

    def __sklearn_is_fitted__(self) -> bool:
        return "_trained" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @property
    def _fitted(self) -> Trained:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)  # raises scikit-learn's own error
        return self._trained

    def _table(self, X: Any, y: Any) -> TableData:
        name = getattr(y, "name", None)
        X, categories = with_text_coded(X)
        X, y = validate_data(
            self, X, y, dtype=np.float64, ensure_all_finite="allow-nan", ensure_min_samples=2
        )
        if X.shape[1] > limits.INPUTS:
            raise InputError(f"X has {X.shape[1]:,} columns, and the limit is {limits.INPUTS}.")
        names = getattr(self, "feature_names_in_", [f"x{i + 1}" for i in range(X.shape[1])])
        table = self._targets(y)
        table |= {"input_names": list(names), "inputs": X.T, "categories": categories}
        table["target_name"] = name if isinstance(name, str) else "y"
        table["has_copies"] = has_copies(X, table["targets"])
        return validated(TableData, table)

    def _targets(self, y: Array) -> dict[str, Any]:
        return {"targets": y.astype(float)}

    def _sums(self, X: Any) -> Array:
        """Pandas objects and text are matched by the model, by the rule of the predict command."""
        model = self._fitted.model
        if not hasattr(X, "iloc") and not model.encoder.categories:
            if hasattr(X, "columns"):
                X = validate_data(self, X, reset=False, ensure_all_finite=False)
            elif type(X) is not np.ndarray or X.dtype != float:
                X = check_array(
                    X, dtype=float, ensure_2d=False, ensure_all_finite=False, ensure_min_samples=0
                )
            if X.ndim == 2 and X.shape[1] != self.n_features_in_:
                raise InputError(
                    f"X has {X.shape[1]} features, but {type(self).__name__} is expecting "
                    f"{self.n_features_in_} features as input: {quoted(model.input_names)}."
                )
        return model.sums(model.inputs_of(X))


class NeuralRegressor(RegressorMixin, NeuralEstimator):  # type: ignore[misc]
    """Predicts a number. What is not given is chosen to suit the data: see docs/python.md."""

    def predict(self, X: ArrayLike) -> Array:
        return self._sums(X)[0]


class NeuralClassifier(ClassifierMixin, NeuralEstimator):  # type: ignore[misc]
    """Predicts a label. What is not given is chosen to suit the data: see docs/python.md."""

    def predict(self, X: ArrayLike) -> Array:
        chosen = decide(self._sums(X))
        return self._labels[chosen]

    def _gives_probabilities(self) -> bool:
        if self.__sklearn_is_fitted__():
            return self._trained.model.network.output is not LINEAR
        return self.loss != "hinge"

    @available_if(_gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Array:
        """Rows × classes, in the order of `classes_`."""
        Y = self.outputs(X)
        if Y.shape[1] == 1:
            return np.hstack([1 - Y, Y])[:, self._order]
        Y = np.maximum(Y[:, self._order], np.finfo(float).tiny)
        return Y / Y.sum(axis=1, keepdims=True)  # a sigmoid for each class does not add up to 1

    def decision_function(self, X: ArrayLike) -> Array:
        """The last layer's sums. With two classes, one number that is positive for the second."""
        Z = self._sums(X)
        Z = (np.vstack([0 * Z, Z]) if len(Z) == 1 else Z)[self._order]
        return Z[1] - Z[0] if len(Z) == 2 else Z.T

    def _targets(self, y: Array) -> dict[str, Any]:
        check_classification_targets(y)
        labels, indices = np.unique(y, return_inverse=True)
        if not 2 <= len(labels) <= limits.CLASSES:
            raise InputError(f"y needs from 2 to {limits.CLASSES} classes, not {len(labels):,}.")
        texts = [str(label) for label in labels]
        classes = in_table_order(texts)
        self._set_labels(labels[[texts.index(text) for text in classes]])
        looks_like_numbers = typed_labels(classes).dtype.kind != "U"
        return {
            "classes": classes,
            "targets": self._order[indices],
            "has_text_labels": looks_like_numbers and isinstance(labels[0], str),
        }

    def _set_labels(self, labels: Array) -> None:
        """They are in the order of the output units. scikit-learn expects sorted classes."""
        self._labels, self._order = labels, labels.argsort()
        self.classes_ = labels[self._order]


def load(path: str | PathLike[str]) -> NeuralClassifier | NeuralRegressor:
    """Reads a model file. Raises `ValueError`, naming the cause, if it is not a sound one."""
    content = read_file(path)
    model, experiment = read_model_and_experiment(content)
    options = options_of(experiment) if experiment else {}
    estimator = (NeuralClassifier if model.classes else NeuralRegressor)(**options)
    estimator._trained = Trained(model, content)
    estimator.n_features_in_ = len(model.input_names)
    estimator.feature_names_in_ = np.array(model.input_names, object)
    if isinstance(estimator, NeuralClassifier):
        estimator._set_labels(model.labels)
    return estimator


def _warn_of_wrong_derivatives(own: OwnParts, has_classes: bool) -> None:
    for part, between in (
        (own.activation, None),
        (own.loss, PROBABILITIES if has_classes else None),
    ):
        if part and not (check := check_gradients(part, between)):
            warnings.warn(check.message, stacklevel=3)
