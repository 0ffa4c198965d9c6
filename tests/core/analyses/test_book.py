"""The worked example and the tables of Zhou, Machine Learning (2016), section 2.4."""

import pytest

from foldwise.core.stats.nemenyi import q_alpha
from foldwise.core.stats.nulls import ChiSquare, FisherF, StudentT
from support import close, compared, deciding, different, entry, sets, shared_json

TABLE_2_5 = {"A": [1, 1, 1, 1], "B": [2, 2.5, 2, 2], "C": [3, 2.5, 3, 3]}


@pytest.mark.parametrize(("textbook", "omnibus"), [(True, "friedman_f"), (False, "friedman")])
def test_table_2_5(textbook, omnibus):
    result = compared(TABLE_2_5, higher_is_better=False, rows="datasets", textbook=textbook)
    f = entry(result, "friedman_f")
    assert [result["summary"][name]["mean_rank"] for name in "ABC"] == [1, 2.125, 2.875]
    assert (round(f["statistic"], 3), round(f["critical"], 3), f["df"]) == (24.429, 5.143, [2, 6])
    assert round(entry(result, "nemenyi", "A", "B")["critical"], 3) == 1.657
    assert deciding(result) == {omnibus, "nemenyi"}
    assert different(result, "nemenyi") == sets(["AC"])
    assert (result["pick"], result["groups"]) == ("A", [["A", "B"], ["B", "C"]])


@pytest.mark.parametrize("level", ["0.05", "0.10"])
def test_critical_values(level):
    book, alpha = shared_json("reference/zhou_book.expected.json"), float(level)
    t, f, q = (book[f"table_2.{number}"] for number in (3, 6, 7))
    assert [StudentT(k - 1).critical(alpha) for k in t["k"]] == close(t["computed"][level])
    assert [q_alpha(k, alpha) for k in q["k"]] == close(q["computed"][level])
    for n, row in f["computed"][level].items():
        assert [FisherF(k - 1, (k - 1) * (int(n) - 1)).critical(alpha) for k in f["k"]] == close(row)
    assert round(ChiSquare(1).critical(alpha), 4) == book["printed_in_prose"]["chi2_df1"][level]
