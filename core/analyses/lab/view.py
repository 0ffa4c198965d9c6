"""A curve, and the point of it that is in view."""

from typing import NamedTuple

import numpy as np

from ...data.project import Lab
from ...lab.decomposition import Parts
from ...lab.learners import LEARNERS, Learner
from ...lab.simulation import Curve
from ...report.format import short
from ...text import Words, _
from .parts import Look, looks


class View(NamedTuple):
    lab: Lab
    curve: Curve

    @property
    def learner(self) -> Learner:
        return LEARNERS[self.lab.options.learner]

    @property
    def option(self) -> str:
        """The option that moves along the curve."""
        return "train_size" if self.lab.options.against_size else "value"

    @property
    def setting(self) -> Words:
        return _("Training examples") if self.lab.options.against_size else self.learner.setting

    @property
    def at(self) -> int:
        return int(np.abs(self.curve.values - getattr(self.lab.options, self.option)).argmin())

    @property
    def best(self) -> int:
        return int(self.curve.parts["error"].argmin())

    @property
    def parts(self) -> Parts:
        """An unbiased estimate of a tiny bias² can fall below 0, and is then shown as 0."""
        return {key: np.maximum(part, 0) for key, part in self.curve.parts.items()}

    @property
    def looks(self) -> dict[str, Look]:
        return looks(bool(self.curve.problem.classes), self.curve.problem.knows_truth)

    def place(self, position: int) -> Words:
        return _("{setting} = {value}", setting=self.setting, value=short(self.curve.values[position]))
