"""Marks: points on an image, to a thousandth of a pixel, in sorted order."""

import re
from decimal import ROUND_HALF_EVEN, Decimal
from typing import ClassVar

from zooaudit.answers.kinds.kind import Form, Kind
from zooaudit.spelling.wording import plural

type Mark = list[Decimal | int]  # its measures, in pixels

MAX_COORDINATE = 10**6  # so that squared distances in thousandths of a pixel fit 64 bits
_THOUSANDTH = Decimal("0.001")
_is_spelled = re.compile(r"-?\d{1,6}\.\d{0,2}[1-9]").fullmatch  # as in a frozen table, which needs no rounding


def coordinate(value: object) -> Decimal | int | None:
    if type(value) is int:
        return value if abs(value) <= MAX_COORDINATE else None
    if type(value) is Decimal and _is_spelled(str(value)):
        return value
    if type(value) is not Decimal or not value.is_finite() or value.copy_abs() > MAX_COORDINATE:
        return None
    digits = str(value.quantize(_THOUSANDTH, ROUND_HALF_EVEN)).rstrip("0")
    return int(digits[:-1]) if digits[-1] == "." else Decimal(digits)


def measured(value: object, keys: tuple[str, ...]) -> list[Mark] | None:
    """Sorted marks. Each is given as a list of its measures, or as an object with these keys."""
    if not isinstance(value, list):
        return None
    marks: list[Mark] = []
    for mark in value:
        given = list(map(mark.get, keys)) if type(mark) is dict else mark
        if not isinstance(given, list) or len(given) != len(keys):
            return None
        marks.append(measures := [])
        for each in given:
            if (measure := coordinate(each)) is None:
                return None
            measures.append(measure)
    return sorted(marks)


class Marks(Kind[list[Mark]]):
    valid = "a list of [x, y] within 1,000,000 pixels"
    field: ClassVar[str | None] = "marks"
    places = ("x", "y")
    sizes: ClassVar[tuple[str, ...]] = ()  # the measures that follow, and cannot be negative
    expected = f"a JSON list of marks within {MAX_COORDINATE:,} pixels. Write it like [[10, 20.5]], or [] for none"
    has_majority = False
    shown_as: ClassVar[Form] = "point"
    nouns = ("mark", "marks")

    def in_brief(self, value: list[Mark]) -> str:
        return plural(len(value), "mark")

    def nothing(self, words: str) -> list[Mark]:
        return []

    def normalise(self, value: object) -> list[Mark] | None:
        marks = measured(value, self.places + self.sizes)
        return None if marks and self.sizes and any(size < 0 for mark in marks for size in mark[2:]) else marks
