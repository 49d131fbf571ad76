"""Could a difference between variants be luck? A sign test, paired by seed.

It asks only who won each seed, so it assumes nothing about the shape of the results and can rank a
run that diverged. The leader is picked after looking, so each chance is multiplied by the number
of pairs that could have been picked (Bonferroni's bound).
"""

import math
from collections.abc import Sequence
from itertools import count
from statistics import median
from typing import NamedTuple

import numpy as np

from playground.live.compare.measures import Measure
from playground.live.compare.spec import LETTERS, Comparison
from playground.runs.scores import Score
from playground.wording import listing, number

UNLIKELY = 0.05


class Duel(NamedTuple):
    """The leader against one rival."""

    rival: int
    wins: int
    losses: int
    chance: float


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits this unevenly, or more so, either way."""
    tosses = wins + losses
    tail = sum(math.comb(tosses, heads) for heads in range(min(wins, losses) + 1))
    return min(2 * tail / 2**tosses, 1)


def duels(badness: Sequence[Sequence[float]]) -> tuple[int, list[Duel]]:
    """The variant that won most often, and its duels, closest first. Each row is one seed."""
    table = np.array(badness)
    wins = (table[:, :, None] < table[:, None, :]).sum(axis=0).tolist()
    leader, pairs = int(np.argmax(np.sum(wins, axis=1))), math.comb(len(wins), 2)
    splits = [(rival, won, wins[rival][leader]) for rival, won in enumerate(wins[leader])]
    found = [
        Duel(rival, won, lost, min(pairs * sign_test(won, lost), 1))
        for rival, won, lost in splits
        if rival != leader
    ]
    middles = [median(column) for column in table.T.tolist()]
    return leader, sorted(found, key=lambda d: (-d.chance, d.wins - d.losses, middles[d.rival]))


def verdict(
    comparison: Comparison, measure: Measure, scores: Sequence[Sequence[Score | None]]
) -> str:
    """`scores` has a row for each seed, with None for a run that diverged."""
    if not any(map(any, scores)):
        return "Every run diverged, so there is nothing to rank."
    badness = [list(map(measure.badness, row)) for row in scores]
    leader, found = duels(badness)
    if not found:
        return "One variant has no rival. Add another to compare it with."
    closest, *others = found
    said = [_split(comparison, measure, badness, leader, closest)]
    if closest.wins or closest.losses:
        said.append(_odds(closest, len(scores), math.comb(len(found) + 1, 2)))
    if clear := sorted(LETTERS[duel.rival] for duel in others if _is_clear(duel)):
        lead = f"{LETTERS[leader]}'s lead over {listing(clear)}"
        unlike = f"But {lead} is unlikely to be luck."
        said.append(f"The same goes for {lead}." if _is_clear(closest) else unlike)
    if measure.is_held_out and any(map(_is_clear, found)):
        said.append("Luck in the choice of the held-out points is not tested.")
    if diverged := sum(score is None for row in scores for score in row):
        said.append(f"A run that diverged counts as last; {diverged} did.")
    return " ".join(said)


def _split(
    comparison: Comparison, measure: Measure, badness: list[list[float]], leader: int, duel: Duel
) -> str:
    base, seeds, pair = comparison.base, len(badness), (leader, duel.rival)
    first, second = (f"{LETTERS[lane]}, {comparison.names[lane]}," for lane in pair)
    what, ties = measure.label(base), seeds - duel.wins - duel.losses
    if ties == seeds:
        return f"{first} and {second} had the same {what} in all {seeds} seeds."
    better, sign = ("lower", 1) if measure.is_loss else ("higher", -1)
    rival = "its closest rival " if len(comparison.variants) > 2 else ""
    split = f"{first} had a {better} {what} than {rival}{second} in {duel.wins} of {seeds} seeds"
    if ties:
        split += f" and tied in {ties}"
    middles = [sign * median(row[lane] for row in badness) for lane in pair]
    if all(map(math.isfinite, middles)):
        ours, theirs = (measure.text(middle, base) for middle in middles)
        is_worse = sign * middles[0] > sign * middles[1]
        though = f", though its median is worse ({ours} against {theirs})"
        split += though if is_worse else f" (medians {ours} and {theirs})"
    return f"{split}."


def _is_clear(duel: Duel) -> bool:
    return duel.wins > duel.losses and duel.chance < UNLIKELY


def _odds(duel: Duel, seeds: int, pairs: int) -> str:
    if _is_clear(duel):
        where = f" in any of the {pairs} pairs" if pairs > 1 else ""
        return (
            f"That is unlikely to be luck: between equals, the chance of so uneven a split{where} "
            f"is at most {number(_rounded_up(100 * duel.chance))}%."
        )
    needed = next(sweep for sweep in count(1) if pairs * sign_test(sweep, 0) < UNLIKELY)
    if seeds < needed:
        return (
            f"That could be luck: with fewer than {needed} seeds, even winning them all could be."
        )
    return "That could be luck. It does not show that the two are equal: more seeds may tell."


def _rounded_up(value: float) -> float:
    """To two digits, so that "at most" stays true."""
    unit = 10 ** (math.floor(math.log10(value)) - 1)
    return math.ceil(value / unit - 1e-9) * unit


def spread(comparison: Comparison, measure: Measure, scores: Sequence[Score]) -> str:
    """A sentence on the range of the results, for variants that differ only by their seed."""
    base, values = comparison.base, sorted(map(measure.of, scores))
    low, high = measure.text(values[0], base), measure.text(values[-1], base)
    if low == high:
        return f"Only the seed differs, and the {measure.label(base)} is {low} for each."
    return (
        f"Only the seed differs, so this spread is all luck: the {measure.label(base)} runs from "
        f"{low} to {high}."
    )
