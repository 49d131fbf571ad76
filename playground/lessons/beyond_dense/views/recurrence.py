"""A recurrent layer, unrolled, and tried on longer sequences than it learned from."""

import numpy as np

from playground.lessons.beyond_dense import figures
from playground.lessons.beyond_dense.maths import sequences
from playground.lessons.beyond_dense.maths.sequences import LENGTHS, LONGEST_TRAINED, TASKS, Trial
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, charts
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.scene import caption, predict, results_of
from playground.lessons.common.seeds import chosen_seed
from playground.wording import listing

SEEDS, LONGEST_SHOWN = 5, 16


def unrolled() -> None:
    labels = {name: task.label for name, task in TASKS.items()}
    task = controls.choice("Task", "task", labels, "first")
    length = controls.slider("Length", "length", LONGEST_TRAINED, LONGEST_SHOWN, 11, 1)
    seed = chosen_seed()
    with controls.drawer("Sequence"):
        steps = {step: str(step) for step in range(1, LONGEST_SHOWN + 1)}
        plus = controls.several("Positions with +1", "plus", steps, [1, 2, 6, 7, 8, 11, 13, 16])

    def set_symbol(gesture: Gesture) -> None:
        x, y = gesture.path[-1]
        step = {min(max(round(x), 1), length)}
        if y < figures.STATES[0]:
            is_plus = y > np.mean(figures.INPUTS)
            controls.put_all({"plus": sorted({*plus} | step if is_plus else {*plus} - step)})

    sequence = np.where(np.isin(np.arange(1, length + 1), plus), 1.0, -1.0)
    reading = sequences.read(sequences.trained(task, sequences.UNITS, seed), task, sequence)
    alt = "The recurrent layer unrolled: at each position its input, its state and its output."
    picture = figures.unrolled(sequence, reading)
    charts([picture], "unrolled", alt, TALL_CHART, 300, on_gesture=set_symbol)
    y, answer = reading.outputs[-1], reading.answers[-1]
    finding(
        f"*{TASKS[task].question}* After {length} symbols y = {y:.2f}, so the network says "
        f"**{'yes' if y > 0.5 else 'no'}**, which is {'right' if (y > 0.5) == answer else 'wrong'}"
        "."
    )


def longer() -> None:
    sizes = {units: str(units) for units in (1, 2, 4, 8, 16)}
    units = controls.choice("Recurrent units", "units", sizes, sequences.UNITS)
    jobs = [Trial(task, units, seed) for seed in range(SEEDS) for task in TASKS]
    finished = results_of(jobs)
    caption(f"Training saw every sequence of up to {LONGEST_TRAINED} symbols, and no longer one.")
    rows = {name: [finished[job] for job in finished if job.task == name] for name in TASKS}
    pictures = [
        figures.accuracy_by_length(rows[name], f"{task.label}. {task.question}")
        for name, task in TASKS.items()
    ]
    alt = "Accuracy against the length of the sequence, for three tasks."
    charts(pictures, "longer", alt, CHART_HEIGHT, 300)
    answer = None
    if len(finished) == len(jobs):
        medians = {name: np.median(rows[name], axis=0) for name in TASKS}
        changes = listing(
            f"from {median[0]:.0%} to **{median[-1]:.0%}** for {TASKS[name].label.lower()}"
            for name, median in medians.items()
        )
        finding(f"From length {LENGTHS[0]} to {LENGTHS[-1]}, the median accuracy goes {changes}.")
        answer = "Yes" if medians["majority"][-1] > 0.95 else "No"
    predict(
        f"A network learns to tell whether +1 is in the majority, from up to {LONGEST_TRAINED} "
        f"symbols. Will it be right over 95% of the time on {LENGTHS[-1]} symbols?",
        ["Yes", "No"],
        answer,
    )


VIEWS = {
    "unrolled": View(
        "Unrolled",
        "How does a network remember?",
        unrolled,
        guide="A recurrent layer reads one symbol at a time, and passes a state on to itself. "
        "Press on the input rows to flip the first symbol, and follow the change through "
        "the columns. The state is the only memory that it has.",
        notes=rf"""
A **recurrent** layer reads one symbol at a time, together with its own last output, the **state**:

$\mathbf{{v}}_k = \tanh(\mathbf{{w}} x_k + \mathbf{{W}}^T \mathbf{{v}}_{{k-1}} + \mathbf{{b}})$,
from $\mathbf{{v}}_0 = 0$.

**Unrolled**, the loop is a deep network whose layers all share their weights, and back-propagation
works as usual. Each column shows the {sequences.UNITS} units of the state, blue if positive and
orange if negative. A sigmoid unit turns the state into y.

Training asks only for the answer at the end of every sequence of 1 to {LONGEST_TRAINED} symbols;
the short ones have zeros in front. The picture shows what the answer would be after every symbol.
""",
    ),
    "longer": View(
        "Longer sequences",
        "Does it work on unseen lengths?",
        longer,
        guide="These networks learnt from short sequences only. Follow each seed to the right, "
        "and try fewer and more units. A perfect score in training does not show that a "
        "network has found the rule.",
        notes=f"""
A dense network has a fixed number of inputs. A recurrent one can read any length, but nothing
promises that its answers stay right. Each point is the accuracy on
{sequences.TEST_SEQUENCES:,} random sequences.

- **Memory** needs one bit of state, which a unit can hold by feeding itself.
- **Majority** needs a count. tanh is bounded, so the state has only so much room for one.
- **Parity** needs only one bit too, but it is hard to learn, and one slip spoils the answer. A
  network can do well on short sequences without having found the rule.
""",
    ),
}
