"""n experimenters, each with their own training set and their own noisy view of one test set."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.project import LabOptions
from ..errors import InputError
from ..progress import checkpoint
from ..text import _
from .decomposition import Moments, Parts
from .learners import LEARNERS
from .targets import TARGETS

_BATCH = 50
_TEST_POINTS = 200


class Curve(NamedTuple):
    values: Floats
    parts: Parts
    errors: Parts
    x: Floats
    truth: Floats
    mean_fits: Floats  # value × point
    fits: Floats  # of the first experimenters: experimenter × value × point
    training: tuple[Floats, Floats]

    def to_dict(self) -> dict[str, object]:
        columns = {"value": self.values, **self.parts._asdict()}
        return {"points": [dict(zip(columns, point)) for point in np.array(list(columns.values())).T.tolist()]}


def simulate(options: LabOptions, chosen: list[float] | None = None) -> Curve:
    learner, function = LEARNERS[options.learner], TARGETS[options.target].function
    values = np.array(chosen or learner.values, float)
    if not ((values >= learner.limits[0]) & (values <= learner.limits[1]) & (values % 1 == 0)).all():
        raise InputError(_("The values must be whole numbers from {low} to {high}.", low=0, high=learner.limits[1]))
    test = (np.arange(_TEST_POINTS) + 0.5) / _TEST_POINTS * 2 - 1
    moments, first = Moments(len(values), function(test)), []
    for batch, start in enumerate(range(0, options.rounds, _BATCH)):
        checkpoint(start / options.rounds)
        n, shape = min(_BATCH, options.rounds - start), (options.train_size, _BATCH)
        # Separate streams keep each experimenter's examples in place while a slider moves.
        inputs, labels, views = (np.random.default_rng([options.seed, batch, stream]) for stream in range(3))
        x = inputs.uniform(-1, 1, shape).T[:n]
        y = function(x) + options.noise * labels.standard_normal(shape).T[:n]
        fits = learner.path(x[..., None], y, test[None, :, None], values)
        moments.add(fits, moments.truth + options.noise * views.standard_normal((n, _TEST_POINTS)))
        first = first or [fits, (x, y)]
    mean_fits = moments.truth + moments.misses.sum(0) / options.rounds
    return Curve(values, moments.parts(), moments.standard_errors(), test, moments.truth, mean_fits, *first)
