import numpy as np
import pytest

from foldwise.cli.main import main

NAMES = ["=1+1", "<b>a&b</b>", "k_NN 50% #1", "朴素贝叶斯", "<r>x</r>", "GradientBoosting(n_estimators=500; depth=3)"]


@pytest.fixture
def names():
    return NAMES


@pytest.fixture
def run(qapp, tmp_path, monkeypatch, capsys):
    """Runs a command among small tables of each design, and returns what it prints."""
    monkeypatch.chdir(tmp_path)
    random, k = np.random.default_rng(0), len(NAMES)
    scores = random.normal(np.linspace(0.8, 0.6, k), 0.02, (20, k)).round(4).astype(str)
    scores[3, 1] = ""  # for a notice
    truth = np.arange(40) % 2
    chances = (0.35 + 0.3 * truth[:, None] + random.uniform(-0.3, 0.3, (40, k))).round(3)
    tables = {
        "datasets": [["dataset", *NAMES], *([f"d{i}", *row] for i, row in enumerate(scores))],
        "folds": [["fold", *NAMES], *([i + 1, *row] for i, row in enumerate(scores[4:14]))],
        "scores": [["y_true", *NAMES], *([y, *row] for y, row in zip(truth, chances))],
        "labels": [["y_true", *NAMES], *([y, *row] for y, row in zip(truth, chances.round().astype(int)))],
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")

    def run(*words):
        code, (out, err) = main(words), capsys.readouterr()
        assert (code, err) == (0, "")
        return out

    return run
