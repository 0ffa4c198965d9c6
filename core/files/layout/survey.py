"""Gives every column its role. Where two readings would give different results, it doubts instead."""

import re
from dataclasses import replace

from ...data import metrics
from ...data.labels import distinct_names
from ...errors import InputError
from ...text import _, listed, tr
from ..formats.source import Source
from ..reading import Reading, Role
from . import doubts, keys, summaries, tools, truth, vocabulary
from .draft import Draft
from .header import find_header, first_row_as_header
from .headings import score_columns
from .orientation import orient
from .plan import Column, Plan


def survey(source: Source, reading: Reading) -> Plan:
    if source.starts_with_names:
        header = first_row_as_header(source.head)
    else:
        header = find_header(source.head, reading.header, reading.roles)
    names = distinct_names(name or tr("Column {n}", n=i) for i, name in enumerate(header.names, 1))
    chosen = _chosen_roles(names, reading)
    if reading.assume_folds and not reading.rows and "dataset" not in map(vocabulary.role_named, names):
        reading = replace(reading, rows="folds")
    if plan := tools.recognised(header):
        columns = [replace(each, name=names[i], role=chosen.get(i, each.role)) for i, each in enumerate(plan.columns)]
        changed = replace(plan, columns=columns, seeds=reading.rows == "seeds")
        plan = changed if changed.having("learner") == plan.having("learner") else replace(changed, name_learners=None)
    else:
        plan = _general_plan(Draft(header, names, reading, chosen, source.is_exact), source.sheet)
    doubt = doubts.which_sheet([source.sheet, *source.rival_sheets]) if source.rival_sheets else plan.doubt
    return replace(plan, start=header.start, headings=header.names, doubt=doubt)


def _chosen_roles(names: list[str], reading: Reading) -> dict[int, Role]:
    chosen: dict[int, Role] = {}
    folded = [name.casefold() for name in names]
    for name, role in reading.roles.items():
        if name.casefold() not in folded:
            message = _("There is no column “{name}”. The columns are {names}.", name=name, names=listed(names, 20))
            raise InputError(message)
        chosen[names.index(name) if name in names else folded.index(name.casefold())] = role
    return chosen


def _general_plan(draft: Draft, sheet: str) -> Plan:
    truth.find_truth(draft)
    if draft.having("truth"):
        truth.set_aside_from_predictions(draft)
    else:
        keys.find_keys(draft)
        orient(draft)
        summaries.set_columns_aside(draft)
        _check_headings(draft)
    scores = score_columns(draft, _metric_of_table(draft, sheet))
    columns = [scores.get(i) or Column(name, draft.roles[i]) for i, name in enumerate(draft.names)]
    tool = tools.named_tool(draft.names)
    if tool in tools.RUN_TRACKERS and "learner" not in draft.chosen.values():
        draft.doubt = doubts.which_columns(tool)
    return Plan(columns, tool=tool, seeds=_are_seeds(draft, columns), doubt=draft.doubt)


def _check_headings(draft: Draft) -> None:
    written = draft.header.names
    unnamed = [i for i in draft.free() if not written[i]]
    if unnamed and any(written) and not draft.is_exact:
        draft.doubt = draft.doubt or doubts.what_column_is(draft.names[unnamed[0]])
    for i in draft.having("dataset", "learner", "fold"):
        if written[i] and written[i] in written[:i] and i not in draft.chosen:
            message = _("Two columns are called “{name}”. Are these two tables? Keep one to a sheet.", name=written[i])
            draft.doubt = InputError(message)


def _metric_of_table(draft: Draft, sheet: str) -> str:
    """The corner, a title or the sheet's name, if it says which way is better and none says otherwise."""
    for i in draft.having("dataset", "learner", "repeat", "fold")[:1]:
        corner = re.sub(r".*[(（](.+)[)）]", r"\1", draft.header.names[i])
        if metrics.higher_is_better(corner) is not None:
            return corner
    directions = {text: metrics.direction_in_title(text) for text in (*draft.header.titles, sheet) if len(text) < 300}
    telling = [text for text, direction in directions.items() if direction is not None]
    return telling[0].strip("# ") if len({directions[text] for text in telling}) == 1 else ""


def _are_seeds(draft: Draft, columns: list[Column]) -> bool:
    if draft.reading.rows in ("folds", "seeds"):
        return draft.reading.rows == "seeds"
    splits = [column.split for column in columns if column.split]
    if draft.having("fold") or (splits and draft.having("repeat")):
        return False
    labels = splits[:1] or [text for i in draft.having("repeat") for text in (draft.names[i], *draft.cells[i][:1])]
    return any(map(vocabulary.names_seeds, labels))
