"""A network that must copy a face through a layer of one or two units: the code."""

from dataclasses import dataclass

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.layers import Affine, Dense
from playground.engine.network import Network
from playground.engine.outputs import LINEAR
from playground.engine.settings import Settings
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.common.maths.snapshots import log_spaced_steps, stopping_at
from playground.lessons.common.maths.trainers import new_trainer
from playground.lessons.depth.maths.faces import PIXELS, faces, lattice

HIDDEN, FACES, STEPS = 32, 512, 2000
SETTINGS = Settings(learning_rate=0.005, batch_size=32, schedule="cosine", schedule_steps=STEPS)
MESH = 9  # the fresh faces are a lattice with this side
EXAMPLES = (10, 16, 64, 70)  # near its four corners
DECODER = (Dense(HIDDEN, ACTIVATIONS["relu"]), Affine(PIXELS))


@dataclass(frozen=True, slots=True)
class History:
    """By frame, on fresh faces. An error is the squared error over that of the mean face."""

    steps: list[int]
    codes: Array  # frames × code units × MESH smiles × MESH turns
    copies: Array  # frames × pixels × EXAMPLES
    errors: Array
    flat_error: float  # of the best line or plane through the training faces
    decoder_w: Array  # at the end

    def decode(self, places: Array) -> Array:
        """Pixels × points. The codes are rescaled, as in `mesh`."""
        decoder = Network(len(places), DECODER, LINEAR)
        decoder.w[:] = self.decoder_w
        middle, reach = self._extent()
        return decoder.predict(middle + reach * places)

    def mesh(self) -> Array:
        """The last codes, with each unit rescaled to run from -1 to 1."""
        middle, reach = self._extent()
        return (self.codes[-1] - middle[..., None]) / reach[..., None]

    def _extent(self) -> tuple[Array, Array]:
        codes = self.codes[-1].reshape(-1, MESH * MESH)
        reach = np.ptp(codes, axis=1, keepdims=True) / 2
        return codes.min(axis=1, keepdims=True) + reach, reach


@dataclass(frozen=True, slots=True)
class Autoencoder:
    code_units: int
    seed: int

    def run(self) -> History:
        pictures = faces(*np.random.default_rng(self.seed).uniform(-1, 1, (2, FACES)))
        mean = pictures.mean(axis=1, keepdims=True)
        X, fresh = pictures - mean, lattice(MESH)[1] - mean
        encoder = Dense(HIDDEN, ACTIVATIONS["relu"]), Dense(self.code_units, ACTIVATIONS["linear"])
        trainer = new_trainer([*encoder, *DECODER], LINEAR, "squared", X, X, SETTINGS, self.seed)
        steps, codes, copies, errors = log_spaced_steps(STEPS, 100).tolist(), [], [], []
        for network in stopping_at(trainer, steps):
            _, code, _, output = layer_values(network, fresh)
            codes.append(code.V.reshape(-1, MESH, MESH))
            copies.append((output.Z + mean)[:, EXAMPLES])
            errors.append(share_missed(output.Z, fresh))
        directions = np.linalg.eigh(X @ X.T)[1][:, -self.code_units :]
        flat_error = share_missed(directions @ (directions.T @ fresh), fresh)
        *_, W_hidden, W_output = trainer.network.W
        W_output[-1] += mean[:, 0]  # so that the decoder gives whole faces
        w = np.append(W_hidden, W_output)
        return History(steps, np.array(codes), np.array(copies), np.array(errors), flat_error, w)


def share_missed(copies: Array, originals: Array) -> float:
    return float(np.mean((copies - originals) ** 2) / np.mean(originals**2))


def folds(mesh: Array) -> bool:
    """Does a mesh of two-unit codes turn over anywhere? Then different faces share a code."""
    (a, b), (c, d) = (np.gradient(unit) for unit in mesh)
    return len(np.unique(np.sign(a * d - b * c))) > 1
