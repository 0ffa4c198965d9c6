import os
import shutil
import subprocess
import sys
from functools import partial
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from foldwise.cli.main import main
from foldwise.core.export.style import ONE_COLUMN, TWO_COLUMNS, Style, drawing_of, estimate
from foldwise.core.report.figures import Diagram, Label
from foldwise.core.report.rank_diagrams import Ranked, critical_difference, round_ticks, segments, wrapped
from foldwise.gui.drawing import shapes

COMPARE = ("compare", "datasets.csv", "--higher")


@pytest.mark.parametrize("width", [ONE_COLUMN, TWO_COLUMNS])
@pytest.mark.parametrize("spread", [0, 0.6, 1])
@pytest.mark.parametrize("k", [2, 3, 8, 40, 60])
def test_no_text_overlaps_or_leaves_a_diagram(qapp, names, k, spread, width):
    ranks = (k + 1) / 2 + spread * np.linspace(1 - k, k - 1, k) / 2
    learners = [Ranked(names[i % len(names)], i, rank, rank - 1, rank + 1) for i, rank in enumerate(ranks.tolist())]
    for layout in (
        partial(critical_difference, learners, [[0, k - 1]], 0.9, "Nemenyi · α = 0.05"),
        partial(segments, learners, "Mean rank", "Nemenyi · α = 0.05", 3),
    ):
        drawing = drawing_of(Diagram("", layout), Style(width), shapes.measure)
        boxes = [shapes.bounds(each).adjusted(0, 0.1, 0, -0.1) for each in drawing.shapes if isinstance(each, Label)]
        assert all(map(QRectF(0, 0, drawing.width, drawing.height).contains, boxes))
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


@given(st.text("ab Z_(,=-贝（）。“", max_size=40), st.floats(2, 12))
def test_wrapping_loses_nothing(text, width):
    lines = wrapped(text, width, estimate)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(estimate(line) <= width for line in lines)


@pytest.mark.parametrize(("low", "high"), [(0.2, 9), (-0.3, 41), (0.81, 0.89), (1e-15, 9e-15)])
def test_a_short_axis_still_has_two_ticks(low, high):
    assert len(set(round_ticks(low, high, 1.5))) >= 2


def test_svg_keeps_names_as_text_and_follows_the_style(run, names):
    run(*COMPARE, "--figure", "f.svg", "--black-and-white", "--highlight", names[2])
    root = ElementTree.parse("f.svg").getroot()
    weights = {each.text: each.get("font-weight") for each in root.findall("{*}text")}
    assert [weights[name] for name in names[:4]] == [None, None, "bold", None]
    colours = {each.get(key, "") for each in root for key in ("fill", "stroke")}
    assert all(colour[1:3] == colour[3:5] == colour[5:] for colour in colours if colour.startswith("#"))


def test_an_unknown_highlight_is_refused(run, capsys):
    assert main([*COMPARE, "--figure", "f.svg", "--highlight", "nobody"]) == 2
    assert "“nobody”" in capsys.readouterr().err


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_pdf_text_has_its_digits_and_true_chinese_characters(run, names):
    run(*COMPARE, "--figure", "f.pdf")
    text = subprocess.check_output(["pdftotext", "-enc", "UTF-8", "f.pdf", "-"], encoding="utf-8")
    assert all(each in text for each in [*names[:4], "α = 0.05"])


def test_painting_needs_no_display(run):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "foldwise.cli", *COMPARE, "--figure", "f.png", "--width", "85", "--out", "r.pdf"]
    subprocess.run(command, env=bare, check=True, capture_output=True)
    image = QImage("f.png")
    assert (image.width(), image.dotsPerMeterX()) == pytest.approx((85 / 25.4 * 600, 600 / 0.0254), abs=1)
    assert image.pixelColor(0, 0).name() == "#ffffff"
