"""The report of a laboratory, which fills in as its experimenters finish."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from ...data.project import Lab
from ...lab.problems import HeldOut
from ...lab.simulation import Curve, remembered
from ...lab.targets import TARGETS
from ...report.blocks import Block, Notice, Report, Section
from ...report.format import number
from ...text import Words, _, joined, listed, plural, sentences
from ..methods import closing
from . import derivation, experimenters, trade_off
from .parts import equation
from .view import View


def lab_reports(lab: Lab) -> Iterator[Report]:
    pinned = None
    if lab.options.pinned:
        other = replace(lab, options=lab.options.pinned)
        *_earlier, curve = remembered(other)
        pinned = View(other, curve)
    for curve in remembered(lab):
        yield lab_report(lab, curve, pinned)


def lab_report(lab: Lab, curve: Curve, pinned: View | None = None) -> Report:
    view, is_final = View(lab, curve), curve.n == lab.options.rounds
    values = {key: number(part[view.at]) for key, part in view.parts.items()}
    detail = _("At {place}: {equation}.", place=view.place(view.at), equation=equation(view.looks, values))
    count = plural("{n} experimenter", "{n} experimenters", curve.n)
    basis = joined([trade_off.settings(view), count if is_final else _("{count} so far", count=count)])
    sections = [Section("overview", _("Trade-off"), partial(trade_off.blocks, view, pinned))]
    if "noise" in view.looks:
        sections.append(Section("experimenters", _("Experimenters"), partial(experimenters.blocks, view)))
        sections.append(Section("steps", _("Steps"), partial(derivation.blocks, view), False))
    return Report(lab.name, _verdict(view), detail, basis, _notices(view), sections, is_final, partial(_methods, view))


def _verdict(view: View) -> Words:
    error, at, best = view.curve.parts["error"], view.at, view.best
    opening = _("The error is lowest at {place}.", place=view.place(best))
    if view.lab.options.against_size or error[at] <= 1.03 * error[best] or view.lab.options.learner == "forest":
        return opening
    if at < best:
        return sentences([opening, _("At {place} it underfits.", place=view.place(at))])
    return sentences([opening, _("At {place} it overfits.", place=view.place(at))])


def _notices(view: View) -> list[Notice]:
    problem, options, notes = view.curve.problem, view.lab.options, []
    if isinstance(problem, HeldOut):
        notes.append(
            _(
                "With one label for each example, noise cannot be told from bias. The test set is {held} held-out "
                "examples; training sets are drawn with replacement from the other {rest}.",
                held=len(problem.truth),
                rest=problem.most_examples,
            )
        )
        if problem.task.unused:
            notes.append(
                _(
                    "Taken for names or row numbers, and not learned from: {names}.",
                    names=listed(problem.task.unused, 5),
                )
            )
    elif problem.classes:
        notes.append(_("Noise flips training labels. The error is against the true classes, so it has no noise term."))
    largest = options.value if options.against_size else view.curve.values.max()
    if options.learner in ("polynomial", "knn") and largest + (options.learner == "polynomial") > min(view.curve.sizes):
        notes.append(_("Where the setting asks for more than the examples allow, the most that they allow is used."))
    return [Notice(note, warns=False) for note in notes]


def _methods(view: View, _sections: Collection[str]) -> list[Block]:
    options, has_classes = view.lab.options, bool(view.curve.problem.classes)
    target = TARGETS[options.target].name if options.target in TARGETS else options.target
    training = _(
        "{n} experimenters each trained the same learner on a training set of their own from {source} ({settings}), "
        "and all predicted one test set of {points} points.",
        n=view.curve.n,
        source=view.lab.dataset.name if view.lab.dataset else target,
        settings=trade_off.settings(view),
        points=len(view.curve.problem.truth),
    )
    split = (
        _("The 0-1 error was split as by Domingos (2000).")
        if has_classes
        else _(
            "The squared error was measured directly and split as by Zhou (2016), with unbiased estimates of bias² "
            "and variance."
        )
    )
    return closing([training, split], ["Domingos, 2000" if has_classes else "Zhou, 2016"])
