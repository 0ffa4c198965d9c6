"""Finds the columns that are not scores: true classes, keys, and whatever stands aside."""

from ...data.metrics import is_metric
from ...data.numbers import is_number
from . import doubts, vocabulary
from .draft import ROW_KEYS, Draft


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
    others = [i for i in draft.free() if i != truth and not vocabulary.role_named(draft.names[i])]
    if any(2 * sum(cell in classes for cell in draft.cells[i]) > len(draft.cells[i]) for i in others):
        return True
    has_keys = any(vocabulary.role_named(name) in ("dataset", "learner") for name in draft.names)
    return not has_keys and 2 * len(classes) <= len(draft.cells[truth])  # Scores, then, for a few classes.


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


def find_keys(draft: Draft) -> None:
    _by_heading(draft)
    _set_aside(draft)
    _by_content(draft)


def _by_heading(draft: Draft) -> None:
    for i in draft.free():
        role, cells = vocabulary.role_named(draft.header.names[i]), draft.cells[i]
        # A learner may itself be called "model" or "data", and then its column holds scores.
        holds_scores = draft.has_fractions(i) and (i > 0 or draft.is_exact) and 2 * len(set(cells)) > len(cells)
        if role in (None, "truth") or holds_scores:
            continue
        if role in ("fold", "dataset") and vocabulary.are_parts(cells):
            role = "metric"  # Training and test scores are two metrics, not two folds.
        draft.roles[i] = "ignore" if role in draft.chosen.values() else role
    # Several columns for one key are joined, except that an id adds nothing to a name.
    for role in ("dataset", "learner"):
        ids = [i for i in draft.having(role) if i not in draft.chosen and vocabulary.names_ids(draft.names[i])]
        if len(ids) < len(draft.having(role)):
            draft.roles.update(dict.fromkeys(ids, "ignore"))


def _set_aside(draft: Draft) -> None:
    has_names = any(draft.header.names)
    for i in draft.free():
        heading, cells = draft.header.names[i], draft.cells[i]
        is_unnamed = not heading and has_names  # as is the index that pandas and R write
        is_count = not draft.has_fractions(i) and (is_unnamed or vocabulary.is_aside(heading))
        is_aside = draft.numeric[i] and not draft.is_exact and (is_count or vocabulary.is_spread(heading))
        if is_aside or not (heading or cells):
            draft.roles[i] = "ignore"


def _by_content(draft: Draft) -> None:
    """Columns of text that no known heading explains. Only their cells can tell, and often they cannot."""
    texts = [i for i in draft.free() if not draft.numeric[i]]
    first_score = next((i for i in draft.free() if draft.numeric[i]), 0)
    # Among the scores, a column with some numbers is a learner that mostly failed, and its cells will be marked.
    texts = [i for i in texts if i < first_score or not any(map(is_number, draft.cells[i]))]
    draft.roles.update(dict.fromkeys(texts, "ignore"))
    varied = [i for i in texts if len(set(draft.header.cells(i))) > 1 or len(draft.header.body) == 1]
    varied = [i for i in varied if not vocabulary.is_remark(draft.names[i])]
    for i in varied:
        if draft.reading.rows != "datasets" and (role := vocabulary.split_role(draft.cells[i])):
            draft.roles[i] = "ignore" if draft.having(role) else role
    unknown = [i for i in varied if draft.roles[i] == "ignore"]
    if not draft.having(*ROW_KEYS):
        # Only a column that differs in every row can name the rows by itself.
        labels = [i for i in unknown if len(set(draft.cells[i])) == len(draft.cells[i])]
        if len(unknown) == 1 or len(labels) == 1 or (labels and not _one_score_a_row(draft)):
            draft.roles[(labels or unknown)[0]] = "dataset"
            return
    _by_likeness(draft, unknown)
    if draft.having(*ROW_KEYS):
        return
    free = draft.free()
    if unknown:
        draft.doubt = doubts.which_columns()
    elif len(free) > 2 and draft.counts_rows(free[0]) and not draft.is_exact:
        draft.roles[free[0]] = "dataset"
    elif draft.reading.rows is None:
        draft.doubt = doubts.datasets_or_folds()


def _one_score_a_row(draft: Draft) -> bool:
    return all(map(is_metric, draft.headings()))


def _by_likeness(draft: Draft, unknown: list[int]) -> None:
    for i in unknown:
        cells = draft.cells[i]
        if not draft.having("metric") and all(map(is_metric, cells)):
            draft.roles[i] = "metric"
        elif not draft.having("dataset") and vocabulary.share_like_datasets(cells) > 0.3:
            draft.roles[i] = "dataset"
        elif not draft.having("learner") and _one_score_a_row(draft) and vocabulary.share_like_learners(cells) > 0.3:
            draft.roles[i] = "learner"
    left = [i for i in unknown if draft.roles[i] == "ignore"]
    if len(left) == 1 and draft.having(*ROW_KEYS) and not draft.having("learner") and _one_score_a_row(draft):
        draft.roles[left[0]] = "learner"
    elif len(left) == 1 and _only_learners_repeat(draft):
        draft.roles[left[0]] = "fold" if draft.reading.rows in ("folds", "seeds") else "dataset"
        draft.doubt = None if draft.reading.rows else doubts.datasets_or_folds()


def _only_learners_repeat(draft: Draft) -> bool:
    """The learner is the only key so far, and it does not tell the rows apart."""
    keys = draft.having(*ROW_KEYS)
    is_only_key = len(keys) == 1 and keys == draft.having("learner")
    return is_only_key and len(set(draft.cells[keys[0]])) < len(draft.cells[keys[0]])
