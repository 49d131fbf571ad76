"""Other ways to train a network, each from random weights, to set beside the growing fitter."""

from numpy.random import Generator

from playground.engine.initializers import INITIALIZERS, initialize
from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.settings import Settings
from playground.engine.training import Trainer
from playground.lessons.barron.maths.refining import refinements
from playground.lessons.barron.maths.samples import Sample
from playground.lessons.barron.maths.shallow import parameter_count, predictor, tanh_network

ADAM_STEPS, ADAM_BATCH, ADAM_RATES = 3000, 256, (0.03, 0.1, 0.3)
SECOND_LAYER_UNITS = 3
LONG_REFINEMENT = 80  # steps; a random start needs more than a grown one


def by_adam(sample: Sample, h: int, rng: Generator) -> Network:
    """The best of several rates, each decaying to zero, so that Adam gets a fair trial."""
    start = randomised(tanh_network(sample.p, h), sample, rng)
    seed = int(rng.integers(2**31))

    def trained(rate: float) -> Network:
        network = start.astype(start.w.dtype)
        settings = Settings("adam", rate, ADAM_BATCH, "cosine", ADAM_STEPS)
        trainer = Trainer(network, LOSSES["squared"], sample.X, sample.t[None], settings, seed)
        trainer.train(ADAM_STEPS)
        return network

    return min(map(trained, ADAM_RATES), key=lambda network: sample.error_of(predictor(network)))


def one_layer(sample: Sample, h: int, rng: Generator) -> Network:
    return refined(tanh_network(sample.p, h), sample, rng)


def two_layers(sample: Sample, h: int, rng: Generator) -> Network | None:
    """The widest such network with no more parameters than one layer of h units has."""
    for width in range(h, 0, -1):
        network = tanh_network(sample.p, width, SECOND_LAYER_UNITS)
        if network.w.size <= parameter_count(sample.p, h):
            return refined(network, sample, rng)
    return None


def randomised(network: Network, sample: Sample, rng: Generator) -> Network:
    initialize(network, INITIALIZERS["glorot"], sample.X, rng)
    return network


def refined(network: Network, sample: Sample, rng: Generator) -> Network:
    *_, last = refinements(randomised(network, sample, rng), sample, LONG_REFINEMENT)
    return last
