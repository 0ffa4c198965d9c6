"""The program's entry point."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.text import set_language, system_language
from . import arguments, commands


def _prepare_streams() -> None:
    if sys.stdout is None or sys.stderr is None:
        # The windowed program on Windows. It never opens a console, but prints to the one it was started from.
        device = os.devnull
        if sys.platform == "win32":
            import ctypes

            if ctypes.windll.kernel32.AttachConsole(-1):  # the parent's
                device = "CONOUT$"
        stream = open(device, "w", buffering=1, encoding="utf-8")  # noqa: SIM115 - open until the program ends
        sys.stdout, sys.stderr = sys.stdout or stream, sys.stderr or stream
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _print(result: str) -> None:
    try:
        print(result, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
            raise
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # The arrays are small or come in batches, and idle BLAS threads only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    # The language is needed before parsing, for the help and for errors.
    spelled = " ".join(words).replace("--lang=", "--lang ")
    set_language(spelled.partition("--lang ")[2][:2] or system_language())
    command = next(
        (word for word in words[: 3 if "--lang" in spelled[:6] else 1] if word in arguments.COMMANDS), "window"
    )
    if command in words:
        words.remove(command)
    name = command.replace("-", "_")
    try:
        options = vars(getattr(arguments, name)().parse_args(words))
        language = options.pop("lang")
        if name in ("window", "self_test"):
            from ..gui import application

            return application.run(options["file"], language) if name == "window" else application.self_test()
        _print(getattr(commands, name)(options | {"words": [command, *words]}))
    except InputError as error:
        print(f"foldwise: {error}", file=sys.stderr)
        return 2
    return 0
