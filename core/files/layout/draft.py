"""The columns of a table while their roles are being worked out."""

from dataclasses import dataclass, field

from ...data.numbers import is_fraction, is_missing, is_number
from ...errors import InputError
from ..reading import Reading, Role
from .header import Header

ROW_KEYS: tuple[Role, ...] = ("dataset", "learner", "repeat", "fold", "metric")
_SAMPLE = 40


@dataclass
class Draft:
    header: Header
    names: list[str]  # the headings, made distinct
    reading: Reading
    chosen: dict[int, Role]  # by the user
    is_exact: bool
    roles: dict[int, Role] = field(init=False)  # A column that gets none holds scores.
    cells: list[list[str]] = field(init=False)  # the first of each column, without the gaps
    numeric: list[bool] = field(init=False)
    doubt: InputError | None = None

    def __post_init__(self) -> None:
        self.roles = dict(self.chosen)
        self.cells = [[cell for cell in cells if not is_missing(cell)] for cells in zip(*self.header.body[:_SAMPLE])]
        self.numeric = [2 * sum(map(is_number, cells)) >= len(cells) for cells in self.cells]

    def having(self, *roles: Role) -> list[int]:
        return sorted(i for i, role in self.roles.items() if role in roles)

    def free(self) -> list[int]:
        return [i for i in range(len(self.names)) if i not in self.roles]

    def scores(self) -> list[int]:
        return sorted([*self.free(), *self.having("score")])

    def headings(self) -> list[str]:
        return [self.names[i] for i in self.scores() if self.numeric[i]]

    def has_fractions(self, i: int) -> bool:
        return self.numeric[i] and any(map(is_fraction, self.cells[i]))

    def counts_rows(self, i: int) -> bool:
        cells = [cell.removesuffix(".0").lstrip("0") or "0" for cell in self.cells[i] if is_number(cell)]
        return len(cells) > 1 and any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))
