"""Gives every column its role. Where two readings would give different results, it doubts instead."""

import re
from dataclasses import replace

from ...data import metrics
from ...data.labels import distinct_names
from ...data.numbers import is_missing, is_number
from ...errors import Answer, Doubt, InputError
from ...text import _, listed, tr
from ..formats.source import Source
from ..reading import Reading, Role
from . import tools
from . import vocabulary as words
from .header import Header, find_header
from .plan import Column, Plan

COLUMN_FLAGS = "--learner-column, --dataset-column, --repeat-column, --fold-column"


def survey(source: Source, reading: Reading) -> Plan:
    header = find_header(source.head, 1 if source.is_exact else reading.header)
    names = distinct_names(name or tr("Column {n}", n=i) for i, name in enumerate(header.names, 1))
    chosen = _chosen_roles(names, reading)
    if reading.assume_folds and not reading.rows and not any(words.role_named(name) == "dataset" for name in names):
        reading = replace(reading, rows="folds")
    if plan := tools.recognised(header):
        columns = [replace(each, name=names[i], role=chosen.get(i, each.role)) for i, each in enumerate(plan.columns)]
        plan = replace(plan, columns=columns, seeds=reading.rows == "seeds")
    else:
        plan = _Survey(header, names, source, reading, chosen).plan()
    if len(source.sheets) > 1 and reading.sheet is None:
        answers = [Answer(name, {"sheet": name}) for name in source.sheets[:6]]
        question = _("Which sheet holds the scores? There are {names}.", names=listed(source.sheets, 12))
        plan = replace(plan, doubt=Doubt(question, "--sheet NAME", answers))
    return replace(plan, start=header.start)


def _chosen_roles(names: list[str], reading: Reading) -> dict[int, Role]:
    chosen: dict[int, Role] = {}
    folded = [name.casefold() for name in names]
    for name, role in reading.roles.items():
        if name.casefold() not in folded:
            raise InputError(
                _("There is no column “{name}”. The columns are {names}.", name=name, names=listed(names, 20))
            )
        chosen[names.index(name) if name in names else folded.index(name.casefold())] = role
    return chosen


