"""Which points the network gets right, for data whose plane cannot show that by its colours."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.outputs import decide
from playground.live.common.wire import Json
from playground.runs.confusion import confusion_matrix
from playground.runs.run import Run

MOST_SHOWN = 1_000  # points
TOLERANCE = 0.5  # standard deviations of a regression's target


class FitView:
    def __init__(self, run: Run) -> None:
        self.run, problem = run, run.problem
        count = len(problem.targets)
        shuffled = np.random.default_rng(0).permutation(count)
        self.shown = np.sort(shuffled[:MOST_SHOWN]).astype(np.uint32)
        # The held-out points, or all of them if none is held out.
        self.judged = slice(problem.train_count % count, count)

    def scene(self) -> Json:
        problem = self.run.problem
        if problem.points.classes:
            return {"shown": self.shown}
        tolerance = TOLERANCE * problem.target_scale
        return {"shown": self.shown, "truths": problem.targets[self.shown], "tolerance": tolerance}

    def __call__(self) -> Json:
        problem, shown = self.run.problem, self.shown
        if not (classes := len(problem.points.classes)):
            Y = self.run.scorer.Z[0, shown]
            predictions = Y * problem.target_scale + problem.target_center
            return {
                "wrong": shown[abs(Y - problem.T[0, shown]) > TOLERANCE],
                "predictions": predictions,
            }
        predicted, true = self.predicted_classes(), problem.targets
        matrix = confusion_matrix(true[self.judged], predicted[self.judged], classes)
        return {"wrong": shown[predicted[shown] != true[shown]], "confusion": matrix.tolist()}

    def predicted_classes(self) -> Array:
        return decide(self.run.scorer.Z)

    def mistakes(self) -> Array:
        """The points that the confusion matrix counts off its diagonal."""
        is_wrong = self.predicted_classes() != self.run.problem.targets
        return self.judged.start + np.flatnonzero(is_wrong[self.judged])
