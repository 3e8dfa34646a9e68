"""Dates as people write them. One that reads two ways is refused."""

import re
import warnings
from datetime import UTC, date, datetime, timedelta

lazy from dateutil import parser

from zooaudit.errors import AuditError

# Parsing against both shows whether the text left out the year, the month or the day.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_EARLIEST = date(1990, 1, 1)


def past_date(value: str | date, place: str) -> date:
    """Of something that has happened. Somewhere on Earth it is up to a day later than in UTC."""
    day = parse_date(value, place)
    if day > (datetime.now(UTC) + timedelta(hours=14)).date():
        raise AuditError(f"{place}: {day} is in the future. Correct the date, or this computer's clock.")
    if day < _EARLIEST:
        raise AuditError(f"{place}: {day} is before {_EARLIEST.year}, so its year must be mistyped. Correct it.")
    return day


def parse_date(value: str | date, place: str) -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = value.strip()
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    try:
        with warnings.catch_warnings(action="ignore"):
            readings = [
                {parser.parse(text, default=default, dayfirst=order, ignoretz=True).date() for default in _DEFAULTS}
                for order in orders
            ]
    except ValueError, ArithmeticError:
        readings = [set()]
    if any(len(reading) != 1 for reading in readings) or not re.search(r"\d{4}", text):
        raise AuditError(f"{place}: {value!r} is not a whole date. Write it as YYYY-MM-DD.")
    first, *other = sorted(set.union(*readings))
    if other:
        raise AuditError(f"{place}: {value!r} is ambiguous: it reads as {first} or {other[0]}. Write one of those.")
    return first
