"""Opening a million rows against pandas, in CPU time and peak memory, and reading a mapping."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas
from harness import Row, milliseconds

from foldwise.core.files.reading import Reading
from foldwise.core.files.tables import read_comparison

ROWS = 1_000_000
LEARNERS = "abcde"
# VmHWM, unlike ru_maxrss, does not inherit the parent's peak.
PEAK = """
import re, sys
from foldwise.core.files.tables import Reading, read_comparison
read_comparison(sys.argv[1], Reading())
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def tables():
    random, row = np.random.default_rng(0), np.arange(ROWS)
    keys = {
        "dataset": [f"dataset_{i}" for i in row // 1000],
        "learner": [f"model{i}" for i in row // 100 % 10],
        "repeat": row // 10 % 10 + 1,
        "fold": row % 10 + 1,
    }
    yield "long with keys", {**keys, "accuracy": random.random(ROWS)}
    yield "5 learners' labels", {name: random.integers(0, 10, ROWS) for name in ("y_true", *LEARNERS)}
    truth, scores = random.integers(0, 2, ROWS), random.random((len(LEARNERS), ROWS))
    yield "5 learners' scores, 6 digits", {"y_true": truth, **dict(zip(LEARNERS, scores.round(6)))}
    yield "5 learners' scores, 17 digits", {"y_true": truth, **dict(zip(LEARNERS, scores))}


def rows():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, columns in tables():
            pandas.DataFrame(columns).to_csv(path, index=False)
            work = f"Open a million rows: {name}"
            ours, theirs = partial(read_comparison, path, Reading()), partial(pandas.read_csv, path)
            yield Row(work, milliseconds(ours), "pandas.read_csv", milliseconds(theirs), 3, ceiling=True)
            if sys.platform == "linux":
                peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / 1000
                yield Row(f"{work}, peak memory", peak, "the budget", 1000, 1, "MB", ceiling=True)
    mapping = {f"learner {i}": scores for i, scores in enumerate(np.random.default_rng(0).random((40, 112)))}
    ours = milliseconds(partial(read_comparison, mapping, Reading(rows="datasets")))
    yield Row("Read a mapping, 112×40", ours, "the budget", 3, 1, ceiling=True)
