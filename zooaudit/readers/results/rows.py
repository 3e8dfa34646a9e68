"""What a row can say, how to look into one, and what can be wrong with it."""

import re
from typing import Literal

from zooaudit.answers import as_text
from zooaudit.readers.io.json_values import Json, JsonObject, dig
from zooaudit.spelling import exact_json

type Row = JsonObject
type Content = tuple[Literal["answer", "text", "failed"], str]
type Said = list[Content]  # one for each choice or candidate

ERROR: Content = ("failed", "error")
REFUSAL: Content = ("failed", "refusal")
EXPIRED: Content = ("failed", "expired")
CUT_OFF: Content = ("failed", "token limit")
STAND_IN: Content = ("failed", "another model answered")
ABSENT: Content = ("failed", "")  # declared, but not in the files: it counts as missing

_POSITION = re.compile(r"-?[0-9]{1,9}")


class RowError(Exception):
    """A fault of the row being read, and its fix. The file and the row are put before it."""


class NotUnderstoodError(RowError):
    def __init__(self, piece: str) -> None:
        """`piece` may hold the answer, in a form that no reader knows."""
        super().__init__(
            f"{piece}, so it is not clear what the model answered. Use the file as it was "
            "written, or save the replies as rows of `subject` and `text`."
        )


class AnsweredTwiceError(RowError):
    def __init__(self, subject: str) -> None:
        super().__init__(
            f"subject {subject!r} is answered twice. Keep one answer for each subject, "
            "and record a whole second attempt as a run of its own."
        )


def position(step: str, within: object) -> int | None:
    """A step of a path, as a place in a list: 0 is the first, and -1 the last."""
    if isinstance(within, list) and _POSITION.fullmatch(step) and -len(within) <= int(step) < len(within):
        return int(step)
    return None


def named(row: Row, name: str) -> Json:
    """The value under a key that the user gave, such as `id`, `doc.id` or `images.0.id`."""
    if name in row:
        return row[name]
    value: Json = row
    for step in name.split("."):
        value = dig(value, step if (at := position(step, value)) is None else at)
    return value


def as_object(value: object, name: str) -> Row:
    if type(value) is not dict:
        raise NotUnderstoodError(f"`{name}` gives a key twice" if isinstance(value, dict) else f"`{name}` is no object")
    return value


def items(holder: Row, key: str) -> list[Row]:
    """The objects listed under `key`, of which none may be passed over."""
    listed = holder.get(key)
    if listed is None:
        return []
    if not isinstance(listed, list):
        raise NotUnderstoodError(f"`{key}` is no list")
    for item in listed:
        if type(item) is not dict:
            as_object(item, f"{key}[]")
    return listed


def unknown_part(part: Row) -> NotUnderstoodError:
    return NotUnderstoodError(f"the reply has a part of the unknown type {part.get('type')!r:.60}")


def text(*parts: Json) -> Content:
    try:
        return "text", exact_json.well_formed("".join(parts))
    except TypeError:
        raise NotUnderstoodError("the reply's text is no string") from None


def last_said(stretches: list[list[Json]]) -> Content:
    """The parts of one stretch are one text, as with citations. An earlier stretch was a remark on the way."""
    said = text(*stretches.pop())
    while stretches and not said[1].strip():
        said = text(*stretches.pop())
    return said


def target(row: Row) -> str:
    """What a harness took for the right answer, if it says. A list of several is of alternatives, and names none."""
    stated = row.get("target")
    return as_text(stated[0] if isinstance(stated, list) and len(stated) == 1 else stated) or ""


def answer(value: object) -> Content:
    try:
        return "answer", exact_json.well_formed(exact_json.dumps(value))
    except ValueError:  # nested past the limit, so no valid answer
        return "answer", "null"
