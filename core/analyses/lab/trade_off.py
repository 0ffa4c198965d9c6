"""The book's Fig. 2.9, measured."""

import numpy as np

from ...report.blocks import Block, Grid, numeric
from ...report.figures import Axis, Band, Curve, Dots, Mark, Plot, Rule
from ...report.format import number, short
from ...text import Words, _, joined
from . import experimenters, maps
from .view import View


def blocks(view: View, pinned: View | None) -> list[Block]:
    alike = pinned and str(pinned.setting) == str(view.setting) and pinned.looks.keys() == view.looks.keys()
    top = max(_ceiling(each) for each in (view, pinned or view))
    found: list[Block] = [trade_off(view, top, pinned if alike else None)]
    if pinned and not alike:
        found.append(trade_off(pinned, top, None, is_pinned=True))
    if view.curve.problem.knows_truth:
        found.append(maps.maps(view) if view.curve.problem.classes else experimenters.fits(view, view.curve.n, 11))
    return [*found, _numbers(view)]


def _ceiling(view: View) -> float:
    """High enough for the simplest model, but not for a variance that explodes."""
    error = view.curve.parts["error"]
    simplest = error[0] if not view.lab.options.against_size else np.median(error)
    return 1.22 * float(min(error.max(), max(3 * error.min(), simplest))) or 1


def settings(view: View) -> Words:
    options = view.lab.options
    fixed = _("{setting} = {value}", setting=view.learner.setting, value=short(options.value))
    size = fixed if options.against_size else _("{n} training examples", n=view.curve.sizes[0])
    return joined([view.learner.name, size, "" if view.lab.dataset else _("noise {sd}", sd=short(options.noise))])


def trade_off(view: View, top: float, pinned: View | None, is_pinned: bool = False) -> Plot:
    curve, by_size = view.curve, view.lab.options.against_size
    x, log = curve.values, (view.learner.log or by_size) and curve.values.min() > 0
    marks: list[Mark] = []
    step = -1 if by_size else 1
    for key, look in view.looks.items():
        part, reach = view.parts[key], 2 * curve.standard_errors[key]
        sure = (
            np.cumprod(part[::step] + reach[::step] < 1.5 * top)[::step] > 0
        )  # A band that is off the plot only blots it.
        marks.append(Band(x[sure], np.maximum(part - reach, 0)[sure], (part + reach)[sure], look.ink, opacity=0.12))
        if pinned:
            label = _("pinned: {settings}", settings=settings(pinned)) if key == "error" else ""
            marks.append(Curve(pinned.curve.values, pinned.curve.parts[key], look.ink, label, look.dash, 3, 0.25))
        marks.append(Curve(x, part, look.ink, look.name, look.dash))
    marks.append(Curve(x, curve.training_error, "muted", _("training error"), width=1))
    best = view.best
    marks.append(Dots(x[[best]], curve.parts["error"][[best]], "text", size=10, opacity=1, names=[_("best")]))
    rises = curve.parts["error"][-1] - curve.parts["error"][best] > 0.03 * curve.parts["error"][best]
    if not by_size:
        sides = [(best // 2, _("underfitting"))] * (best > 0) + [((best + len(x)) // 2, _("overfitting"))] * bool(rises)
        sides = sides if view.lab.options.learner != "forest" else []
        marks += [Dots(x[[i]], np.array([0.84 * top]), "muted", size=0, names=[name]) for i, name in sides]

    def dragged(position: float) -> dict[str, object]:
        value = x[np.abs(np.log(x / max(position, 1e-300)) if log else x - position).argmin()]
        return {view.option: int(value) if by_size else float(value)}

    if not is_pinned:
        marks.append(Rule(x[view.at], "muted", drag=dragged))
    title = _("pinned: {settings}", settings=settings(view)) if is_pinned else _("Bias against variance")
    loss = _("Error rate") if curve.problem.classes else _("Squared error")
    axes = Axis(view.setting, whole=view.learner.whole, log=bool(log), reverse=bool(x[0] > x[-1])), Axis(loss, (0, top))
    return Plot(title, *axes, marks, _("Bands reach two Monte Carlo standard errors each way."), 13)


def _numbers(view: View) -> Grid:
    columns = [*(view.parts[key] for key in view.looks), view.curve.training_error]
    rows = [
        [
            numeric(value, short(value), i == view.best),
            *(numeric(own[i], number(own[i]), i == view.best) for own in columns),
        ]
        for i, value in enumerate(view.curve.values)
    ]
    rows[view.at] = [cell._replace(marked=True) for cell in rows[view.at]]
    return Grid(
        _("The numbers"), [view.setting, *(look.name for look in view.looks.values()), _("training error")], rows
    )
