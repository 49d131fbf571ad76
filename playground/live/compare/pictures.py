"""All that the Compare page draws: a scene for each comparison, and a frame for each moment."""

import math
from bisect import bisect_right

import numpy as np

from playground.engine.arrays import Array
from playground.files.links import OWN_TABLE, TOO_LARGE, Link
from playground.files.links.settings import TooLargeError
from playground.live.common.catalog import menu
from playground.live.common.frames import MOVING_SIDE, Renderer
from playground.live.common.scene import preset_name, scene
from playground.live.common.wire import Json
from playground.live.compare.captions import fairness, summary
from playground.live.compare.lane import Lane
from playground.live.compare.links import write_comparison
from playground.live.compare.measures import MEASURES
from playground.live.compare.race import Race
from playground.live.compare.spec import MOST_VARIANTS, Comparison
from playground.live.compare.variations import PENALTIES, VARIATIONS
from playground.live.train.sharing import query_if_it_fits
from playground.runs.run import STEP

# Of the playground's scene.
SHARED = ("points", "classes", "input_names", "target_name", "extent", "axes", "image_side")
SHARP_SIDE, SHARP_WORK = 160, 50_000_000  # the most cells along a tile, and cells × parameters


class TileCamera(Renderer):
    """The prediction alone, and smaller than in the playground."""

    def tile(self, sharp: bool) -> Json:
        if self.fit and self.images and self.coder.classes:  # two pixels would say nothing
            return {"confusion": self.fit()["confusion"]}
        side = min(max(math.isqrt(SHARP_WORK // self.network.w.size), MOVING_SIDE), SHARP_SIDE)
        with np.errstate(all="ignore"):  # on the brink of divergence, far corners may overflow
            return self._prediction(side if sharp else MOVING_SIDE)


class Gallery:
    def __init__(self, lanes: list[Lane]) -> None:
        first = TileCamera(lanes[0])
        self.lanes = lanes
        self.renderers = [first, *(TileCamera(lane, first.pair) for lane in lanes[1:])]

    def scene(self, race: Race) -> Json:
        comparison, data = race.comparison, scene(self.renderers[0])
        offers = comparison.offers()
        spare = [value for value in offers if value not in comparison.options.values]
        variants = zip(comparison.names, comparison.variants, self.renderers, strict=True)
        return {name: data[name] for name in SHARED} | {
            "options": comparison.options.model_dump() | {"measure": race.measure},
            "preset": preset_name(comparison.base),
            "base": summary(comparison),
            "fairness": fairness(self.lanes),
            "variations": menu(VARIATIONS),
            "penalties": {name: {"label": label} for name, label in PENALTIES.items()},
            "measures": {name: MEASURES[name].label(comparison.base) for name in race.measures},
            "offers": offers,
            "spare": (spare or comparison.options.values)[0]
            if len(self.lanes) < MOST_VARIANTS
            else None,
            "variants": [
                {
                    "name": name,
                    "link": query_if_it_fits(Link(variant)),
                    "parameters": renderer.network.w.size,
                    "key": renderer.coder.key(),
                }
                for name, variant, renderer in variants
            ],
        }

    def frame(self, race: Race, at: float, sharp: bool = False) -> Json:
        lanes = [
            {
                "step": lane.step,
                "seconds": lane.seconds,
                "scores": [measure.of(lane.score) for measure in MEASURES.values()],
                "diverged": lane.has_diverged,
                "plane": renderer.tile(sharp),
            }
            for lane, renderer in zip(self.lanes, self.renderers, strict=True)
        ]
        is_last, finish = not race.running, race.finish
        return {
            "at": finish if is_last else at,
            "finish": finish,
            "is_last": is_last,
            "lanes": lanes,
        }


def curve_rows(lane: Lane, after: int = -1) -> Array:
    """Step, seconds and each measure, which is NaN where no point is held out."""
    scores = lane.curve[bisect_right(lane.curve, after, key=STEP) :]
    rows = [
        (s.step, lane.stopwatch.seconds_at(s.step), *(each.of(s) for each in MEASURES.values()))
        for s in scores
    ]
    return np.array(rows, float)


def address(comparison: Comparison, has_linked_table: bool) -> str:
    """An address ends up in histories and logs, so a table from a file stays out of it."""
    is_private = comparison.base.data.kind == "table" and not has_linked_table
    try:
        return f"{OWN_TABLE}=1" if is_private else write_comparison(comparison)
    except TooLargeError:
        return f"{TOO_LARGE}=1"
