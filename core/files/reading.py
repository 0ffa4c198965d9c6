"""What the user can say about how a file is to be read. Whatever is None is worked out from the file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Role = Literal["score", "dataset", "learner", "repeat", "fold", "metric", "truth", "train_size", "test_size", "ignore"]
Rows = Literal["datasets", "folds", "seeds"]


@dataclass(frozen=True)
class Reading:
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    header: int | None = None  # the row of column names, from 1; 0 if there is none
    learners: Literal["columns", "rows"] | None = None
    rows: Rows | None = None
    assume_folds: bool = False  # for rows that do not say what they are
    roles: Mapping[str, Role] = field(default_factory=dict)  # by column name
    duplicates: Literal["mean", "last", "repeats"] | None = None
