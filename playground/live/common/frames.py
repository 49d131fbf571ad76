"""One frame: all that the page draws of a run at the step where it stands."""

from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import Field

from playground.engine.arrays import HALF, Array
from playground.engine.convolution import Convolution
from playground.engine.layers import Affine, Dropout
from playground.engine.network import Pass, PassCache
from playground.engine.outputs import LINEAR
from playground.engine.schedules import SCHEDULES
from playground.errors import InputError
from playground.files.links.views import View
from playground.live.common.color_codes import ColorCoder, unit_codes
from playground.live.common.plane import Plane
from playground.live.common.requests import Index
from playground.live.common.views.fit import FitView
from playground.live.common.views.images import ImageView, Strokes
from playground.live.common.views.point import PointView
from playground.live.common.views.space import SpaceView
from playground.live.common.views.surface import SurfaceView
from playground.live.common.wire import Json
from playground.runs.gradients import full_gradient
from playground.runs.run import Run

MOVING_SIDE = 48  # cells along the plane while training
CURVE_POINTS = 240
MOST_EDGES = 640  # more would be a solid wall of colour
SURFACE_SECONDS = 0.04  # that a still picture may spend on the loss surface
Coordinate = Annotated[float, Field(ge=-1e31, le=1e31)]


class FrameOptions(View):
    """What the page wants in a frame besides the usual."""

    unit: tuple[Index, Index] | None = None  # layer and unit
    over_data: tuple[Index, Index] | None = None  # a unit to show in the large plane
    probe: tuple[Coordinate, Coordinate] | None = None
    strokes: Strokes = ()  # of a digit that is drawn
    sharp: bool = False
    tries_remedies: bool = False


