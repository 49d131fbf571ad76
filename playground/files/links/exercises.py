"""An exercise as fields of a link."""

from collections.abc import Mapping

from playground.errors import InputError
from playground.experiment.exercise import Exercise
from playground.experiment.validation import validated
from playground.files.links.spelling import parts, spelt

GOAL = {"goal": "percent"} | {f"goal-{name}": name for name in ("on", "units", "steps", "features")}
NAMES = ("title", "task", "lock", "hide", *GOAL)


def written(exercise: Exercise) -> dict[str, str]:
    goal = exercise.goal.model_dump(exclude_defaults=True) if exercise.goal else {}
    fields = {
        "task": exercise.task,
        "lock": ",".join(exercise.locked),
        "hide": ",".join(exercise.hidden),
        **{name: spelt(goal[field]) for name, field in GOAL.items() if field in goal},
    }
    return {"title": exercise.title} | {name: text for name, text in fields.items() if text}


def read(fields: Mapping[str, str]) -> Exercise | None:
    if fields.keys().isdisjoint(NAMES):
        return None
    goal = {field: fields[name].strip().lower() for name, field in GOAL.items() if name in fields}
    if goal and "percent" not in goal:
        raise InputError("The link has conditions for a goal, but no goal such as goal=95.")
    exercise = {
        "title": fields.get("title", ""),
        "task": fields.get("task", ""),
        "locked": parts(fields.get("lock", "")),
        "hidden": parts(fields.get("hide", "")),
        "goal": goal or None,
    }
    return validated(Exercise, exercise)
