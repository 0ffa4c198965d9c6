"""Diagrams of mean ranks: Demšar's critical-difference diagram, and the book's Fig. 2.8."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text import Words
from .figures import Dot, Drawing, Label, Measure, Shape, Stroke, Subject
from .format import fixed

_ROW = 1.25
_WORD = re.compile(r"[“（]?[\u2e80-\u9fff][，。；：、？）”]*\s*|[^\s_,+/\u2e80-\u9fff-]*[\s_,+/-]*")


class Ranked(NamedTuple):
    name: str
    hue: int
    value: float
    low: float = math.nan
    high: float = math.nan

    @property
    def subject(self) -> Subject:
        return Subject((self.name,))


def wrapped(text: str, width: float, measure: Measure) -> list[str]:
    """Break a name over lines, after a separator where there is one, so that none of it is lost."""
    lines = [""]
    for word in _WORD.findall(" ".join(text.split())):
        for piece in [word] if measure(word) <= width else word:
            if lines[-1] and measure((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


def _name_labels(lines: list[str], x: float, y: float, right: bool, who: Ranked, strong: bool) -> list[Shape]:
    return [
        Label((x, y + i), line, "right" if right else "left", strong=strong, subject=who.subject)
        for i, line in enumerate(lines)
    ]


def _footer(statement: Words, y: float, width: float, measure: Measure) -> tuple[list[Shape], float]:
    lines = wrapped(str(statement), width / 0.9, measure) if str(statement) else []
    labels: list[Shape] = [Label((width / 2, y + i), line, ink="muted", size=0.9) for i, line in enumerate(lines)]
    return labels, y + len(lines) - 0.3


def round_ticks(low: float, high: float, most: float, least_step: float = 0) -> list[float]:
    rough = max((high - low) / max(most, 1), least_step) or 1
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.9999)
    return [round(i * step, 12) for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def critical_difference(
    learners: Sequence[Ranked],
    bars: Sequence[Sequence[int]],
    cd: float | None,
    statement: Words,
    width: float,
    measure: Measure,
) -> Drawing:
    """`learners` come best first, and `bars` hold positions among them."""
    k, half = len(learners), (len(learners) + 1) // 2
    values = [fixed(each.value, 2 if k > 12 else 3) for each in learners]
    gutter = max(map(measure, values)) * 0.85 + 0.9
    names = [wrapped(each.name, max(4.0, width * 0.24), measure) for each in learners]
    sides = [
        max(measure(line) for lines in part for line in lines) * 1.08 + 0.5 for part in (names[:half], names[half:])
    ]
    span = min(max(width - sum(sides) - 2 * gutter, 7.0), 16 + 2.0 * k)
    total = max(width, span + sum(sides) + 2 * gutter)
    left = sides[0] + gutter + (total - span - sum(sides) - 2 * gutter) / 2
    right = left + span

    def x(rank: float) -> float:
        return left + (rank - 1) / (k - 1) * span

    shapes: list[Shape] = []
    axis = 1.7
    if cd is not None:
        axis += 1.7
        if cd <= k - 1:
            end = x(1 + cd)
            ruler = [(left, 1.15), (left, 1.55), (left, 1.35), (end, 1.35), (end, 1.15), (end, 1.55)]
            shapes.append(Stroke(ruler))
        shapes.append(Label((left, 0.6), f"CD = {fixed(cd)}", "left", size=0.9))
    shapes.append(Stroke([(left, axis), (right, axis)]))
    ticks = round_ticks(1, k, span / 1.9, 1)
    for tick in sorted({1.0, *(tick for tick in ticks if tick == 1 or x(tick) - left > 1)}):
        shapes += [
            Stroke([(x(tick), axis), (x(tick), axis - 0.35)]),
            Label((x(tick), axis - 0.9), f"{tick:g}", size=0.9),
        ]

    lanes: list[float] = []
    on_top: list[Shape] = []
    for bar in bars:
        start, end = x(learners[bar[0]].value), x(learners[bar[-1]].value)
        lane = next((i for i, busy in enumerate(lanes) if start > busy + 0.7), len(lanes))
        lanes[lane : lane + 1] = [end]
        y = axis + 0.65 + lane * (0.5 if len(bars) < 15 else 0.36)
        joined = Subject(tuple(learners[i].name for i in bar))
        on_top.append(Stroke([(start - 0.06, y), (end + 0.06, y)], width=0.2, subject=joined))
    top = axis + 1.3 + len(lanes) * (0.5 if len(bars) < 15 else 0.36)

    bottom = top
    for on_left, side in ((True, range(half)), (False, range(k - 1, half - 1, -1))):
        y, edge, outward = top, (left - gutter if on_left else right + gutter), (-1 if on_left else 1)
        for i in side:
            who, at = learners[i], x(learners[i].value)
            shapes.append(Stroke([(at, axis), (at, y), (edge, y)], who.hue, 0.085, who.subject))
            value_at = (edge - outward * 0.1, y - 0.45)
            shapes.append(Label(value_at, values[i], "left" if on_left else "right", "muted", 0.8, subject=who.subject))
            shapes += _name_labels(names[i], edge + outward * 0.3, y, on_left, who, who.value == learners[0].value)
            on_top.append(Dot((at, axis), who.hue, 0.18, who.subject))
            y += _ROW + len(names[i]) - 1
        bottom = max(bottom, y)
    footer, height = _footer(statement, bottom + 0.3, total, measure)
    return Drawing(total, height, [*shapes, *on_top, *footer])


def segments(
    learners: Sequence[Ranked], axis_label: Words, statement: Words, digits: int, width: float, measure: Measure
) -> Drawing:
    """A row for each learner: a dot at its value on a segment from `low` to `high`."""
    names = [wrapped(each.name, max(4.0, width * 0.35), measure) for each in learners]
    values = [fixed(each.value, digits) for each in learners]
    left = max(measure(line) for lines in names for line in lines) * 1.08 + 1
    total = max(width, left + 12)
    right = total - max(map(measure, values)) - 1.2
    ends = [end for each in learners for end in (each.low, each.value, each.high) if math.isfinite(end)]
    margin = (max(ends) - min(ends)) * 0.04 or abs(ends[0]) * 0.01 or 1
    low, high = min(ends) - margin, max(ends) + margin

    def x(value: float) -> float:
        return left + (value - low) / (high - low) * (right - left)

    shapes: list[Shape] = []
    y = 0.8
    for who, lines, value in zip(learners, names, values):
        middle = y + (len(lines) - 1) / 2
        shapes += _name_labels(lines, left - 0.5, y, True, who, who.value == learners[0].value)
        if math.isfinite(who.low):
            shapes.append(Stroke([(x(who.low), middle), (x(who.high), middle)], who.hue, 0.14, who.subject))
        shapes.append(Dot((x(who.value), middle), who.hue, 0.27, who.subject))
        shapes.append(Label((total - 0.2, middle), value, "right", "muted", 0.9, subject=who.subject))
        y += (1.5 if len(learners) < 12 else 1.15) + len(lines) - 1
    behind: list[Shape] = [Stroke([(left, y), (right, y)])]
    for tick in round_ticks(low, high, (right - left) / 4):
        behind.append(Stroke([(x(tick), 0.2), (x(tick), y + 0.25)], "faint", 0.05))
        behind.append(Label((x(tick), y + 0.8), f"{tick:g}".replace("-", "−"), size=0.9))
    behind.append(Label(((left + right) / 2, y + 1.9), str(axis_label)))
    footer, height = _footer(statement, y + 3.2, total, measure)
    return Drawing(total, height, [*behind, *shapes, *footer])
