"""What each test is called. A new test is a function in `stats` and an entry here."""

from typing import NamedTuple

from ..text import Words, _


class About(NamedTuple):
    name: Words
    symbol: Words
    equation: str = ""  # in the book
    undefined: Words = ""  # why the statistic can be undefined

    @property
    def title(self) -> Words:
        return _("{test} ({equation})", test=self.name, equation=self.equation) if self.equation else self.name


_NO_VARIANCE = _("the differences have no variance")
_NO_VARIANCE_5X2 = _("both halves of every repeat give the same difference, so the variance is zero")
_NO_DISAGREEMENT = _("the learners are right on exactly the same cases")
_ALL_TIED = _("the learners tie on every dataset")

TESTS = {
    "friedman": About(_("Friedman"), "χ²", undefined=_ALL_TIED),
    "friedman_chi2": About(_("Friedman χ²"), "χ²", "2.34"),
    "friedman_f": About(
        _("Friedman F"), "F", "2.35", _("every dataset ranks the learners alike, so F divides by zero")
    ),
    "nemenyi": About(_("Nemenyi"), "|Δr|", "2.36"),
    "wilcoxon": About(_("Wilcoxon"), "W"),
    "sign": About(_("Sign test"), "S"),
    "mean_rank_z": About(_("Mean-rank z"), "z"),
    "quade": About(_("Quade"), "F", undefined=_("the weighted ranks do not vary from dataset to dataset")),
    "aligned_ranks": About(_("Aligned ranks"), "T", undefined=_ALL_TIED),
    "skillings_mack": About(_("Skillings–Mack"), "χ²", undefined=_ALL_TIED),
    "binomial": About(_("Binomial test"), _("errors"), "2.27"),
    "one_sample_t": About(_("One-sample t"), "t", "2.30", _("the error rate is the same on every fold")),
    "delong": About(_("DeLong"), "z", undefined=_("the difference in AUC has no variance")),
    "bayes_t": About(_("Bayesian correlated t-test"), ""),
    "bayes_signed_rank": About(_("Bayesian signed-rank test"), ""),
    "bayes_sign": About(_("Bayesian sign test"), ""),
    "bayes_hierarchical": About(_("Bayesian hierarchical test"), ""),
    "corrected_t": About(_("Corrected t"), "t", undefined=_NO_VARIANCE),
    "paired_t": About(_("Paired t"), "|t|", "2.31", _NO_VARIANCE),
    "paired_t_all": About(_("Plain t over all repeats"), "t", undefined=_NO_VARIANCE),
    "cv52_f": About(_("5×2 CV F"), "F", undefined=_NO_VARIANCE_5X2),
    "cv52_t": About(_("5×2 CV t"), "t", "2.32", _NO_VARIANCE_5X2),
    "cv52_t_dietterich": About(_("Dietterich's 5×2 CV t"), "t", undefined=_NO_VARIANCE_5X2),
    "welch_t": About(_("Welch's t"), "t", undefined=_("the scores do not vary from seed to seed")),
    "cochran_q": About(_("Cochran's Q"), "Q", undefined=_NO_DISAGREEMENT),
    "mcnemar_exact": About(_("Exact McNemar"), "min(e₀₁, e₁₀)"),
    "mcnemar_chi2": About(_("McNemar χ²"), "χ²", "2.33", _NO_DISAGREEMENT),
}

CORRECTIONS = {
    "holm": _("Holm"),
    "bonferroni": _("Bonferroni–Dunn"),
    "hochberg": _("Hochberg"),
    "shaffer": _("Shaffer"),
    "bergmann_hommel": _("Bergmann–Hommel"),
}
