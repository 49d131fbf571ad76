"""The two lectures, slide by slide: each topic, and the address of the picture that shows it."""

from typing import NamedTuple
from urllib.parse import parse_qsl


class Lecture(NamedTuple):
    title: str
    # By section, then by topic. An address is a lesson, its view, and any settings that it needs.
    sections: dict[str, dict[str, str]]

    @property
    def slides(self) -> list[tuple[str, str]]:
        """Each topic with its address, in order."""
        return [slide for topics in self.sections.values() for slide in topics.items()]


def parts(address: str) -> tuple[str, str, dict[str, str]]:
    """The lesson, the view and the settings."""
    lesson, _, query = address.partition("?")
    settings = dict(parse_qsl(query))
    return lesson, settings.pop("view"), settings


A = {
    "Introduction to artificial neural networks": {
        "Motivation, and the biological neuron": "neuron?view=biology",
        "The artificial neuron": "neuron?view=weights",
        "Activations squeeze the input space": "warping?view=layers&layers=1",
        "Projection functions and kernel (radial basis) functions": "neuron?view=kinds",
        "The threshold function": "neuron?view=activations&activation=step",
        "The piecewise linear function": (
            "neuron?view=activations&activation=piecewise-linear&z=0.5"
        ),
        "The sigmoid": "neuron?view=activations&activation=sigmoid",
        "The hyperbolic tangent": "neuron?view=activations",
        "The rectified linear unit, ReLU": "neuron?view=activations&activation=relu",
        "The exponential linear unit, ELU": "neuron?view=activations&activation=elu&z=-1",
    },
    "Simple networks and approximation properties": {
        "A multi-layer network": "nonlinearity?view=linear&activation=tanh",
        "A single-layer recurrent network": "beyond-dense?view=unrolled",
        "A feedforward example: z, v and y": "backprop?view=steps",
        "Two tanh units: weighted sum, activation and output sum": "universal?view=two-units",
        "Warping space": "warping?view=layers",
        "Warping space, as the network learns": "warping?view=training",
        "Warping space into one more dimension": "warping?view=rings",
        "The need for nonlinearities": "nonlinearity?view=linear",
        "The input-output mapping in matrix notation": "nonlinearity?view=matrices",
        "Cybenko: one hidden layer approximates any continuous function": "universal?view=built",
        "Barron: an error of order 1/h": "barron?view=units",
        "Barron: that order does not depend on p": "barron?view=inputs",
        "Barron: the bound with its constant": "barron?view=bound",
        "Basis function expansions: polynomial, trigonometric, fuzzy": "barron?view=fits",
        "Example 1: p = 2": "barron?view=arithmetic&p=2",
        "Example 2: p = 10, h = 21, and the terms for equal accuracy": "barron?view=arithmetic",
        "In practice: networks suit many inputs": "barron?view=practice",
        "In practice: the limit may be out of reach": "barron?view=practice&claim=training",
        "In practice: more neurons need not help": "barron?view=practice&claim=more-units",
        "In practice: the same, for one input": "universal?view=compared",
        "In practice: one layer need not be best": "barron?view=practice&claim=depth",
    },
    "Deep learning": {
        "The manifold hypothesis, and moving over a manifold of faces": "depth?view=manifold",
        "Lower-dimensional representations": "depth?view=autoencoder",
        "Deep learning": "depth?view=deep-or-wide",
        "The feature hierarchy": "depth?view=features",
    },
    "Training: overview and back-propagation": {
        "The goal: a low cost, above all on unseen inputs": "generalisation?view=width",
        "Supervised learning of a known function": "universal?view=trained",
        "The algorithm: small random weights, then repeat": "backprop?view=repeat",
        "The algorithm: why not start from zero?": "backprop?view=repeat&start=zeros",
        "The algorithm: stop when held-out points stop improving": "generalisation?view=stopping",
        "The forward pass": "backprop?view=steps",
        "The error and the cost": "backprop?view=steps&stage=cost",
        "The backward pass": "backprop?view=steps&stage=backward",
        "The optimization step": "backprop?view=steps&stage=update",
        "Feedforward computation in matrices": "nonlinearity?view=matrices&activation=tanh",
        "The empirical loss against the true loss": "generalisation?view=width",
        "The gradient of an output-layer weight": "backprop?view=chain&weight=1-0-0",
        "The gradient of a hidden-layer weight": "backprop?view=chain&network=outputs",
        "Back-propagating further: a sum over paths": "backprop?view=chain&network=deeper",
        "Back-propagating through many layers": "depth?view=gradients",
    },
    "Training: cost functions": {
        "Regularisation terms": "generalisation?view=penalties",
        "Squared error finds the mean, and absolute error the median": "costs?view=middle",
        "The mean and the median of t for each x": "costs?view=outliers",
        "Informative gradients: three pairings of output and cost": "costs?view=slopes",
        "Classification: why the negative log likelihood": "costs?view=race",
    },
    "Training: stochastic gradient descent": {
        "The update rule of gradient descent": "optimizers?view=rule&optimizer=sgd",
        "A rate αₙ that changes with the step": "stochastic?view=schedules",
        "Gradient descent against stochastic gradient descent": "stochastic?view=progress",
        "The batch size k": "stochastic?view=cloud",
        "Batches should be i.i.d.: what goes wrong online?": "stochastic?view=order",
        "What step size?": "optimizers?view=size",
        "Second-order methods: the quadratic model": "optimizers?view=newton&ground=rosenbrock",
        "Second-order methods: one step on a bowl": "optimizers?view=newton&ground=ravine",
        "Second-order methods: drawn to a saddle": "optimizers?view=newton",
        "A step size for each weight": "optimizers?view=race&racers=sgd,newton",
        "Momentum": "optimizers?view=rule&optimizer=momentum",
        "RMSProp": "optimizers?view=rule&optimizer=rmsprop",
        "Adam": "optimizers?view=rule",
        "First-order strategies compared": "optimizers?view=race&racers=sgd,momentum,rmsprop,adam",
        "Summary: forward pass, backward pass, and repeat": "backprop?view=repeat",
    },
}

