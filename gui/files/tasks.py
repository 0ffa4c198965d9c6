"""Reading and writing in the background, one file at a time."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.text import Words, _
from .. import settings
from ..banners import Banners
from ..worker import Worker, explain


class Tasks:
    def __init__(self, window: QWidget, banners: Banners) -> None:
        self.window, self.banners, self.worker = window, banners, Worker(window)
        self.long_worker = Worker(window)

    def run(
        self,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        about: Words = "",
        fail: Callable[[Exception], bool] = lambda _error: False,
    ) -> None:
        """`fail` may deal with an error, and then returns True. Otherwise the error is shown, after `about`."""
        if self._is_busy():
            return

        def finished(value: Any) -> None:
            self.worker.cancel()
            done(value)

        def failed(error: Exception) -> None:
            self.worker.cancel()
            if not fail(error):
                self.banners.warn(
                    _("{file}: {problem}", file=about, problem=explain(error)) if about else explain(error)
                )

        self.worker.submit(lambda: [work()], finished, failed)

    def stream(self, work: Callable[[], Iterable[Any]], receive: Callable[[Any], object]) -> None:
        """Long work with a worker of its own, so that the project can be saved meanwhile."""
        if not self._is_busy(self.long_worker):
            self.long_worker.submit(work, receive, lambda error: self.banners.warn(explain(error)))

    def _is_busy(self, worker: Worker | None = None) -> bool:
        if busy := (worker or self.worker).busy:  # Replacing its work would silently drop a save or an export.
            self.banners.warn(_("The last job is still running. Wait for it, or cancel it."))
        return busy

    def choose_to_open(self, title: Words, filters: str) -> Path | None:
        name, _filter = QFileDialog.getOpenFileName(self.window, str(title), settings.last_folder(), filters)
        return self._chosen(name)

    def choose_to_save(self, title: Words, stem: str, formats: dict[str, Words]) -> Path | None:
        """`formats` gives the name of each suffix."""
        filters = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
        dialog = QFileDialog(self.window, str(title), settings.last_folder(), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile("".join("_" if c in '\\/:*?"<>|.' else c for c in stem)[:80])
        # The dialog adds the suffix itself, so that it asks before the real name is overwritten.
        dialog.setDefaultSuffix(next(iter(formats)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        path = self._chosen(dialog.selectedFiles()[0] if dialog.exec() else "")
        if path and path.suffix.lower() not in formats:
            endings = ", ".join(formats)
            self.banners.warn(
                _("Nothing was written: “{name}” must end in {endings}.", name=path.name, endings=endings)
            )
            return None
        return path

    def _chosen(self, name: str) -> Path | None:
        if not name:
            return None
        settings.put("folder", str(Path(name).parent))
        return Path(name)
