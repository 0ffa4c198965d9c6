"""Where the methods were published."""

REFERENCES = {
    "Alpaydin, 1999": "Alpaydin, E. (1999). Combined 5×2 cv F test for comparing supervised classification learning "
    "algorithms. Neural Computation, 11(8), 1885–1892.",
    "Benavoli et al., 2017": "Benavoli, A., Corani, G., Demšar, J., and Zaffalon, M. (2017). Time for a change: a "
    "tutorial for comparing multiple classifiers through Bayesian analysis. JMLR, 18(77), 1–36.",
    "Bergmann and Hommel, 1988": "Bergmann, B., and Hommel, G. (1988). Improvements of general multiple test "
    "procedures for redundant systems of hypotheses. In Multiple Hypotheses Testing, 100–115. Springer.",
    "Cochran, 1950": "Cochran, W. G. (1950). The comparison of percentages in matched samples. "
    "Biometrika, 37, 256–266.",
    "DeLong et al., 1988": "DeLong, E. R., DeLong, D. M., and Clarke-Pearson, D. L. (1988). Comparing the areas under "
    "two or more correlated receiver operating characteristic curves. Biometrics, 44(3), 837–845.",
    "Demšar, 2006": "Demšar, J. (2006). Statistical comparisons of classifiers over multiple data sets. JMLR, 7, 1–30.",
    "Dietterich, 1998": "Dietterich, T. G. (1998). Approximate statistical tests for comparing supervised "
    "classification learning algorithms. Neural Computation, 10(7), 1895–1923.",
    "Domingos, 2000": "Domingos, P. (2000). A unified bias-variance decomposition and its applications. In "
    "Proceedings of ICML, 231–238.",
    "Dunn, 1961": "Dunn, O. J. (1961). Multiple comparisons among means. JASA, 56(293), 52–64.",
    "Friedman, 1937": "Friedman, M. (1937). The use of ranks to avoid the assumption of normality implicit in the "
    "analysis of variance. JASA, 32(200), 675–701.",
    "Hochberg, 1988": "Hochberg, Y. (1988). A sharper Bonferroni procedure for multiple tests of significance. "
    "Biometrika, 75(4), 800–802.",
    "Hodges and Lehmann, 1962": "Hodges, J. L., and Lehmann, E. L. (1962). Rank methods for combination of independent "
    "experiments in analysis of variance. Annals of Mathematical Statistics, 33(2), 482–497.",
    "Holm, 1979": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of "
    "Statistics, 6(2), 65–70.",
    "Iman and Davenport, 1980": "Iman, R. L., and Davenport, J. M. (1980). Approximations of the critical region of "
    "the Friedman statistic. Communications in Statistics, 9(6), 571–595.",
    "McNemar, 1947": "McNemar, Q. (1947). Note on the sampling error of the difference between correlated proportions "
    "or percentages. Psychometrika, 12(2), 153–157.",
    "Nadeau and Bengio, 2003": "Nadeau, C., and Bengio, Y. (2003). Inference for the generalization error. Machine "
    "Learning, 52(3), 239–281.",
    "Nemenyi, 1963": "Nemenyi, P. (1963). Distribution-free Multiple Comparisons. PhD thesis, Princeton University.",
    "Quade, 1979": "Quade, D. (1979). Using weighted rankings in the analysis of complete blocks with additive block "
    "effects. JASA, 74(367), 680–683.",
    "Shaffer, 1986": "Shaffer, J. P. (1986). Modified sequentially rejective multiple test procedures. JASA, 81(395), "
    "826–831.",
    "Skillings and Mack, 1981": "Skillings, J. H., and Mack, G. A. (1981). On the use of a Friedman-type statistic in "
    "balanced and unbalanced block designs. Technometrics, 23(2), 171–177.",
    "Welch, 1947": "Welch, B. L. (1947). The generalization of “Student's” problem when several different population "
    "variances are involved. Biometrika, 34, 28–35.",
    "Wilcoxon, 1945": "Wilcoxon, F. (1945). Individual comparisons by ranking methods. "
    "Biometrics Bulletin, 1(6), 80–83.",
    "Zhou, 2016": "Zhou, Z.-H. (2016). Machine Learning (in Chinese), chapter 2. Tsinghua University Press.",
}
CORRECTION_SOURCES = {
    "holm": "Holm, 1979",
    "bonferroni": "Dunn, 1961",
    "hochberg": "Hochberg, 1988",
    "shaffer": "Shaffer, 1986",
    "bergmann_hommel": "Bergmann and Hommel, 1988",
}
