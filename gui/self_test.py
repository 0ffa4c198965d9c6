"""`foldwise self-test`: drives the real window through everything that loads lazily, and checks known values."""

import math
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths
from PySide6.QtWidgets import QApplication

from ..core.data.project import Comparison
from ..core.examples import EXAMPLES
from .application import create
from .window import Window


def settle(window: Window, seconds: float = 120) -> None:
    """Run the event loop until all work is done and drawn."""
    deadline, quiet = time.monotonic() + seconds, 0
    while quiet < 3:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        workers = [window.tasks.worker, window.tasks.long_worker]
        if window.document.item:
            workers += window.workbench.workers
        quiet = 0 if any(worker.busy for worker in workers) else quiet + 1
        _check(time.monotonic() < deadline, "the work did not finish")
        time.sleep(0.001 * (not quiet))


def _check(condition: object, problem: object) -> None:
    if not condition:
        raise AssertionError(problem)


def _every_section(window: Window) -> None:
    settle(window)
    pane = window.workbench.results
    _check(pane.report, f"no report: {pane.problem!r} {window.banners.texts}")
    for section in pane.report.sections if pane.report else ():
        pane.show_section(section.id)
        settle(window)
        _check(pane.page.views and not pane.problem and not window.grab().isNull(), f"{section.id}: {pane.problem!r}")


def _examples(window: Window, _folder: Path) -> None:
    for example in EXAMPLES.values():
        window.opener.example(example)
        _every_section(window)
        _check(window.document.item and window.document.item.name == str(example.name), window.banners.texts)


def _known_values(_window: Window, _folder: Path) -> None:
    from ..core.analyses.compare import analyse

    # Zhou (2016), section 2.4.4; Demšar (2006), section 3.2.2.
    for name, test, key, printed in (
        ("book", "friedman_f", "statistic", 24.429),
        ("book", "friedman_f", "critical", 5.143),
        ("book", "nemenyi", "critical", 1.657),
        ("demsar", "friedman_chi2", "statistic", 9.857),
        ("demsar_ranks", "friedman_chi2", "statistic", 9.28),
    ):
        item = EXAMPLES[name].load()
        assert isinstance(item, Comparison)
        found = next(each[key] for each in analyse(item).to_dict()["tests"] if each["test"] == test)
        _check(math.isclose(found, printed, rel_tol=5e-4), f"{name} {test} {key} is {found}, not {printed}")


def _files(window: Window, folder: Path) -> None:
    from ..core.api import compare
    from ..core.export.scores import export_scores
    from ..core.files.project_file import load_project

    window.keeper.save_to(folder / "项目.foldwise")
    settle(window)
    _check(len(load_project(folder / "项目.foldwise").items) == len(window.document.project.items), "project file")
    item = EXAMPLES["book"].load()
    assert isinstance(item, Comparison)
    for suffix in ("csv", "xlsx"):
        export_scores(item, folder / f"scores.{suffix}")
    rows = [["数据集", "甲", "乙"], ["鸢尾花", "1", "2"], ["葡萄酒", "1", "2"]]
    texts = {
        "csv": "\n".join(map(",".join, rows)),
        "md": "\n".join(map("|".join, [rows[0], ["---"] * 3, *rows[1:]])),
        "tex": "\\begin{tabular}{lll}" + "\\\\\n".join(map("&".join, rows)) + "\\end{tabular}",
        "arff": "@relation r\n@attribute 数据集 string\n@attribute 甲 real\n@attribute 乙 real\n@data\n鸢尾花,1,2",
    }
    for suffix, text in texts.items():
        (folder / f"中文.{suffix}").write_text(text, "gbk" if suffix == "csv" else "utf-8")
    for path in (*folder.glob("scores.*"), *folder.glob("中文.*")):
        _check(compare(path, higher_is_better=False).pick in ("A", "甲"), f"reading {path.suffix}")


CHECKS = [_known_values, _examples, _files]


def run_checks() -> int:
    QStandardPaths.setTestModeEnabled(True)  # The user's own settings and recovered work stay as they are.
    failures: list[BaseException] = []
    _app, window = create(), Window()
    sys.excepthook = lambda _kind, error, _trace: failures.append(error)
    window.show()
    with tempfile.TemporaryDirectory() as folder:
        for check in CHECKS:
            before = len(failures)
            try:
                check(window, Path(folder))
            except Exception as error:
                failures.append(error)
            print(
                "ok    " if len(failures) == before else "FAILED",
                check.__name__[1:].replace("_", " "),
                *map(repr, failures[before:]),
            )
    window.close_now()
    print("Self-test failed." if failures else "Self-test passed.")
    return int(bool(failures))
