"""Counts how often each test cries "significant" when there is nothing to find."""

import time
from collections.abc import Iterator

import numpy as np

from ..analyses.catalogue import TESTS
from ..data.project import Aid
from ..lab.false_alarms import EXAMPLES, trial
from ..progress import within
from ..report.blocks import Amount, Block, Cell, Controls, Grid, Paragraph, Press, Report, Section, numeric
from ..report.figures import DASH_CYCLE, Axis, Curve, Mark, Plot, Rule
from ..report.format import percent, short
from ..text import _, plural

_DESIGNS = {
    "paired_t_all": "10 × 10",
    "paired_t": "1 × 10",
    "corrected_t": "10 × 10",
    "cv52_t": "5 × 2",
    "cv52_f": "5 × 2",
    "mcnemar_chi2": "1 / 2",
}


def demonstration_reports(aid: Aid) -> Iterator[Report]:
    options, alarms, shown_at = aid.options, [], time.monotonic()
    for number in range(options.trials):
        with within(number, options.trials):
            alarms.append([outcome.p[0] < options.alpha for outcome in trial(options.seed, number).values()])
        if number + 1 == options.trials or time.monotonic() > shown_at + 0.15:
            yield _report(aid, np.array(alarms))
            shown_at = time.monotonic()


def _report(aid: Aid, alarms: np.ndarray) -> Report:
    options, n = aid.options, len(alarms)
    counts, running = dict(zip(_DESIGNS, alarms.sum(0).tolist())), alarms.cumsum(0) / np.arange(1, n + 1)[:, None]
    verdict = _(
        "The learners are equally good, yet the plain t on 10 × 10 CV called them different {plain} of the time. "
        "The corrected t did so {corrected} of the time.",
        plain=percent(counts["paired_t_all"] / n),
        corrected=percent(counts["corrected_t"] / n),
    )
    detail = _(
        "A test that keeps its promise raises a false alarm at most {alpha} of the time.", alpha=percent(options.alpha)
    )

    def blocks() -> list[Block]:
        x = np.arange(1, n + 1)[:: 1 + n // 600]
        marks: list[Mark] = [Rule(options.alpha, "text", f"α = {short(options.alpha)}", vertical=False, dash="dot")]
        marks += [Curve(x, running[x - 1, i], i, TESTS[id].title, DASH_CYCLE[i % 4]) for i, id in enumerate(_DESIGNS)]
        axes = Axis(_("Trials"), (0, options.trials), whole=True), Axis(_("Share of false alarms"), (0, 1))
        rows = [
            [
                Cell(TESTS[id].title, ink=i),
                Cell(design),
                numeric(counts[id], f"{counts[id]:,}"),
                numeric(counts[id] / n, percent(counts[id] / n, 1)),
            ]
            for i, (id, design) in enumerate({**_DESIGNS, "mcnemar_chi2": _("one hold-out")}.items())
        ]
        controls = [
            Amount("alpha", "α", options.alpha),
            Amount("trials", _("Trials"), options.trials, True),
            Press(_("Run again with new data"), {"seed": options.seed + 1}),
        ]
        how = _(
            "Each trial draws {n} new examples and trains two nearest-centroid learners, each on its own half of ten "
            "equally useful features. Repeating CV on the same examples only repeats their accidents, which the plain "
            "t takes for evidence.",
            n=EXAMPLES,
        )
        table = Grid(_("The count"), [_("Test"), _("Splits"), _("False alarms"), _("Share")], rows)
        return [Controls(controls), Plot(_("False alarms so far"), *axes, marks, height=13), table, Paragraph(how)]

    basis = plural("{n} trial", "{n} trials", n)
    return Report(
        aid.name, verdict, detail, basis, [], [Section("overview", _("Overview"), blocks)], n == options.trials
    )
