"""Recognises a test set: a column of true classes, and the columns that predict it."""

from ...errors import InputError
from ...text import _
from . import vocabulary
from .draft import Draft


def find_truth(draft: Draft) -> None:
    """A heading such as y_true is enough. "Class" or "label" also needs a column that predicts it."""
    if draft.having("truth"):
        return
    named = [i for i in draft.free() if vocabulary.role_named(draft.names[i]) == "truth"]
    sure = [i for i in named if vocabulary.is_surely_truth(draft.names[i])]
    if found := sure or [i for i in named if _is_predicted(draft, i)]:
        draft.roles[found[0]] = "truth"


def _is_predicted(draft: Draft, truth: int) -> bool:
    classes = set(draft.cells[truth])
    keys = [i for i in draft.free() if vocabulary.role_named(draft.names[i]) in ("dataset", "learner")]
    if any(len(set(draft.cells[i])) == len(draft.cells[i]) for i in keys):
        return False  # Every row is a dataset of its own, so Y is a learner, like X and Z.
    others = [i for i in draft.free() if i != truth and not vocabulary.role_named(draft.names[i])]
    if any(2 * sum(cell in classes for cell in draft.cells[i]) > len(draft.cells[i]) for i in others):
        return True
    return not keys and 2 * len(classes) <= len(draft.cells[truth])  # Scores, then, for a few classes.


def set_aside_from_predictions(draft: Draft) -> None:
    """Row numbers, file names, the text that was classified and the like."""
    rows = len(draft.header.body)
    classes = {cell.casefold() for i in draft.having("truth") for cell in draft.header.cells(i)}
    for i in draft.free() if any(draft.header.names) else ():
        heading, cells = draft.header.names[i], {cell.casefold() for cell in draft.header.cells(i)}
        is_foreign = not cells & classes and not draft.numeric[i]
        # In a long table sorted by class, one foreign word may be a class that is yet to come.
        is_text = is_foreign and (len(cells) > max(0.7 * rows, len(classes)) or (len(cells) == 1 and rows < 100))
        is_named = vocabulary.is_aside(heading) or vocabulary.role_named(heading) not in (None, "learner")
        is_index = draft.counts_rows(i) and len(cells) > len(classes)
        if not heading or is_text or is_index or (is_named and not draft.is_exact):
            draft.roles[i] = "ignore"
        elif is_foreign and vocabulary.role_named(heading) == "learner":
            message = _(
                "The column “{name}” stacks the learners one below another. "
                "Give each learner's predictions a column of their own, beside the true classes.",
                name=heading,
            )
            draft.doubt = InputError(message)
