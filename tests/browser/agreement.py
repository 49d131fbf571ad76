"""Whether the controls, the address and the picture all show the model that the page exports."""

import base64
import io
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor

from playground.experiment.data.features import FEATURES
from playground.experiment.presets import preset
from playground.files.links import UNWRITTEN, Link, read_link
from playground.files.model_file import read_run
from playground.live.common.frames import FrameOptions, Renderer
from playground.palette import CLASS_COLORS

ADDRESS_INTERVAL = 600  # milliseconds by which the address may be behind
ABSENT = -1.0  # a full batch, or a loss on no points
NEUTRAL = np.array([249, 249, 249])  # of the plane, in the light theme
SHOWN = """(root) => {
  const all = (selector, read) => [...root.querySelectorAll(selector)].map(read);
  const named = (one) => [one.ariaLabel, one.value];
  return {
    values: Object.fromEntries(all(":is(.panel, .toolbar) :is(input, select)", named)),
    pressed: all(".settings [aria-pressed=true]", (one) => one.value),
    cards: all(".card:not(.plain)", (card) =>
      [card.querySelector("input").value, card.querySelector("select")?.value ?? null]),
    units: all(".unit", () => 1).length,
    losses: all(".loss b", (one) => one.textContent),
    plane: root.querySelector(".plane canvas").toDataURL().split(",")[1],
    text: root.textContent,
  };
}"""
# A unit's frame is a button, and its map is painted on the canvas behind it.
UNFILLED = """async (root) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const canvas = root.querySelector(".diagram > canvas");
  const origin = canvas.getBoundingClientRect();
  return [...root.querySelectorAll(".unit")].filter((unit) => {
    const { x, y, width, height } = unit.getBoundingClientRect();
    const inside = [x - origin.x + 1, y - origin.y + 1, width - 2, height - 2];
    const { data } = canvas.getContext("2d").getImageData(...inside);
    return data.some((byte, i) => i % 4 === 3 && byte < 255);
  }).map((unit) => unit.ariaLabel);
}"""


def number(text):
    return ABSENT if text in ("full", "–") else float(text.replace("−", "-").rstrip("%"))


def assert_all_agree(stage):
    """Returns the model file."""
    content = stage.export().read_bytes()
    run, shown = read_run(content), stage.root.evaluate(SHOWN)
    assert stage.step == run.step == int(shown["values"]["Timeline"])
    assert not [word for word in ("undefined", "NaN", "null") if word in shown["text"]]
    held_out = run.score.holdout_loss
    losses = [run.score.train_loss, ABSENT if held_out is None else held_out]
    assert list(map(number, shown["losses"])) == pytest.approx(losses, rel=0.01, abs=1e-6)
    assert not stage.root.evaluate(UNFILLED)
    assert_controls(shown, run)
    stage.page.wait_for_timeout(ADDRESS_INTERVAL)
    assert_address(stage.page.url, run)
    assert_plane(io.BytesIO(base64.b64decode(shown["plane"])), run)
    return content


def assert_controls(shown, run):
    experiment, training, values = run.experiment, run.training, shown["values"]
    menus = {
        "Loss": experiment.loss,
        "Output": experiment.output,
        "Initializer": experiment.initializer,
        "Optimizer": training.optimizer,
        "Schedule": training.schedule,
    }
    boxes = {
        "Rate": training.learning_rate,
        "Batch": training.batch_size or ABSENT,
        "L1": training.l1,
        "L2": training.l2,
        "Held out": 100 * experiment.holdout,
        "Weights seed": experiment.seed,
    }
    assert {label: values[label] for label in menus} == menus
    assert {label: number(values[label]) for label in boxes} == pytest.approx(boxes)
    data = [experiment.data.name] if experiment.data.kind != "table" else []
    chips = [name for name in experiment.features if name in FEATURES]
    assert sorted(shown["pressed"]) == sorted([*data, *chips])
    layers = [layer.model_dump() for layer in experiment.layers]
    cards = [(layer.get("units", layer.get("rate")), layer.get("activation")) for layer in layers]
    assert [(number(amount), activation) for amount, activation in shown["cards"]] == cards
    units = sum(units for rows, units in run.problem.network.shapes if rows)
    assert shown["units"] == len(experiment.features) + units


def assert_address(url, run):
    query = urlsplit(url).query
    if query.removesuffix("=1") in UNWRITTEN:
        assert run.experiment.data.kind == "table" or len(run.problem.drawing.added) > 100
        return
    link = read_link(query) if query else Link(preset())
    assert (link.experiment, link.step) == (run.experiment, run.step)
    assert [change for change in link.changes if change.step <= run.step] == run.changes


def assert_plane(png, run):
    """Points and the boundary's line cover some cells. The rest must have the model's colours."""
    renderer, classes = Renderer(run), len(run.problem.points.classes)
    plane = renderer.frame(FrameOptions(sharp=True)).get("plane", {})
    if "codes" not in plane or renderer.plane.slice:  # the student chooses a slice's inputs
        return
    codes, side = plane["codes"].astype(int).ravel(), renderer.sharp_side
    hues = np.array([ImageColor.getrgb(color) for color in CLASS_COLORS])
    hue = hues[plane["winners"].ravel() if classes > 2 else (codes > 0).astype(int)]
    depth = renderer.coder.key()["depths"][abs(codes), None] * (0.55 if classes else 0.92)
    wanted = NEUTRAL + depth * (hue - NEUTRAL)

    picture = Image.open(png)
    is_opaque = np.array(picture)[..., 3] == 255
    rows, columns = (np.flatnonzero(is_opaque.sum(axis) > 150).tolist() for axis in (1, 0))
    left, top, size = columns[0] + 1, rows[0] + 1, columns[-1] - columns[0] - 1
    square = picture.crop((left, top, left + size, top + size)).convert("RGB")
    cells = np.array(square.resize((side, side), Image.Resampling.NEAREST)).reshape(-1, 3)
    assert np.mean(abs(cells - wanted).max(axis=1) < 8) > 0.6
