"""A neuron: what its weights do, two kinds of unit, the activations, and the biology."""

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.experiment.spec import Experiment
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, charts
from playground.lessons.common.dragging import moves, on_steps
from playground.lessons.common.formulas import as_html, factor, in_a_row, percent
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.maths.by_hand import as_edits
from playground.lessons.common.scene import formula
from playground.lessons.neuron import maths as lesson
from playground.lessons.neuron.figures import unit as figures
from playground.lessons.neuron.figures.nerve_cell import MOST_SPIKES, nerve_cell
from playground.lessons.neuron.maths import Neuron
from playground.wording import number, signed

NAMES = {name: activation.label for name, activation in ACTIVATIONS.items()}


def weights() -> Link:
    w1 = controls.slider("Weight w₁", "w1", -3.0, 3.0, 1.5, 0.1)
    w2 = controls.slider("Weight w₂", "w2", -3.0, 3.0, 1.0, 0.1)
    b = controls.slider("Bias b", "b", -3.0, 3.0, -0.5, 0.1)
    activation = controls.menu("Activation σ", "activation", NAMES, "tanh")
    with controls.drawer("Input"):
        x1 = controls.slider("x₁", "x1", *figures.INPUTS, 1.5, 0.1)
        x2 = controls.slider("x₂", "x2", *figures.INPUTS, -0.8, 0.1)
    neuron, x = Neuron((w1, w2), b, activation), (x1, x2)
    z, v = neuron.at(x)
    pictures = [
        figures.wiring(neuron, x, "The neuron"),
        figures.output_map(neuron, x),
        figures.activation_curve(activation, z),
    ]
    alt = "The neuron's wires, its output over the plane of inputs, and its activation."

    def drag(gesture: Gesture) -> None:
        """The arrow's tip sets w, the boundary sets b, and any other place sets x."""
        if gesture.grabbed == figures.TIP:
            moves("w1", "w2")(gesture)
        elif gesture.grabbed in (None, figures.INPUT):
            moves("x1", "x2")(gesture)
        else:
            controls.put_all({"b": on_steps(-np.dot(neuron.w, gesture.path[-1]), 0.1, 3)})

    charts(pictures, "neuron", alt, TALL_CHART, 300, on_gesture=drag)
    is_in_sight = abs(b) < figures.INPUTS[1] * (abs(w1) + abs(w2))
    geometry = (
        "The boundary is at right angles to w, and lies |b| / ‖w‖ = "
        f"{abs(b) / np.hypot(w1, w2):.2f} from the origin"
        + ("." if is_in_sight else ", outside the picture.")
        if w1 or w2
        else "With w = 0 the neuron ignores its input, so it has no boundary."
    )
    finding(
        f"z = {signed(w1)} × {factor(x1)} + {factor(w2)} × {factor(x2)} + {factor(b)} = "
        f"**{signed(z)}**, so v = σ(z) = **{signed(v)}**. {geometry}"
    )
    return Link(*neuron.in_playground())


def kinds() -> Link:
    shapes = {"circles": "Circles", "blobs": "Blobs"}
    data = controls.choice("Data", "data", shapes, "circles")
    degrees = controls.slider("Direction of w", "direction", -180, 180, -145, 5, unit="°")
    width = controls.slider("Radial width s", "width", 0.1, 1.5, 0.7, 0.05)
    with controls.drawer("Centre"):
        c1 = controls.slider("c₁", "c1", *figures.DATA_RANGE, 0.0, 0.1)
        c2 = controls.slider("c₂", "c2", *figures.DATA_RANGE, 0.0, 0.1)
    points, centre = lesson.DATA[data].points(), (c1, c2)
    projection, X = lesson.projection_unit(centre, degrees), points.inputs.T
    pictures = figures.two_kinds(projection, centre, width, points)
    alt = "The same points under a projection unit and under a radial unit."
    charts(pictures, "kinds", alt, TALL_CHART, 300, on_gesture=moves("c1", "c2"))
    by_line = lesson.share_right(projection.fire(X)[1], points)
    by_bump = lesson.share_right(lesson.radial_response(centre, width, X), points)
    finding(
        f"The projection unit fires on one side of a line, and gets **{percent(by_line)}** of the "
        f"points right; the best line gets about {lesson.best_line_share(data):.0%}. The radial "
        f"unit fires within {lesson.half_radius(width):.2f} of c, and gets **{percent(by_bump)}**."
    )
    experiment = Experiment(data=lesson.DATA[data], holdout=0, layers=())
    return Link(experiment, as_edits([projection.W], experiment))


def activations() -> None:
    name = controls.choice("Activation σ", "activation", NAMES, "tanh")
    z = controls.slider("Weighted sum z", "z", *figures.SUMS, 1.0, 0.1)
    alt = f"The {NAMES[name]} activation and its derivative."
    pictures = figures.activation_and_slope(name, z)
    charts(pictures, "activations", alt, CHART_HEIGHT, 300, on_gesture=moves("z"))
    formula(in_a_row([as_html(ACTIVATIONS[name].formula)]))
    v, slope = (value.item() for value in lesson.response(name, np.array(z)))
    if z in lesson.BREAKS.get(name, ()):
        effect = f"The curve has no derivative just here, so training takes σ′ to be {slope:g}."
    elif slope == 0:
        effect = "The curve is flat here: σ′ = **0**, so no gradient reaches the unit's weights."
    else:
        slope_text = number(slope).replace("-", "−")
        effect = (
            f"A gradient that passes back through the unit is multiplied by σ′ = **{slope_text}**."
        )
    finding(f"At z = {signed(z)} the unit gives v = **{signed(v)}**. {effect}")


