"""One test on one pair or table, and the form of its working."""

from collections.abc import Sequence
from typing import NamedTuple

from ...report.blocks import Block
from ...report.format import short, tex
from ...text import Words, _
from ..judging import Test
from ..result import Result


class Case(NamedTuple):
    result: Result
    test: Test
    entry: int

    @property
    def who(self) -> list[int]:
        return (
            list(range(len(self.result.learners))) if self.test.among is None else self.test.among[self.entry].tolist()
        )

    @property
    def names(self) -> dict[str, str]:
        return {"first": self.result.learners[self.who[0]], "second": self.result.learners[self.who[-1]]}

    @property
    def value(self) -> str:
        return tex(self.test.outcome.statistic[self.entry])

    def __call__(self, detail: str) -> str:
        return tex(self.test.outcome.details[detail][self.entry])

    def statistic_of(self, id: str) -> str:
        test = self.result.test(id)
        return tex(test.outcome.statistic[0]) if test else ""


class Working(NamedTuple):
    hypothesis: Words
    symbol: str
    formula: str
    numbers: str
    preparation: Sequence[Block] = ()
    first_repeat_only: bool = False


def alike(case: Case) -> Words:
    if case.test.among is None:
        return _("All the learners perform alike.")
    if case.test.is_pairwise:
        return _("{first} and {second} perform alike.", **case.names)
    rate = short(case.result.sample.options.error_rate or 0)
    if case.test.id == "binomial":
        return _("The true error rate of {first} is at most ε₀ = {rate}.", rate=rate, **case.names)
    return _("The true error rate of {first} is ε₀ = {rate}.", rate=rate, **case.names)


def written_sum(terms: Sequence[str]) -> str:
    return " + ".join(terms if len(terms) <= 6 else [*terms[:3], r"\cdots", terms[-1]])
