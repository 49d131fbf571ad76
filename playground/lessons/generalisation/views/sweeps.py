"""Many samples learned at every width, or at every strength of a penalty."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import charts
from playground.lessons.common.figures.parts import Json
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import caption, predict, results_of
from playground.lessons.generalisation import figures as pictures
from playground.lessons.generalisation.maths import (
    SAMPLES,
    STEPS,
    STRENGTHS,
    TEST,
    TEST_POINTS,
    TRAIN,
    VALIDATION,
    WIDTHS,
    Fits,
    Study,
)
from playground.lessons.generalisation.views.settings import choose_data, choose_sample
from playground.wording import counted, number

Results = Mapping[float, Fits | None]  # by setting; None until it is ready


def sweep(
    heading: str,
    studies: Mapping[float, Study],
    chosen: float,
    draw: Callable[[Results], list[Json]],
    conclude: Callable[[Mapping[float, Fits]], str],
    sample: int = 0,
) -> Link:
    """Runs every study, the chosen one first, and draws them as they come. Links to the chosen."""
    finished = results_of(sorted(studies.values(), key=lambda study: study != studies[chosen]))
    caption(heading)
    figures = draw({value: finished.get(study) for value, study in studies.items()})
    charts(figures, "generalisation", heading, CHART_HEIGHT, 300)
    if len(finished) == len(studies):
        finding(conclude({value: finished[study] for value, study in studies.items()}))
    return Link(studies[chosen].experiment(sample), step=STEPS)


def at_each_width(data: Study) -> dict[float, Study]:
    return {each: replace(data, units=each) for each in WIDTHS}


def best_by_validation(results: Mapping[float, Fits]) -> float:
    return min(results, key=lambda value: results[value].typical_errors[VALIDATION])


def width() -> Link:
    units = controls.stops("Hidden units", "units", WIDTHS, WIDTHS[-1])
    data, sample = choose_data(), choose_sample()
    studies = at_each_width(data)
    question = (
        f"Networks of {WIDTHS[0]} to {WIDTHS[-1]} hidden units learn from {data.points} noisy "
        "points. Will the widest be the best on points that it has not seen?"
    )
    predict(question, ["Yes", "No"], None)

    def draw(results: Results) -> list[Json]:
        errors = pictures.errors_by_setting("hidden units", results, units, data.noise)
        return [pictures.one_fit(studies[units], sample, results[units]), errors]

    def conclude(results: Mapping[float, Fits]) -> str:
        errors, best = results[units].typical_errors, best_by_validation(results)
        on_fresh = min(results, key=lambda each: results[each].typical_errors[TEST])
        predict(question, ["Yes", "No"], "Yes" if on_fresh == WIDTHS[-1] else "No")
        return (
            f"With {counted(units, 'unit')} the median error is **{number(errors[TRAIN])}** on the "
            f"training points and **{number(errors[TEST])}** on fresh ones. Validation would "
            f"choose {counted(best, 'unit')}, whose error on fresh points is "
            f"{number(results[best].typical_errors[TEST])}."
        )

    heading = f"Each width learns {SAMPLES} samples of noisy points from one curve."
    return sweep(heading, studies, units, draw, conclude, sample)


def penalties() -> Link:
    kind = controls.choice("Penalty", "penalty", {"l2": "L2", "l1": "L1"}, "l2")
    strength = controls.stops("Strength λ", "strength", STRENGTHS, 0.01)
    data, sample = choose_data(), choose_sample()
    studies = {
        each: replace(data, l1=each) if kind == "l1" else replace(data, l2=each)
        for each in STRENGTHS
    }

    def draw(results: Results) -> list[Json]:
        fits = results[strength]
        return [
            pictures.one_fit(studies[strength], sample, fits),
            pictures.weight_sizes(fits.weights[sample] if fits else None),
            pictures.errors_by_setting("strength λ", results, strength, data.noise),
        ]

    def conclude(results: Mapping[float, Fits]) -> str:
        weights = results[strength].weights[sample]
        chosen, without = (number(results[each].typical_errors[TEST]) for each in (strength, 0))
        against = f", against {without} with no penalty" if strength else ""
        return (
            f"At λ = {strength:g} the median error on fresh points is **{chosen}**{against}; "
            f"validation would choose λ = {best_by_validation(results):g}. In the fit shown, "
            f"**{(weights == 0).sum()}** of {len(weights)} weights are exactly zero."
        )

    formula = {"l2": "½λ Σw²", "l1": "λ Σ|w|"}[kind]
    heading = f"A network of {data.units} units learns with {formula} added to its cost."
    return sweep(heading, studies, strength, draw, conclude, sample)


def bias_and_variance() -> Link:
    units = controls.stops("Hidden units", "width", WIDTHS, 1)
    data = choose_data()
    studies = at_each_width(data)

    def draw(results: Results) -> list[Json]:
        return [
            pictures.resampled(results[units]),
            pictures.error_parts(results, units, data.noise),
        ]

    def conclude(results: Mapping[float, Fits]) -> str:
        fits = results[units]
        best = min(results, key=lambda each: results[each].squared_bias + results[each].variance)
        return (
            f"With {counted(units, 'unit')} the mean fit misses the truth by a bias² of "
            f"**{number(fits.squared_bias)}**, and the fits scatter around it with a variance of "
            f"**{number(fits.variance)}**. The sum is least with {counted(best, 'unit')}."
        )

    heading = f"The same network learns {SAMPLES} different samples of the same curve."
    return sweep(heading, studies, units, draw, conclude)


WIDTH = View(
    "Width",
    "Does a better fit predict better?",
    width,
    guide="A network is of use only if it works on points that it has not seen. Slide the number "
    "of units, and compare the training error with the error on fresh points. Then give it "
    "more training points.",
    notes=rf"""
