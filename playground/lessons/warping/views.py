"""Warping space: layer by layer, over training, and into a third dimension."""

from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.figures.progress import cost_curve
from playground.lessons.common.formulas import percent
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.maths.replay import Replay
from playground.lessons.common.scene import predict
from playground.lessons.common.seeds import chosen_seed
from playground.lessons.warping import maths as lesson
from playground.lessons.warping.figures import spaces as figures
from playground.lessons.warping.figures.rings import CAPTIONS, CIRCLES, in_space, in_the_plane

SHAPES = {"spirals": "Spirals", "moons": "Moons", "circles": "Circles"}
METHOD = f"""Adam lowers the cross-entropy until a clear gap parts the classes, or for
{lesson.MOST_STEPS:,} steps. The inputs are standardised, as in the playground."""


def as_trained(run: Replay) -> Link:
    return Link(run.problem.experiment, step=run.steps[-1])


def points_right(run: Replay, frame: int = -1) -> str:
    return f"**{round(run.share_right(frame) * lesson.POINTS)} of {lesson.POINTS}**"


def layers() -> Link:
    depth = controls.choice("Hidden layers", "layers", {1: "1", 2: "2", 3: "3"}, 2)
    run = lesson.narrow_run(depth, chosen_seed())
    morphing, captions = figures.layer_by_layer(run)
    playback = Playback(captions=captions, seconds=3 + depth)
    alt = "A grid and the data in the input space, and the same as each layer moves them."
    pictures = [figures.input_space(run), morphing, figures.hidden_plane(run, "Where it ends")]
    charts(pictures, "layers", alt, CHART_HEIGHT, 300, playback)
    ending = (
        "Seen from the input space, that line is the curved boundary."
        if run.share_right() == 1
        else "This warp falls short, as narrow networks often do. Try another seed."
    )
    finding(
        f"After the last tanh, one straight line gets {points_right(run)} points right. {ending}"
    )
    return as_trained(run)


def training() -> Link:
    data = controls.choice("Data", "data", SHAPES, "spirals")
    run = lesson.run_in_frames(data, chosen_seed())
    captions = [
        f"step {step}: {percent(run.share_right(frame))} right"
        for frame, step in enumerate(run.steps)
    ]
    pictures = [
        figures.input_space(run),
        figures.hidden_plane(run, "Last hidden space"),
        cost_curve(run),
    ]
    alt = "The input space, the last hidden space and the cost, as training changes them."
    charts(pictures, "training", alt, CHART_HEIGHT, 300, Playback(captions=captions, seconds=4))
    finding(
        "The output unit can only draw a straight line, so training moves the points to suit it. "
        f"The line gets {points_right(run, 0)} right at the start, and {points_right(run)} after "
        f"{run.steps[-1]} steps."
    )
    return as_trained(run)


def rings() -> Link:
    sizes = {2: "Two units", 3: "Three units"}
    units = controls.choice("Show the boundary of", "units", sizes, 3)
    runs = lesson.rings_runs(chosen_seed())
    pictures = [
        figures.input_space(runs[units], f"Input space, with {units} hidden units", CIRCLES),
        in_the_plane(runs[2]),
        in_space(runs[3]),
    ]
    alt = "A disc inside a ring, in the input space and in hidden spaces of two and three units."
    charts(pictures, "rings", alt, CHART_HEIGHT, 300, Playback(captions=CAPTIONS, seconds=2))
    parted = tuple(runs[size].share_right() == 1 for size in sizes)
    outcomes: dict[tuple[bool, ...], str] = {
        (True, True): "Both",
        (False, True): "Only three units",
        (True, False): "Only two units",
        (False, False): "Neither",
    }
    question = "One network has two hidden units and the other three. Which will learn to part "
    predict(question + "a disc from the ring around it?", [*outcomes.values()], outcomes[parted])
    ending = (
        "Three lift the disc out of the ring, and a plane gets"
        if runs[3].share_right() == 1
        else "Three have room to lift it out, but from this seed training stops at"
    )
    finding(
        "Two units can only bend or squash the sheet, so the disc stays in the ring: a line gets "
        f"{points_right(runs[2])} points right. {ending} {points_right(runs[3])}."
    )
    return as_trained(runs[units])


VIEWS = {
    "layers": View(
        "Layer by layer",
        "What does a layer do to space?",
        layers,
        guide="Follow the grid as each layer stretches it and tanh bends it. Drag the timeline to "
        "go slowly, and try one, two and three layers. The output unit can only draw a "
        "straight line, so the layers before it must untangle the classes.",
        notes=rf"""
A layer makes two moves. Its weights and biases turn, stretch and shift the space, and may mirror
it; the grid's lines stay straight. Then tanh squashes it into the square from −1 to 1, which bends
them. The output's boundary is straight in the last space only.

- Every layer here has two units, so that each space can be drawn. So narrow a network often
  sticks in a poor minimum.
- The network is already trained. The frames between two stages are a blend of them, to guide the
  eye; the network computes only the stages. Watch the axes: each follows the grid.
- {METHOD}
""",
    ),
    "training": View(
        "Over training",
        "How does training find the warp?",
        training,
        guide="Nobody designs the bending: training finds it, one small step at a time. Drag the "
        "timeline and watch the hidden space while the cost falls. Then try other data, "
        "and see how differently the grid is folded.",
        notes=f"""
The network has tanh layers of six and two units, and a sigmoid output. The **last hidden space**
draws each point, and each line of the grid, at the values of those two units. Six units can fold
the sheet, so the grid may lie over itself.

- Each frame is a real step of training.
- The ground of the input space is the output y: orange for class 0, blue for class 1.
- {METHOD}
""",
    ),
    "rings": View(
        "Rings",
        "When are two units too few?",
        rings,
        guide="Each hidden unit gives the points one more direction to move in. Watch both hidden "
        "spaces form, and drag the 3-D one to turn it. A layer's width limits what "
        "it can do, however long you train.",
        notes=f"""
A layer of two tanh units can stretch and bend the plane, or flatten it onto a curve. It cannot tear
or fold it. So a whole ring stays around the disc, or lands on it, and no line parts them. More
training does not help, nor do more layers of two units: at best, the boundary slips out between
two of the ring's points. Here both networks train equally long.

With a third unit the sheet bends in space, like a bowl, and a plane cuts off its bottom.
Only the last frame is what the networks compute; the others blend it with the input.

{METHOD}
""",
    ),
}
