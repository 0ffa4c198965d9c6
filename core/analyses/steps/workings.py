"""For each test: its hypothesis, its formula, and the formula again with numbers in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...report.blocks import Block, Cell, Formula, Grid, Paragraph, numeric
from ...report.format import fixed, short, tex
from ...stats.nemenyi import q_alpha
from ...text import Words, _
from ..judging import Test
from ..result import Result
from ..sections.common import learner_cell
from ..sections.pairs import contingency


class Case(NamedTuple):
    result: Result
    test: Test
    entry: int

    @property
    def who(self) -> list[int]:
        return (
            list(range(len(self.result.learners))) if self.test.among is None else self.test.among[self.entry].tolist()
        )

    @property
    def names(self) -> dict[str, str]:
        return {"first": self.result.learners[self.who[0]], "second": self.result.learners[self.who[-1]]}

    @property
    def value(self) -> str:
        return tex(self.test.outcome.statistic[self.entry])

    def __call__(self, detail: str) -> str:
        return tex(self.test.outcome.details[detail][self.entry])

    def statistic_of(self, id: str) -> str:
        test = self.result.test(id)
        return tex(test.outcome.statistic[0]) if test else ""


class Working(NamedTuple):
    hypothesis: Words
    symbol: str
    formula: str
    numbers: str
    preparation: Sequence[Block] = ()
    first_repeat_only: bool = False


def _alike(case: Case) -> Words:
    if case.test.among is None:
        return _("All the learners perform alike.")
    if case.test.is_pairwise:
        return _("{first} and {second} perform alike.", **case.names)
    rate = short(case.result.sample.options.error_rate or 0)
    if case.test.id == "binomial":
        return _("The true error rate of {first} is at most ε₀ = {rate}.", rate=rate, **case.names)
    return _("The true error rate of {first} is ε₀ = {rate}.", rate=rate, **case.names)


def _sum(terms: Sequence[str]) -> str:
    return " + ".join(terms if len(terms) <= 6 else [*terms[:3], r"\cdots", terms[-1]])


def _binomial(case: Case) -> Working:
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
        _alike(case),
        r"\hat\epsilon m",
        r"c = \min\left\{c : \sum_{i=c+1}^{m}\binom{m}{i}\epsilon_0^i(1-\epsilon_0)^{m-i} < \alpha\right\}",
        rf"\sum_{{i={most + 1}}}^{{{m}}}\binom{{{m}}}{{i}}{rate}^i(1-{rate})^{{{m}-i}} = {tail},\quad c = {most}",
        [Paragraph(text), chance],
    )


def _moments(case: Case) -> list[Block]:
    if case.test.is_pairwise:
        text = _(
            "On each fold, take the difference {first} minus {second}. Then take their mean and variance.", **case.names
        )
        return [Paragraph(text), Formula(rf"\mu = {case('difference')},\quad \sigma = {case('sd')}")]
    mean = tex(case.test.outcome.details["difference"][case.entry] + (case.result.sample.options.error_rate or 0))
    return [
        Formula(rf"\mu = \frac{{1}}{{k}}\sum_{{i=1}}^k\hat\epsilon_i = {mean}", "2.28"),
        Formula(rf"\sigma^2 = \frac{{1}}{{k-1}}\sum_{{i=1}}^k(\hat\epsilon_i-\mu)^2 = {case('sd')}^2", "2.29"),
    ]


def _one_sample_t(case: Case) -> Working:
    numbers = rf"\frac{{\sqrt{{{case('n')}}}\times({case('difference')})}}{{{case('sd')}}}"
    return Working(
        _alike(case),
        r"\tau_t",
        r"\tau_t = \frac{\sqrt{k}(\mu-\epsilon_0)}{\sigma}",
        rf"\tau_t = {numbers} = {case.value}",
        _moments(case),
        True,
    )


def _paired_t(case: Case) -> Working:
    numbers = rf"\left|\frac{{\sqrt{{{case('n')}}}\times({case('difference')})}}{{{case('sd')}}}\right|"
    only = [Paragraph(_("The book's test is for one run of k-fold CV, so only the first repeat is used."))]
    preparation = only * (case.result.first_repeat != case.result.n) + _moments(case)
    return Working(
        _alike(case),
        r"\tau_t",
        r"\tau_t = \left|\frac{\sqrt{k}\mu}{\sigma}\right|",
        rf"\tau_t = {numbers} = {case.value}",
        preparation,
        True,
    )


def _corrected_t(case: Case) -> Working:
    assert case.result.splits
    why = _(
        "Training sets overlap, so the folds are not independent. The ratio ρ of test size to training size widens "
        "the variance for that."
    )
    top = r"\mu" if case.test.is_pairwise else r"\mu-\epsilon_0"
    root = (
        rf"\sqrt{{\left(\frac{{1}}{{{case('n')}}} + {tex(case.result.splits.test_ratio)}\right)\times {case('sd')}^2}}"
    )
    formula = rf"t = \frac{{{top}}}{{\sqrt{{\left(\frac{{1}}{{n}} + \rho\right)\sigma^2}}}}"
    return Working(
        _alike(case),
        "t",
        formula,
        rf"t = \frac{{{case('difference')}}}{{{root}}} = {case.value}",
        [*_moments(case), Paragraph(why)],
    )


def _variances(case: Case) -> tuple[str, list[Block]]:
    text = _(
        "Each of the five repeats gives two differences, {first} minus {second}, and from them a variance.",
        **case.names,
    )
    mean = r"\frac{\Delta_i^1+\Delta_i^2}{2}"
    formula = rf"\sigma_i^2 = \left(\Delta_i^1-{mean}\right)^2 + \left(\Delta_i^2-{mean}\right)^2"
    each = case.test.outcome.details["variances"][case.entry]
    return tex(each.sum()), [
        Paragraph(text),
        Formula(formula),
        Formula(rf"\sum_i\sigma_i^2 = {_sum([tex(own, 3) for own in each])}"),
    ]


def _cv52_t(case: Case) -> Working:
    total, preparation = _variances(case)
    formula = r"\tau_t = \frac{\mu}{\sqrt{0.2\sum_{i=1}^5\sigma_i^2}},\quad \mu = 0.5(\Delta_1^1+\Delta_1^2)"
    return Working(
        _alike(case),
        r"\tau_t",
        formula,
        rf"\tau_t = \frac{{{case('difference')}}}{{\sqrt{{0.2\times {total}}}}} = {case.value}",
        preparation,
    )


def _cv52_f(case: Case) -> Working:
    total, preparation = _variances(case)
    formula = r"F = \frac{\sum_{i=1}^5\sum_{j=1}^2(\Delta_i^j)^2}{2\sum_{i=1}^5\sigma_i^2}"
    return Working(
        _alike(case), "F", formula, rf"F = \frac{{{case('squares')}}}{{2\times {total}}} = {case.value}", preparation
    )


def _welch_t(case: Case) -> Working:
    summary, counts = case.result.summary, (~np.isnan(case.result.values)).sum(0)
    shares = " + ".join(rf"\frac{{{tex(summary['sd'][i])}^2}}{{{counts[i]}}}" for i in case.who)
    formula = r"t = \frac{\mu_1-\mu_2}{\sqrt{\frac{\sigma_1^2}{n_1} + \frac{\sigma_2^2}{n_2}}}"
    return Working(
        _alike(case), "t", formula, rf"t = \frac{{{case('difference')}}}{{\sqrt{{{shares}}}}} = {case.value}"
    )


def _mcnemar_chi2(case: Case) -> Working:
    a, b = case("only_first"), case("only_second")
    formula = r"\tau_{\chi^2} = \frac{(|e_{01}-e_{10}|-1)^2}{e_{01}+e_{10}}"
    top = "0" if a == b else f"(|{a}-{b}|-1)^2"  # The correction never overshoots zero.
    return Working(
        _alike(case),
        r"\tau_{\chi^2}",
        formula,
        rf"\tau_{{\chi^2}} = \frac{{{top}}}{{{a}+{b}}} = {case.value}",
        [contingency(case.result, *case.who)],
    )


def _sign(case: Case) -> Working:
    n = int(sum(case.test.outcome.details[side][case.entry] for side in ("wins", "losses")))
    text = _(
        "Each of the n cases that separate the two should favour either as a fair coin would. S is the smaller count."
    )
    table = [contingency(case.result, *case.who)] if case.result.design == "labels" else []
    formula = r"p = \min\left(1,\ 2\sum_{i=0}^{S}\binom{n}{i}2^{-n}\right)"
    p = tex(case.test.outcome.p[case.entry], 3)
    numbers = rf"S = \min({case('wins')}, {case('losses')}) = {case.value},\quad n = {n},\quad p = {p}"
    return Working(_alike(case), "S", formula, numbers, [*table, Paragraph(text)])


def _cochran_q(case: Case) -> Working:
    text = _("G is how many cases each learner gets right, and L how many learners get each case right.")
    formula = r"Q = \frac{k(k-1)\sum_j(G_j-\bar G)^2}{\sum_i L_i(k-L_i)}"
    k = len(case.who)
    return Working(
        _alike(case),
        "Q",
        formula,
        rf"Q = \frac{{{k}\times {k - 1}\times {case('between')}}}{{{case('within')}}} = {case.value}",
        [Paragraph(text)],
    )


def _delong(case: Case) -> Working:
    text = _(
        "An AUC is the share of positive–negative pairs in the right order. DeLong's method gives the variance of a "
        "difference of two."
    )
    formula = r"z = \frac{A_1-A_2}{\sqrt{\mathrm{var}(A_1-A_2)}}"
    return Working(
        _alike(case),
        "z",
        formula,
        rf"z = \frac{{{case('difference')}}}{{{case('standard_error')}}} = {case.value}",
        [Paragraph(text)],
    )


def _mean_ranks(case: Case) -> list[Block]:
    result = case.result
    ranks = result.summary["mean_rank"]
    rows: list[list[Cell]] = [[learner_cell(result, i), numeric(ranks[i], fixed(ranks[i]))] for i in case.who]
    text = _(
        "Rank the k = {k} learners on each of the N = {n} datasets; ties share their mean rank. Then average.",
        k=len(ranks),
        n=result.n,
    )
    return [Paragraph(text), Grid(_("Mean ranks"), [_("Learner"), "rᵢ"], rows)]


def _friedman_chi2(case: Case) -> Working:
    n, k = case.result.values.shape
    squares = _sum([f"{tex(rank)}^2" for rank in case.result.summary["mean_rank"]])
    formula = r"\tau_{\chi^2} = \frac{12N}{k(k+1)}\left(\sum_{i=1}^k r_i^2 - \frac{k(k+1)^2}{4}\right)"
    numbers = rf"\frac{{12\times {n}}}{{{k}\times {k + 1}}}\left({squares} - \frac{{{k}\times {k + 1}^2}}{{4}}\right)"
    return Working(
        _alike(case), r"\tau_{\chi^2}", formula, rf"\tau_{{\chi^2}} = {numbers} = {case.value}", _mean_ranks(case)
    )


def _friedman_f(case: Case) -> Working:
    (n, k), chi2 = case.result.values.shape, case.statistic_of("friedman_chi2")
    formula = r"\tau_F = \frac{(N-1)\tau_{\chi^2}}{N(k-1)-\tau_{\chi^2}}"
    return Working(
        _alike(case),
        r"\tau_F",
        formula,
        rf"\tau_F = \frac{{{n - 1}\times {chi2}}}{{{n}\times {k - 1}-{chi2}}} = {case.value}",
    )


def _friedman(case: Case) -> Working:
    text = _("Start from the book's χ² (2.34), and correct it for ties: t is the size of each group of tied ranks.")
    formula = r"\chi^2 = \tau_{\chi^2} \div \left(1-\frac{\sum(t^3-t)}{N(k^3-k)}\right)"
    numbers = rf"\chi^2 = {case.statistic_of('friedman_chi2')} \div {case('tie_factor')} = {case.value}"
    return Working(_alike(case), r"\chi^2", formula, numbers, [Paragraph(text)])


def _nemenyi(case: Case) -> Working:
    (n, k), alpha = case.result.values.shape, case.result.sample.options.alpha
    root, cd = rf"\sqrt{{\frac{{{k}\times {k + 1}}}{{6\times {n}}}}}", tex(case.test.outcome.null(0).critical(alpha))
    return Working(
        _alike(case),
        "|r_i-r_j|",
        r"CD = q_\alpha\sqrt{\frac{k(k+1)}{6N}}",
        rf"CD = {tex(q_alpha(k, alpha))}\times {root} = {cd}",
    )


def _mean_rank_z(case: Case) -> Working:
    (n, k), (a, b) = case.result.values.shape, (tex(case.result.summary["mean_rank"][i]) for i in case.who)
    numbers = rf"z = ({a}-{b}) \div \sqrt{{\frac{{{k}\times {k + 1}}}{{6\times {n}}}}} = {case.value}"
    return Working(_alike(case), "z", r"z = (r_i-r_j) \div \sqrt{\frac{k(k+1)}{6N}}", numbers)


def _wilcoxon(case: Case) -> Working:
    text = _(
        "Drop the ties, and rank the other differences by their size. W⁺ adds the ranks where {first} is better, and "
        "W⁻ those where {second} is.",
        **case.names,
    )
    return Working(
        _alike(case),
        "W",
        r"W = \min(W^+, W^-)",
        rf"W = \min({case('w_plus')}, {case('w_minus')}) = {case.value}",
        [Paragraph(text)],
    )


def _rank_variant(symbol: str, formula: str, text: Words) -> Callable[[Case], Working]:
    return lambda case: Working(_alike(case), symbol, formula, f"{symbol} = {case.value}", [Paragraph(text)])


WORKINGS: dict[str, Callable[[Case], Working]] = {  # in the order of teaching
    "binomial": _binomial,
    "one_sample_t": _one_sample_t,
    "paired_t": _paired_t,
    "cv52_t": _cv52_t,
    "mcnemar_chi2": _mcnemar_chi2,
    "friedman_chi2": _friedman_chi2,
    "friedman_f": _friedman_f,
    "nemenyi": _nemenyi,
    "corrected_t": _corrected_t,
    "cv52_f": _cv52_f,
    "welch_t": _welch_t,
    "cochran_q": _cochran_q,
    "mcnemar_exact": _sign,
    "delong": _delong,
    "friedman": _friedman,
    "quade": _rank_variant(
        "F",
        r"F = \frac{(N-1)B}{A-B},\quad A = \sum_{i,j}S_{ij}^2,\quad B = \frac{1}{N}\sum_j\left(\sum_i S_{ij}\right)^2",
        _("S is each centred rank, weighted by the rank of its dataset's range of scores."),
    ),
    "aligned_ranks": _rank_variant(
        "T",
        r"T = \frac{(k-1)\sum_j R_{\cdot j}^2}{\frac{kN(k^2N^2-1)}{12} - \frac{1}{k}\sum_i R_{i\cdot}^2}",
        _("Take each dataset's mean off its scores, and rank them all together. R are sums of those ranks, centred."),
    ),
    "skillings_mack": _rank_variant(
        r"\chi^2",
        r"\chi^2 = A^T\Sigma^{-}A,\quad A_j = \sum_i\sqrt{\frac{12}{k_i+1}}\left(r_{ij}-\frac{k_i+1}{2}\right)",
        _("Each dataset ranks the learners that it has. Σ counts how often each pair of them meets."),
    ),
    "wilcoxon": _wilcoxon,
    "sign": _sign,
    "mean_rank_z": _mean_rank_z,
}
