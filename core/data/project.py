"""Everything that a user has open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..errors import InputError
from ..text import _
from .dataset import Dataset
from .labels import distinct_names
from .options import Options
from .table import Table


@dataclass(frozen=True)
class Comparison:
    name: str
    table: Table
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class LabOptions:
    learner: str = "polynomial"
    target: str = "sine"  # the name of a true function, or a formula in x
    value: float = 3  # of the learner's setting
    noise: float = 0.4
    train_size: int = 60
    rounds: int = 200
    seed: int = 0
    against_size: bool = False  # The curve runs over training size, instead of the learner's setting.
    pinned: "LabOptions | None" = None
    # With a dataset.
    column: str | None = None
    classify: bool | None = None
    # What is in view.
    shown: int | None = None
    x: float = 0.5
    revealed: int | None = None

    def __post_init__(self) -> None:
        limits = {"noise": (0, 1e6), "train_size": (1, 100_000), "rounds": (2, 1_000_000), "seed": (0, 2**32 - 1)}
        _check_limits(self, limits, "--")


@dataclass(frozen=True)
class Lab:
    name: str
    options: LabOptions = field(default_factory=LabOptions)
    dataset: Dataset | None = None


@dataclass(frozen=True)
class AidOptions:
    kind: Literal["critical", "exercise", "demonstration", "help"] = "help"
    alpha: float = 0.05
    seed: int = 1
    k: int = 3
    n: int = 4
    trials: int = 1000
    test: str = "paired_t"
    count: int = 10  # of problems on a sheet
    answer: float | None = None
    rejects: bool | None = None
    revealed: int | None = None

    def __post_init__(self) -> None:
        limits = {
            "alpha": (1e-6, 0.5),
            "seed": (0, 2**32),
            "k": (2, 500),
            "n": (2, 10**6),
            "trials": (1, 100_000),
            "count": (1, 200),
        }
        _check_limits(self, limits, "")


@dataclass(frozen=True)
class Aid:
    """A page for the classroom, with no data of its own."""

    name: str
    options: AidOptions = field(default_factory=AidOptions)


def _check_limits(options: object, limits: Mapping[str, tuple[float, float]], prefix: str) -> None:
    for name, (low, high) in limits.items():
        if (value := getattr(options, name)) is None or not low <= value <= high:
            flag = prefix + name.replace("_", "-")
            raise InputError(_("{flag} must be from {low} to {high}.", flag=flag, low=f"{low:g}", high=f"{high:,.10g}"))


Item = Comparison | Lab | Aid
VIEW_OPTIONS = {
    "pair",
    "baseline",
    "test",
    "bayes",
    "cost_metric",
    "segments",
    "full_matrix",
    "shown",
    "x",
    "worked",
    "revealed",
}
"""They change what is looked at, never a result, so they are neither undone nor worth saving on their own."""


def with_options(item: Item, **changes: Any) -> Any:
    return replace(item, options=replace(item.options, **changes))


@dataclass(frozen=True)
class Project:
    items: tuple[Item, ...] = ()

    def added(self, item: Item) -> "Project":
        (name,) = distinct_names([item.name], (each.name for each in self.items))
        return Project((*self.items, replace(item, name=name)))

    def replaced(self, index: int, item: Item) -> "Project":
        return Project((*self.items[:index], item, *self.items[index + 1 :]))

    def removed(self, index: int) -> "Project":
        return Project(self.items[:index] + self.items[index + 1 :])
