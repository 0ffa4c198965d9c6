"""What the parts of the error are called, and how each is drawn."""

from typing import NamedTuple

from ...report.figures import Dash, Ink
from ...text import Words, _, joined


class Look(NamedTuple):
    name: Words
    ink: Ink
    dash: Dash


def looks(has_classes: bool, knows_truth: bool) -> dict[str, Look]:
    error, variance = Look(_("error"), "text", "solid"), Look(_("variance"), 1, "dashdot")
    if has_classes:
        return {
            "error": error,
            "bias": Look(_("bias") if knows_truth else _("bias + noise"), 0, "dash"),
            "variance_that_hurts": variance._replace(name=_("variance that hurts")),
            "variance_that_helps": Look(_("variance that helps"), 2, "dot"),
        }
    if not knows_truth:
        return {"error": error, "bias2": Look(_("bias² + noise"), 0, "dash"), "variance": variance}
    return {
        "error": error,
        "bias2": Look(_("bias²"), 0, "dash"),
        "variance": variance,
        "noise": Look(_("noise"), 2, "dot"),
    }


def equation(shown: dict[str, Look], values: dict[str, str]) -> Words:
    """As in "error 0.10 ≈ bias² 0.01 + variance 0.02 + noise 0.07"."""
    terms = [_("{part} {value}", part=look.name, value=values[key]) for key, look in shown.items()]
    signs = ["", " ≈ " if "noise" in shown else " = ", " + ", " + " if "noise" in shown else " − "]
    return joined((joined([sign, term], "") for sign, term in zip(signs, terms)), "")
