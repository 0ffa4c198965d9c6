"""How much data it takes to find a difference that matters. This never reports observed power."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from ..stats import power
from ..stats.ranks import difference
from ..stats.ttests import differences
from .result import Result

WANTED = 0.8


class Plan(NamedTuple):
    unit: Literal["datasets", "repeats", "hold-outs", "seeds", "cases"]
    now: int
    least: int
    power: Callable[[int], float]
    needed: int | None  # None if no amount would do
    ceiling: float  # the power with endless data
    alpha: float


def plan(result: Result, first: int, second: int, smallest: float) -> Plan | None:
    """None where the pair does not vary, so that there is no scatter to plan by."""
    assert result.pairwise
    # With several pairs, plan for the strictest step of the correction.
    alpha, values, now = result.sample.options.alpha / len(result.pairwise.significant), result.values, result.n
    least, most = 2, 10**8
    if result.design == "datasets":
        gaps = difference(values[:, first], values[:, second])
        unit, varies, chance = (
            "datasets",
            np.ptp(gaps) > 1e-12 * np.abs(gaps).max(),
            power.wilcoxon_power(gaps, smallest, alpha),
        )
    elif result.design == "labels":
        share = float((values[:, first] != values[:, second]).mean())
        unit, varies, chance = "cases", smallest <= 1, lambda n: power.mcnemar_power(n, share, smallest, alpha)
    elif result.design == "scores":
        entry = result.pairwise.entry(first, second)
        error = 0 if entry is None else result.pairwise.outcome.details["standard_error"][entry]
        unit, varies, chance = (
            "cases",
            error > 0,
            lambda n: power.z_power(smallest / error * np.sqrt(n / result.n), alpha),
        )
    elif splits := result.splits:
        sd, each = np.sqrt(differences(values, np.array([[first, second]])).variance[0]), splits.folds or 1
        unit, varies = "repeats" if splits.folds else "hold-outs", sd > 0
        now, least = max(1, round(result.n / each)), 1 if each > 1 else 2

        def chance(n: int) -> float:
            return power.t_power(smallest / sd / np.sqrt(1 / (n * each) + splits.test_ratio), n * each - 1, alpha)

    else:
        pair = values[:, [first, second]]
        unit, varies = (
            "seeds",
            (~np.isnan(pair)).sum(0).min() > 1 and np.nanmax(np.nanstd(pair, 0)) > 1e-12 * np.nanmax(np.abs(pair)),
        )
        spreads = np.nanvar(pair, 0, ddof=1) if varies else np.ones(2)

        def chance(n: int) -> float:
            df = (n - 1) * spreads.sum() ** 2 / (spreads**2).sum()
            return power.t_power(smallest * np.sqrt(n / spreads.sum()), df, alpha)

    if not varies:
        return None
    return Plan(unit, now, least, chance, power.size_needed(chance, WANTED, least, most), chance(most), alpha)
