"""The n experimenters: their fits, the parts of their error along x, and how those come to add up."""

import numpy as np

from ...arrays import Floats
from ...lab.decomposition import Parts, SquaredLoss, convergence
from ...lab.simulation import training_set
from ...report.blocks import Block, Paragraph
from ...report.figures import Axis, Curve, Dots, Mark, Plot, Rule
from ...report.format import fixed, number, signed
from ...text import _, plural, sentences
from .view import View

_MOST_DRAWN = 30


def shown(view: View) -> int:
    return min(view.lab.options.shown or view.curve.n, len(view.curve.fits))


def running_parts(view: View) -> Parts:
    curve, n = view.curve, shown(view)
    return convergence(curve.fits[:n, view.at], curve.observed[:n], curve.problem.truth)


def blocks(view: View) -> list[Block]:
    n, running = shown(view), running_parts(view)
    last = {key: (signed if "cross" in key else number)(part[-1]) for key, part in running.items()}
    identity = plural(
        "With {n} experimenter: error {error} = bias² {bias2} + variance {variance} + noise {noise} + cross terms "
        "({cross_variance} and {cross_bias}).",
        "With {n} experimenters: error {error} = bias² {bias2} + variance {variance} + noise {noise} + cross terms "
        "({cross_variance} and {cross_bias}).",
        n,
        **last,
    )
    return [
        Paragraph(
            sentences(
                [identity, _("These are plain averages; the curve moves variance/(n − 1) from bias² to variance.")]
            )
        ),
        fits(view, n, 14, True),
        _vanishing(running),
        _along_x(view, n),
        _adding_up(view, running),
    ]


def _line(view: View) -> Floats:
    return view.curve.problem.test[:, 0]  # pyright: ignore[reportAttributeAccessIssue]


def _pointed(position: float) -> dict[str, object]:
    return {"x": round(min(max(position, -1), 1), 2)}


def fits(view: View, n: int, height: float, spread: bool = False) -> Plot:
    curve, x, truth = view.curve, _line(view), view.curve.problem.truth
    own = curve.fits[:n, view.at]
    latest = len(own) - 1 if spread else 0
    training, crowd = (
        training_set(curve, latest, view.at),
        own[-_MOST_DRAWN:, ::2] if spread else own[:_MOST_DRAWN, ::2],
    )
    broken = np.pad(crowd, ((0, 0), (0, 1)), constant_values=np.nan).ravel()
    marks: list[Mark] = [
        Curve(np.tile(np.append(x[::2], 1), len(crowd)), broken, 1, _("each fit"), width=1, opacity=0.3),
        Curve(x, truth, "text", _("truth")),
        Curve(x, own.mean(0), 0, _("mean fit"), "dash"),
        Dots(training.x[:500, 0], training.y[:500], "muted", _("training set {n}", n=latest + 1), size=5),
    ]
    caption = ""
    if spread:
        at = int(np.abs(x - view.lab.options.x).argmin())
        marks += [
            Curve(x, own[latest], 1, _("its fit"), width=1.6),
            Rule(x[at], "muted", dash="dot"),
            Dots(np.full(n, x[at] - 0.025), own[:, at], 1, _("predictions at x"), "square", 5, 0.5),
            Dots(np.full(n, x[at] + 0.025), curve.observed[:n, at], 2, _("observations at x"), "triangle", 6, 0.5),
        ]
        parts = {key: number(part[0, at]) for key, part in _pointwise(view, n).items()}
        caption = _("At x = {x}: bias² {bias2}, variance {variance}, noise {noise}.", x=fixed(x[at], 2), **parts)
    margin = 0.25 * (np.ptp(truth) or 1) + 2 * view.lab.options.noise
    axes = Axis("x", (-1.03, 1.03)), Axis("y", (truth.min() - margin, truth.max() + margin))
    title = _("The fits at {place}", place=view.place(view.at))
    return Plot(title, *axes, marks, caption, height, _pointed if spread else None)


def _pointwise(view: View, n: int) -> Parts:
    tally = SquaredLoss(view.curve.problem.truth)
    tally.add(view.curve.fits[:n, [view.at]], view.curve.observed[:n])
    return tally.pointwise()


def _along_x(view: View, n: int) -> Plot:
    parts, x = _pointwise(view, n), _line(view)
    keys = [key for key in view.looks if key != "error"]
    marks: list[Mark] = [
        Curve(x, parts[key][0], view.looks[key].ink, view.looks[key].name, view.looks[key].dash, 1.6) for key in keys
    ]
    top = 1.5 * max(np.quantile(parts[key], 0.92) for key in keys) or 1
    axes = Axis("x", (-1.03, 1.03)), Axis(_("Squared error"), (0, top))
    return Plot(
        _("The parts along x"), *axes, [*marks, Rule(view.lab.options.x, "muted", dash="dot")], "", 11, _pointed
    )


def _counts(running: Parts) -> tuple[Floats, Axis]:
    n = len(running["error"])
    return np.arange(1, n + 1), Axis(_("Experimenters"), (0.5, max(n, 10) + 0.5), whole=True)


def _vanishing(running: Parts) -> Plot:
    counts, axis = _counts(running)
    marks = [
        Rule(0, "muted", vertical=False, dash="solid"),
        Curve(counts, running["mean_noise"], 2, _("mean noise"), "dot"),
        Curve(counts, running["cross_variance"], 1, _("cross term with the variance"), "dashdot"),
        Curve(counts, running["cross_bias"], 0, _("cross term with the bias"), "dash"),
    ]
    return Plot(_("What goes to zero"), axis, Axis(_("Mean over x")), marks, height=10)


def _adding_up(view: View, running: Parts) -> Plot:
    counts, axis = _counts(running)
    total = running["bias2"] + running["variance"] + running["noise"]
    marks = [
        Curve(counts, running["error"], "text", _("measured error")),
        Curve(counts, total, "alert", _("bias² + variance + noise"), "dash"),
    ]
    return Plot(_("The parts add up"), axis, Axis(_("Squared error")), marks, height=10)
