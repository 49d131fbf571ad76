"""Every way of fitting a target, behind one signature."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from numpy.random import Generator

from playground.engine.network import Network
from playground.lessons.barron.maths import bases, rivals
from playground.lessons.barron.maths.growing import grow
from playground.lessons.barron.maths.least_squares import Basis, fit_basis
from playground.lessons.barron.maths.samples import Predictor, Sample
from playground.lessons.barron.maths.shallow import predictor


@dataclass(frozen=True, slots=True)
class Fit:
    predict: Predictor
    parameters: int  # those that were fitted
    network: Network | None = None

    @classmethod
    def of(cls, network: Network) -> Fit:
        return cls(predictor(network), network.w.size, network)


# A fit for each size in turn: units for a network, terms for a basis. None: none is that small.
Fitter = Callable[[Sample, Sequence[int], Generator], Iterator[Fit | None]]


@dataclass(frozen=True, slots=True)
class Method:
    label: str
    fit: Fitter
    effort: float  # roughly its time, as a multiple of the growing fitter's at the same size
    is_fixed_basis: bool = False


def grown(sample: Sample, sizes: Sequence[int], rng: Generator, validate: bool) -> Iterator[Fit]:
    return map(Fit.of, grow(sample, sizes, rng, validate))


def each_afresh(train: Callable[[Sample, int, Generator], Network | None]) -> Fitter:
    def fit(sample: Sample, sizes: Sequence[int], rng: Generator) -> Iterator[Fit | None]:
        for h in sizes:
            network = train(sample, h, rng)
            yield Fit.of(network) if network else None

    return fit


def fixed_basis(label: str, build: Callable[[int, int, Generator], Basis | None]) -> Method:
    def fit(sample: Sample, sizes: Sequence[int], rng: Generator) -> Iterator[Fit | None]:
        for terms in sizes:
            basis = build(sample.p, terms, rng)
            yield Fit(fit_basis(basis, sample), len(basis(sample.X[:, :1]))) if basis else None

    return Method(label, fit, effort=0.1, is_fixed_basis=True)


METHODS = {
    "network": Method("Network", partial(grown, validate=True), effort=1),
    "polynomial": fixed_basis("Polynomial", bases.polynomial),
    "trigonometric": fixed_basis("Trigonometric", bases.trigonometric),
    "fuzzy": fixed_basis("Singleton fuzzy", bases.fuzzy),
    "radial": fixed_basis("Radial-basis grid", bases.radial),
    "frozen": fixed_basis("Frozen layer", bases.frozen_layer),
    "unvalidated": Method("Network, no validation", partial(grown, validate=False), effort=1),
    "adam": Method("Network by Adam", each_afresh(rivals.by_adam), effort=3),
    "one-layer": Method("One layer, random start", each_afresh(rivals.one_layer), effort=5),
    "two-layers": Method("Two layers, random start", each_afresh(rivals.two_layers), effort=5),
}
FIXED_BASES = tuple(name for name, method in METHODS.items() if method.is_fixed_basis)
USUAL_METHODS = ("network", *FIXED_BASES)
