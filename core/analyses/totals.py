"""The rows that close a table while it is edited."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Floats, Ints
from ..data.options import Options
from ..data.project import Comparison
from ..data.table import Table
from ..report.blocks import Cell
from ..report.format import score
from ..stats.ranks import rank_best_first
from ..text import Words, _

Total = tuple[Words, Mapping[str, Cell]]


def totals_of(
    table: Table, metric: int, rows: Ints | range, higher: bool | None, options: Options, decimals: int | None
) -> list[Total]:
    """Over the rows that the tests use: those with a score for every learner that has any."""

    def total(title: Words, names: list[str], values: Floats, places: int | None, higher: bool | None) -> Total:
        ranks = rank_best_first(values, bool(higher))
        best = (ranks == np.fmin.reduce(ranks, initial=np.inf)) & (higher is not None)
        return title, {
            name: Cell(score(value, places), strong=bool(own)) for name, value, own in zip(names, values, best)
        }

    if options.rounds:
        return []
    if "truth" in table.keys:
        from .compare import analyse

        result = analyse(Comparison("", table, options))
        return [
            total(_("Accuracy") if table.holds_labels else _("AUC"), result.learners, result.summary["mean"], 3, True)
        ]
    used = np.arange(len(table)) if isinstance(rows, range) else rows
    used = used[table.used[used]]
    columns = {each.name: each.values[metric, used] for each in table.learners if each.used}
    columns = {name: values for name, values in columns.items() if not np.isnan(values).all()}
    names, values = list(columns), np.array(list(columns.values())).reshape(len(columns), len(used)).T
    complete = values[~np.isnan(values).any(1)]
    if not complete.size:
        return [(_("Mean"), {}), (_("Mean rank"), {})]
    means = np.nanmean(values, 0) if options.seeds and table.kind == "splits" else complete.mean(0)
    places = None if decimals is None else max(decimals, 3 if np.abs(means).max() < 10 else 2)
    ranks = rank_best_first(complete, bool(higher)).mean(0)
    return [
        total(_("Mean"), names, means, places, higher),
        total(_("Mean rank"), names * (higher is not None), ranks, 3, False),
    ]
