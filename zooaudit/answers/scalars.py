"""The one spelling of a text, a label and a number."""

import re
import unicodedata
from decimal import Decimal

from zooaudit.spelling import exact_json

MAX_NUMBER = 10**15  # below 2**53, so that every tool reads a count exactly
_WHOLE_DECIMAL = re.compile(r"(-?\d+)\.0+")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def fold(text: str) -> str:
    """The form in which labels are compared. A spreadsheet's 2.0 is the label 2."""
    text = clean(clean(text).casefold())
    whole = _WHOLE_DECIMAL.fullmatch(text)
    return whole[1] if whole else text


def as_text(value: object) -> str | None:
    """A JSON or TOML scalar as a table would hold it; None for anything else."""
    if isinstance(value, str):
        return exact_json.well_formed(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Decimal) and value.is_finite():
        return str(whole if isinstance(whole := number(value), int) else value)
    return str(value) if isinstance(value, int) else None


def number(value: object) -> Decimal | int | None:
    if type(value) is int or (type(value) is Decimal and value.is_finite() and value.adjusted() > -400):
        return exact_json.shortest(value) if -MAX_NUMBER <= value <= MAX_NUMBER else None
    return None
