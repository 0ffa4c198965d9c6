"""Finds the design of a comparison and runs what applies to it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..data.labels import groups_of
from ..data.project import Comparison
from ..errors import Answer, Doubt, InputError
from ..progress import checkpoint
from ..report.blocks import Lazy, Notice
from ..stats.means import dataset_means
from ..text import _, listed
from .many_datasets import compare_datasets
from .one_dataset import compare_folds, compare_seeds
from .predicted_labels import compare_labels
from .predicted_scores import compare_scores
from .result import Result
from .sample import Sample, sample_of
from .selection import check
from .splits import splits_of
from .stated_rate import against_stated_rate


def analyse(comparison: Comparison) -> Result:
    sample, notices = sample_of(comparison)
    result, options = analyse_sample(sample), sample.options
    if options.control and options.control not in sample.names:
        question = _(
            "The control, “{name}”, is not among the learners: {names}.",
            name=options.control,
            names=listed(sample.names, 12),
        )
        raise Doubt(question, "--control LEARNER", [Answer(_("Compare all pairs"), {"control": None})])
    if result.cases and (options.metric or options.higher_is_better is False or options.test_size):
        text = _(
            "Predictions are compared by accuracy or AUC on all their rows, so a metric, a direction or a test size "
            "is not used."
        )
        notices.append(Notice(text))
    if options.rope is not None and result.cases:
        notices.append(Notice(_("The Bayesian tests need folds or datasets, so the rope is not used."), warns=False))
    if options.error_rate:
        result = against_stated_rate(result)
    if options.require:
        result = replace(result, checks=[check(sample, requirement) for requirement in options.require])
        if (qualifies := result.qualifies).any():
            finalists = result if qualifies.all() else analyse_sample(sample.of_learners(np.flatnonzero(qualifies)))
            result = replace(result, finalists=replace(finalists, checks=(), notices=[*notices, *finalists.notices]))
    return replace(result, notices=[*notices, *result.notices])


def analyse_sample(sample: Sample) -> Result:
    table = sample.table
    if table.holds_labels:
        return compare_labels(sample)
    if table.kind == "scores":
        return compare_scores(sample)
    if table.kind == "datasets":
        key = table.keys["dataset"]
        return compare_datasets(sample, sample.values, Lazy(len(sample.rows), lambda i: key[sample.rows[i]]))
    return _compare_splits(sample)


def _compare_splits(sample: Sample) -> Result:
    table, seeds = sample.table, sample.options.seeds
    key = table.keys["dataset"].take(sample.rows)
    parts = {name: part for name, rows in key.rows_by_name.items() if (part := sample.of_rows(rows)).learners}
    splits = {} if seeds else {name: splits_of(part, table.datasets[name]) for name, part in parts.items()}

    def within(name: str) -> Result:
        return compare_seeds(parts[name]) if seeds else compare_folds(parts[name], splits[name])

    if len(parts) == 1:
        return within(next(iter(parts)))

    def per_dataset() -> dict[str, Result]:
        results = {}
        for done, name in enumerate(parts):
            checkpoint(done / len(parts))
            with suppress(InputError):  # Its learners share no fold, which the notices already say.
                results[name] = within(name)
        return results

    result = compare_datasets(sample, dataset_means(sample.values, groups_of(key.codes)[0], not seeds), key.present())
    notices = list(result.notices)
    if seeds:
        text = _(
            "Each dataset's rows are read as seeds on one fixed split. Only the tests within a dataset depend on that."
        )
        notices.append(Notice(text, warns=False))
    elif ragged := [
        name for name, part in parts.items() if np.isnan(part.values).any(1).sum() > np.isnan(part.values).all(1).sum()
    ]:
        text = _(
            "Some folds are missing on {names}. Means there use the folds that all share.", names=listed(ragged, 8)
        )
        notices.append(Notice(text, warns=False))
    return replace(result, notices=notices, per_dataset=per_dataset)