def biology() -> Link:
    rate = "How fast that cell fires, as a share of its fastest rate."
    x1 = controls.slider("Exciting input x₁", "excite", 0.0, 1.0, 0.8, 0.05, help=rate)
    x2 = controls.slider("Inhibiting input x₂", "inhibit", 0.0, 1.0, 0.2, 0.05, help=rate)
    threshold = controls.slider("Threshold −b", "threshold", 0.0, 5.0, 2.0, 0.25)
    neuron, x = Neuron(lesson.SYNAPSES, -threshold, "sigmoid"), (x1, x2)
    z, v = neuron.at(x)
    pictures = [nerve_cell(x, neuron.w, v), figures.wiring(neuron, x, "Its model")]
    alt = "A nerve cell with synapses, dendrites, body and axon, beside an artificial neuron."
    charts(pictures, "biology", alt, TALL_CHART, 340)
    side = "above" if z > 0 else "below" if z < 0 else "just at"
    finding(
        f"One synapse adds {neuron.w[0] * x1:.2f} and the other takes away "
        f"{abs(neuron.w[1]) * x2:.2f}. That leaves the cell {side} its threshold of "
        f"{threshold:.2f}, and it fires at **{v:.0%}** of its fastest rate."
    )
    return Link(*neuron.in_playground())


VIEWS = {
    "weights": View(
        "Weights",
        "What do w and b do?",
        weights,
        guide="A neuron multiplies each input by a weight, adds them up with a bias, and squashes "
        "the sum. Drag the tip of the arrow w, then the boundary, and watch which numbers "
        "change. Every network is built from this one part.",
        notes=r"""
A neuron takes the weighted sum $z = \mathbf{w}^T\mathbf{x} + b$ and gives $v = \sigma(z)$.

- The **direction** of $\mathbf{w}$ turns the boundary, and its **length** sets how fast $z$ grows
  away from it. The **bias** $b$ slides the boundary without turning it.
- Lecture A's first neuron has no $b$, so its boundary passes through the origin. We draw $b$ as
  the weight of an input that is always 1, as its matrix form does later.
- With the linear activation, this is lecture B's linear model.
- The playground standardises its inputs, so it shows other numbers for the same boundary. There
  this neuron feeds one output unit.
""",
        link_label="Train this neuron in the playground",
    ),
    "kinds": View(
        "Projection or radial",
        "Where does a unit fire?",
        kinds,
        guide="Try to separate the two classes with each kind of unit: drag the centre, turn w, "
        "and change the width. Then switch to the other data. The shape of a unit decides "
        "which problems are easy for it.",
        notes=rf"""
- A **projection** unit sees only how far $\mathbf{{x}}$ lies along $\mathbf{{w}}$. This one is a
  sigmoid with $\|\mathbf{{w}}\| = {lesson.STEEPNESS}$, and $b$ puts its boundary through
  $\mathbf{{c}}$.
- A **radial** unit, or kernel, sees only the distance from its centre $\mathbf{{c}}$.
- A unit *fires* where $v \ge ½$, and then says class 1. Blue is $v = 1$ and orange is $v = 0$.
- Lecture A writes $(\mathbf{{x}} - \mathbf{{c}})^2$ for $\|\mathbf{{x}} - \mathbf{{c}}\|^2$. As
  there, $s^2$ has no factor 2.
- The best line is the best of every cut across 720 directions.
""",
        link_label="Open the projection unit in the playground",
    ),
    "activations": View(
        "Activations",
        "Where does a gradient get through?",
        activations,
        guide="Training improves a weight by following a slope, and that slope must pass back "
        "through the activation. Slide z far to each side, and compare tanh, ReLU and the "
        "step. Look for the places where nothing gets through.",
        notes=r"""
Back-propagation multiplies by $\sigma'(z)$, so a unit learns slowly where its curve is nearly flat.

- Lecture B gives $(1 - \tanh z)^2$ as the derivative of tanh. It is $1 - \tanh^2 z$: at $z = 1$
  that is 0.42, not 0.057.
- Lecture A has two sigmoids. We use $1/(1 + e^{-z})$; the one with $e^{-2z}$ is twice as steep.
- Lecture B's "binary step" is our **sign**, which gives −1 or 1. Our **step** gives 0 or 1. Both
  give 1 at $z = 0$.
- ReLU has no derivative at 0. We take 1, as lecture B does. ELU has $\alpha = 1$.
""",
    ),
    "biology": View(
        "Biology",
        "How is it like a nerve cell?",
        biology,
        guide="The artificial neuron began as a rough sketch of a nerve cell. Raise the exciting "
        "input, then the inhibiting one, and watch the spikes on the axon. Each part of the "
        "cell has its number in the model beside it.",
        notes=f"""
Spikes from other cells arrive at **synapses**, which excite or inhibit. **Dendrites** carry their
effect to the **cell body**. The further it is driven past its threshold, the faster it sends
spikes down its **axon**. Learning changes the strength of synapses, as training changes weights.

Brains learn from examples, adapt, and survive the loss of cells; that is what made them worth
copying. The likeness is loose, though. The model keeps only a rate, where a real cell has timing,
chemistry and thousands of synapses.

The spikes here are a drawing of the sigmoid unit's numbers, {MOST_SPIKES} for a rate of 1. They
are not a simulation of a cell.
""",
        link_label="Train this neuron in the playground",
    ),
}
