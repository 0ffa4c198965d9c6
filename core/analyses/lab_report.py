"""The report of a bias–variance simulation."""

import numpy as np

from ..data.project import Lab
from ..lab.learners import LEARNERS
from ..lab.simulation import Curve, simulate
from ..report import figures
from ..report.blocks import Block, Grid, Report, Section, numeric
from ..report.figures import Axis, Band, Dots, Plot, Rule
from ..report.format import number, short
from ..text import _, plural

_PARTS = {
    "error": (_("error"), "text", "solid"),
    "bias2": (_("bias²"), 0, "dash"),
    "variance": (_("variance"), 1, "dashdot"),
    "noise": (_("noise"), 2, "dot"),
}


def lab_report(lab: Lab, curve: Curve | None = None) -> Report:
    curve, setting = curve or simulate(lab.options), LEARNERS[lab.options.learner].setting
    best, at = int(curve.parts.error.argmin()), int(np.abs(curve.values - lab.options.value).argmin())
    verdict = _("The error is lowest at {setting} = {value}.", setting=setting, value=short(curve.values[best]))
    parts = {name: number(values[at]) for name, values in curve.parts._asdict().items()}
    detail = _(
        "At {value}: error {error} ≈ bias² {bias2} + variance {variance} + noise {noise}.",
        value=short(curve.values[at]),
        **parts,
    )

    def blocks() -> list[Block]:
        top = 1.3 * curve.parts.error[0]
        marks: list[figures.Mark] = [Rule(curve.values[at], "muted")]
        for (label, ink, dash), values, errors in zip(_PARTS.values(), curve.parts, curve.errors):
            marks += [Band(curve.values, values - 2 * errors, values + 2 * errors, ink)]
            marks += [figures.Curve(curve.values, values, ink, label, dash)]
        fits = np.pad(curve.fits[:30, at], ((0, 0), (0, 1)), constant_values=np.nan)
        drawn = [
            figures.Curve(
                np.tile(np.append(curve.x, 1), len(fits)), fits.ravel(), 1, _("each fit"), width=1, opacity=0.3
            ),
            figures.Curve(curve.x, curve.truth, "text", _("truth")),
            figures.Curve(curve.x, curve.mean_fits[at], 0, _("mean fit"), "dash"),
            Dots(curve.training[0][0], curve.training[1][0], "muted", _("one training set"), size=5),
        ]
        rows = [
            [numeric(v, short(v)), *(numeric(p[i], number(p[i])) for p in curve.parts)]
            for i, v in enumerate(curve.values)
        ]
        return [
            Plot(_("The trade-off"), Axis(setting, whole=True), Axis(_("Squared error"), (0, top)), marks, height=13),
            Plot(_("The fits"), Axis("x"), Axis("y", (-2, 2)), drawn, height=13),
            Grid(_("The numbers"), [setting, *(label for label, _ink, _dash in _PARTS.values())], rows),
        ]

    basis = plural("{n} experimenter", "{n} experimenters", lab.options.rounds)
    return Report(lab.name, verdict, detail, basis, [], [Section("overview", _("Trade-off"), blocks)])