class Renderer:
    def __init__(self, run: Run, pair: tuple[int, int] | None = None) -> None:
        self.run, self.network = run, run.problem.network
        self.plane, self.coder = Plane(run.problem, pair), ColorCoder(run.problem)
        self.pair, self._asked_pair = self.plane.slice.pair if self.plane.slice else None, pair
        own = run.problem.points
        self.fit = None if own.fit_a_plane else FitView(run)
        self.images = ImageView(run.problem, self.fit) if self.fit and own.image_side else None
        self.is_one_probability = self.network.output is not LINEAR and len(run.problem.T) == 1
        units, is_large = run.problem.units, self.network.w.size > 20_000
        self.sharp_side = 96 if len(run.problem.X) > 8 else 144 if is_large else 240
        self.sharp_map_side = 48 if units <= 100 else 24
        self.moving_map_side = 16 if units <= 40 else 12 if units <= 300 else 8
        # Places in w of the weights that an edge can show, a layer at a time.
        places = self.network.split(np.arange(self.network.w.size, dtype=np.uint32))
        self.weight_places = [
            part[:-1].ravel()
            for layer, part in zip(self.network.layers, places, strict=True)
            if isinstance(layer, Affine) and not isinstance(layer, Convolution)
        ]
        most_edges = MOST_EDGES // 2 if self.images else MOST_EDGES  # which leaves time for images
        self.edges_per_layer = most_edges // max(len(self.weight_places), 2)
        shows_all = all(len(places) <= self.edges_per_layer for places in self.weight_places)
        self._fixed_edges = np.concatenate(self.weight_places) if shows_all else None
        self._passes = PassCache(self.network)
        self._surface: SurfaceView | None = None

    def suited_to(self, run: Run, pair: tuple[int, int] | None) -> Renderer:
        """This one, or a new one. The best pair is slow to find, so the same data keeps it."""
        is_same_slice = pair == self._asked_pair and run.experiment.data == self.run.experiment.data
        if is_same_slice and run is self.run:
            return self
        renderer = Renderer(run, self.pair if is_same_slice else pair)
        renderer._asked_pair = pair
        return renderer

    def frame(
        self,
        view: FrameOptions,
        largest_map: int = MOVING_SIDE,
        spare_seconds: float = SURFACE_SECONDS,
    ) -> Json:
        trainer, score = self.run.trainer, self.run.score
        settings = trainer.settings
        side = self.sharp_side if view.sharp else MOVING_SIDE
        map_side = self.sharp_map_side if view.sharp else min(self.moving_map_side, largest_map)
        share = SCHEDULES[settings.schedule].share(score.step / settings.schedule_steps)
        with np.errstate(all="ignore"):  # on the brink of divergence, far corners may overflow
            frame: Json = {
                "view": view.view,
                "step": score.step,
                "epoch": trainer.seen // trainer.points,
                "rate": settings.learning_rate * share,
                "losses": [score.train_loss, score.holdout_loss],
                "fits": [score.train_fit, score.holdout_fit],
            }
            if self.images:  # a drawing has no target, so One point cannot follow it
                strokes = () if view.view == "point" else view.strokes
                frame["image"] = self.images(view.point, strokes)
            else:
                frame["plane"] = self._prediction(side)
            if self.fit:
                frame["fit"] = self.fit()
            unit = view.unit if view.unit and self._exists(*view.unit) else None
            frame |= self._inside(view, unit, spare_seconds)
            if map_side and view.view in ("weights", "gradients"):
                frame["maps"] = self._maps(map_side)
            for name, at in (("unit", unit), ("over_data", view.over_data)):
                if at and self._exists(*at):
                    frame[name] = self._unit(*at, side // 2 if view.sharp else side)
            if view.probe and not self.images:
                frame["probe"] = self._probe(view)
        return frame

    def _inside(self, view: FrameOptions, unit: tuple[int, int] | None, seconds: float) -> Json:
        """What the open view shows. The others cost nothing."""
        if view.view == "surface":
            self._surface = self._surface or SurfaceView(self.run)
            return {"surface": self._surface(seconds)}
        self._surface = None  # it holds many copies of the weights
        if view.view == "space":
            return {"space": self._space(view.layer)}
        if view.view == "gradients":
            gradient, sizes, error_sizes = full_gradient(self.run.trainer, self._passes)
            edges = self._edges(gradient)
            gradients = {"edges": gradient.take(edges), "sizes": sizes, "error_sizes": error_sizes}
            if unit:
                gradients["unit"] = self.network.split(gradient)[unit[0]][:, unit[1]].copy()
            return {"gradients": gradients, "edges": edges, "weights": self.network.w.take(edges)}
        edges = self._edges(self.network.w)
        point = {"point": self._point(view.point, edges, unit)} if view.view == "point" else {}
        return point | {"edges": edges, "weights": self.network.w.take(edges)}

    @cached_property
    def _space(self) -> SpaceView:
        return SpaceView(self.plane, self.coder)

    @cached_property
    def _point(self) -> PointView:
        return PointView(self.run.problem)

    def _prediction(self, side: int) -> dict[str, Array]:
        """Colours over two inputs, or a curve over one."""
        if not self.plane.is_curve:
            return self.coder(self.plane.read(side, lambda passes: passes.values[-1].Z))
        problem, (left, right, *_) = self.run.problem, self.plane.extent
        along = np.linspace(left, right, CURVE_POINTS)
        X = problem.encoder.encode(self.plane.inputs_at(np.column_stack([along, along])))
        Z = self.network.sums(X)[0].astype(float)
        return {"heights": Z * problem.target_scale + problem.target_center}

    def _maps(self, side: int) -> Array:
        if self.images:
            return self.images.maps()
        return unit_codes(self.plane.read(side, self._every_unit))[0]

    def _every_unit(self, passes: Pass) -> Array:
        hidden = [at.V for at in passes.values[:-1] if not isinstance(at.layer, Dropout)]
        return np.concatenate([*hidden, self._outputs(passes)])

    def _outputs(self, passes: Pass) -> Array:
        """A lone probability is centred on one half, so that its colours are the plane's."""
        Z = passes.values[-1].Z
        if self.is_one_probability:
            return np.tanh(HALF * Z)  # 2 sigmoid(z) - 1
        return self.network.output.function(Z)

    def _edges(self, strengths: Array) -> Array:
        """Every weight of a small layer, and the strongest ones of a wide layer."""
        if self._fixed_edges is not None:
            return self._fixed_edges
        most, chosen = self.edges_per_layer, []
        for places in self.weight_places:
            if len(places) > most:
                sizes = abs(strengths[places[0] : places[-1] + 1])
                places = places[np.argpartition(sizes, -most)[-most:]]
            chosen.append(places)
        return np.concatenate(chosen)

    def _exists(self, layer: int, unit: int) -> bool:
        W = self.network.W
        return layer < len(W) and W[layer].size > 0 and unit < W[layer].shape[1]

    def _unit(self, layer: int, unit: int, side: int) -> Json:
        is_output = layer == len(self.network.layers) - 1

        def values(passes: Pass) -> Array:
            V = self._outputs(passes) if is_output else passes.values[layer].V
            return V[unit : unit + 1]

        about = {"at": [layer, unit], "parameters": self.network.W[layer][:, unit].copy()}
        if self.images:  # each picture has a scale of its own, so its key has no numbers
            return about | {"codes": self.images.picture(layer, unit), "ticks": []}
        codes, (full,) = unit_codes(self.plane.read(side, values))
        full = float(np.nan_to_num(full))
        return about | {
            "codes": codes,
            "ticks": [0, 0.5, 1] if is_output and self.is_one_probability else [-full, 0, full],
        }

    def _probe(self, view: FrameOptions) -> Json | None:
        """The prediction at one point, by the same arithmetic as the exported model's."""
        problem, point = self.run.problem, self.plane.inputs_at(np.array([view.probe]))
        try:
            model = problem.model()
            prediction = model.decided(model.sums(point))[0].item()
        except InputError:
            return None
        passes = Pass(self.network.astype(np.float64), 1)
        Z = passes.forward(problem.encoder.encode(point))
        Y = self.network.output.function(Z)
        probe = {
            "at": view.probe and view.probe[: 1 if self.plane.is_curve else 2],
            "standardised": problem.encoder.standardise(point),
            "outputs": Y,
            "prediction": prediction,
        }
        if view.unit and self._exists(*view.unit):
            layer, unit = view.unit
            at = passes.values[layer]
            value = (Y if at is passes.values[-1] else at.V)[unit]
            probe["unit"] = {"inputs": at.X_b[:-1], "z": at.Z[unit], "value": value}
        return probe
