"""Exports of scikit-learn, Weka and mlr3, which are recognised outright. caret's needs only its name."""

import re
from collections import Counter
from collections.abc import Sequence

from ...data.labels import Labels, distinct_names, groups_of
from ...data.metrics import is_metric
from ...data.numbers import is_number
from ...data.table import check_size
from ..reading import Role
from .header import Header
from .plan import Column, Plan

RUN_TRACKERS = ("MLflow", "W&B")  # Only the user knows which of their columns tell learners apart.


def recognised(header: Header) -> Plan | None:
    lower = [name.lower().replace(" ", "_") for name in header.names]
    if any(name.startswith("split0_test_") for name in lower):
        return _scikit_learn(header, lower)
    if {"key_dataset", "key_scheme"} <= set(lower):
        return _weka(header, lower)
    if {"task_id", "learner_id", "iteration"} <= set(lower):
        return _mlr3(header, lower)
    return None


def named_tool(names: Sequence[str]) -> str:
    """The tool behind a table that the general rules read."""
    lower = {name.lower() for name in names}
    if {"run id", "status"} <= lower or {"run_id", "experiment_id"} <= lower:
        return "MLflow"
    if {"name", "state"} <= lower and lower & {"created", "runtime"}:
        return "W&B"
    return "caret" if "resample" in lower and any("~" in name for name in names) else ""


def _scikit_learn(header: Header, lower: list[str]) -> Plan:
    columns = []
    for name, key in zip(header.names, lower):
        if found := re.fullmatch(r"split(\d+)_test_(.+)", key):
            columns.append(Column(name, "score", metric=found[2], split=f"fold {int(found[1]) + 1}"))
        elif key in ("mean_fit_time", "mean_score_time"):
            columns.append(Column(name, "score", metric=key.removeprefix("mean_")))
        else:
            named = key.startswith("param_") or (key == "params" and not any(k.startswith("param_") for k in lower))
            columns.append(Column(name, "learner" if named else "ignore"))
    full = [column.name[6:] for column in columns if column.role == "learner"]
    last = [name.rpartition("__")[2] for name in full]
    parameters = [short if last.count(short) == 1 else name for name, short in zip(full, last)]

    def name_learners(settings: Sequence[Labels]) -> Labels:
        check_size(0, len(settings[0]))
        varied = [i for i, setting in enumerate(settings) if len(setting.present()) > 1] or range(len(settings))
        names = (
            ", ".join(f"{parameters[i]}={settings[i][row]}".removeprefix("=") for i in varied if settings[i][row])
            for row in range(len(settings[0]))
        )
        return Labels.of(distinct_names(name or "default" for name in names))

    # Its scorers are all made so that higher is better.
    directions = {column.metric: True for column in columns if column.split}
    return Plan(columns, tool="scikit-learn", directions=directions, name_learners=name_learners)


def _keyed(header: Header, lower: list[str], keys: dict[str, Role], scores: Sequence[bool]) -> list[Column]:
    return [
        Column(name, keys[key]) if key in keys else Column(name, "score" if is_score else "ignore", metric=name)
        for name, key, is_score in zip(header.names, lower, scores)
    ]


def _numeric(header: Header) -> list[bool]:
    return [any(map(is_number, header.cells(i))) for i in range(len(header.names))]


def _weka(header: Header, lower: list[str]) -> Plan:
    keys: dict[str, Role] = {
        "key_dataset": "dataset",
        "key_run": "repeat",
        "key_fold": "fold",
        "key_scheme": "learner",
        "key_scheme_options": "learner",
        "number_of_training_instances": "train_size",
        "number_of_testing_instances": "test_size",
    }
    wanted = [
        numeric and (is_metric(name) or name == "correlation_coefficient") and not name.startswith(("date", "number"))
        for name, numeric in zip(lower, _numeric(header))
    ]

    def name_learners(parts: Sequence[Labels]) -> Labels:
        groups, firsts = groups_of(*(part.codes for part in parts))
        check_size(0, len(firsts))
        schemes = [parts[0][row].rpartition(".")[2] for row in firsts]
        options = [re.split(r" (?=-[A-Za-z])", parts[-1][row]) for row in firsts]
        counts, names = Counter(schemes), []
        for scheme, own in zip(schemes, options):
            siblings = [other for kin, other in zip(schemes, options) if kin == scheme]
            special = [option for option in own if not all(option in other for other in siblings)]
            names.append(scheme if counts[scheme] == 1 else " ".join([scheme, *special]).strip())
        return Labels(tuple(distinct_names(names)), groups)

    return Plan(_keyed(header, lower, keys, wanted), tool="Weka", name_learners=name_learners)


def _mlr3(header: Header, lower: list[str]) -> Plan:
    schemes = set(header.cells(lower.index("resampling_id"))) if "resampling_id" in lower else set()
    held_out = schemes & {"subsampling", "holdout", "bootstrap"}
    keys: dict[str, Role] = {
        "task_id": "dataset",
        "learner_id": "learner",
        "iteration": "repeat" if held_out else "fold",
    }
    wanted = [
        numeric and name not in ("", "nr", "errors", "warnings") for name, numeric in zip(lower, _numeric(header))
    ]
    return Plan(_keyed(header, lower, keys, wanted), tool="mlr3")
