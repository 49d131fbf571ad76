import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from playground import NeuralClassifier, NeuralRegressor

X = np.random.default_rng(0).normal(size=(80, 2))


def test_the_boundary_is_the_models_prediction_the_right_way_up():
    model = NeuralClassifier(epochs=60).fit(X, X[:, 0] + 2 * X[:, 1] > 1)
    image = model.plot("boundary").data[0]
    places = np.stack(np.meshgrid(image.x, image.y), axis=-1).reshape(-1, 2)
    assert_array_equal(image.z.ravel(), model.predict(places))


def test_a_curve_over_one_input_and_the_loss():
    model = NeuralRegressor(epochs=30, holdout=0.2).fit(X[:, :1], X[:, 0] ** 2)
    _, curve, training, held_out = model.plot("boundary", "loss").data
    assert_allclose(curve.y, model.predict(curve.x))
    assert_array_equal(
        [training.y, held_out.y], [model.history_[f"{part}_loss"] for part in ("train", "holdout")]
    )


def test_many_inputs_are_called_a_slice_and_every_unit_has_a_tile():
    figure = NeuralClassifier(hidden=(5, 3), epochs=5).fit(*load_iris(return_X_y=True)).plot()
    assert "slice" in figure.layout.annotations[0].text
    assert np.isfinite(figure.data[-2].z).sum() == (5 + 3) * 24**2


def test_names_and_labels_stay_text():
    frame = pd.DataFrame(X, columns=["<b>a", "b"])
    model = NeuralClassifier(hidden=(), epochs=1).fit(frame, np.where(X[:, 0] > 0, "<a>", "z"))
    figure = model.plot()
    assert (figure.layout.xaxis.title.text, figure.data[1].name) == ("&lt;b&gt;a", "&lt;a&gt;")
    with pytest.raises(ValueError, match="no dense or radial hidden layer"):
        model.plot("units")
