"""Saving and opening projects. No way out of a changed project skips the question."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from ...core.data.project import Project
from ...core.files.project_file import SUFFIX, load_project, save_project
from ...core.text import _, tr
from .. import settings
from ..document import Document
from ..widgets import ask
from .tasks import Tasks

Button = QMessageBox.StandardButton


class Keeper:
    def __init__(self, document: Document, tasks: Tasks) -> None:
        self._document, self._tasks = document, tasks

    def when_safe(self, then: Callable[[], object]) -> None:
        """Go on once the changes are saved or given up."""
        if not self._document.is_modified:
            then()
            return
        question = _("Save the changes to “{name}”?", name=self._document.name)
        answer = ask(self._tasks.window, question, Button.Save | Button.Discard | Button.Cancel)
        if answer == Button.Save:
            self.save(lambda: self.when_safe(then))
        elif answer == Button.Discard:
            then()

    def new(self) -> None:
        self.when_safe(lambda: self._start(Project(), None))

    def _start(self, project: Project, path: Path | None) -> None:
        for key in ("", "lesson"):
            self._tasks.banners.dismiss(key)
        self._document.start(project, path)

    def open(self, path: Path) -> None:
        before = self._document.project

        def opened(project: Project) -> None:
            settings.remember_file(path)
            self._start(project, path)

        def load() -> None:
            nonlocal before
            before = self._document.project
            self._tasks.run(lambda: load_project(path), loaded, path.name)

        def loaded(project: Project) -> None:
            if self._document.project is before:
                opened(project)
            else:  # It was edited while the file loaded.
                self.when_safe(lambda: opened(project))

        self.when_safe(load)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self._document.path:
            self.save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        document = self._document
        stem = document.item.name if document.item and not document.path else document.name
        if path := self._tasks.choose_to_save(_("Save the project"), stem, {SUFFIX: tr("Foldwise project")}):
            self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        project, history = self._document.project, self._document.history

        def saved(_nothing: None) -> None:
            settings.remember_file(path)
            if self._document.history is history:
                self._document.mark_saved(project, path)
            then()

        self._tasks.run(lambda: save_project(project, path), saved)
