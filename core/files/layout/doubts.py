"""The questions that a table's layout can raise."""

from collections.abc import Sequence

from ...errors import Answer, Doubt
from ...text import _, listed

COLUMN_FLAGS = "--learner-column, --dataset-column, --repeat-column, --fold-column"


def which_sheet(sheets: Sequence[str]) -> Doubt:
    question = _("Which sheet holds the scores? There are {names}.", names=listed(sheets, 12))
    return Doubt(question, "--sheet NAME", [Answer(name, {"sheet": name}) for name in sheets[:6]])


def which_columns(tool: str = "") -> Doubt:
    if tool:
        question = _("This is a list of runs from {tool}. Which columns name the learner and the dataset?", tool=tool)
    else:
        question = _("Which columns name the learner, the dataset and the fold? Their headings do not say.")
    return Doubt(question, COLUMN_FLAGS)


def datasets_or_folds() -> Doubt:
    answers = [
        Answer(_("Datasets"), {"rows": "datasets"}),
        Answer(_("Folds of one dataset"), {"rows": "folds"}),
        Answer(_("Seeds on one fixed split"), {"rows": "seeds"}),
    ]
    question = _(
        "Are a learner's scores from different datasets, or from folds of one dataset? Nothing in the table says."
    )
    return Doubt(question, "--rows datasets|folds|seeds", answers)


def what_rows_are(labels: Sequence[str]) -> Doubt:
    question = _("Are the rows ({names}) datasets, folds of one dataset, or learners?", names=listed(labels, 3))
    answers = [*datasets_or_folds().answers, Answer(_("Learners"), {"learners": "rows"})]
    return Doubt(question, "--rows datasets|folds|seeds | --learners rows", answers)


def what_column_is(name: str) -> Doubt:
    question = _("“{name}” holds numbers but has no heading. Are they a learner's scores?", name=name)
    answers = [
        Answer(_("Yes"), {"roles": {name: "score"}}),
        Answer(_("No, leave the column out"), {"roles": {name: "ignore"}}),
    ]
    return Doubt(question, f'--score-column "{name}" | --ignore-column "{name}"', answers)
