"""What stands in place of a report while the data cannot give one."""

from functools import partial

from ..data.project import Comparison, Item, with_options
from ..errors import Doubt, InputError
from ..report.blocks import Action, Amount, Block, Controls, Heading, Notice, Paragraph
from ..text import _
from .sample import NoScores

AMOUNTS = {
    "folds": (_("Folds in each repeat"), True),
    "test_fraction": (_("or test fraction"), False),
    "test_size": (_("Test cases"), True),
}


def problem_blocks(error: InputError, item: Item | None) -> list[Block]:
    if isinstance(error, NoScores):
        counts = isinstance(item, Comparison) and item.table.kind == "counts"
        advice = _(
            "Type into the table, or copy cells from a spreadsheet and paste them. The result appears as you go."
        )
        return [Heading(error.message), Paragraph(_("Type the four counts.") if counts else advice, quiet=True)]
    if not isinstance(error, Doubt):
        return [Notice(error.message)]
    answers = [Action(answer.label, partial(with_options, **answer.settings)) for answer in error.answers]
    fields = [Amount(option, AMOUNTS[option][0], None, AMOUNTS[option][1]) for option in error.asks]
    return [
        Heading(_("One question first")),
        Notice(error.question, answers, False),
        *[Controls(fields)] * bool(fields),
    ]
