"""The settings of a comparison, in a row above its table and results."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from ..core.analyses.sample import direction_of, metric_of
from ..core.data import edits
from ..core.data.project import Comparison
from ..core.data.table import Kind
from ..core.errors import Doubt
from ..core.text import _, tr
from .document import Document
from .reports.controls import NumberField
from .widgets import Chooser, Flow, holding, label, line_edit, row, tooltip


class OptionsBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        change = document.set_options
        self.metrics = Chooser(
            tr("Metric"),
            lambda name: change({"metric": name, "higher_is_better": None, "rope": None, "smallest": None}),
        )
        self.metric_name = line_edit(tr("Metric's name"), lambda name: change({"metric": name or None}))
        self.metric_name.setPlaceholderText(tr("Metric's name"))
        self.metric_name.setMaximumWidth(8 * self.fontMetrics().height())
        self.direction = Chooser(tr("Direction"), lambda higher: change({"higher_is_better": higher}))
        self.direction.setPlaceholderText(tr("higher or lower?"))
        self.alpha = NumberField(tr("Significance level"), document, lambda alpha: change({"alpha": alpha or 0.05}))
        self.setting = Chooser(tr("Which tests decide"), lambda textbook: change({"textbook": textbook}))
        self.setting.setToolTip(
            tooltip(_("Recommended: the test that best holds its error rate decides. Textbook: the book's tests do."))
        )
        self.columns = Chooser(tr("What the columns are"), lambda loss: change({"rounds": loss}))
        self._document, self.rows = document, Chooser(tr("What the rows are"), self._choose_rows)
        self._alpha = holding(row(label("α", wrap=False), self.alpha))
        self.flow = Flow(
            self.columns, self.rows, self.metrics, self.metric_name, self.direction, self._alpha, self.setting
        )
        self.setLayout(self.flow)

    def _choose_rows(self, kind: Kind) -> None:
        if isinstance(item := self._document.item, Comparison) and kind != item.table.kind:
            table = edits.with_rows_as(item.table, kind)
            self._document.change(_("change of setting"), replace(item, table=table), anew=True)

    def show_comparison(self, comparison: Comparison) -> None:
        table, options = comparison.table, comparison.options
        try:
            metric = metric_of(table, options)
        except Doubt:
            metric = None
        scored, named = "truth" not in table.keys, any(table.metrics)
        self.metrics.setVisible(scored and named)
        self.metrics.offer([(name, name) for name in table.metrics], None if metric is None else table.metrics[metric])
        self.metric_name.setVisible(scored and not named)
        self.metric_name.setText(options.metric or "")
        self.direction.setVisible(scored)
        higher = None if metric is None else direction_of(table, options, metric)
        self.direction.offer([(True, _("higher is better")), (False, _("lower is better"))], higher)
        kinds = [
            (None, _("Columns are learners")),
            ("zero-one", _("Rounds of one learner, 0-1 loss")),
            ("squared", _("Rounds of one learner, squared loss")),
        ]
        self.rows.offer([("datasets", _("Rows are datasets")), ("splits", _("Rows are folds"))], table.kind)
        self.rows.setVisible(table.kind == "datasets" or (table.kind == "splits" and len(table.datasets) == 1))
        self.columns.offer(kinds, options.rounds)
        self.columns.setVisible(table.kind in ("labels", "scores"))
        self._alpha.setVisible(not options.rounds)
        self.setting.setVisible(not options.rounds)
        self.alpha.show_value(options.alpha)
        self.setting.offer([(False, _("Recommended")), (True, _("Textbook"))], options.textbook)
