"""The chance that a two-sided test finds a true difference of a stated size."""

from collections.abc import Callable

import numpy as np
from scipy import special

from ..arrays import Floats
from .nulls import Normal
from .wilcoxon import rank_sum_bound


def t_power(shift: float, df: float, alpha: float) -> float:
    """`shift` is the difference over its standard error."""
    return float(np.nan_to_num(1 - special.nctdtr(df, min(shift, 35), -special.stdtrit(df, alpha / 2)), nan=1))


def z_power(shift: float, alpha: float) -> float:
    return float(special.ndtr(shift - Normal().critical(alpha)))


def wilcoxon_power(differences: Floats, shift: float, alpha: float) -> Callable[[int], float]:
    """For new datasets that scatter symmetrically about `shift` as these scatter about their median, tails and all."""
    sizes = np.sort(np.abs(differences - np.median(differences)))
    sizes = sizes[:: max(1, len(sizes) // 2000)]
    # A little smoothing makes a few or tied differences a continuous distribution.
    blur = special.ndtri((np.arange(15) + 0.5) / 15) * (np.median(sizes) or sizes.mean()) * len(differences) ** -0.5
    draws = np.sort(shift + np.concatenate([sizes, -sizes])[:, None] + blur, axis=None)
    ahead = 1 - draws.searchsorted(-draws, "right") / len(draws)  # each one's chance of a positive sum with another
    one, two, three = (draws > 0).mean(), ahead.mean(), (ahead**2).mean()

    def power(n: int) -> float:
        """By the rank sum's mean and variance under the shift (Lehmann, Nonparametrics, 4.2)."""
        pairs, bound = n * (n - 1) / 2, rank_sum_bound(n, alpha)
        mean = pairs * (1 - two) + n * (1 - one)
        variance = 2 * pairs * (n - 2) * (three - two**2) + pairs * (2 * (one - two) ** 2 + 3 * two * (1 - two))
        variance += n * one * (1 - one)
        return float(special.ndtr((np.floor(bound) + 0.5 - mean) / np.sqrt(max(variance, 1e-12)))) if bound >= 0 else 0

    return power


def mcnemar_power(n: int, discordant: float, shift: float, alpha: float) -> float:
    """Of the exact test, when that share of the cases separates the learners and accuracies differ by `shift`."""
    discordant = min(max(discordant, shift), 1 - 1e-9)
    reach = 6 * np.sqrt(n * discordant * (1 - discordant)) + 3
    counts = np.unique(np.linspace(max(1, n * discordant - reach), min(n, n * discordant + reach), 199).round())
    ways = (
        -special.betaln(counts + 1, n - counts + 1) + counts * np.log(discordant) + (n - counts) * np.log1p(-discordant)
    )
    chances = np.exp(ways - ways.max())
    guess = np.floor((counts - 1 - Normal().critical(alpha) * np.sqrt(counts)) / 2) + np.arange(-2, 3)[:, None]
    guess = guess.clip(0, counts - 1)
    rejects = 2 * special.betainc(counts - guess, guess + 1, 0.5) < alpha
    found = (special.betainc(counts - guess, guess + 1, min((1 + shift / discordant) / 2, 1)) * rejects).max(0)
    return float((1 - (1 - discordant) ** n) * chances @ found / chances.sum())


def size_needed(power: Callable[[int], float], wanted: float, least: int, most: int) -> int | None:
    """A size that reaches the wanted power while the one before does not, or None if `most` does not."""
    if power(most) < wanted:
        return None
    low = least - 1
    while most - low > 1:
        middle = min(max(int(np.sqrt((low + 1) * most)), low + 1), most - 1)
        low, most = (low, middle) if power(middle) >= wanted else (middle, most)
    return most
