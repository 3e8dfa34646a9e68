"""Exact figures as text, at any length. `str` and `Fraction` refuse integers of more than 4,300 digits."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, overload

from msgspec import Meta

Exact = Annotated[str, Meta(pattern=r"\A-?[0-9]+(/[1-9][0-9]*)?\Z")]
_SHORT = 4000


def _digits(number: int) -> str:
    return str(number) if number.bit_length() < 3 * _SHORT else format(Decimal(number), "f")


def integer(text: str) -> int:
    return int(text) if len(text) < _SHORT else int(Decimal(text))


def ratio(numerator: int, denominator: int) -> str:
    return f"{_digits(numerator)}/{_digits(denominator)}" if denominator > 1 else _digits(numerator)


@overload
def spell(value: Fraction) -> str: ...
@overload
def spell(value: Fraction | None) -> str | None: ...
def spell(value: Fraction | None) -> str | None:
    return None if value is None else ratio(value.numerator, value.denominator)


@overload
def parse(text: str) -> Fraction: ...
@overload
def parse(text: str | None) -> Fraction | None: ...
def parse(text: str | None) -> Fraction | None:
    return None if text is None else Fraction(*map(integer, text.split("/")))
