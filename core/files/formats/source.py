from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from ...arrays import Floats
from ...data.labels import Labels
from ...errors import InputError
from ...text import _

MOST_BYTES = 250_000_000
MOST_COLUMNS = 20_000
_HEAD_ROWS = 120


class Block(NamedTuple):
    """Some consecutive rows. A column is split off only when it is asked for."""

    length: int
    column: Callable[[int], Labels | Floats]
    progress: float | None = None


@dataclass(frozen=True)
class Source:
    head: list[list[str]]  # the first rows, from which the layout is worked out
    blocks: Callable[[int, int], Iterator[Block]]  # given the rows to skip and the number of columns
    sheets: Sequence[str] = ()
    sheet: str = ""
    encoding: str = ""
    is_exact: bool = False  # made by a program, so every column is meant


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(_("The file holds more than 250 MB, which is the limit. Keep fewer rows or columns."))


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(_("The table has more than 20,000 columns, which is the limit. Put its scores in rows."))


def head_of(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    head = []
    for row in islice(rows, _HEAD_ROWS):
        check_columns(len(row))
        head.append([cell.strip() for cell in row])
    return head


def blocks_of(rows: Iterable[Sequence[str]], first: int, width: int, done: Callable[[int], float]) -> Iterator[Block]:
    """`first` is the number of rows before these, for messages."""
    remaining = iter(rows)
    while batch := list(islice(remaining, max(20, 20_000 // width))):
        if max(map(len, batch)) > width:
            for number, row in enumerate(batch, first + 1):
                if any(cell.strip() for cell in row[width:]) and not row[0].startswith("#"):
                    message = _(
                        "Row {row} has more cells than the {n} columns of the header. "
                        "Put quotes around a name or a number that contains the separator.",
                        row=number,
                        n=width,
                    )
                    raise InputError(message)
        columns = list(zip_longest(*batch, [""] * width, fillvalue=""))
        first += len(batch)
        yield Block(len(batch), lambda i, columns=columns: Labels.of(columns[i][:-1]), done(first))


def source_of(rows: Callable[[], Iterable[Sequence[str]]], count: int, **about: object) -> Source:
    def blocks(skip: int, width: int) -> Iterator[Block]:
        return blocks_of(islice(rows(), skip, None), skip, width, lambda done: done / max(count, 1))

    return Source(head_of(rows()), blocks, **about)  # pyright: ignore[reportArgumentType]


def chosen_sheet(sheets: Sequence[str], wanted: str | None) -> str:
    if not sheets:
        raise InputError(_("There is no table in it."))
    if wanted is not None and wanted not in sheets:
        raise InputError(_("There is no sheet “{name}”. The sheets are {names}.", name=wanted, names=", ".join(sheets)))
    return wanted or sheets[0]
