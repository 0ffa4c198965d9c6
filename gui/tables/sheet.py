"""What the spreadsheet shows of a table, and what a gesture there does to the table. No Qt in here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...core.analyses.sample import direction_of, metric_of
from ...core.arrays import Floats, Ints
from ...core.data import edits
from ...core.data.classes import shared_classes
from ...core.data.labels import Labels, groups_of
from ...core.data.project import Comparison
from ...core.data.table import Table
from ...core.errors import Doubt
from ...core.report.format import decimals_for
from ...core.stats.means import dataset_means
from ...core.stats.ranks import rank_best_first
from ...core.text import tr


class Sheet:
    """The table's own rows, or those of one dataset. Columns are the keys, then the learners."""

    holds_means = False

    def __init__(self, comparison: Comparison, dataset: str = "") -> None:
        self.comparison, self.table, self.dataset = comparison, comparison.table, dataset
        try:
            self.table_metric = metric_of(self.table, comparison.options)
        except Doubt:
            self.table_metric = 0
        self.higher = direction_of(self.table, comparison.options, self.table_metric)
        self.shown, self.metric, self.rows, self.keys = self._view()
        self._ranks: dict[int, tuple[Floats, float]] = {}

    def _view(self) -> tuple[Table, int, Ints | range, list[str]]:
        if self.table.kind != "splits":
            return self.table, self.table_metric, range(len(self.table)), list(self.table.keys)
        return self.table, self.table_metric, self.table.datasets[self.dataset], ["repeat", "fold"]

    @property
    def width(self) -> int:
        return len(self.keys) + len(self.shown.learners)

    @property
    def is_ranked(self) -> bool:
        return "truth" not in self.keys

    def heading(self, column: int) -> str:
        if column >= len(self.keys):
            return self.shown.learners[column - len(self.keys)].name
        repeat = tr("Seed") if self.comparison.options.seeds else tr("Repeat")
        names = {"dataset": tr("Dataset"), "repeat": repeat, "fold": tr("Fold"), "truth": tr("True class")}
        return names[self.keys[column]]

    def text(self, row: int, column: int) -> str:
        if column < len(self.keys):
            return self.shown.keys[self.keys[column]][self.rows[row]]
        return self.shown.text(self.metric, self.rows[row], column - len(self.keys))

    def value(self, row: int, learner: int) -> float:
        return float(self.shown.learners[learner].values[self.metric, self.rows[row]])

    def is_marked(self, row: int, learner: int) -> bool:
        return (self.metric, self.rows[row]) in self.shown.learners[learner].texts

    def row_name(self, row: int) -> str:
        return self.shown.row_name(self.rows[row])

    def ranks(self, row: int) -> tuple[Floats, float]:
        """Each learner's rank in a row, and the best of them. Rows are ranked in batches, as they come into view."""
        if row not in self._ranks:
            batch = range(row - row % 32, min(row - row % 32 + 32, len(self.rows)))
            ranks = rank_best_first(self._values(np.asarray(self.rows[batch.start : batch.stop])), bool(self.higher))
            self._ranks.update(zip(batch, zip(ranks, np.fmin.reduce(ranks, 1).tolist())))
        return self._ranks[row]

    def is_right(self, row: int, learner: int) -> bool:
        truth, said = self._classes
        return truth[self.shown.keys["truth"].codes[row]] == said[int(self.value(row, learner))]

    @cached_property
    def _classes(self) -> tuple[Ints, Ints]:
        return shared_classes(self.shown.keys["truth"].names, self.shown.classes)[1:]

    def _values(self, rows: Ints) -> Floats:
        gaps = np.full(len(rows), np.nan)
        return np.array([each.values[self.metric, rows] if each.used else gaps for each in self.shown.learners]).T

    @cached_property
    def decimals(self) -> int | None:
        sampled = np.asarray(self.rows[:: max(1, len(self.rows) // 40)], int)
        values = np.array([each.values[self.metric, sampled] for each in self.shown.learners[:50]])
        return decimals_for(values, are_typed=not self.holds_means)

    # Edits

    def table_rows(self, rows: Sequence[int] | Ints) -> Ints:
        return np.asarray(rows, int) if isinstance(self.rows, range) else self.rows[np.asarray(rows, int)]

    def after(self, table: Table) -> "Sheet":
        return type(self)(replace(self.comparison, table=table), self.dataset)

    def inserted(self, at: int, count: int) -> Table:
        where = self.table_rows([min(at, len(self.rows) - 1)])[0] + (at >= len(self.rows))
        return edits.insert_rows(self.table, int(where), count, self.dataset)

    def removed(self, rows: Sequence[int] | Ints) -> Table:
        return edits.take_rows(self.table, np.delete(np.arange(len(self.table)), self.table_rows(rows)))

    def reordered(self, order: Sequence[int] | Ints) -> Table:
        rows, moved = np.arange(len(self.table)), self.table_rows(order)
        rows[np.sort(moved)] = moved
        return edits.take_rows(self.table, rows)

    def written(self, top: int, left: int, cells: Sequence[Sequence[str]]) -> Table:
        """The table grows to take what is typed or pasted beyond its edge."""
        sheet = self
        if (more := top + len(cells) - len(self.rows)) > 0:
            sheet = self.after(self.inserted(len(self.rows), more))
        table = sheet.table
        for offset in range(max(map(len, cells))):
            if left + offset - len(self.keys) >= len(table.learners):
                table = edits.add_learner(table)
            rows = [top + i for i, row in enumerate(cells) if offset < len(row)]
            table = sheet.column_written(table, left + offset, rows, [cells[row - top][offset] for row in rows])
        return table

    def column_written(self, table: Table, column: int, rows: Sequence[int], texts: Sequence[str]) -> Table:
        targets = self.table_rows(rows).tolist()
        if column < len(self.keys):
            return edits.set_keys(table, self.keys[column], targets, texts)
        return edits.set_cells(table, self.table_metric, column - len(self.keys), targets, texts)


class MeansSheet(Sheet):
    """A row for each dataset of a table of folds. Its scores are means, which lead to their folds."""

    holds_means = True

    def _view(self) -> tuple[Table, int, Ints | range, list[str]]:
        table, metric, used = self.table, self.table_metric, self.table.used
        groups, firsts = groups_of(table.keys["dataset"].codes)
        in_use = np.bincount(groups, used) > 0
        values = np.array([each.values[metric] for each in table.learners]).T
        values[~used & in_use[groups]] = np.nan
        compared = np.array([each.used for each in table.learners])
        means = np.empty((len(firsts), len(compared)))
        means[:, compared] = dataset_means(values[:, compared], groups, not self.comparison.options.seeds)
        means[:, ~compared] = dataset_means(values[:, ~compared], groups, False)
        learners = tuple(
            replace(
                each,
                values=means[None, :, i],
                texts={(0, int(groups[row])): text for (own, row), text in each.texts.items() if own == metric},
            )
            for i, each in enumerate(table.learners)
        )
        shown = Table("datasets", {"dataset": Labels.of(table.datasets)}, learners, in_use)
        return shown, 0, range(len(shown)), ["dataset"]

    def table_rows(self, rows: Sequence[int] | Ints) -> Ints:
        groups = list(self.table.datasets.values())
        return np.concatenate([np.arange(0), *(groups[row] for row in rows)])

    def inserted(self, at: int, count: int) -> Table:
        table = self.table
        where = int(self.table_rows([at])[0]) if at < len(self.rows) else None
        for _dataset in range(count):
            table = edits.insert_dataset(table, len(table) if where is None else where)
        return table

    def column_written(self, table: Table, column: int, rows: Sequence[int], texts: Sequence[str]) -> Table:
        for row, name in zip(rows, texts) if column == 0 else ():
            if name.strip() and name.strip() not in table.datasets:  # Taking another's name would merge the two.
                own = self.table_rows([row])
                table = edits.set_keys(table, "dataset", own, [name] * len(own))
        return table