class _Survey:
    def __init__(
        self, header: Header, names: list[str], source: Source, reading: Reading, chosen: dict[int, Role]
    ) -> None:
        self.header, self.names, self.source, self.reading, self.chosen = header, names, source, reading, chosen
        self.roles: dict[int, Role] = dict(chosen)
        self.doubt: InputError | None = None
        self.seeds = reading.rows == "seeds"
        self.filled = [[cell for cell in header.cells(i)[:40] if not is_missing(cell)] for i in range(len(names))]
        self.numeric = [2 * sum(map(is_number, cells)) >= len(cells) for cells in self.filled]

    def plan(self) -> Plan:
        self._named_keys()
        self._asides()
        if self._having("truth"):
            return Plan(self._columns(self._learners()))
        self._unnamed_keys()
        self._orient()
        self._summary_columns()
        long = self._having("learner")
        columns = self._columns(self._beside_learner_column() if long else self._learners())
        tool = tools.run_table(self.header.names)
        if tool and "learner" not in self.chosen.values():
            question = _(
                "This is a list of runs from {tool}. Which columns name the learner and the dataset?", tool=tool
            )
            self.doubt = Doubt(question, COLUMN_FLAGS)
        if "resample" in map(str.lower, self.names) and any("~" in name for name in self.names):
            tool = "caret"
        return Plan(columns, tool=tool, seeds=self._are_seeds(columns), doubt=self.doubt)

    def _having(self, *roles: Role) -> list[int]:
        return sorted(i for i, role in self.roles.items() if role in roles)

    def _free(self) -> list[int]:
        return [i for i in range(len(self.names)) if i not in self.roles]

    def _scores(self) -> list[int]:
        return sorted([*self._free(), *self._having("score")])

    def _columns(self, scores: dict[int, Column]) -> list[Column]:
        return [scores.get(i) or Column(name, self.roles[i]) for i, name in enumerate(self.names)]

    def _counts_rows(self, i: int) -> bool:
        cells = [cell for cell in self.filled[i] if is_number(cell)]
        return len(cells) > 1 and any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))

    # Keys

    def _named_keys(self) -> None:
        named = {i: role for i in self._free() if (role := words.role_named(self.header.names[i]))}
        exact_truth = [i for i in named if metrics.words_of(self.names[i]) == "y true"]
        is_test_set = self._having("truth") or exact_truth or set(named.values()) == {"truth"}
        if is_test_set and not self._having("truth"):
            self.roles[(exact_truth or list(named))[0]] = "truth"
        for i, role in named.items():
            # A learner may itself be called "model" or "data", and then its column holds scores.
            holds_scores = self.numeric[i] and i > 0 and len(set(self.filled[i])) > 0.8 * len(self.filled[i])
            holds_scores &= any(re.search(r"[.,]\d*[1-9]", cell) for cell in self.filled[i])
            if i in self.roles or holds_scores:
                continue
            if is_test_set:
                if role != "learner":
                    self.roles[i] = "ignore"
            elif role == "truth" or (self._having(role) and (role != "repeat" or role in self.chosen.values())):
                self.roles[i] = "ignore"
            else:
                self.roles[i] = role

    def _asides(self) -> None:
        for i in self._free():
            heading, cells = self.header.names[i], self.filled[i]
            row_numbers = self.numeric[i] and (not heading or heading.startswith("Unnamed")) and i == 0
            row_numbers &= all(cell.isdecimal() for cell in cells) and not self.header.is_absent
            aside = words.is_aside(heading) and not self.source.is_exact and (self.numeric[i] or self.roles or i > 0)
            unheaded = not heading and self._having("truth")
            if (not heading and not cells) or aside or unheaded or row_numbers:
                self.roles[i] = "ignore"

    def _unnamed_keys(self) -> None:
        """Columns of text that no known heading explains."""
        first_score = next((i for i in self._free() if self.numeric[i]), len(self.names))
        texts = [i for i in self._free() if not self.numeric[i]]
        for i in texts:
            cells, varies = self.filled[i], len(set(self.filled[i])) > 1
            if i > first_score and any(map(is_number, cells)):
                continue  # a learner that mostly failed, whose cells will be marked
            self.roles[i] = "ignore"
            if i > first_score or (not varies and len(cells) > 1):
                continue
            headings = [self.names[j] for j in self._scores() if self.numeric[j]]
            if words.are_splits(cells) and not self._having("fold") and self.reading.rows != "datasets":
                self.roles[i] = "fold"
            elif not self._having("dataset", "learner", "repeat", "fold") and len(texts) == 1:
                self._row_labels(i)
            elif not self._having("learner") and all(map(metrics.is_metric, headings)):
                self.roles[i] = "learner" if words.share_like_learners(cells) or self._having("dataset") else "ignore"
            elif not self._having("dataset") and words.share_like_datasets(cells):
                self.roles[i] = "dataset"
        if self._having("dataset", "learner", "repeat", "fold"):
            return
        if len(texts) > 1:
            question = _("Which columns name the learner, the dataset and the fold? Their headings do not say.")
            self.doubt = Doubt(question, COLUMN_FLAGS)
        elif (free := self._free()) and self._counts_rows(free[0]) and not self.source.is_exact and len(free) > 2:
            self._row_labels(free[0])
        elif self.reading.rows is None:
            self.doubt = _rows_doubt()

    def _row_labels(self, i: int) -> None:
        headings, labels = [self.names[j] for j in self._scores() if j != i], self.filled[i]
        self.roles[i] = "dataset" if self.reading.rows in (None, "datasets") else "fold"
        if words.are_splits(headings) or (
            len(headings) > 1 and all(map(metrics.is_metric, headings)) and not self._compound()
        ):
            if self.reading.learners != "columns" and words.share_like_datasets(labels) < 0.3:
                self.roles[i] = "learner"
        elif self.reading.rows is None and self.reading.learners is None and not self._leaning(i):
            question = _("Are the rows ({names}) datasets, folds of one dataset, or learners?", names=listed(labels, 3))
            answers = [*_rows_doubt().answers, Answer(_("Learners"), {"learners": "rows"})]
            self.doubt = Doubt(question, "--rows datasets|folds|seeds | --learners rows", answers)
        elif self.reading.rows is None and self._leaning(i) >= 0 and all(map(is_number, labels)):
            self.doubt = _rows_doubt()

    def _leaning(self, i: int) -> float:
        """Above 0 if the headings look like learners and the rows like datasets, below 0 for the reverse."""
        headings, labels = [self.names[j] for j in self._scores() if j != i], self.filled[i]
        upright = words.share_like_learners(headings) + words.share_like_datasets(labels)
        turned = words.share_like_learners(labels) + words.share_like_datasets(headings)
        return upright - turned if abs(upright - turned) > 0.2 else 0

    def _orient(self) -> None:
        """With one column of labels, the corner may name either the rows or the columns."""
        keys = self._having("dataset", "learner", "repeat", "fold")
        if len(keys) != 1 or keys[0] in self.chosen:
            return
        i, headings = keys[0], [self.names[j] for j in self._scores()]
        role, leaning, said = self.roles[i], self._leaning(i), self.reading.learners
        if role == "learner":
            if said == "columns" or (said is None and leaning > 0.5 and not all(map(metrics.is_metric, headings))):
                self.roles[i] = "fold" if words.are_splits(self.filled[i]) else "dataset"
            return
        folds_above = (
            role != "dataset" and not any(map(is_number, self.filled[i])) and not words.are_splits(self.filled[i])
        )
        folds_above &= all(map(is_number, headings)) or words.are_splits(headings)
        corner_said = words.role_named(self.header.names[i]) is not None
        if said == "rows" or (said is None and (folds_above or leaning < (-0.5 if corner_said else 0))):
            self.roles[i] = "learner"
            if self.reading.rows is None and corner_said:
                self.reading = replace(self.reading, rows="datasets" if role == "dataset" else "folds")
        elif self.reading.rows:
            self.roles[i] = "dataset" if self.reading.rows == "datasets" else "fold" if role == "dataset" else role

    def _summary_columns(self) -> None:
        """Means and ranks stand at the right, after at least two columns that are not such."""
        free = self._free()
        long = self._having("learner") and len(self._having("dataset", "repeat", "fold")) > 0
        if self.source.is_exact or (long and not words.are_splits([self.names[i] for i in free])):
            return
        plain = [i for i in free if not words.is_summary(self.names[i])]
        for i in free:
            if len(plain) > 1 and i > plain[-1]:
                self.roles[i] = "ignore"

    # Scores

    def _compound(self) -> dict[int, tuple[str, str]]:
        """Headings that name both a learner and a metric: LDA~Accuracy, svm_rmse, Forest (time)."""
        parts = {}
        for i in self._scores():
            found = re.fullmatch(r"(.+)~(.+)|(.+?)[ _-]*[(（](.+)[)）]|(.+)[ _.-]([^ _.-]+)", self.names[i])
            learner, metric = [part for part in found.groups() if part] if found else ("", "")
            if not found or not (found[1] or metrics.higher_is_better(metric) is not None):
                return {}
            parts[i] = learner, metric
        learners = {learner.lower() for learner, _metric in parts.values()}
        return {} if len(learners) < 2 or learners & {"test", "train", "fit", "val"} else parts

    def _metric_named(self) -> str:
        corner = next((name for name in self.header.names if name), "")
        if self.names.index(corner) in self.roles if corner in self.names else False:
            corner = re.sub(r".*[(（](.+)[)）]", r"\1", corner)
            if metrics.higher_is_better(corner) is not None:
                return corner
        return next(
            (text for text in (self.header.title, self.source.sheet) if metrics.direction_in_title(text) is not None),
            "",
        )

    def _learners(self) -> dict[int, Column]:
        scores, names = self._scores(), self.names
        if not self._having("truth"):
            if compound := self._compound():
                return {i: Column(names[i], "score", *compound[i]) for i in scores}
            if scores and all(metrics.is_metric(names[i]) for i in scores) and not self._having("metric"):
                known = [metrics.higher_is_better(names[i]) for i in scores]
                if len(scores) == 1 or (
                    None not in known and not words.share_like_learners([names[i] for i in scores])
                ):
                    return {i: Column(names[i], "score", tr("Learner"), names[i]) for i in scores}
        metric = "" if self._having("truth") else self._metric_named()
        return {i: Column(names[i], "score", names[i], metric) for i in scores}

    def _beside_learner_column(self) -> dict[int, Column]:
        scores, names, rows = self._scores(), self.names, self.reading.rows
        headings = [names[i] for i in scores]
        metric, are_metrics = self._metric_named(), any(map(metrics.is_metric, headings))
        if len(scores) > 1 and not self._having("fold") and rows != "datasets":
            numbered = all(map(is_number, headings))
            if words.are_splits(headings) or (not are_metrics and not self._having("repeat") and rows):
                return {i: Column(names[i], "score", metric=metric, split=names[i]) for i in scores}
            if numbered and not self._having("dataset"):
                self.doubt = self.doubt or _rows_doubt()
        if len(scores) > 1 and not self._having("dataset") and 2 * sum(map(metrics.is_metric, headings)) < len(scores):
            if not (are_metrics and self._having("repeat", "fold")) and not tools.run_table(names):
                return {i: Column(names[i], "score", metric=metric, dataset=names[i]) for i in scores}
        return {i: Column(names[i], "score", metric=names[i]) for i in scores}

    def _are_seeds(self, columns: list[Column]) -> bool:
        if self.reading.rows:
            return self.seeds
        repeats, folds = self._having("repeat"), self._having("fold")
        labels = [column.split for column in columns if column.split] or (self.filled[folds[0]] if folds else [])
        if labels:
            return not repeats and words.names_seeds(labels[0])
        return any(words.names_seeds(self.names[i]) for i in repeats)


def _rows_doubt() -> Doubt:
    answers = [
        Answer(_("Datasets"), {"rows": "datasets"}),
        Answer(_("Folds of one dataset"), {"rows": "folds"}),
        Answer(_("Seeds on one fixed split"), {"rows": "seeds"}),
    ]
    question = _(
        "Are a learner's scores from different datasets, or from folds of one dataset? Nothing in the table says."
    )
    return Doubt(question, "--rows datasets|folds|seeds", answers)
