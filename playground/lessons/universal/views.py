"""Universal approximation: two units, then many, built by hand and trained."""

from functools import partial

import numpy as np

from playground.engine.arrays import Array
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, Playback, charts
from playground.lessons.common.dragging import on_steps
from playground.lessons.common.figures.parts import Json
from playground.lessons.common.formulas import factor, in_a_row
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.scene import caption, formula, predict, results_of
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.universal import figures
from playground.lessons.universal import maths as lesson
from playground.lessons.universal.maths import Target, TrainedErrors
from playground.wording import counted, number, signed, step_captions

TARGETS = {name: name.capitalize() for name in (*lesson.FUNCTIONS, "drawn")}
FIRST_DRAWING = lesson.redrawn(Target("wave"), [(-1, -0.6), (-0.4, 0.8), (0, -0.2), (1, 0.4)])
# By their names in the address: the label, the largest size, and the two units' first values.
PARAMETERS = {
    "w": ("Input weight wʰ", 5.0, (3.0, 3.0)),
    "b": ("Bias bʰ", 5.0, (3.0, -3.0)),
    "out": ("Output weight wᵒ", 1.0, (0.8, -0.8)),
}
STEP = 0.05  # of those sliders
CLOSE = 0.1  # a smaller gap from the target counts as a match
MEASURES = {"rms": "Root mean square", "largest": "Largest"}
SEEDS = 3
VISIBLY = 0.05  # a smaller rise of the error does not show on the chart


def two_units() -> Link:
    chosen = controls.choice("Unit to change", "unit", {1: "Unit 1", 2: "Unit 2"}, 1)
    w, b, out = (
        np.array([parameter(name, unit, unit == chosen) for unit in (1, 2)]) for name in PARAMETERS
    )
    shapes = {name: name.capitalize() for name in lesson.TO_MATCH}
    target = lesson.to_match(controls.choice("Target to match", "match", shapes, "bump"))
    network = lesson.shallow(w, b, out)
    values = lesson.stages(network, figures.WIDE_X)
    alt = "Two straight lines, the S-curves that tanh makes of them, and their weighted sum."
    pictures = figures.three_stages(values, target, w, b, out)
    charts(pictures, "two-units", alt, TALL_CHART, 300, on_gesture=partial(drag_curve, w, b))
    terms = [f"{factor(out[j])} tanh({signed(w[j])} x + {factor(b[j])})" for j in range(2)]
    turns = lesson.turns(values.y)
    often = {1: "once", 2: "twice"}.get(turns, f"{turns} times")
    shape = (
        f"Neither S-curve ever turns back, but their sum does so {often}."
        if turns
        else "Here the sum shows no bump. For one, let a share rise, and the other fall later."
    )
    formula(in_a_row([f"y = {terms[0]}", f"+ {terms[1]}"]))
    gap = abs(values.y - target(figures.WIDE_X)).max()
    match = "That is a match." if gap < CLOSE else f"Get it below {CLOSE}."
    finding(f"{shape} Its largest gap from the target is **{gap:.2f}**. {match}")
    return Link(*lesson.set_by_hand(network, target, figures.WIDE_X[::2].round(2)))


