"""A row may offer an answer in several columns or keys. They must agree, since one may be the harness's gold label."""

import re
from collections.abc import Iterable

from zooaudit.answers import Shape, fold, from_reply
from zooaudit.errors import AuditError, listed
from zooaudit.readers.io.json_values import Json
from zooaudit.readers.results import rows
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Content, Row, Said
from zooaudit.spelling import exact_json

REPLY_KEYS = ("answer", "text", "response")

# Names under which harnesses keep a model's answer. They are never read unasked, only compared with what is.
_RIVAL = re.compile(r"pred|predicted|prediction|output|completion|generation|reply")
_OF_THE_MODEL = re.compile(r"(?:model|llm|raw|predicted|pred)[ _.-]?(.+)|(.+?)[ _.-](?:pred|predicted|prediction)")
_WHOLE = (*REPLY_KEYS, "output", "reply", "label", "class", "prediction")
# Beside `answer` or a field, which is the gold label in most data sets, any name with such a word is suspect ...
_SAID = re.compile(r"pred(ict\w*|s)?|outputs?|generat\w+|completions?|repl(y|ies)|responses?|resps|guess|answers?")
# ... unless it is about the reply, or is plainly the gold label itself.
_NOT_SAID = re.compile(
    r"ids?|index|idx|at|time\w*|date|ms|seconds|latency|tokens?|len|length|count|cost|\w*probs?|probability|confidence"
    r"|score|format|type|status|code|config|path|file|error|is|correct|gold|true|truth|expected|reference|target|options"
)
_ASIDE = re.compile(
    r"(prompt|question|input|choice|image|url|note|comment|attempt|epoch|repeat|thought)s?|usage|seed|temperature"
    r"|reason(ing)?|thinking|rationale|explanation"
)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name)))


def _may_be_said(name: str) -> bool:
    words = _words(name)
    return any(map(_SAID.fullmatch, words)) and not any(map(_NOT_SAID.fullmatch, words))


def is_about_the_reply(name: str) -> bool:
    """Does a column's name say that its numbers or its prose are not the model's answer?"""
    return any(_NOT_SAID.fullmatch(word) or _ASIDE.fullmatch(word) for word in _words(name))


def rivals(names: Iterable[str], options: Options) -> dict[str, str | None]:
    """Those that look like a model's answer, each with its field if it is only one field's."""
    found: dict[str, str | None] = {}
    fields, names = {fold(field): field for field in options.fields}, list(names)
    has_answer = not {"answer", *fields}.isdisjoint(map(fold, names))
    for name in names:
        if name == options.subject_field or (folded := fold(name)) in fields or len(folded) > 200:
            continue
        rest = (match := _OF_THE_MODEL.fullmatch(folded)) and (match[1] or match[2])
        if rest and rest in fields:
            found[name] = fields[rest]
        elif (
            rest in _WHOLE
            or _RIVAL.fullmatch(folded)
            or (has_answer and folded not in REPLY_KEYS and _may_be_said(name))
        ):
            found[name] = None
    return found


def names_the_fields(options: Options) -> bool:
    """Is --answer-field a list such as adults,chicks? A lone category is read as text, like any other column."""
    names = sorted(map(fold, (options.answer_field or "").split(",")))
    return names == sorted(map(fold, options.fields)) and list(map(options.kind_of, options.fields)) != ["category"]


def value_of(content: Content) -> Json:
    form, said = content
    return None if form == "failed" else from_reply(said) if form == "text" else exact_json.loads(said)


def with_field(said: Said, field: str, value: object) -> Said:
    whole = value_of(said[0])
    return [rows.answer((whole if isinstance(whole, dict) else {}) | {field: value})]


def _meaning(content: Content, shape: Shape) -> object:
    value = value_of(content)
    if shape.fields and None not in (parts := shape.split(value)):
        return parts
    return fold(value) if isinstance(value, str) else value


def _agree(first: Said, others: Iterable[Said], reader: FileReader, in_one_channel: bool = False) -> bool:
    shape = reader.shape_in_channel if in_one_channel else reader.shape
    return all(
        other == first or [_meaning(each, shape) for each in other] == [_meaning(each, shape) for each in first]
        for other in others
    )


def require_agreement(offers: dict[str, Said], reader: FileReader, in_one_channel: bool = False) -> None:
    first, *others = offers.values()
    if not _agree(first, others, reader, in_one_channel):
        raise AuditError(
            f"{reader.place} has different answers under {listed(offers)}. Name the model's with --answer-field."
        )


class Gaps:
    """Where a model's words agree with `answer` in some rows of a file and are blank in others, it may be the gold."""

    def __init__(self) -> None:
        self._paired: set[str] = set()  # keys that some row has filled beside another
        self._first: dict[str, tuple[str, str]] = {}  # where a key was first blank, and which was filled there

    def require_none(self, offers: dict[str, Said], blank: Iterable[str], reader: FileReader) -> None:
        if len(offers) > 1:
            self._paired.update(offers)
        if "text" not in offers and "response" not in offers:
            for key in blank:
                self._first.setdefault(key, (reader.place, next(iter(offers))))
        for key in sorted(self._first.keys() & self._paired):
            place, filled = self._first[key]
            raise AuditError(
                f"{place} has an answer under {filled!r} but none under {key!r}, where other rows have both. "
                "Name the model's with --answer-field."
            )


def add_batch_row(row: Row, subject_key: str, reply_key: str, said: Said, reader: FileReader) -> None:
    """A provider's row, to which a script may have added an answer of its own."""
    if ("answer" in row or "text" in row) and reader.options.answer_field != reply_key and said[0][0] != "failed":
        for key in ("answer", "text"):
            value = row.get(key)
            added = rows.text(value) if isinstance(value, str) else rows.answer(value)
            if value is not None and not _agree(said, [[added]], reader):
                raise AuditError(
                    f"{reader.place} has different answers under {listed([key, reply_key])}. To score the "
                    f"provider's reply, add --answer-field {reply_key}."
                )
    reader.run.add(reader.subject(row, subject_key), said)
