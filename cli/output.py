"""What a command prints, and the files that it writes."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.text import _, listed


@cache
def _painter() -> Any:
    from ..gui.drawing.files import QtPainter

    return QtPainter()


class Output:
    def __init__(self, flags: dict[str, Any]) -> None:
        """Takes its own flags out, and checks them before any work is done."""
        self._json, self._out, self._figure, self._sections, self._words = map(
            flags.pop, ("json", "out", "figure", "sections", "words")
        )
        self._style = {name: flags.pop(name) for name in ("width", "font_size", "black_and_white", "highlight")}
        self._input, self._seed = flags.get("file") or flags.get("data"), "seed" in flags and flags["seed"] is None
        if not (
            40 <= self._style["width"] <= 1000 and 4 <= self._style["font_size"] <= min(40, self._style["width"] / 6)
        ):
            raise InputError(
                _("The figure's width must be 40 to 1000 mm, and its font size at least 4 pt and small enough to fit.")
            )
        if self._out or self._figure:
            from ..core.export.files import FIGURES, REPORTS, suffix_of

            taken = {Path(self._input).resolve()} if self._input else set()
            for path, formats in ((self._out, REPORTS), (self._figure, FIGURES)):
                if path and suffix_of(path, formats) and path.resolve() in taken:
                    raise InputError(_("“{name}” would be written over. Choose another name.", name=path.name))
                taken.add(path and path.resolve())

    def deliver(self, result: Any, make_report: Callable[[], Any]) -> str:
        if not self._json or self._out or self._figure:
            report = make_report()
            sections = self._chosen(report)
            if self._figure:
                self._check_highlight(getattr(result, "learners", ()))
                self._write_figure(report)
            if self._out:
                self._write_report(report, sections)
            if not self._json:
                from ..core.export.text import report_text

                long = () if self._sections else ("pairs", "per_dataset", "confusion", "robustness", "experimenters")
                return report_text(report, [id for id in sections if id not in long])
        return json.dumps(result.to_dict(), allow_nan=False)

    def _chosen(self, report: Any) -> list[str]:
        offered = [section.id for section in report.sections]
        if not self._sections:
            return [section.id for section in report.sections if section.is_standard]
        chosen = offered if self._sections == "all" else self._sections.split(",")
        if not set(chosen) <= set(offered):
            raise InputError(_("The sections of this report are {names}.", names=listed(offered)))
        return chosen

    def _check_highlight(self, learners: Sequence[str]) -> None:
        if (name := self._style["highlight"]) not in (None, *learners):
            names = listed(learners, 12) or "–"
            raise InputError(_("There is no learner “{name}”. The learners are {names}.", name=name, names=names))

    def _write_figure(self, report: Any) -> None:
        from ..core.export.files import save_figure
        from ..core.export.style import Style
        from ..core.report.figures import Figure

        sections = [each for each in report.sections if not self._sections or each.id in self._chosen(report)]
        figure = next((block for section in sections for block in section.build() if isinstance(block, Figure)), None)
        if figure is None:
            raise InputError(_("These sections hold no figure."))
        save_figure(figure, self._figure, Style(**self._style), _painter)

    def _write_report(self, report: Any, sections: list[str]) -> None:
        from ..core.export.command import command_line
        from ..core.export.document import document_of
        from ..core.export.files import save_report

        # A report travels, so it names files but not the user's folders.
        paths = {Path(each) for each in (self._input, self._out, self._figure) if each}
        words = []
        for word in self._words:
            flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
            words.append(flag + equals + Path(value).name if Path(value) in paths else word)
        command = command_line([*words, *["--seed=0"] * self._seed])
        save_report(document_of(report, sections, command), report.title, self._out, _painter)
