"""From a file, pasted text or a Python object to a comparison."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..data.options import Options
from ..data.project import Comparison
from ..data.table import Table, check_size
from ..errors import InputError
from ..text import Words, _, joined, listed, plural, sentences, tr
from .columns import read_columns
from .formats.detect import file_source, text_source
from .formats.memory import memory_source
from .formats.source import Source
from .layout.plan import Plan
from .layout.survey import survey
from .predictions import holds_fractions, prediction_table
from .reading import Reading
from .scores import score_table


class Pasted(NamedTuple):
    text: str


class Opened(NamedTuple):
    comparison: Comparison
    understood: Words  # one line
    notes: list[Words]  # what was left aside or renamed


@contextmanager
def _refusing_broken_text() -> Iterator[None]:
    try:
        yield
    except csv.Error as error:
        raise InputError(_("It cannot be split into cells ({cause}). Is a quote left open?", cause=error)) from error


def open_source(origin: Any, reading: Reading) -> Source:
    with _refusing_broken_text():
        if isinstance(origin, Pasted):
            return text_source(origin.text, reading)
        if isinstance(origin, str) or hasattr(origin, "__fspath__"):
            return file_source(Path(origin), reading)
        return memory_source(origin)


def name_of(origin: Any) -> str:
    return Path(origin).stem if isinstance(origin, str | Path) else tr("Pasted scores")


def read_comparison(origin: Any, reading: Reading) -> Opened:
    source = open_source(origin, reading)
    return read_planned(source, survey(source, reading), reading, name_of(origin))


def read_planned(source: Source, plan: Plan, reading: Reading, name: str) -> Opened:
    if plan.doubt:
        raise plan.doubt
    scores, is_test_set = plan.having("score"), bool(plan.having("truth"))
    if not scores:
        raise InputError(_("There are no scores in it: no column holds numbers."))
    check_size(0, len({plan.columns[i].learner for i in scores}))
    keys = [
        i for i, column in enumerate(plan.columns) if column.role in ("dataset", "learner", "repeat", "fold", "metric")
    ]
    numeric = [*scores, *plan.having("train_size"), *plan.having("test_size")]
    if is_test_set:
        numeric = scores if holds_fractions(plan, source.head) else []
        keys = [*plan.having("truth"), *([] if numeric else scores)]
    units = {i: plan.columns[i].metric if i in scores else plan.columns[i].name for i in numeric}
    with _refusing_broken_text():
        texts, numbers = read_columns(source, plan.start, len(plan.columns), keys, units, reading.decimal)
    notes = _column_notes(source, plan)
    table = prediction_table(plan, texts, numbers) if is_test_set else score_table(plan, texts, numbers, reading, notes)
    options = Options(seeds=table.kind == "splits" and (plan.seeds or _are_runs(table, plan, reading)))
    origin = _("a {tool} export", tool=plan.tool) if plan.tool else ""
    understood = sentences([_("Read {table}.", table=joined([origin, describe(table, options)], _(": "))), *notes])
    return Opened(Comparison(name, table, options), understood, notes)


def _are_runs(table: Table, plan: Plan, reading: Reading) -> bool:
    """Numbered runs on many datasets are seeds as a rule, and the verdict across datasets does not depend on it."""
    unfolded = table.keys["fold"].present() == [""] and table.test_share is None
    return unfolded and len(table.datasets) > 1 and reading.rows is None and plan.tool in ("", "MLflow", "W&B")


def _column_notes(source: Source, plan: Plan) -> list[Words]:
    notes: list[Words] = []
    written = Counter(source.head[plan.start - 1] if plan.start else ())
    ignored = [column.name for column in plan.columns if column.role == "ignore" and column.name in written]
    if ignored and not plan.tool:
        notes.append(_("Not used: the columns {names}.", names=listed((f"“{name}”" for name in ignored), 5)))
    for column in plan.columns:
        original = re.sub(r" \(\d+\)$", "", column.name)
        if column.role == "score" and column.name not in written and written[original] > 1:
            notes.append(
                _(
                    "Two columns are called “{name}”. They are kept apart, the later as “{new}”.",
                    name=original,
                    new=column.name,
                )
            )
    if not plan.start or not any(written):
        notes.append(_("There is no row of names, so the learners are numbered."))
    return notes


def describe(table: Table, options: Options) -> Words:
    learners = plural("{n} learner", "{n} learners", len(table.learners))
    if "truth" in table.keys:
        cases = plural("{n} test case", "{n} test cases", len(table))
        if table.holds_labels:
            return _("labels from {learners} on {cases}", learners=learners, cases=cases)
        return _("scores from {learners} on {cases}", learners=learners, cases=cases)
    datasets = len(table.datasets) if table.kind == "splits" else len(table)
    parts = [_("{learners} on {datasets}", learners=learners, datasets=plural("{n} dataset", "{n} datasets", datasets))]
    if table.kind == "splits":
        most = max(map(len, table.datasets.values()))
        parts.append(
            plural("{n} seed", "{n} seeds", most) if options.seeds else plural("{n} split", "{n} splits", most)
        )
    return joined([*parts, listed(table.metrics, 3)], _(", "))
