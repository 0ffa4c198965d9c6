"""The choices that shape a comparison."""

from dataclasses import dataclass
from typing import Literal

from ..errors import InputError
from ..text import _


@dataclass(frozen=True)
class Options:
    metric: str | None = None
    higher_is_better: bool | None = None
    alpha: float = 0.05
    textbook: bool = False
    # How the rows of one dataset came about. What is None comes from the keys.
    seeds: bool = False
    folds: int | None = None
    test_fraction: float | None = None
    mixed_scale: Literal["percent", "keep"] | None = None
    # What is in view. None of it changes the verdict.
    pair: tuple[str, str] | None = None
    baseline: str | None = None
    test: str | None = None
    segments: bool = False
    full_matrix: bool = False

    def __post_init__(self) -> None:
        for flag, value in (("--alpha", self.alpha), ("--test-fraction", self.test_fraction)):
            if value is not None and not 0 < value < 1:
                raise InputError(_("{flag} must lie between 0 and 1, and {value} does not.", flag=flag, value=value))
        if self.folds is not None and self.folds < 2:
            raise InputError(_("Cross-validation needs at least 2 folds, not {n}.", n=self.folds))
        if self.folds and self.test_fraction:
            raise InputError(_("Give the number of folds or the test fraction, not both."))
