"""JSON that loses nothing: decimals stay exact, NaN stays NaN, and a key given twice shows."""

import json
from decimal import Decimal
from typing import Any

import msgspec

type Json = Any  # as decoded, with a Decimal for each fraction. Its shape is known only to whoever has checked it

MAX_DEPTH = 100
_NUMBERS = (int, Decimal)
_quote = json.JSONEncoder(ensure_ascii=False).encode


class RepeatedKeys(dict[str, Json]):
    """An object that gives some key twice. Decoders keep the last one silently; a score must not."""

    def __init__(self, pairs: list[tuple[str, Json]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else RepeatedKeys(pairs)


_decoder = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_object)
_quick_decoder = msgspec.json.Decoder(float_hook=Decimal)
_quick_encoder = msgspec.json.Encoder(decimal_format="number")


def loads(text: str) -> Json:
    """Raises ValueError, and nothing else, for text that is not JSON."""
    try:
        return _decoder.decode(text)
    except RecursionError:
        raise ValueError(f"nested more than {MAX_DEPTH} levels deep") from None
    except ArithmeticError:
        raise ValueError("a number is out of range") from None


def loads_each(texts: list[str]) -> list[Json] | None:
    """Three times as fast as `loads`, or None where only that will do.

    msgspec keeps the last of two equal keys in silence. But then what it read has fewer quotation marks than the text.
    """
    try:
        values, joined = list(map(_quick_decoder.decode, texts)), "".join(texts)
        is_whole = "\\u0022" not in joined and _quick_encoder.encode(values).count(b'"') == joined.count('"')
    except ValueError, RecursionError, ArithmeticError:
        return None
    return values if is_whole else None


def dumps(value: object, depth: int = 0) -> str:
    """Compact, with sorted keys."""
    if type(value) in _NUMBERS:
        return str(value)
    if depth > MAX_DEPTH:
        raise ValueError(f"nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, dict):
        pairs = value.pairs if isinstance(value, RepeatedKeys) else sorted(value.items())
        return "{" + ",".join([f"{_quote(key)}:{dumps(item, depth + 1)}" for key, item in pairs]) + "}"
    if isinstance(value, list):
        return "[" + ",".join([str(v) if type(v) in _NUMBERS else dumps(v, depth + 1) for v in value]) + "]"
    return _quote(value)


def object_of(spelled: dict[str, str]) -> str:
    """As `dumps`, of values that are JSON already."""
    return "{" + ",".join([f"{_quote(key)}:{item}" for key, item in sorted(spelled.items())]) + "}"


class Broken(ValueError):
    def __init__(self, reason: str, position: int) -> None:
        self.reason, self.position = reason, position


def value_at(text: str, start: int) -> tuple[Json, int]:
    """The object or list that begins there in prose, and where it ends. Raises Broken."""
    # A decoding error counts the lines before it, which would make many failures quadratic. So look at little.
    size = 4096
    while True:
        window = text[start : start + size]
        try:
            value, end = _decoder.raw_decode(window)
            return value, start + end
        except json.JSONDecodeError as error:
            may_be_cut = error.pos > size - 16 or error.msg.startswith("Unterminated")
            if start + size >= len(text) or not may_be_cut:
                raise Broken(error.msg, start + error.pos) from None
        except RecursionError, ArithmeticError, ValueError:
            raise Broken("it is nested too deeply, or a number is out of range", len(text)) from None
        size *= 4


def shortest(number: Decimal | int) -> Decimal | int:
    """One spelling for each finite number: 3 for 3.0, 0.5 for 0.50."""
    if isinstance(number, int) or number == int(number):
        return int(number)
    return Decimal(format(number, "f").rstrip("0"))


def well_formed(text: str) -> str:
    """Lone surrogates, from JSON escapes or undecodable file names, have no UTF-8 form: spell them out."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
