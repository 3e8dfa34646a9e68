"""A plain value, for a user's own scorer: any number or text."""

from decimal import Decimal

from zooaudit.answers import cells
from zooaudit.answers.kinds.kind import Kind
from zooaudit.answers.scalars import as_text, clean, number


class Value(Kind[str | Decimal | int]):
    valid = "a number or text"
    can_be_summed = True
    is_scalar = True

    def normalise(self, value: object) -> str | Decimal | int | None:
        return as_text(value) if isinstance(value, str | bool) else number(value)

    def from_source_cell(self, cell: str, dot_is_decimal: bool) -> str | Decimal | int:
        exact = cells.to_number(cell, dot_is_decimal)
        return clean(cells.require_text(cell)) if exact is None else exact
