"""The commands that need no window. Each imports only what it needs, so that all start quickly."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.text import _

Flags = dict[str, Any]


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_("{file}: {problem}", file=file, problem=error.message)) from error


def _json(result: Any) -> str:
    return json.dumps(result.to_dict(), allow_nan=False)


def compare(flags: Flags) -> str:
    from ..core.api import checked_result, load

    file, as_json, robustness = flags.pop("file"), flags.pop("json"), flags.pop("robustness")
    with _about(file):
        comparison, notes = load(file, flags)
        result = checked_result(comparison, notes)
    if as_json:
        return _json(result)
    from ..core.analyses.report import report_of
    from ..core.export.text import report_text

    asked = {
        "pick": result.checks,
        "probability": flags["rope"] is not None,
        "planning": flags["smallest"],
        "robustness": robustness,
    }
    return report_text(report_of(result, comparison.name), ["overview", "tests", *filter(asked.get, asked)])


def curve(flags: Flags) -> str:
    from ..core.analyses.lab.report import lab_report
    from ..core.data.project import Lab, LabOptions
    from ..core.export.text import report_text
    from ..core.lab.simulation import learner_of, simulate
    from ..core.lab.targets import TARGETS

    as_json, values, data, fixed = (flags.pop(name) for name in ("json", "values", "data", "size_curve"))
    options = dict(learner_of(Lab("", LabOptions(flags["learner"]))).opening)
    dataset = None
    if data:
        from ..core.files.datasets import BUNDLED, bundled_dataset, read_dataset

        with _about(data):
            dataset = bundled_dataset(data) if data in BUNDLED else read_dataset(Path(data))
            if flags["column"] not in (None, *dataset.columns):
                raise InputError(
                    _(
                        "There is no column “{name}”. The columns are {names}.",
                        name=flags["column"],
                        names=", ".join(dataset.columns),
                    )
                )
        options["train_size"] = min(len(dataset.values), 500)
    elif flags["target"] in TARGETS and TARGETS[flags["target"]].has_classes:
        options["noise"] = 0.1
    if fixed is not None:
        options |= {"against_size": True, "value": fixed}
    options |= {name: value for name, value in flags.items() if value is not None}
    lab = Lab(str(_("Bias and variance")), LabOptions(**options), dataset)
    *_earlier, found = simulate(lab, values)
    return _json(found) if as_json else report_text(lab_report(lab, found), ["overview"])


def decompose(flags: Flags) -> str:
    from ..core.analyses.lab import rounds
    from ..core.api import load, refuse_text_cells
    from ..core.export.text import report_text

    file, as_json, flags["rounds"] = flags.pop("file"), flags.pop("json"), flags.pop("loss")
    with _about(file):
        comparison, _notes = load(file, flags)
        refuse_text_cells(comparison)
        found = rounds.decompose(comparison)
    return _json(found) if as_json else report_text(rounds.rounds_report(found, comparison.name), ["overview"])
