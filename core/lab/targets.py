"""True functions on [−1, 1]."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..text import Words


class Target(NamedTuple):
    name: Words
    function: Callable[[Floats], Floats]


TARGETS = {"sine": Target("sin πx", lambda x: np.sin(np.pi * x))}
