"""Switches our own text and Qt's dialogs to a language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from ..core.text import set_language

_qt = QTranslator()


def install(language: str) -> None:
    set_language(language)
    QCoreApplication.removeTranslator(_qt)
    if language == "zh" and _qt.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(_qt)
