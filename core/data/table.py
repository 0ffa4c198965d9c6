"""The one table that holds every design: keyed rows, and a column for each learner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..text import _
from .labels import Labels
from .numbers import shortest

MOST_CELLS = 20_000_000
MOST_LEARNERS = 500

Kind = Literal["datasets", "splits", "labels", "counts", "scores"]
KEYS: dict[Kind, tuple[str, ...]] = {
    "datasets": ("dataset",),
    "splits": ("dataset", "repeat", "fold"),  # A key that the data lacks is blank throughout.
    "labels": ("truth",),
    "counts": ("truth",),  # Labels that were typed as McNemar's four counts.
    "scores": ("truth",),
}


@dataclass(frozen=True, eq=False)
class Learner:
    """Edits share the columns that they do not touch, which keeps undo small."""

    name: str
    values: Floats  # metric × row; NaN where there is no number
    hue: int
    texts: Mapping[tuple[int, int], str] = field(default_factory=dict)  # cells that hold something else
    used: bool = True


@dataclass(frozen=True, eq=False)
class Table:
    kind: Kind
    keys: Mapping[str, Labels]
    learners: tuple[Learner, ...]
    used: Bools  # False for rows that are left out for now
    metrics: tuple[str, ...] = ("",)
    directions: Mapping[str, bool] = field(default_factory=dict)  # where the file's origin says that higher is better
    classes: tuple[str, ...] = ()  # Predicted labels are stored as positions in this.
    test_share: Floats | None = None  # the share of the examples that each row tested on, if the file says

    def __len__(self) -> int:
        return len(self.used)

    @property
    def names(self) -> list[str]:
        return [learner.name for learner in self.learners]

    @property
    def holds_labels(self) -> bool:
        return self.kind in ("labels", "counts")

    @property
    def is_blank(self) -> bool:
        return all(not learner.texts and np.isnan(learner.values).all() for learner in self.learners)

    @property
    def datasets(self) -> dict[str, Ints]:
        return self.keys["dataset"].rows_by_name

    def text(self, metric: int, row: int, column: int) -> str:
        """A cell as it is edited and copied, at full precision."""
        learner = self.learners[column]
        value = learner.values[metric, row]
        if np.isnan(value):
            return learner.texts.get((metric, row), "")
        return self.classes[int(value)] if self.holds_labels else shortest(value)

    def row_name(self, row: int) -> str:
        if "truth" in self.keys:
            return str(row + 1)
        return " / ".join(key[row] for key in self.keys.values() if key[row]) or str(row + 1)


def check_size(rows: int, learners: int, metrics: int = 1) -> None:
    if learners > MOST_LEARNERS:
        raise InputError(
            _(
                "The table has {n} learners, and the limit is {most}. If its columns are datasets, transpose it.",
                n=f"{learners:,}",
                most=MOST_LEARNERS,
            )
        )
    if rows * learners * metrics > MOST_CELLS:
        raise InputError(_("The table has more than 20 million cells, which is the limit. Keep fewer rows or columns."))


def table_of(kind: Kind, keys: Mapping[str, Labels], names: Sequence[str], values: Floats, **rest: object) -> Table:
    """`values` is learner × metric × row."""
    rows = values.shape[2]
    learners = tuple(Learner(name, own, hue) for hue, (name, own) in enumerate(zip(names, values)))
    all_keys = {name: keys[name] if name in keys else Labels.repeated("", rows) for name in KEYS[kind]}
    return Table(kind, all_keys, learners, np.ones(rows, bool), **rest)  # pyright: ignore[reportArgumentType]
