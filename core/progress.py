"""Long work calls `checkpoint`; whoever runs it listens, and may cancel it there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(BaseException):
    """Raised by a listener. Like KeyboardInterrupt, it passes through handlers of ordinary errors."""


listener: ContextVar[Callable[[float | None], None] | None] = ContextVar("listener", default=None)


def checkpoint(fraction: float | None = None) -> None:
    if hear := listener.get():
        hear(fraction)


@contextmanager
def within(step: int, steps: int) -> Iterator[None]:
    """Work inside counts as one step of several."""
    outer = listener.get()
    token = listener.set(outer and (lambda _fraction: outer(step / steps)))
    try:
        checkpoint()
        yield
    finally:
        listener.reset(token)
