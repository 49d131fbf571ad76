"""Back-propagation: one step by hand, one weight's chain rule, and the steps repeated."""

from playground.files.links import Link
from playground.lessons.backprop import figures
from playground.lessons.backprop import maths as lesson
from playground.lessons.backprop.maths import Chain, Example, Factor
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, Playback, charts
from playground.lessons.common.figures.diagram import pressed_wire
from playground.lessons.common.formulas import decimals, factor, fraction, in_a_row, named
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.maths.by_hand import edits_to
from playground.lessons.common.scene import formula
from playground.lessons.common.seeds import chosen_seed
from playground.shell import address
from playground.wording import number, signed

STAGES = {"forward": "1 Forward", "cost": "2 Cost", "backward": "3 Backward", "update": "4 Update"}
SHAPES = {"plain": "One output", "outputs": "Three outputs", "deeper": "Deeper"}


def point() -> int:
    return controls.slider("Data point", "point", 1, lesson.POINTS, 2, 1) - 1


def from_these_weights(example: Example, shape: str, rate: float = 0.1) -> Link:
    return Link(lesson.experiment(shape, rate), edits_to(example.network.W))


def steps() -> Link:
    stage = controls.choice("Stage", "stage", STAGES, "forward")
    example = lesson.example("plain", point())
    rates = [0.01, 0.03, 0.1, 0.3, 1.0]
    rate = controls.stops("Learning rate α", "rate", rates, 0.1, help="Stage 4 uses it.")
    after, plane = example.updated(rate), figures.data(example)
    if stage == "update":
        network, plane = figures.update(example, after), figures.data(after, example)
    else:
        draw = {"forward": figures.forward, "cost": figures.cost, "backward": figures.backward}
        network = draw[stage](example)

    def pick(gesture: Gesture) -> None:
        address.put("point", (gesture.grabbed or 0) + 1)

    alt = f"The data, and the network's diagram with the numbers of the {stage} stage."
    charts([plane, network | {"span": 2}], "steps", alt, TALL_CHART, 300, on_gesture=pick)
    finding(told(stage, example, after))
    return from_these_weights(after if stage == "update" else example, "plain", rate)


def told(stage: str, example: Example, after: Example) -> str:
    y, t, e = example.y[0], example.t[0], example.e[0]
    if stage == "forward":
        (w1, w2, b), (v1, v2) = example.network.W[1][:, 0], example.layers[0].V[:, 0]
        return (
            "Each hidden unit sums its weighted inputs into z, and gives v = tanh z. The output is "
            f"y = {signed(w1)} × {factor(v1)} + {factor(w2)} × {factor(v2)} + {factor(b)} ≈ "
            f"**{signed(y)}**."
        )
    if stage == "cost":
        return (
            f"The error is e = t − y = {signed(t)} − {factor(y, 4)} = {decimals(e, 4)}, so this "
            f"point costs J = ½e² ≈ **{example.cost:.3f}**."
        )
    if stage == "backward":
        w, slope, x = example.network.W[1][1, 0], example.slope(0, 1), example.x[0]
        delta = example.layers[0].dZ[1, 0]
        return (
            f"From ∂J/∂y = −e, go back through a weight and a σ′: ∂J/∂z₂ = {signed(-e)} × "
            f"{factor(w)} × {factor(slope)} ≈ {signed(delta)}. Then multiply by the input: for the "
            f"wire x₁ → v₂, ∂J/∂w = {signed(delta)} × {factor(x)} ≈ **{signed(delta * x)}**."
        )
    old, new = (each.network.W[0][0, 1] for each in (example, after))
    outcome = "falls" if after.cost < example.cost else "rises"
    warning = "" if after.cost < example.cost else " The step was too long: lower α."
    return (
        f"Every weight moves against its gradient: x₁ → v₂ {'rises' if new > old else 'falls'} by "
        f"{number(abs(new - old))}. With t = {signed(t)}, y goes from {decimals(y, 3)} to "
        f"{decimals(after.y[0], 3)}, and J "
        f"{outcome} from {example.cost:.3f} to **{after.cost:.3f}**.{warning}"
    )


def chain_rule() -> Link:
    shape = controls.choice("Network", "network", SHAPES, "plain")
    example = lesson.example(shape, point())
    wires = {"-".join(map(str, wire)): wire for wire in example.wires}
    names = {key: figures.wire_name(example, wire) for key, wire in wires.items()}
    wire = wires[controls.menu("Weight w", "weight", names, "0-0-1")]
    how = "The finite difference is (J(w + ε) − J(w − ε)) / 2ε."
    nudge = controls.stops("Nudge ε", "nudge", [0.001, 0.01, 0.1, 0.3, 1.0], 0.01, help=how)

    def pick(gesture: Gesture) -> None:
        address.put("weight", list(wires)[pressed_wire(gesture.grabbed or 0) % len(wires)])

    pictures = [figures.paths(example, wire), figures.cost_along(example, wire, nudge)]
    alt = "The paths from one weight to the outputs, and the cost as that weight changes."
    charts(pictures, "chain", alt, CHART_HEIGHT - 20, 300, on_gesture=pick)
    chain, measured = example.chain(wire), example.finite_difference(wire, nudge)
    formula(written_out(chain, example))
    count = len(chain.paths)
    how_many = "along the one path" if count == 1 else f"summed over {count} paths"
    both = [f"**{decimals(value, 5)}**" for value in (chain.value, measured)]
    first_factor = " for each output"
    if len(example.y) == 1:
        y, t = example.y[0], example.t[0]
        first_factor = f" = {decimals(y, 3)} − {factor(t, 0)} = {decimals(y - t, 3)}"
    finding(
        f"Start from ∂J/∂y = y − t{first_factor}. "
        f"The chain rule, {how_many} to the cost, gives {both[0]}. Nudging w by ±{nudge:g} and "
        f"measuring J gives {both[1]}."
    )
    return from_these_weights(example, shape)


