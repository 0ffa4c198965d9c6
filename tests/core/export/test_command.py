import json
import os
import shlex
from pathlib import Path

import pytest

from foldwise.core.analyses.compare import analyse
from foldwise.core.analyses.lab.rounds import decompose
from foldwise.core.api import load
from foldwise.core.data.project import Comparison, Lab, LabOptions, Project
from foldwise.core.examples import EXAMPLES
from foldwise.core.export.command import command_for
from foldwise.core.files.datasets import bundled_dataset
from foldwise.core.files.project_file import save_project
from foldwise.core.lab.simulation import simulate
from foldwise.resources import FOLDER

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The commands are split as a POSIX shell would.")


def reproduces(run, item, source):
    """Whether the command gives the item's result, from the source and from a saved project."""
    if isinstance(item, Lab):
        *_earlier, result = simulate(item)
    else:
        result = decompose(item) if item.options.rounds else analyse(item)
    save_project(Project((EXAMPLES["demsar_ranks"].load(), Lab("other"))).added(item), Path("my work.foldwise"))
    for each in (source, ["my work.foldwise", f"--item={item.name}"]):
        found = json.loads(run(*shlex.split(command_for(item, each))[1:], "--json"))
        # Notes on how a file was read belong to the file.
        assert found | {"notices": []} == json.loads(json.dumps(result.to_dict())) | {"notices": []}


@pytest.mark.parametrize("name", ["book", "folds", "phone", "scores", "rate", "labels"])
def test_examples(run, name):
    reproduces(run, EXAMPLES[name].load(), [str(FOLDER / "examples" / EXAMPLES[name].file)])


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("datasets.csv", {"higher_is_better": False, "alpha": 0.1, "control": "k_NN 50% #1", "correction": "hochberg"}),
        ("datasets.csv", {"higher_is_better": True, "rope": 0.01, "seed": 7, "pair": ["=1+1", "<b>a&b</b>"]}),
        ("folds.csv", {"higher_is_better": True, "test_fraction": 0.25}),
        ("folds.csv", {"higher_is_better": True, "seeds": True}),
        ("scores.csv", {"positive": "0"}),
        ("scores.csv", {"rounds": "squared"}),
    ],
)
def test_options(run, file, options):
    item, _notes = load(file, options)
    reproduces(run, Comparison("-it's mine", item.table, item.options), [file])


@pytest.mark.parametrize(
    "options",
    [{"target": "-x**2 + 1", "noise": 0.2, "seed": 3}, {"learner": "knn", "against_size": True, "value": 3}],
)
def test_simulations(run, options):
    reproduces(run, Lab("lab", LabOptions(rounds=10, **options)), [])


def test_a_curve_on_real_data(run):
    reproduces(run, Lab("lab", LabOptions("knn", rounds=10), bundled_dataset("iris")), ["iris"])


def test_a_report_gives_its_command_without_the_folders(run, tmp_path):
    printed = run("compare", str(tmp_path / "datasets.csv"), "--higher", "--json", f"--out={tmp_path / 'r.md'}")
    (command,) = (line for line in Path("r.md").read_text("utf-8").splitlines() if line.startswith("    foldwise"))
    assert tmp_path.name not in command
    assert run(*shlex.split(command)[1:]) == printed
