"""The report of a result: its verdict, and the sections that its design offers."""

from collections.abc import Iterator
from functools import partial

from ..data.project import Aid, Item, Lab
from ..report.blocks import Report, Section
from ..text import _
from . import verdict
from .compare import analyse
from .lab.report import lab_reports
from .lab.rounds import decompose, rounds_report
from .methods import methods
from .result import Result
from .sections import overview, pairs, per_dataset, pick, planning, predictions, probability, robustness, tests
from .steps import section as steps


def report_of(whole: Result, title: str) -> Report:
    result, options = whole.decisive, whole.sample.options
    paired, has_rivals = result.pairwise is not None, len(result.tests) > 1 or len(result.learners) > 2
    can_pick = bool(whole.checks) or (not whole.cases and len(whole.learners) > 1)
    offered = [
        ("overview", _("Overview"), overview.blocks, True),
        ("pairs", _("Pairs"), pairs.blocks, paired),
        ("per_dataset", _("Per dataset"), per_dataset.blocks, result.design == "datasets"),
        ("confusion", _("Confusion"), predictions.confusion_blocks, result.sample.table.kind == "labels"),
        ("precision", _("Precision–recall"), predictions.precision_recall_blocks, result.design == "scores"),
        ("tests", _("Tests"), tests.blocks, bool(result.tests)),
        ("probability", _("Probability"), probability.blocks, paired and not result.cases),
        ("robustness", _("Robustness"), robustness.blocks, paired and has_rivals),
        ("planning", _("Power"), planning.blocks, paired),
        ("steps", _("Steps"), steps.blocks, bool(result.tests)),
    ]
    offered.insert(0 if whole.checks else 1, ("pick", _("Pick"), pick.blocks, can_pick))
    on_request = {
        "pick": bool(whole.checks),
        "probability": options.rope is not None,
        "planning": options.smallest is not None,
        "robustness": result.n * len(result.learners) ** 2 < 50_000,  # Beyond that it takes a while.
        "steps": False,
    }
    sections = [
        Section(id, name, partial(build, whole if id in ("overview", "pick") else result), on_request.get(id, True))
        for id, name, build, applies in offered
        if applies
    ]
    head = verdict.headline(whole), verdict.detail(whole), verdict.basis(whole)
    return Report(title, *head, whole.all_notices, sections, methods=partial(methods, whole))


def reports_of(item: Item) -> Iterator[Report]:
    """The report of anything in a project. Slow work first yields the reports of what it has so far."""
    if isinstance(item, Aid):
        from ..classroom.report import aid_reports

        yield from aid_reports(item)
    elif isinstance(item, Lab):
        yield from lab_reports(item)
    elif item.options.rounds:
        yield rounds_report(decompose(item), item.name)
    else:
        yield report_of(analyse(item), item.name)
