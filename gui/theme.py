"""Colours and type, in a light and a dark form."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ..core.report.figures import Ink
from ..core.report.inks import colour_of
from .fonts import FAMILIES

_SURFACES = {
    False: {
        "window": "#f3f4f6",
        "button": "#fbfbfc",
        "line": "#d3d7dd",
        "edge": "#b4bac2",
        "warning": "#fdf3dc",
        "note": "#eef3fa",
    },
    True: {
        "window": "#26292e",
        "button": "#33373d",
        "line": "#454a52",
        "edge": "#626a75",
        "warning": "#40371f",
        "note": "#272e38",
    },
}
_dark = False


def is_dark() -> bool:
    return _dark


def colour(ink: Ink, opacity: float = 1) -> QColor:
    return _colour(ink, opacity, _dark)


@lru_cache(maxsize=1024)
def _colour(ink: Ink, opacity: float, dark: bool) -> QColor:
    made = QColor(colour_of(ink, dark))
    made.setAlphaF(opacity)
    return made


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * factor)
    made.setBold(bold)
    return made


def apply(choice: str, presenting: bool) -> None:
    """`choice` is "light", "dark" or "system"."""
    global _dark
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    _dark = choice == "dark" or (choice == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    surface, role = _SURFACES[_dark], QPalette.ColorRole
    palette = QPalette(QColor(surface["button"]), QColor(surface["window"]))
    for roles, ink in (
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), "text"),
        ((role.Base, role.HighlightedText, role.ToolTipBase), "paper"),
        ((role.Highlight, role.Link, role.Accent), "accent"),
        ((role.PlaceholderText,), "muted"),
    ):
        for each in roles:
            palette.setColor(each, colour(ink))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour("muted", 0.7))
    app.setPalette(palette)
    font = app.font()
    font.setFamilies(FAMILIES)
    font.setPointSizeF(14 if presenting else 10)
    app.setFont(font)
    paper, accent, muted = (colour(ink).name() for ink in ("paper", "accent", "muted"))
    app.setStyleSheet(f"""
        QLabel[quiet="true"] {{ color: {muted}; }}
        #link {{ color: {accent}; border: 1px solid transparent; border-radius: 3px; }}
        #link:focus, #link:hover {{ border-color: {accent}; }}
        #link::menu-indicator {{ width: 0; }}
        QLineEdit {{ background: {paper}; border: 1px solid {surface["edge"]}; border-radius: 3px; padding: 2px; }}
        QLineEdit:focus {{ border-color: {accent}; }}
        QTableView QLineEdit, QAbstractSpinBox QLineEdit {{ padding: 0; border-radius: 0; }}
        QAbstractSpinBox QLineEdit {{ border: none; }}
        QTableCornerButton::section {{ background: {surface["window"]}; border: none; }}
        #paper {{ background: {paper}; }}
        #warning {{ background: {surface["warning"]}; border-radius: 5px; }}
        #note {{ background: {surface["note"]}; border-radius: 5px; }}
        #sidebar {{ background: transparent; border: none; }}
        #sidebar::item {{ padding: 5px 4px; border-radius: 4px; }}
        #sidebar::item:selected {{ background: {accent}; color: {paper}; }}
        QSplitter::handle {{ background: {surface["line"]}; }}
        QTabBar::tab {{ background: transparent; color: {muted}; padding: 5px 8px; border-bottom: 2px solid transparent; }}
        QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
        QTabBar::tab:selected:focus, QTabBar::tab:hover {{ background: {surface["note"]}; }}
        QScrollBar {{ background: transparent; width: 11px; height: 11px; }}
        QScrollBar::handle {{ background: {surface["line"]}; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 24px; }}
        QScrollBar::handle:hover {{ background: {muted}; }}
        QScrollBar::handle:vertical {{ min-width: 0; }}
        QScrollBar::handle:horizontal {{ min-height: 0; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QCommandLinkButton {{ background: {surface["note"]}; border: 1px solid transparent; border-radius: 6px; }}
        QCommandLinkButton:hover, QCommandLinkButton:focus {{ border-color: {accent}; }}
        QTableView::item:selected {{ background: {colour("accent", 0.16).name(QColor.NameFormat.HexArgb)}; color: palette(text); }}
        QTableView {{ selection-background-color: transparent; }}
        QTableView QLineEdit {{ selection-background-color: {accent}; }}
        QTableView QComboBox QAbstractItemView {{ selection-background-color: {accent}; }}
        QTableView {{ border: none; gridline-color: {colour("faint").name()}; }}
        QHeaderView {{ background: {paper}; }}
    """)
