"""A count: a whole number, 0 or more."""

from decimal import Decimal

from zooaudit.answers import cells
from zooaudit.answers.kinds.kind import Kind
from zooaudit.answers.scalars import number


class Count(Kind[int]):
    valid = "a whole number from 0 to 10^15"
    can_be_summed = True
    is_scalar = True
    allows_extra_keys = False
    divides_report = False

    def normalise(self, value: object) -> int | None:
        exact = number(value)
        return exact if isinstance(exact, int) and exact >= 0 else None

    def from_source_cell(self, cell: str, dot_is_decimal: bool) -> Decimal | int:
        """Any number: a volunteer's -1 or 2.5 is frozen as it is, and scored as invalid."""
        return cells.require_number(cell, dot_is_decimal)
