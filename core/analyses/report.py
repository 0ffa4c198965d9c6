"""The report of a result: its verdict, and the sections that its design offers."""

from functools import partial

from ..report.blocks import Report, Section
from ..text import _
from . import verdict
from .result import Result
from .sections import overview, pairs, per_dataset, tests


def report_of(result: Result, title: str) -> Report:
    paired = result.pairwise is not None
    offered = [
        ("overview", _("Overview"), overview.blocks, True),
        ("pairs", _("Pairs"), pairs.blocks, paired),
        ("per_dataset", _("Per dataset"), per_dataset.blocks, result.design == "datasets"),
        ("tests", _("Tests"), tests.blocks, bool(result.tests)),
    ]
    sections = [Section(id, name, partial(build, result)) for id, name, build, applies in offered if applies]
    return Report(
        title, verdict.headline(result), verdict.detail(result), verdict.basis(result), result.notices, sections
    )
