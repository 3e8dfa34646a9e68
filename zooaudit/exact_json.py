"""JSON that loses nothing: decimals stay exact, NaN stays NaN, and a key given twice shows."""

import json
import re
from decimal import Decimal
from typing import Any

MAX_DEPTH = 100
_OBJECT_START = re.compile(r'\{\s*["}]')
_NUMBERS = (int, Decimal)
_quote = json.JSONEncoder(ensure_ascii=False).encode


class RepeatedKeys(dict[str, Any]):
    """An object that gives some key twice. Decoders keep the last one silently; a score must not."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else RepeatedKeys(pairs)


_decoder = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_object)


def loads(text: str) -> Any:
    """Raises ValueError, and nothing else, for text that is not JSON."""
    try:
        return _decoder.decode(text)
    except RecursionError:
        raise ValueError(f"nested more than {MAX_DEPTH} levels deep") from None
    except ArithmeticError:
        raise ValueError("a number is out of range") from None


def dumps(value: Any, depth: int = 0) -> str:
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


def last_object(text: str) -> dict[str, Any] | None:
    """The last top-level JSON object in prose."""
    found, position = None, 0
    while start := _OBJECT_START.search(text, position):
        position = start.start()
        if position > 4096:
            # A decoding error counts the lines before it, which would make many failures quadratic.
            text, position = text[position:], 0
        try:
            found, position = _decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            # What was read before the error was inside a broken object, so it is not top-level.
            position = max(error.pos, position + 1)
        except (RecursionError, ArithmeticError, ValueError):
            return None
    return found


def shortest(number: Decimal | int) -> Decimal | int:
    """One spelling for each finite number: 3 for 3.0, 0.5 for 0.50."""
    if isinstance(number, int) or number == int(number):
        return int(number)
    return Decimal(format(number, "f").rstrip("0"))


def well_formed(text: str) -> str:
    """Lone surrogates, from JSON escapes or undecodable file names, have no UTF-8 form: spell them out."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
