"""The workings of tests across datasets."""

from collections.abc import Callable

from ...report.blocks import Block, Cell, Grid, Paragraph, numeric
from ...report.format import fixed, tex
from ...stats.nemenyi import q_alpha
from ...text import Words, _
from ..sections.common import learner_cell
from .case import Case, Working, alike, written_sum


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


def friedman_chi2(case: Case) -> Working:
    n, k = case.result.values.shape
    squares = written_sum([f"{tex(rank)}^2" for rank in case.result.summary["mean_rank"]])
    formula = r"\tau_{\chi^2} = \frac{12N}{k(k+1)}\left(\sum_{i=1}^k r_i^2 - \frac{k(k+1)^2}{4}\right)"
    numbers = rf"\frac{{12\times {n}}}{{{k}\times {k + 1}}}\left({squares} - \frac{{{k}\times {k + 1}^2}}{{4}}\right)"
    return Working(
        alike(case), r"\tau_{\chi^2}", formula, rf"\tau_{{\chi^2}} = {numbers} = {case.value}", _mean_ranks(case)
    )


def friedman_f(case: Case) -> Working:
    (n, k), chi2 = case.result.values.shape, case.statistic_of("friedman_chi2")
    formula = r"\tau_F = \frac{(N-1)\tau_{\chi^2}}{N(k-1)-\tau_{\chi^2}}"
    return Working(
        alike(case),
        r"\tau_F",
        formula,
        rf"\tau_F = \frac{{{n - 1}\times {chi2}}}{{{n}\times {k - 1}-{chi2}}} = {case.value}",
    )


def friedman(case: Case) -> Working:
    text = _("Start from the book's χ² (2.34), and correct it for ties: t is the size of each group of tied ranks.")
    formula = r"\chi^2 = \tau_{\chi^2} \div \left(1-\frac{\sum(t^3-t)}{N(k^3-k)}\right)"
    numbers = rf"\chi^2 = {case.statistic_of('friedman_chi2')} \div {case('tie_factor')} = {case.value}"
    return Working(alike(case), r"\chi^2", formula, numbers, [Paragraph(text)])


def nemenyi(case: Case) -> Working:
    (n, k), alpha = case.result.values.shape, case.result.sample.options.alpha
    root, cd = rf"\sqrt{{\frac{{{k}\times {k + 1}}}{{6\times {n}}}}}", tex(case.test.outcome.null(0).critical(alpha))
    return Working(
        alike(case),
        "|r_i-r_j|",
        r"CD = q_\alpha\sqrt{\frac{k(k+1)}{6N}}",
        rf"CD = {tex(q_alpha(k, alpha))}\times {root} = {cd}",
    )


def mean_rank_z(case: Case) -> Working:
    (n, k), (a, b) = case.result.values.shape, (tex(case.result.summary["mean_rank"][i]) for i in case.who)
    numbers = rf"z = ({a}-{b}) \div \sqrt{{\frac{{{k}\times {k + 1}}}{{6\times {n}}}}} = {case.value}"
    return Working(alike(case), "z", r"z = (r_i-r_j) \div \sqrt{\frac{k(k+1)}{6N}}", numbers)


def wilcoxon(case: Case) -> Working:
    text = _(
        "Drop the ties, and rank the other differences by their size. W⁺ adds the ranks where {first} is better, and "
        "W⁻ those where {second} is.",
        **case.names,
    )
    return Working(
        alike(case),
        "W",
        r"W = \min(W^+, W^-)",
        rf"W = \min({case('w_plus')}, {case('w_minus')}) = {case.value}",
        [Paragraph(text)],
    )


def _rank_variant(symbol: str, formula: str, text: Words) -> Callable[[Case], Working]:
    return lambda case: Working(alike(case), symbol, formula, f"{symbol} = {case.value}", [Paragraph(text)])


quade = _rank_variant(
    "F",
    r"F = \frac{(N-1)B}{A-B},\quad A = \sum_{i,j}S_{ij}^2,\quad B = \frac{1}{N}\sum_j\left(\sum_i S_{ij}\right)^2",
    _("S is each centred rank, weighted by the rank of its dataset's range of scores."),
)
aligned_ranks = _rank_variant(
    "T",
    r"T = \frac{(k-1)\sum_j R_{\cdot j}^2}{\frac{kN(k^2N^2-1)}{12} - \frac{1}{k}\sum_i R_{i\cdot}^2}",
    _("Take each dataset's mean off its scores, and rank them all together. R are sums of those ranks, centred."),
)
skillings_mack = _rank_variant(
    r"\chi^2",
    r"\chi^2 = A^T\Sigma^{-}A,\quad A_j = \sum_i\sqrt{\frac{12}{k_i+1}}\left(r_{ij}-\frac{k_i+1}{2}\right)",
    _("Each dataset ranks the learners that it has. Σ counts how often each pair of them meets."),
)
