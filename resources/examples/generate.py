"""Trains real learners to make the generated examples. Times depend on the machine; the rest is seeded."""

import csv
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

LEARNERS: dict[str, Any] = {
    "Forest": ExtraTreesClassifier(300, random_state=0),
    "SVM": make_pipeline(StandardScaler(), SVC(C=3)),
    "Network": make_pipeline(StandardScaler(), MLPClassifier((16,), solver="lbfgs", alpha=1, random_state=0)),
    "kNN": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    "Logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "Tree": DecisionTreeClassifier(random_state=0),
    "Bayes": GaussianNB(),
}


def write(name: str, header: list[str], rows: Iterable[Any]) -> None:
    with Path(__file__).with_name(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def folds(data: Any, names: list[str], repeats: int, k: int) -> Iterator[list[Any]]:
    """Learner, repeat, fold, accuracy, and the seconds that 100,000 predictions take."""
    x, y = data
    for i, (train, test) in enumerate(
        RepeatedStratifiedKFold(n_splits=k, n_repeats=repeats, random_state=0).split(x, y)
    ):
        for name in names:
            model, start = LEARNERS[name].fit(x[train], y[train]), time.process_time()
            model.predict(np.resize(x, (2000, x.shape[1])))
            seconds = 50 * (time.process_time() - start)
            yield [name, i // k + 1, i % k + 1, round(model.score(x[test], y[test]), 4), f"{seconds:.3g}"]


def main() -> None:
    real: dict[str, Any] = {
        name: getattr(datasets, f"load_{name}")(return_X_y=True) for name in ("iris", "wine", "breast_cancer", "digits")
    }
    made = {
        f"synthetic {i}": datasets.make_classification(
            900, 8 + 3 * i, n_informative=4 + i, n_classes=2 + i % 3, flip_y=0.03, random_state=i
        )
        for i in range(1, 9)
    }
    keys = ["learner", "repeat", "fold", "accuracy"]
    cancer = folds(real["breast_cancer"], ["Logistic", "SVM", "kNN", "Tree"], 10, 10)
    write("cancer_folds.csv", keys, (row[:4] for row in cancer))
    write("wine_5x2.csv", keys, (row[:4] for row in folds(real["wine"], ["Logistic", "kNN", "Tree"], 5, 2)))
    rows = ([name, *row] for name, data in (real | made).items() for row in folds(data, list(LEARNERS)[:6], 2, 5))
    write("benchmark.csv", ["dataset", *keys, "time"], rows)

    x, x_test, y, y_test = train_test_split(*real["digits"], test_size=0.4, random_state=0)
    names = ["SVM", "Logistic", "Tree"]
    write("digits_labels.csv", ["y_true", *names], zip(y_test, *(LEARNERS[n].fit(x, y).predict(x_test) for n in names)))
    features, target = real["breast_cancer"]
    x, x_test, y, y_test = train_test_split(features[:, [1, 4, 5, 8]], 1 - target, test_size=0.5, random_state=0)
    names = ["Logistic", "Bayes", "kNN"]
    scores = (LEARNERS[name].fit(x, y).predict_proba(x_test)[:, 1].round(4) for name in names)
    write("cancer_scores.csv", ["y_true", *names], zip(y_test, *scores))


if __name__ == "__main__":
    main()