B = {
    "Gradient descent": {
        "The objective: a regulariser R(w) plus the mean loss": "generalisation?view=penalties",
        "The gradient descent update": "optimizers?view=rule&optimizer=sgd",
        "The stochastic update, from one random example": "stochastic?view=cloud&k=1",
        "The two updates compared": "stochastic?view=progress",
        "A rate ηₜ that changes with the step": "stochastic?view=schedules",
        "AdaGrad": "optimizers?view=rule&optimizer=adagrad&rate=0.5",
        "Momentum, as an average of gradients": "optimizers?view=rule&optimizer=momentum-average",
        "Non-convex functions": "optimizers?view=race&surface=minima",
        "Stochastic gradient descent on a non-convex cost": "stochastic?view=seeds",
    },
    "From linear models to networks": {
        "A linear model as a single layer": "neuron?view=weights&activation=linear",
        "Naïve hidden layers: linear of linear is linear": "nonlinearity?view=linear&layers=1",
        "The binary step, sign(x)": "neuron?view=activations&activation=sign",
        "The sigmoid and its gradient": "neuron?view=activations&activation=sigmoid",
        "Tanh and its gradient": "neuron?view=activations",
        "ReLU and its gradient": "neuron?view=activations&activation=relu",
        "Those gradients in a deep network": "depth?view=gradients",
        "XOR with one hidden layer": "nonlinearity?view=xor",
        "The multi-layer network, layer by layer": "nonlinearity?view=matrices",
    },
    "Universal approximators": {
        "One wide layer approximates any continuous function": "universal?view=built",
        "How large? The error against the width": "universal?view=compared",
        "Some Boolean functions need an exponential width": "nonlinearity?view=boolean",
        "Others do not: parity with n units": "nonlinearity?view=parity",
        "A smaller network overfits less": "generalisation?view=width",
        "The bias-variance trade-off": "generalisation?view=bias-variance",
    },
    "Other types of network": {
        "Fully connected layers overfit": "beyond-dense?view=shifted",
        "Convolutional networks: structured layers learn features": "beyond-dense?view=filters",
        "Recurrent networks": "beyond-dense?view=unrolled",
        "Recurrent networks on sequences of any length": "beyond-dense?view=longer",
    },
}

LECTURES = {
    "A": Lecture("Lecture A: approximation and training", A),
    "B": Lecture("Lecture B: deep neural networks", B),
}
