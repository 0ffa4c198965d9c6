"""Runs work off the window's thread. The latest request wins, and replies to older ones are dropped."""

import logging
import queue
import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from ..core import progress
from ..core.errors import InputError, cause_of
from ..core.text import Words, _


class _Request(NamedTuple):
    revision: int
    work: Callable[[], Iterable[Any]]
    receive: Callable[[Any], object]
    fail: Callable[[Exception], object]


class Worker(QObject):
    busy_changed = Signal()
    _replied = Signal(int, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self.fraction: float | None = None  # polled by whoever shows progress
        self._revision = 0
        self._requests: queue.SimpleQueue[_Request | None] = queue.SimpleQueue()
        self._replied.connect(self._deliver)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def submit(
        self, work: Callable[[], Iterable[Any]], receive: Callable[[Any], object], fail: Callable[[Exception], object]
    ) -> None:
        """`receive` gets each thing that `work` yields, and `fail` its error, both on the window's thread."""
        self._revision += 1
        self.fraction = None
        self._requests.put(_Request(self._revision, work, receive, fail))
        self._set_busy(True)

    def cancel(self) -> None:
        self._revision += 1
        self._set_busy(False)

    def stop(self) -> None:
        self.cancel()
        self._requests.put(None)
        self._thread.join()

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit()

    def _deliver(self, revision: int, reply: Callable[[], object]) -> None:
        if revision == self._revision:
            reply()

    def _serve(self) -> None:
        while request := self._requests.get():
            self._run(request)

    def _run(self, request: _Request) -> None:
        def hear(fraction: float | None) -> None:
            if request.revision != self._revision:
                raise progress.Cancelled
            self.fraction = self.fraction if fraction is None else fraction

        progress.listener.set(hear)
        try:
            hear(None)
            for value in request.work():
                hear(None)
                self._replied.emit(request.revision, lambda value=value: request.receive(value))
        except progress.Cancelled:
            return
        except Exception as error:
            if not isinstance(error, InputError | OSError):
                logging.getLogger("foldwise").exception("The worker failed")
            self._replied.emit(request.revision, lambda error=error: request.fail(error))
        self._replied.emit(request.revision, lambda: self._set_busy(False))


def explain(error: BaseException) -> Words:
    if isinstance(error, InputError):
        return error.message
    if isinstance(error, OSError):
        return cause_of(error)
    cause = f"{type(error).__name__}: {error}"
    return _("Something went wrong inside Foldwise. Your data is unchanged. ({cause})", cause=cause)
