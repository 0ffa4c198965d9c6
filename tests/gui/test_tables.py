import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton


def test_typing_moves_as_in_a_spreadsheet_and_gives_a_verdict(app):
    app.window.menus.type.trigger()
    app.settle()
    app.type("0.9\t0.8\t0.7\n0,85\t80%\t0.6\n")
    assert [app.table.text(0, 1, column) for column in range(3)] == ["0.85", "0.8", "0.6"]
    app.settle()
    next(b for b in app.results.findChildren(QPushButton) if b.text() == "Higher is better" and b.isVisible()).click()
    assert app.verdict.startswith("Learner 1 ranks first")


def test_a_cell_that_is_no_number_keeps_its_text_and_is_explained(app):
    app.example("demsar")
    app.view.go_to(2, 1)
    app.type("oops\n")
    app.settle()
    assert app.table.text(0, 2, 0) == "oops"
    assert "not a number" in app.view.cells.hint(app.view.cells.index(2, 1))
    assert "“oops”" in app.results.warnings.views[0].text.text()
    assert "N = 13" in str(app.results.report.basis)


def test_pasting_grows_the_table_and_is_one_step(app):
    app.example("book")
    before = app.table
    app.paste("7\t8\r\n9\t10\r\n", (3, 3))
    assert (len(app.table), len(app.table.learners), app.table.text(0, 4, 3)) == (5, 4, "10")
    app.document.undo()
    assert app.table is before


def test_a_pasted_column_brings_its_heading(app):
    app.example("book")
    app.paste("D\n4\n4\n4\n4\n", (0, 4))
    assert (app.table.names[-1], len(app.table)) == ("D", 4)


def test_a_heading_above_pasted_labels_does_not_shift_them(app):
    app.example("rate")
    truth = app.table.keys["truth"].texts()
    app.paste("\n".join(["perfect", *truth]), (0, 2))
    assert (app.table.names, [app.table.text(0, row, 1) for row in range(len(app.table))]) == (["A", "perfect"], truth)


def test_a_whole_table_pasted_into_an_empty_one_is_read(app):
    app.window.menus.type.trigger()
    app.paste("数据集\t甲\t乙\niris\t0.9\t0.8\nwine\t0.7\t0.6\n", (0, 1))
    assert (app.table.names, len(app.table), len(app.document.project.items)) == (["甲", "乙"], 2, 1)


def test_copied_text_cannot_run_as_a_formula_and_pastes_back(app):
    app.example("book")
    app.commands.type(0, 0, "=1+1")
    app.view.selectRow(0)
    app.commands.copy()
    assert QApplication.clipboard().text() == "'=1+1\t1\t2\t3\n"
    app.commands.type(0, 0, "other")
    app.paste(QApplication.clipboard().text(), (0, 0))
    assert app.table.row_name(0) == "=1+1"


@pytest.mark.parametrize("example", ["demsar", "benchmark", "folds", "labels"])
def test_every_command_is_undone(app, example):
    app.example(example)
    before = app.document.project
    for action in [*app.commands.on_learners, *app.commands.on_rows]:
        app.view.go_to(1, 2 if example != "folds" else 3)
        project = app.document.project
        action.trigger()
        app.settle()
        assert (app.document.project is project) == (action.text() == "Rename learner"), action.text()
        while app.document.project is not project:
            app.document.undo()
    assert app.document.project is before


def test_a_mean_leads_to_its_folds(app):
    app.example("benchmark")
    mean = app.view.sheet.value(1, 2)
    app.view.go_to(1, 3)
    app.type("\n")
    sheet = app.view.sheet
    assert (sheet.dataset, sheet.heading(app.view.currentIndex().column())) == ("wine", app.table.names[2])
    assert mean == pytest.approx(np.mean([sheet.value(row, 2) for row in range(10)]))


def test_the_footer_has_the_books_mean_ranks(app):
    app.example("book")
    assert [cell.text for cell in app.window.workbench.editor.footer.rows[1][1].values()] == ["1.000", "2.125", "2.875"]


def test_four_counts_give_mcnemars_test(app):
    app.window.menus.new.actions()[4].trigger()
    for box, count in zip(app.window.workbench.counts.counts, (35, 12, 3, 10)):
        box.setValue(count)
    assert "beats Learner 2" in app.verdict
    assert "p = 0.0352" in str(app.results.report.basis)  # 2 P(X ≤ 3) for X ~ B(15, 1/2) is 9/256.


def test_names_are_never_markup(app):
    app.example("book")
    app.commands.rename(1, "<b>a&b</b>")
    assert app.verdict.startswith("<b>a&b</b> ranks first")
    showing = [label for label in app.window.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;" in app.view.cells.headerData(1, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)


def test_typing_on_a_mean_goes_into_that_datasets_folds(app):
    app.example("benchmark")
    before, rows = app.table, app.table.datasets["wine"]
    app.view.go_to(1, 2)
    app.type("0.8\n0.7\n")
    assert np.argwhere(app.table.learners[1].values != before.learners[1].values).tolist() == [
        [0, rows[0]],
        [0, rows[1]],
    ]
    assert app.table.learners[1].values[0, rows[:2]].tolist() == [0.8, 0.7]


def test_a_double_click_on_a_mean_edits_nothing(app, qtbot):
    app.example("benchmark")
    place = app.view.visualRect(app.view.cells.index(1, 1)).center()
    qtbot.mouseClick(app.view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    qtbot.mouseDClick(app.view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert (app.view.sheet.dataset, app.view.state()) == ("wine", app.view.State.NoState)


def test_rows_typed_as_datasets_can_become_folds(app):
    app.example("book")
    app.window.workbench.options.rows.activated.emit(1)
    app.settle()
    assert "4-fold CV" in str(app.results.report.basis)
