"""The commands that need no window. Each imports only what it needs, so that all start quickly."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.text import _
from .output import Output
from .quick_start import load_only_scipys_ufuncs

Flags = dict[str, Any]


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_("{file}: {problem}", file=file, problem=error.message)) from error


def compare(flags: Flags) -> str:
    load_only_scipys_ufuncs()
    from ..core.api import checked_result, load

    output, file = Output(flags), flags.pop("file")
    with _about(file):
        comparison, notes = load(file, flags)
        result = checked_result(comparison, notes)

    def report() -> Any:
        from ..core.analyses.report import report_of

        return report_of(result, comparison.name)

    return output.deliver(result, report)


def curve(flags: Flags) -> str:
    from ..core.analyses.lab.report import lab_report
    from ..core.data.project import Lab, LabOptions
    from ..core.lab.simulation import learner_of, simulate
    from ..core.lab.targets import TARGETS

    output = Output(flags)
    values, data, fixed, item = (flags.pop(name) for name in ("values", "data", "size_curve", "item"))
    options = dict(learner_of(Lab("", LabOptions(flags["learner"]))).opening)
    dataset = None
    if data:
        from ..core.files.datasets import BUNDLED, bundled_dataset, read_dataset

        with _about(data):
            if data.lower().endswith(".foldwise"):
                from ..core.api import item_of

                if not (dataset := (saved := item_of(Path(data), item, Lab)).dataset):
                    raise InputError(_("There is no table in it."))
                options["classify"] = saved.options.classify
            else:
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
    return output.deliver(found, lambda: lab_report(lab, found))


def decompose(flags: Flags) -> str:
    from ..core.analyses.lab import rounds
    from ..core.api import load, refuse_text_cells

    output, file, flags["rounds"] = Output(flags), flags.pop("file"), flags.pop("loss")
    with _about(file):
        comparison, _notes = load(file, flags)
        refuse_text_cells(comparison)
        found = rounds.decompose(comparison)
    return output.deliver(found, lambda: rounds.rounds_report(found, comparison.name))
