import numpy as np
import pytest
from scipy import stats

from support import close, columns, compared, deciding, entries


def test_welch_against_scipy():
    scores = np.random.default_rng(0).normal([0.8, 0.82, 0.7], [0.01, 0.03, 0.1], (8, 3))
    scores[5:, 1] = np.nan
    table = columns(scores)
    result = compared(table, rows="seeds")
    assert deciding(result) == {"welch_t"}
    for test in entries(result, "welch_t"):
        expected = stats.ttest_ind(*map(table.get, test["learners"]), equal_var=False, nan_policy="omit")
        assert (test["statistic"], test["p"], test["df"]) == close((expected.statistic, expected.pvalue, expected.df))


@pytest.mark.parametrize(("split", "ratio"), [({"folds": 5}, 1 / 4), ({"test_fraction": 0.1}, 1 / 9)])
def test_corrected_t_is_scipys_t_shrunk_by_nadeau_and_bengios_factor(split, ratio):
    scores = np.random.default_rng(0).normal([0.8, 0.82], 0.02, (20, 2))
    (test,) = entries(compared(columns(scores), **split), "corrected_t")
    t = stats.ttest_rel(*scores.T).statistic / np.sqrt(1 + 20 * ratio)
    assert (test["statistic"], test["p"], test["df"]) == close((t, 2 * stats.t.sf(abs(t), 19), 19))
