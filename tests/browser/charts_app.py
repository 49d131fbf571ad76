"""A page with one chart of each kind, which prints the gestures that reach it."""

import numpy as np
import streamlit as st

from playground.lessons.common.charts import Playback, charts
from playground.lessons.common.component import show_scene
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import INK, axis, figure
from playground.lessons.common.figures.plane import grid, plane, shading
from playground.lessons.common.scene import View, finding
from playground.shell.address import Visit, current, put

FRAMES, ACROSS, UP = 200, (-2, 6), (10, 14)
time = np.linspace(0, 6, FRAMES)
x1, x2 = grid(ACROSS, UP)
waves = np.sin(x1 + x2 + time[:, None]).reshape(FRAMES, 48, 48)
path = {
    "x": Growing(time),
    "y": Growing(12 + np.sin(time)),
    "mode": "lines",
    "line": {"color": INK},
}
handles = {"x": [0, 4], "y": [11, 13], "mode": "markers", "grab": True}
axes = {"xaxis": axis("x", range=ACROSS), "yaxis": axis("y", range=UP)}
hill = {"type": "surface", "x": x1[:48], "y": x2[::48], "z": waves[0], "showscale": False}
climb = path | {"type": "scatter3d", "mode": "lines", "z": Growing(np.cos(time))}
box = {"xaxis": {"range": ACROSS}, "yaxis": {"range": UP}, "zaxis": {"range": (-1, 1)}}
FIGURES = {
    "still-map": plane([shading(waves[0], ACROSS, UP), path, handles], ACROSS, UP)
    | {"pointer": "point"},
    "moving-map": plane([shading(Moving(waves), ACROSS, UP), path], ACROSS, UP),
    "lines": figure([path], **axes) | {"pointer": "stroke"},
    "space": figure([hill, climb], scene=box),
}


def show():
    charts(
        [FIGURES[name] for name in st.query_params["show"].split(",")],
        "sampler",
        "Charts of every kind",
        340,
        300,
        Playback(captions=[f"step {step}" for step in range(FRAMES)], seconds=3),
        lambda gesture: put("gesture", gesture.model_dump_json()),
    )
    finding(current().texts.get("gesture", "{}"))


# It has no route for redraws, so its drags take the way that is left where a host blocks that.
show_scene("all", View("", "", show), st.session_state.setdefault("visit", Visit("charts", "", {})))
