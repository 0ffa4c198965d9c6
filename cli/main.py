"""The program's entry point. Each command imports only what it needs, so that all start quickly."""

import io
import json
import os
import sys
from collections.abc import Sequence
from typing import Any

from ..core.errors import InputError
from ..core.text import set_language, system_language, tr
from . import arguments


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # The arrays are small or come in batches, and idle BLAS threads only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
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
        print({"compare": _compare, "curve": _curve}[name](options))
    except InputError as error:
        print(f"foldwise: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _json(result: dict[str, Any]) -> str:
    return json.dumps(result, allow_nan=False)


def _compare(options: dict[str, Any]) -> str:
    from ..core.api import checked_result, load

    file, as_json, robustness = options.pop("file"), options.pop("json"), options.pop("robustness")
    options["decimal"] = {"point": ".", "comma": ","}.get(options["decimal"])
    try:
        comparison, notes = load(file, options)
        result = checked_result(comparison, notes)
    except InputError as error:
        raise InputError(tr("{file}: {problem}", file=file, problem=error)) from error
    if as_json:
        return _json(result.to_dict())
    from ..core.analyses.report import report_of
    from ..core.export.text import report_text

    extras = {
        "pick": result.checks,
        "probability": options["rope"] is not None,
        "planning": options["smallest"],
        "robustness": robustness,
    }
    return report_text(report_of(result, comparison.name), ["overview", "tests", *filter(extras.get, extras)])


def _curve(options: dict[str, Any]) -> str:
    from ..core.analyses.lab_report import lab_report
    from ..core.data.project import Lab, LabOptions
    from ..core.export.text import report_text
    from ..core.lab.simulation import simulate

    as_json, values = options.pop("json"), options.pop("values")
    lab = Lab("", LabOptions(**{name: value for name, value in options.items() if value is not None}))
    curve = simulate(lab.options, values)
    return _json(curve.to_dict()) if as_json else report_text(lab_report(lab, curve), ("overview",))
