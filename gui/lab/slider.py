from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from ...core.report.format import short
from ...core.text import Words
from ..document import Document
from ..widgets import column, label, row


class Slider(QWidget):
    """Runs over a list of values, and reports each as it is dragged past."""

    def __init__(self, option: str, document: Document) -> None:
        super().__init__()
        self._option, self._document, self._values, self._gesture = option, document, [], 0
        self._title, self._number, self.slider = label(), label(wrap=False), QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(2)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(self._begin)
        top = row(self._title, self._number)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.slider, spacing=0))

    def offer(self, title: Words, values: Sequence[float], current: float) -> None:
        self._values = list(values)
        self._title.setText(str(title))
        self._number.setText(short(current))
        self.slider.setAccessibleName(str(title))
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(values) - 1)
        self.slider.setValue(min(range(len(values)), key=lambda i: abs(values[i] - current)))
        self.slider.blockSignals(False)

    def _begin(self) -> None:
        self._gesture += 1

    def _moved(self, position: int) -> None:
        self._number.setText(short(self._values[position]))
        self._document.drag({self._option: self._values[position]}, (self._option, self._gesture))