The targets are $\sin(1.5\pi x)$ plus noise. Adam trains a layer of tanh units for {STEPS:,} steps.

- **Training** points set the weights. Their error is the *empirical loss*.
- **Validation** points, as many again, are for choices such as the width.
- {TEST_POINTS} **fresh test** points take no part in either, so they score the result fairly.

No predictor can expect to beat the noise on new points. A training error well below that line means
that the network has learned some of the noise: it **overfits**. More points are the surest cure.

Our errors are plain mean squares. The playground halves them, and standardises the targets.
""",
)
PENALTIES = View(
    "Penalties",
    "Do smaller weights predict better?",
    penalties,
    guide="A penalty makes large weights cost something. Slide its strength from 0 to the top, "
    "and watch the curve and the error on fresh points. Then switch to L1, and look at the "
    "weights.",
    notes=r"""
A sharp bend needs large weights, so a price on weights favours smooth curves. Too high a price
flattens the curve. Biases are not penalised.

- **L2** pulls in proportion to the weight, so it shrinks weights without ending them.
- **L1** pulls equally hard on every weight, so those that earn less than their price end at
  exactly zero.

Lecture B writes $R(w) + C \cdot \text{mean loss}$. Divided by $C$, that is our cost with
$\lambda = 1/C$. The errors in the chart leave the penalty out.
""",
)
BIAS_AND_VARIANCE = View(
    "Bias and variance",
    "Wrong on average, or different every time?",
    bias_and_variance,
    guide="The same network learns from twelve different samples. Slide the number of units, and "
    "watch both the mean of the fits and their scatter. These are two different ways to be "
    "wrong, and the width trades one for the other.",
    notes=rf"""
On new points, the expected squared error is **noise + bias² + variance**.

- **Bias²** is the squared gap between the mean of the fits and the truth. It has nothing to do with
  a unit's bias $b$.
- **Variance** is the mean squared gap between a fit and that mean. It comes from the sample, and
  from the starting weights.

Both are averaged over $x$. A mean of only {SAMPLES} fits keeps some of their scatter, so the bias²
shown is too high by about 1/{SAMPLES - 1} of the variance. One wild fit can lift a bar, so look at
the trend. Much wider networks need not follow it: their variance can level off or fall again.
""",
    link_label="Open the first sample in the playground",
)
