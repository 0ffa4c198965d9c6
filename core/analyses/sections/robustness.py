"""Does it hold? Leaving out datasets and learners, resampling, and other reasonable tests."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ...report.blocks import Block, Cell, Grid, Heading, Lazy, Paragraph, numeric
from ...report.figures import Diagram, Subject
from ...report.format import chance, fixed, level
from ...report.rank_diagrams import segments
from ...stats.ranks import rank_best_first
from ...stats.resampling import bootstrap_ranks
from ...text import Words, _, joined, listed, plural, sentences
from ..result import Result
from ..robustness import Flip, dataset_flips, learner_flips
from ..sample import leaving_out
from .common import learner_cell, pair_subject
from .overview import ranked

_TEACHING_ONLY = ("paired_t_all",)


def blocks(result: Result) -> Iterator[list[Block]]:
    across, k = result.design == "datasets", len(result.learners)
    opening: list[Block] = []
    figure, chances = _bootstrap(result) if across else ([], [])
    closing, flips = [*chances, *_agreement(result)], []
    if across and result.n > 2:
        yield [*opening, Heading(_("Leaving out each dataset in turn…")), *figure, *closing]
        found = dataset_flips(result)
        opening.append(Heading(_summary(found, result.n)))
        flips += _flips(result, found, _("Without one dataset"), False)
    if k > 2:
        yield [*opening, *figure, *flips, *closing]
        found = learner_flips(result)
        none = Paragraph(_("Leaving out any one learner changes nothing that is said about the others."))
        flips += _flips(result, found, _("Without one learner"), True) or [none]
    yield [*opening, *figure, *flips, *closing]


def _summary(flips: Sequence[Flip], n: int) -> Words:
    if not flips:
        return _("Every conclusion holds whichever dataset is left out.")
    moves = sum(flip.leaders is not None for flip in flips)
    first = _("First place changes for {n} of them.", n=moves)
    changes = plural(
        "A conclusion changes when {n} of the {all} datasets is left out.",
        "A conclusion changes when any one of {n} of the {all} datasets is left out.",
        len(flips),
        all=n,
    )
    return sentences([changes, first if moves else _("First place holds.")])


def _changes(result: Result, flip: Flip) -> Words:
    names, parts = result.learners, []

    def pairs(found: np.ndarray) -> Words:
        return listed((f"{names[a]} > {names[b]}" for a, b in found), 2)

    if flip.leaders is not None:
        parts.append(_("first: {learners}", learners=listed(sorted(names[i] for i in flip.leaders), 3)))
    if flip.differ is not None:
        parts.append(_("the learners differ overall") if flip.differ else _("no overall difference is shown"))
    if len(flip.lost):
        parts.append(_("no longer established: {pairs}", pairs=pairs(flip.lost)))
    if len(flip.gained):
        parts.append(_("now established: {pairs}", pairs=pairs(flip.gained)))
    return joined(parts, _("; "))


def _flips(result: Result, flips: Sequence[Flip], title: Words, of_learners: bool) -> list[Block]:
    def row(position: int) -> list[Cell]:
        name = flips[position].without
        subject = Subject((name,)) if of_learners else Subject(dataset=name)
        action = leaving_out([name]) if of_learners else leaving_out(datasets=[name])
        return [Cell(name, subject=subject, action=action), Cell(_changes(result, flips[position]), subject=subject)]

    header = [_("Learner") if of_learners else _("Dataset"), _("What changes")]
    return [Grid(title, header, Lazy(len(flips), row))] if flips else []


def _bootstrap(result: Result) -> tuple[list[Block], list[Block]]:
    options, back = result.sample.options, np.argsort(result.order)
    ranks = rank_best_first(result.values, result.sample.higher_is_better)
    low, high, first = (own[back] for own in bootstrap_ranks(ranks[:, result.order], options.alpha, options.seed))
    mean, leader = result.summary["mean_rank"], int(result.order[0])
    statement = joined([_("{level} bootstrap intervals, unadjusted", level=level(options.alpha)), result.size])
    caption = _(
        "{learner} comes first in {share} of the resampled sets of datasets.",
        learner=result.learners[leader],
        share=chance(first[leader]),
    )
    if result.n < 10:
        caption = sentences([caption, _("On so few datasets the bootstrap is too confident.")])
    figure = Diagram(
        _("How far the mean ranks could move"),
        partial(segments, ranked(result, mean, low, high), _("Mean rank"), statement, 2),
        caption,
    )
    rows = [
        [
            learner_cell(result, i),
            *(numeric(own[i], fixed(own[i], 2)) for own in (mean, low, high)),
            numeric(first[i], chance(first[i])),
        ]
        for i in map(int, result.order)
    ]
    header = [
        _("Learner"),
        _("Mean rank"),
        _("{level} from", level=level(options.alpha)),
        _("to"),
        _("Chance of first"),
    ]
    return [figure], [Grid(_("Resampling the datasets"), header, rows)]


def _agreement(result: Result) -> list[Block]:
    tests = [test for test in result.tests if test.is_pairwise and test.id not in _TEACHING_ONLY]
    if len(tests) < 2 or (pairs := tests[0].among) is None:
        return []
    votes = np.array([test.significant for test in tests]).T
    split, place = np.ptp(votes.astype(int), axis=1) > 0, np.argsort(result.order)
    order = np.lexsort([*np.sort(place[pairs]).T[::-1], ~split])

    def row(position: int) -> list[Cell]:
        entry = order[position]
        subject = pair_subject(result, *sorted(pairs[entry], key=lambda i: place[i]))
        answers = (
            Cell(_("differ") if vote else _("not shown"), strong=test.decides)
            for vote, test in zip(votes[entry], tests)
        )
        return [Cell(" – ".join(subject.learners), subject=subject, marked=bool(split[entry])), *answers]

    note = _(
        "The methods agree on {agreed} of {all} pairs; the others come first. The test in bold decides, whatever the "
        "others say. Where they disagree the evidence is borderline, and more data is the remedy.",
        agreed=int((~split).sum()),
        all=len(pairs),
    )
    return [
        Grid(
            _("Do other reasonable tests agree?"),
            [_("Pair"), *(test.about.title for test in tests)],
            Lazy(len(pairs), row),
            note,
        )
    ]
