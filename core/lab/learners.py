"""The learners of the laboratory, and the setting that each one's curve runs over."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..arrays import Floats
from ..text import Words, _
from . import paths


class Learner(NamedTuple):
    name: Words
    setting: Words
    values: Sequence[float]
    path: Callable[[Floats, Floats, Floats, Floats], Floats]
    limits: tuple[float, float]


LEARNERS = {
    "polynomial": Learner(_("Polynomial"), _("Degree"), range(11), paths.polynomial, (0, 40)),
}
