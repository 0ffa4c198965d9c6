"""Confusion matrices for labels, and curves for scores."""

import numpy as np

from ...arrays import Floats, Ints
from ...data.labels import natural_key
from ...report.blocks import Block, Cell, Choice, Controls, Grid, Paragraph, numeric
from ...report.figures import DASH_CYCLE, Axis, Curve, Mark, Plot, Subject
from ...stats.classification import confusion
from ...stats.roc import encloses
from ...text import Words, _
from ..cases import positive_class
from ..result import Result

_MOST_CLASSES = 100


def positive_control(result: Result) -> list[Block]:
    assert result.cases
    classes, positive = result.cases.true_classes, positive_class(result.sample, result.cases)
    if result.sample.table.kind == "counts" or len(classes) > _MOST_CLASSES:
        return []
    choices: list[tuple[str | None, Words]] = [(name, name) for name in sorted(classes, key=natural_key)]
    if result.design == "labels" and (positive is None or len(classes) > 2):
        choices.insert(0, (None, _("none: average over classes")))
    current = None if positive is None else result.cases.classes[positive]
    return [Controls([Choice("positive", _("Positive class"), current, choices)])]


def confusion_blocks(result: Result) -> list[Block]:
    cases, found = result.cases, []
    assert cases
    if len(cases.classes) > _MOST_CLASSES:
        return [Paragraph(_("With more than {n} classes, a confusion matrix is too large to show.", n=_MOST_CLASSES))]
    shown = result.order if len(result.order) <= 8 else result.pair_in_view
    for i in shown:
        counts = confusion(cases.truth, cases.said_by(result.sample, i), len(cases.classes))
        used = sorted(np.flatnonzero(counts.sum(0) + counts.sum(1)), key=lambda code: natural_key(cases.classes[code]))
        rows = [
            [
                Cell(cases.classes[true]),
                *(numeric(n := counts[true, said], f"{n:,}" if n else "·", true == said) for said in used),
            ]
            for true in used
        ]
        header = [_("true ↓ predicted →"), *(cases.classes[code] for code in used)]
        found.append(Grid(_("Confusion matrix of {learner}", learner=result.learners[i]), header, rows))
    return found


def _thinned(x: Floats, y: Floats) -> Ints:
    """The points that a screen or a page can tell apart, so that a million cases still pan smoothly."""
    travelled = np.cumsum(np.abs(np.diff(x, prepend=0)) + np.abs(np.diff(y, prepend=0)))
    steps = np.flatnonzero(np.diff(travelled // (max(travelled[-1], 2) / 1500)))
    return np.unique(np.r_[0, steps, steps + 1, len(x) - 1])


def _curves(result: Result, points: list[tuple[Floats, Floats]]) -> list[Mark]:
    marks: list[Mark] = []
    for i in result.order:
        (x, y), own = points[i], result.sample.learners[i]
        kept = _thinned(x, y)
        marks.append(Curve(x[kept], y[kept], own.hue, own.name, DASH_CYCLE[own.hue % 4], subject=Subject((own.name,))))
    return marks


def roc_plot(result: Result) -> Plot:
    chance = Curve(np.array([0, 1]), np.array([0, 1]), "muted", dash="dot", width=1)
    axes = Axis(_("False positive rate"), (-0.02, 1.02)), Axis(_("True positive rate"), (-0.02, 1.02))
    marks = [chance, *_curves(result, [curve.rates() for curve in result.curves])]
    return Plot(_("ROC curves"), *axes, marks, enclosure(result), 19)


def precision_recall_blocks(result: Result) -> list[Block]:
    axes = Axis(_("Recall"), (-0.02, 1.02)), Axis(_("Precision"), (-0.02, 1.02))
    marks = _curves(result, [curve.recall_and_precision() for curve in result.curves])
    return [Plot(_("Precision–recall curves"), *axes, marks, height=19), *positive_control(result)]


def enclosure(result: Result) -> Words:
    first, second = result.pair_in_view
    if first == second:
        return ""
    above, below = (encloses(result.curves[a], result.curves[b]) for a, b in ((first, second), (second, first)))
    outer, inner = (result.learners[i] for i in ((second, first) if below and not above else (first, second)))
    if above and below:
        return _("The ROC curves of {first} and {second} are the same.", first=outer, second=inner)
    if above or below:
        return _("The ROC curve of {first} encloses that of {second}: it is nowhere worse.", first=outer, second=inner)
    return _(
        "The ROC curves of {first} and {second} cross, so which is better depends on the threshold.",
        first=outer,
        second=inner,
    )