def written_out(chain: Chain, example: Example) -> str:
    """Each factor's value above its symbol."""

    def symbol(letter: str, layer: int, unit: int) -> str:
        if letter in "Jw" or (letter == "y" and len(example.y) == 1):
            return letter
        says_layer = letter != "y" and len(example.layers) > 2
        return f"{letter}_({unit + 1})" + (f"^(h{layer + 1})" if says_layer else "")

    def term(part: Factor) -> str:
        name = fraction(f"∂{symbol(*part.of)}", f"∂{symbol(*part.by)}")
        return named(decimals(part.value, 3), name)

    paths = ["×".join(map(term, path)) for path in chain.paths]
    if len(paths) > 1:
        paths = ["<big>(</big>" + paths[0], *("+" + path for path in paths[1:])]
        paths[-1] += "<big>)</big>"
    shared = ["×" + term(part) for part in chain.shared]
    end = f"≈ <b>{decimals(chain.value, 3)}</b>"
    return in_a_row([fraction("∂J", "∂w") + "=", *paths, *shared, end])


def repeat() -> Link:
    starts = {"small": "Small and random", "zeros": "All zero"}
    start = controls.choice("Starting weights", "start", starts, "small")
    rate = controls.stops("Learning rate α", "repeat-rate", [0.01, 0.03, 0.1, 0.2], 0.1)
    run = lesson.repeated(start, rate, chosen_seed())
    playback = Playback(captions=[f"step {step:,}" for step in run.steps], seconds=4)
    alt = "The output over the plane, the cost and the hidden weights, as training goes on."
    charts(figures.whole_run(run), "repeat", alt, CHART_HEIGHT, 300, playback)
    is_stuck = not run.networks[-1].W[0].any()
    finding(
        f"After {run.steps[-1]:,} steps, one point each, the mean cost has gone from "
        f"{run.mean_loss(0):.3f} to **{run.mean_loss():.3f}**, and "
        f"{round(run.share_right() * lesson.POINTS)} of {lesson.POINTS} points are right."
        + " Only the output's bias has moved: every other gradient has a zero as a factor."
        * is_stuck
    )
    return Link(run.problem.experiment, step=run.steps[-1])


VIEWS = {
    "steps": View(
        "Step by step",
        "How does one point change the weights?",
        steps,
        guide="Training repeats four stages. Go through them in order, and check one number of "
        "each on paper; then try another point, and a large learning rate. Every network "
        "that you will meet learns in this way.",
        notes=r"""
The hidden units are tanh and the output is linear, as in lecture A. The targets are −1 and 1.
Blue is positive and orange negative. A wire from a circle marked 1 is a bias.

1. **Forward:** $z_j = \sum_i w^h_{ij} x_i + b^h_j$, $v_j = \tanh z_j$,
   $y = \sum_j w^o_j v_j + b^o$.
2. **Cost:** $e = t - y$ and $J = ½e^2$.
3. **Backward:** $\partial J/\partial w^o_j = -e\,v_j$ and
   $\partial J/\partial w^h_{ij} = -e\,w^o_j\,\sigma'(z_j)\,x_i$, where $\sigma' = 1 - v_j^2$.
4. **Update:** $w \leftarrow w - \alpha\,\partial J/\partial w$.

The engine computes every number, and the page rounds it. The inputs are standardised, as in the
playground.
""",
        link_label="Train on from these weights in the playground",
    ),
    "chain": View(
        "Chain rule",
        "Where does one gradient come from?",
        chain_rule,
        guide="A gradient says how the cost changes when one weight is nudged. Press a wire, and "
        "match each factor below to its place on the lit path. Then make the nudge larger, "
        "and see when the measured slope stops agreeing.",
        notes=r"""
A weight reaches the cost along every path from it to an output. Multiply the derivatives along
each path, and add the paths up. There are only four kinds of factor:

- $\partial J/\partial y = -e = y - t$. Lecture A writes it in two steps, through $e$.
- $\partial v/\partial z = \sigma'(z) = 1 - v^2$, for tanh.
- A sum's derivative by an input, such as $\partial y/\partial v$, is that input's weight.
- A sum's derivative by a weight is that weight's input, which for a bias is 1.

The **finite difference** needs no calculus, so it is a check. Its error shrinks as
$\varepsilon^2$. But it takes two forward passes for each weight, where one backward pass gives
every gradient.
""",
        link_label="Train on from these weights in the playground",
    ),
    "repeat": View(
        "Repeat",
        "What if we do it again and again?",
        repeat,
        guide="One step changes little, but many steps add up. Watch the boundary form as the "
        "cost falls, then start with all weights at zero. You will see why networks start "
        "from random weights.",
        notes=r"""
Four tanh units learn a disc inside a ring. Each step takes one point through all four stages.
The points come in shuffled order. A weight's curve has the colour of its final sign.

- The cost over the training points is the **empirical loss**. Lecture A defines it as a sum and
  then descends a mean. We use the mean throughout; a sum would multiply every step by the number
  of points.
- Lecture A stops when the cost on a test set stops falling. That choice should be made on
  validation points, or the test error flatters the network. Here we simply stop after a fixed time.
""",
    ),
}
