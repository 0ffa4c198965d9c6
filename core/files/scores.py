"""Turns columns of keys and scores, in any layout, into one table keyed by dataset, repeat and fold."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Bools, Ints
from ..data.labels import Labels, groups_of
from ..data.table import Table, check_size, table_of
from ..errors import Answer, Doubt, InputError
from ..text import Words, _, listed
from .columns import Numbers, clean_name
from .layout import vocabulary
from .layout.plan import Plan
from .layout.survey import COLUMN_FLAGS
from .reading import Reading

_KEYS = ("dataset", "repeat", "fold", "learner", "metric")


def score_table(
    plan: Plan, texts: dict[int, Labels], numbers: dict[int, Numbers], reading: Reading, notes: list[Words]
) -> Table:
    scores = {i: numbers[i] for i in plan.having("score")}
    kept = _data_rows(plan, texts, scores, notes)
    lines = kept + plan.start + 1
    keys = _keys(plan, {i: column.take(kept) for i, column in texts.items()}, lines)
    headings = [plan.columns[i] for i in scores]
    if not keys.keys() & {"dataset", "repeat", "fold", "learner"}:
        role = "dataset" if reading.rows == "datasets" else "fold"
        keys[role] = Labels(tuple(map(str, range(1, len(kept) + 1))), np.arange(len(kept)))
    chosen = _settle_duplicates(keys, lines, reading, plan)

    # A table row is a group of file rows, times whatever the headings add: datasets or folds.
    row_keys = {role: keys[role] for role in ("dataset", "repeat", "fold") if role in keys}
    group, firsts = groups_of(*(key.codes for key in row_keys.values()), np.zeros(len(kept), np.int8))
    places = [place for place in dict.fromkeys((each.dataset, each.split) for each in headings) if any(place)]
    place_of, width = {place: i for i, place in enumerate(places)}, max(len(places), 1)
    learners, learner_of = _axis(keys.get("learner"), [each.learner for each in headings])
    metrics, metric_of = _axis(keys.get("metric"), [each.metric for each in headings])
    check_size(len(firsts) * width, len(learners), len(metrics))

    values = np.full((len(learners), len(metrics), len(firsts) * width), np.nan)
    marked: list[dict[tuple[int, int], str]] = [{} for _learner in learners]
    for heading, column, learner, metric in zip(headings, scores.values(), learner_of, metric_of):
        place = place_of.get((heading.dataset, heading.split))
        # A column with no fold of its own, such as a mean time, holds for all folds.
        for offset in range(width) if place is None else [place]:
            cells = np.ravel_multi_index((learner, metric, group * width + offset), values.shape)
            if chosen is None:
                values.ravel()[cells] = column.values[kept]
            else:
                _fill_duplicates(values.ravel(), cells, column.values[kept], chosen)
            for row, text in column.texts.items():
                if (at := kept.searchsorted(row)) < len(kept) and kept[at] == row:
                    own, which, where = map(int, np.unravel_index(cells[at], values.shape))
                    marked[own][which, where], values[own, which, where] = text, np.nan

    final = {role: key.take(np.repeat(firsts, width)) for role, key in row_keys.items()}
    for role, names in zip(("dataset", "fold"), zip(*places)):
        if any(names):
            final[role] = Labels.of(map(clean_name, names)).take(np.tile(np.arange(width), len(firsts)))
    _split_labels(final)
    share = None
    if (train := plan.having("train_size")) and (test := plan.having("test_size")):
        sizes = [numbers[i].values[kept][np.repeat(firsts, width)] for i in (train[0], test[0])]
        share = sizes[1] / np.where((sizes[0] > 0) & (sizes[1] > 0), sizes[0] + sizes[1], np.nan)
    kind = "splits" if final.keys() & {"repeat", "fold"} else "datasets"
    table = table_of(kind, final, learners, values, metrics=metrics, directions=plan.directions, test_share=share)
    return replace(table, learners=tuple(replace(each, texts=own) for each, own in zip(table.learners, marked)))


def _named(labels: Labels, test: object) -> Bools:
    return np.fromiter(map(test, labels.names), bool, len(labels.names))[labels.codes]  # pyright: ignore


def _data_rows(plan: Plan, texts: dict[int, Labels], scores: dict[int, Numbers], notes: list[Words]) -> Ints:
    """Drops empty rows, repeated headers, comments, footnotes and summaries."""
    scored = np.any([~np.isnan(column.values) for column in scores.values()], 0)
    if not scored.any():
        raise InputError(_("There are no scores in it: no column holds numbers."))
    written = scored.copy()
    for column in scores.values():
        written[list(column.texts)] = True
    if not texts:
        return np.flatnonzero(written)
    transposed = any(column.dataset or column.split for column in plan.columns)
    named = np.sum([_named(column, bool) for column in texts.values()], 0)
    keep = written | (named >= min(2, len(texts)))
    ignored: list[str] = []
    for i, column in texts.items():
        role, heading = plan.columns[i].role, plan.columns[i].name
        keep &= ~_named(column, lambda name: name.startswith("# ") or re.fullmatch("[-=]{3,}", name))
        keep &= ~_named(column, heading.__eq__) | (
            scored & _named(column, lambda name: not vocabulary.role_named(name))
        )
        if role in ("repeat", "fold"):
            keep &= written | _named(column, lambda name: re.search(r"\d", name))
        if role != "metric" and (role != "learner" or transposed) and not plan.tool == "Weka":
            summary = keep & _named(column, lambda name: len(name) < 40 and vocabulary.is_summary(name))
            if role == "learner":  # "Mean" can be a baseline, so only the closing rows count as summaries.
                summary[: np.flatnonzero(keep & ~summary).max(initial=len(keep)) + 1] = False
            ignored += column.take(np.flatnonzero(summary)).present()
            keep &= ~summary
    if not (keep & scored).any():
        raise InputError(_("There are no scores in it: no column holds numbers."))
    after = np.arange(len(keep)) > np.flatnonzero(keep & scored)[-1]
    first = next(iter(texts.values()))
    # Below the last score, a sentence is a footnote, while a short name is a row still to be filled.
    footnotes = keep & after & (named < len(texts)) if len(texts) > 1 else keep & after & _named(first, _is_sentence)
    ignored += first.take(np.flatnonzero(footnotes)).present()
    if ignored:
        notes.append(
            _("Not counted as data: the rows {names}.", names=listed((f"“{name[:30]}”" for name in ignored), 5))
        )
    return np.flatnonzero(keep & ~footnotes)


def _is_sentence(name: str) -> bool:
    return len(name.split()) > 2 or len(name) > 30 or bool(re.search(r"^[*†#(]|[:：。]|^$", name))


def _keys(plan: Plan, texts: dict[int, Labels], lines: Ints) -> dict[str, Labels]:
    keys = {}
    for role in _KEYS:
        columns = [texts[i] for i in plan.having(role)]
        if role == "learner" and plan.name_learners and columns:
            keys[role] = plan.name_learners(columns)
        elif columns:
            group, firsts = groups_of(*(column.codes for column in columns))
            names = [" ".join(filter(None, (column[row] for column in columns))) for row in firsts.tolist()]
            if role in ("repeat", "fold"):
                names = [re.sub(r"^0*(\d+?)(?:[.,]0+)?$", r"\1", name) for name in names]
            if any(names):
                keys[role] = Labels.of(names).take(group)
    for role, key in keys.items():
        blank = _named(key, lambda name: not name)
        if blank.any() and (len(keys) == 1 or blank[0]):
            message = _(
                "Row {row} has scores, but nothing in the column “{column}”. Name the row, or delete it.",
                row=lines[blank.argmax()],
                column=plan.columns[plan.having(role)[0]].name,  # pyright: ignore[reportArgumentType]
            )
            raise InputError(message)
        if blank.any():  # Merged cells give their name once, at the top.
            keys[role] = key.take(np.maximum.accumulate(np.where(blank, 0, np.arange(len(blank)))))
    return keys


def _settle_duplicates(keys: dict[str, Labels], lines: Ints, reading: Reading, plan: Plan) -> str | None:
    """How to combine rows with equal keys, if there are any left to combine."""
    group, firsts = groups_of(*(key.codes for key in keys.values()))
    if len(firsts) == len(group):
        return None
    if reading.duplicates == "repeats" and "repeat" not in keys:
        order, counts = np.argsort(group, kind="stable"), np.bincount(group)
        occurrence = np.empty(len(group), int)
        occurrence[order] = np.arange(len(group)) - np.repeat(np.cumsum(counts) - counts, counts)
        keys["repeat"] = Labels(tuple(map(str, range(1, counts.max() + 1))), occurrence)
        return None
    if reading.duplicates in ("mean", "last"):
        return reading.duplicates
    again = int(np.argmax(firsts[group] != np.arange(len(group))))
    question = _(
        "Rows {first} and {second} are duplicates: both are for “{key}”. Does another column tell them apart, "
        "or how are they to be combined?",
        first=lines[firsts[group[again]]],
        second=lines[again],
        key=" / ".join(key[again] for key in keys.values()),
    )
    answers = [Answer(_("Take their mean"), {"duplicates": "mean"}), Answer(_("Take the last"), {"duplicates": "last"})]
    if "repeat" not in keys:
        answers.append(Answer(_("They are repeats, in order"), {"duplicates": "repeats"}))
    raise Doubt(question, f"--duplicates mean|last|repeats | {COLUMN_FLAGS}", answers)


def _fill_duplicates(target: np.ndarray, cells: Ints, values: np.ndarray, how: str) -> None:
    known = ~np.isnan(values)
    cells, values = cells[known][::-1], values[known][::-1]
    distinct, last, where = np.unique(cells, return_index=True, return_inverse=True)
    target[distinct] = values[last] if how == "last" else np.bincount(where, values) / np.bincount(where)


def _axis(key: Labels | None, headings: Sequence[str]) -> tuple[tuple[str, ...], Sequence[Ints | int]]:
    """The names along an axis, and for each score column the position of its cells on it."""
    if key is None:
        named = Labels.of(map(clean_name, headings))
        return named.names, named.codes.tolist()
    group, firsts = groups_of(key.codes)
    return tuple(key[row] for row in firsts.tolist()), [group] * len(headings)


def _split_labels(keys: dict[str, Labels]) -> None:
    """Labels such as Fold01.Rep2 hold both keys."""
    present = [role for role in ("repeat", "fold") if role in keys]
    if len(present) == 1:
        key = keys[present[0]]
        parts = [vocabulary.split_named(name) for name in key.names[:10_000]]
        if len(parts) == len(key.names) and all(parts[code] for code in np.unique(key.codes)):
            named = [part or ("", "") for part in parts]
            if len({named[code] for code in np.unique(key.codes)}) == len(np.unique(key.codes)):
                keys["repeat"], keys["fold"] = (key.renamed(names) for names in zip(*named))
