"""Options that a report offers in place."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ...core.data.numbers import spell
from ...core.report.blocks import Amount, Choice, Controls
from ...core.report.format import short
from ...core.text import Words, _
from ..document import Document
from ..widgets import Chooser, Flow, clear, holding, label, row


class NumberField(QLineEdit):
    """Takes a number however it is spelled, or nothing."""

    def __init__(self, name: Words, document: Document, entered: Callable[[float | None], object]) -> None:
        super().__init__()
        self._document, self._entered, self._value = document, entered, None
        self.setAccessibleName(str(name))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000000") + 20)
        self.editingFinished.connect(self._finish)

    def show_value(self, value: float | None) -> None:
        self._value = value
        if not self.isModified():
            self.setText("" if value is None else short(value))

    def _finish(self) -> None:
        if not self.isModified():
            return
        text, spelling = self.text(), spell(self.text())
        value = spelling.value("," if "," in text and "." not in text else ".")
        self.setModified(False)
        self.show_value(self._value)
        if value is None:
            self._document.refused.emit(_("“{text}” is not a number.", text=text))
        else:
            self._entered(None if value != value else value / 100 if spelling.percent else value)


class ControlsView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._flow = document, Flow()
        self._shape: list[tuple[str, str]] = []
        self.fields: list[Chooser | NumberField] = []
        self.setLayout(self._flow)

    def show_block(self, block: Controls) -> None:
        """The widgets stay while only their values change, so that the keyboard focus does too."""
        if (shape := [(each.option, str(each.label)) for each in block.controls]) != self._shape:
            clear(self._flow)
            self._shape, self.fields = shape, [self._field(each) for each in block.controls]
            for control, field in zip(block.controls, self.fields):
                titles = [label(control.label, True, False)] * bool(str(control.label))
                self._flow.addWidget(holding(row(*titles, field)))
        for control, field in zip(block.controls, self.fields):
            if isinstance(control, Choice) and isinstance(field, Chooser):
                field.offer(control.choices, control.current)
            elif isinstance(control, Amount) and isinstance(field, NumberField):
                field.setPlaceholderText(str(control.placeholder))
                field.show_value(control.current)
        self.updateGeometry()

    def _field(self, control: Choice | Amount) -> Chooser | NumberField:
        def chosen(value: object) -> None:
            self._document.set_options({control.option: value})

        if isinstance(control, Choice):
            return Chooser(control.label, chosen)
        whole = control.whole
        return NumberField(control.label, self._document, lambda v: chosen(round(v) if whole and v is not None else v))
