"""The settings of the laboratory."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from ..core.data.project import Lab
from ..core.report.format import short
from ..core.text import Words, tr
from .document import Document
from .widgets import column, label, row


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
        self._document.set_options({self._option: self._values[position]}, (self._option, self._gesture))


class LabPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.sliders = {option: Slider(option, document) for option in ("value", "noise", "train_size", "rounds")}
        self.setLayout(column(*self.sliders.values(), None, margin=14, spacing=12))

    def show_lab(self, lab: Lab) -> None:
        options = lab.options
        self.sliders["value"].offer(tr("Degree"), range(11), options.value)
        self.sliders["noise"].offer(tr("Noise (SD)"), [step / 20 for step in range(21)], options.noise)
        sizes = [*range(2, 20), *range(20, 100, 5), *range(100, 500, 50), *range(500, 1001, 100)]
        self.sliders["train_size"].offer(tr("Training examples"), sizes, options.train_size)
        rounds = [*range(2, 20), *range(20, 100, 10), *range(100, 1000, 100), 1000, 2000, 5000, 10_000]
        self.sliders["rounds"].offer(tr("Experimenters"), rounds, options.rounds)
