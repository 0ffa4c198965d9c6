"""Sends what is in view to a file."""

from collections.abc import Callable
from pathlib import Path

from ...core.data.project import Comparison
from ...core.text import _
from ..document import Document
from .tasks import Tasks


class Exporter:
    def __init__(self, document: Document, tasks: Tasks) -> None:
        self._document, self._tasks = document, tasks

    def _write(self, path: Path | None, write: Callable[[Path], object]) -> None:
        if path:
            self._tasks.run(lambda: write(path), lambda _done: self._tasks.banners.say(_("Saved {path}", path=path)))

    def scores(self) -> None:
        from ...core.export.scores import export_scores

        if isinstance(item := self._document.item, Comparison):
            path = self._tasks.choose_to_save(_("Export the scores"), item.name, {".csv": "CSV", ".xlsx": "Excel"})
            self._write(path, lambda path: export_scores(item, path))