def drag_curve(w: Array, b: Array, gesture: Gesture) -> None:
    """An S-curve's middle slides it. Its shoulder, where z = 1, sets its steepness and height."""
    j, is_shoulder = divmod((gesture.grabbed or 0) % 4, 2)
    (x, y), weight, unit = gesture.path[-1], w[j], j + 1
    middle = -b[j] / (weight or 1) if is_shoulder else x
    if is_shoulder:
        # No steeper than the bias can follow, or the middle would move.
        steepest = 5 / max(abs(middle), 1)
        weight = on_steps(1 / ((x - middle) or 1e-9), STEP, steepest // STEP * STEP)
        if gesture.chart == figures.SHARES:
            controls.put_all({f"out{unit}": on_steps(y / np.tanh(1), STEP, 1)})
    bias = on_steps(-weight * middle, STEP, 5)
    controls.put_all({"unit": unit, f"w{unit}": weight, f"b{unit}": bias})


def parameter(name: str, unit: int, is_shown: bool) -> float:
    """The other unit's sliders are out of sight, but their values stay in the address."""
    label, most, firsts = PARAMETERS[name]
    if is_shown:
        return controls.slider(label, f"{name}{unit}", -most, most, firsts[unit - 1], STEP)
    return controls.numbers(f"{name}{unit}", -most, most, [firsts[unit - 1]])[0]


def chosen_target() -> Target:
    name = controls.choice("Target", "target", TARGETS, "wave")
    heights = controls.numbers("heights", -1.0, 1.0, FIRST_DRAWING.tolist())
    return Target(name, tuple(heights) if name == "drawn" else ())


def hidden_units(slow: bool = False) -> int:
    return controls.slider("Hidden units h", "h", 1, 32, 14, 1, slow=slow)


def drawing_by_keyboard(target: Target) -> None:
    with controls.drawer("Reshape"):
        place = controls.slider("Around x", "place", -1.0, 1.0, 0.0, 0.1)
        for label, rise in (("Raise the target", 0.2), ("Lower the target", -0.2)):
            heights = lesson.pulled(target, place, rise).tolist()
            controls.shortcut(label, {"target": "drawn", "heights": heights})


def show_fit(target: Target, pictures: list[Json], playback: Playback | None = None) -> None:
    def redraw(stroke: Gesture) -> None:
        heights = lesson.redrawn(target, stroke.path).tolist()
        controls.put_all({"target": "drawn", "heights": heights})

    alt = "The target with the network's output, and the share of each hidden unit."
    charts(pictures, "fit", alt, CHART_HEIGHT if playback else TALL_CHART, 340, playback, redraw)


def built() -> Link:
    target, h = chosen_target(), hidden_units()
    hint = "How quickly a unit climbs: wʰ times the width of its piece."
    steepness = controls.slider("Steepness", "steepness", 1, 12, 8, 1, help=hint)
    drawing_by_keyboard(target)
    network = lesson.staircase(target, h, steepness)
    show_fit(target, figures.fit_and_shares(target, [network], 400))
    now, finer = (
        lesson.errors(lesson.staircase(target, units, steepness), target).largest
        for units in (h, 8 * h)
    )
    finding(
        f"Each unit adds one step, and nothing is trained. The largest error is **{number(now)}** "
        f"with h = {h}, and would be **{number(finer)}** with h = {8 * h}.{at_a_jump(target)}"
    )
    return Link(*lesson.set_by_hand(network, target))


def at_a_jump(target: Target) -> str:
    limit = f" No unbroken curve gets below half the jump, {lesson.JUMP / 2:g}."
    return limit if target.name == "jump" else ""


def trained() -> Link:
    target, h = chosen_target(), hidden_units(slow=True)
    seed = chosen_seed()
    drawing_by_keyboard(target)
    networks = lesson.trained(target, h, seed, frames=min(100, 1800 // h))
    playback = Playback(captions=step_captions(networks), seconds=4)
    show_fit(target, figures.fit_and_shares(target, list(networks.values()), 90), playback)
    error = lesson.errors(networks[lesson.STEPS], target).rms
    by_hand = lesson.errors(lesson.staircase(target, h, lesson.SMOOTH_STEEPNESS), target).rms
    finding(
        f"Training moves, tilts and scales every unit. With h = {h} it ends at a root mean square "
        f"error of **{number(error)}**, against **{number(by_hand)}** for evenly spaced steps."
    )
    predict(
        f"Two networks have {counted(h, 'unit')} each. One is built by hand from evenly spaced "
        "steps, and the other is trained from random weights. Which will be closer to the target?",
        ["Built by hand", "Trained"],
        "Trained" if error < by_hand else "Built by hand",
    )
    return Link(lesson.experiment(target, h, seed), step=lesson.STEPS)


def compared() -> Link:
    target = chosen_target()
    measure = controls.choice("Error", "error", MEASURES, "rms")
    by_hand = [getattr(errors, measure) for errors in lesson.built_errors(target)]

    finished = results_of([TrainedErrors(target, seed) for seed in range(SEEDS)])
    by_seed = [[getattr(errors, measure) for errors in row] for row in finished.values()]
    caption(f"Every width is trained for {lesson.STEPS:,} steps, from {SEEDS} seeds.")
    pictures = [
        figures.target_chart(target, "The target"),
        figures.error_by_size(by_hand, by_seed, f"{MEASURES[measure].lower()} error"),
    ]
    alt = "The target, and the error of built and of trained networks against their width."
    charts(pictures, "compared", alt, CHART_HEIGHT, 340)
    answer = None
    if len(by_seed) == SEEDS:
        finding(verdict(by_hand, by_seed) + at_a_jump(target) * (measure == "largest"))
        answer = "Yes" if got_worse(by_seed).any() else "No"
    question = "A wider network can do all that a narrower one can. Will doubling the width ever "
    predict(question + "make the trained network's error clearly worse?", ["Yes", "No"], answer)
    return Link(lesson.experiment(target, 16), step=lesson.STEPS)


def got_worse(by_seed: list[list[float]]) -> Array:
    """For each seed, and each doubling of h."""
    return np.diff(by_seed) > VISIBLY * np.array(by_seed)[:, :-1]


def verdict(by_hand: list[float], by_seed: list[list[float]]) -> str:
    wins = int(np.sum(np.median(by_seed, axis=0) < by_hand))
    is_worse = got_worse(by_seed)
    return (
        f"The median trained network beats the built one at **{wins} of {len(by_hand)}** widths. "
        f"Doubling h made a trained network over {VISIBLY:.0%} worse in "
        f"**{is_worse.sum()} of {is_worse.size}** cases."
    )


VIEWS = {
    "two-units": View(
        "Two units",
        "How do two S-curves make a bump?",
        two_units,
        guide="Each hidden unit makes one S-curve, and the output adds them up. Drag the rings of "
        "chart 3 until the output covers the grey target: one ring slides a curve, and "
        "the other sets its steepness and height. Training does this same job for you.",
        notes=r"""
Lecture A's example is $y = w_1^o \tanh(w_1^h x + b_1^h) + w_2^o \tanh(w_2^h x + b_2^h)$.

- $w^h$ sets how steep a unit's S-curve is, and which way it faces.
- Its middle lies where $z = 0$, at $x = -b^h / w^h$.
- $w^o$ scales it. We call $w^o v$ the unit's *share* of the output.

Bumps can be moved, stretched and added, and that is why one hidden layer can follow any curve.
""",
    ),
    "built": View(
        "Built by hand",
        "Can steps follow any curve?",
        built,
        guide="Give each unit one small step to climb, and together they trace a curve. Slide h "
        "up, then draw a target of your own over the sum. This is why one hidden layer can "
        "approximate any continuous function.",
        notes=r"""
**The recipe.** Cut $[-1, 1]$ into $h$ equal pieces. Centre one tanh unit on each, and let it climb
by as much as the target does across that piece. The output is the sum of the shares, plus a bias.
In its chart, each share is drawn as if it started from 0.

**The theorem** (Cybenko, 1989). With enough units, one hidden layer comes as close as you like to
any continuous function. Its proof gives no recipe; this one is for a single input.

**What the slides leave out.** The inputs must stay in a closed, bounded region, here $[-1, 1]$.
The activation must be suitable: an S-curve is, and a polynomial is not. *Jump* is not continuous,
so its largest error cannot be made small.
""",
    ),
    "trained": View(
        "Trained",
        "Where does training put the units?",
        trained,
        guide="Now the units start at random, and training moves them. Watch each unit's "
        "share, and look for the fewest units that still fit. A good fit need not be made "
        "of parts that a person would choose.",
        notes=f"""
Adam takes {lesson.STEPS:,} steps on {len(lesson.TRAINING_X)} evenly spaced points, at a rate that
falls to zero. The root mean square error is measured on {len(lesson.SCORING_X):,} points.

A unit's *share* is its output times its output weight. Trained shares can be larger than the
target, and partly cancel. Only their sum is asked to fit.
The evenly spaced steps are those of *Built by hand*, at steepness {lesson.SMOOTH_STEEPNESS:g}.
""",
    ),
    "compared": View(
        "Compared",
        "Do more units always help?",
        compared,
        guide="The theorem promises that a good network exists, but not that training will find "
        "it. Follow each trained seed as the width doubles, and compare it with the built "
        "networks. Then try the jump, and its largest error.",
        notes=f"""
The theorem says that good weights *exist*. It does not say that training finds them. A wider
network can do all that a narrower one can, yet its search can end worse. Training lowers the
root mean square error on its points, and does not aim at the largest error.

The built networks have steepness {lesson.SMOOTH_STEEPNESS:g}. To draw a target, go to *Built by
hand* or *Trained*. For more inputs than one, see Barron's rates.
""",
        link_label="Open the first seed with h = 16 in the playground",
    ),
}
