"""The workings of tests on one test set."""

import numpy as np

from ...report.blocks import Formula, Paragraph
from ...report.format import tex
from ...text import _
from ..sections.pairs import contingency
from .case import Case, Working, alike


def binomial(case: Case) -> Working:
    result = case.result
    m, rate = (
        result.sample.options.test_size if result.design != "labels" else result.n,
        tex(result.sample.options.error_rate or 0),
    )
    chance = Formula(
        r"P(\hat\epsilon;\epsilon) = \binom{m}{\hat\epsilon m}\epsilon^{\hat\epsilon m}(1-\epsilon)^{m-\hat\epsilon m}",
        "2.26",
    )
    text = _(
        "If the errors on m test cases are independent, their number is binomial. The question is how many are too "
        "many."
    )
    most = int(case.test.outcome.null(0).critical(result.sample.options.alpha))
    tail = tex(case.test.outcome.null(0).above(np.array([most]))[0])
    return Working(
        alike(case),
        r"\hat\epsilon m",
        r"c = \min\left\{c : \sum_{i=c+1}^{m}\binom{m}{i}\epsilon_0^i(1-\epsilon_0)^{m-i} < \alpha\right\}",
        rf"\sum_{{i={most + 1}}}^{{{m}}}\binom{{{m}}}{{i}}{rate}^i(1-{rate})^{{{m}-i}} = {tail},\quad c = {most}",
        [Paragraph(text), chance],
    )


def mcnemar_chi2(case: Case) -> Working:
    a, b = case("only_first"), case("only_second")
    formula = r"\tau_{\chi^2} = \frac{(|e_{01}-e_{10}|-1)^2}{e_{01}+e_{10}}"
    top = "0" if a == b else f"(|{a}-{b}|-1)^2"  # The correction never overshoots zero.
    return Working(
        alike(case),
        r"\tau_{\chi^2}",
        formula,
        rf"\tau_{{\chi^2}} = \frac{{{top}}}{{{a}+{b}}} = {case.value}",
        [contingency(case.result, *case.who)],
    )


def sign(case: Case) -> Working:
    n = int(sum(case.test.outcome.details[side][case.entry] for side in ("wins", "losses")))
    text = _(
        "Each of the n cases that separate the two should favour either as a fair coin would. S is the smaller count."
    )
    table = [contingency(case.result, *case.who)] if case.result.design == "labels" else []
    formula = r"p = \min\left(1,\ 2\sum_{i=0}^{S}\binom{n}{i}2^{-n}\right)"
    p = tex(case.test.outcome.p[case.entry], 3)
    numbers = rf"S = \min({case('wins')}, {case('losses')}) = {case.value},\quad n = {n},\quad p = {p}"
    return Working(alike(case), "S", formula, numbers, [*table, Paragraph(text)])


def cochran_q(case: Case) -> Working:
    text = _("G is how many cases each learner gets right, and L how many learners get each case right.")
    formula = r"Q = \frac{k(k-1)\sum_j(G_j-\bar G)^2}{\sum_i L_i(k-L_i)}"
    k = len(case.who)
    return Working(
        alike(case),
        "Q",
        formula,
        rf"Q = \frac{{{k}\times {k - 1}\times {case('between')}}}{{{case('within')}}} = {case.value}",
        [Paragraph(text)],
    )


def delong(case: Case) -> Working:
    text = _(
        "An AUC is the share of positive–negative pairs in the right order. DeLong's method gives the variance of a "
        "difference of two."
    )
    formula = r"z = \frac{A_1-A_2}{\sqrt{\mathrm{var}(A_1-A_2)}}"
    return Working(
        alike(case),
        "z",
        formula,
        rf"z = \frac{{{case('difference')}}}{{{case('standard_error')}}} = {case.value}",
        [Paragraph(text)],
    )
