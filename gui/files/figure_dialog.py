"""A figure as it will look on paper, before it is copied or saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QWidget

from ...core.export.style import ONE_COLUMN, TWO_COLUMNS, Style, drawing_of
from ...core.report.figures import Figure
from ...core.text import _, tr
from ..drawing.files import QtPainter
from ..widgets import Chooser, Flow, button, column, holding, label, row


def image_of(figure: Figure, style: Style, dpi: float) -> QImage:
    painter = QtPainter()
    return painter.image(drawing_of(figure, style, painter.measure), style, dpi)


class FigureDialog(QDialog):
    def __init__(
        self, parent: QWidget, figure: Figure, style: Style, learners: Sequence[str], save: Callable[[Style], bool]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Export the figure"))
        self._figure = figure
        self.chosen = style if style.highlight in learners else replace(style, highlight=None)
        settings = {
            "width": (
                _("Width"),
                [
                    (ONE_COLUMN, _("one column, 85 mm")),
                    (TWO_COLUMNS, _("two columns, 170 mm")),
                    (250.0, _("a slide, 250 mm")),
                ],
            ),
            "font_size": (_("Font size"), [(size, f"{size} pt") for size in (6, 7, 8, 9, 10, 11, 12, 14, 18)]),
            "black_and_white": (_("Ink"), [(False, _("colour")), (True, _("black and white"))]),
            "highlight": (_("Highlight"), [(None, _("nobody")), *((name, name) for name in learners)]),
        }
        fields = []
        for name, (title, choices) in list(settings.items())[: 4 if learners else 3]:
            chooser = Chooser(title, partial(self.change, name))
            chooser.offer(choices, getattr(self.chosen, name))
            fields.append(holding(row(label(title, True, False), chooser)))
        self.preview, area = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), QScrollArea(widgetResizable=True)
        self.preview.setAccessibleName(str(figure.title))
        area.setWidget(self.preview)
        saving = button(_("Save as PDF, SVG, PNG or TikZ…"), lambda: save(self.chosen) and self.accept())
        saving.setDefault(True)
        buttons = row(None, button(_("Copy"), self._copy), saving, button(_("Close"), self.reject))
        layout = column(holding(Flow(*fields)), area, buttons, margin=12, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(parent.size() * 0.8)
        self.change("width", self.chosen.width)

    def change(self, name: str, value: Any) -> None:
        self.chosen, ratio = replace(self.chosen, **{name: value}), self.devicePixelRatioF()
        picture = QPixmap.fromImage(image_of(self._figure, self.chosen, min(135, 24_000 / self.chosen.width) * ratio))
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(image_of(self._figure, self.chosen, 300))
        self.accept()
