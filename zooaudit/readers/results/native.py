"""zooaudit's own form: JSON rows with a subject and its answer."""

from collections import defaultdict

from zooaudit.errors import AuditError, listed
from zooaudit.readers.io.json_values import Json
from zooaudit.readers.results import agreement, bodies, failures, rows
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import Row, RowError, Said
from zooaudit.readers.results.species_rows import species_field

_BODY_KEYS = frozenset(("choices", "output", "content", "candidates", "promptFeedback", "prompt_feedback"))


def _content(key: str, value: object, reader: FileReader) -> Said:
    is_named = reader.options.answer_field is not None
    if key == "response":
        if said := [rows.ERROR] if value is None else bodies.read(value, reader):
            return said
        if isinstance(value, dict) and not is_named:
            raise RowError(
                "`response` is not an OpenAI, Anthropic or Gemini response body. "
                "Name the answer with --answer-field, such as response or response.content."
            )
    elif is_named and (said := bodies.read_if_sure(value, reader)):
        return said
    return [rows.text(value) if isinstance(value, str) and (key != "answer" or is_named) else rows.answer(value)]


def _under_named_key(row: Row, key: str, reader: FileReader) -> Said:
    if key in _BODY_KEYS and key == bodies.reply_key(row):
        return bodies.read(row, reader) or [rows.ERROR]
    value: Json = row
    for step in [key] if key in row else key.split("."):
        if isinstance(value, dict) and (failure := failures.of_stop_in(value, reader)):
            return [failure]
        if value is None:
            break
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif (at := rows.position(step, value)) is not None:
            value = value[at]
        else:
            others = f", only {listed(value)}" if isinstance(value, dict) else ""
            others = f", only a list of {len(value):,}, counted from 0" if isinstance(value, list) else others
            raise AuditError(f"{reader.place} has no key {key!r}{others}. Correct --answer-field.")
    return _content(key, value, reader)


def _in_fields(row: Row, reader: FileReader) -> Said:
    """A table saved as JSON Lines has the fields beside the subject."""
    options = reader.options
    fields = options.channels or options.fields or row.keys() - {options.subject_field or "subject"}
    if not row.keys() & set(fields):
        by_channel = " With channels, one row has them all, as an object by channel." if options.channels else ""
        raise AuditError(
            f"{reader.place} has no answer, text or response, only the keys {listed(row)}. "
            f"Name the answer's key with --answer-field.{by_channel}"
        )
    reader.run.used_fields = True
    return [rows.answer({field: row[field] for field in fields if field in row})]


def _as_body(row: Row, key: str, reader: FileReader) -> Said:
    """The row is itself a provider's body, to which a script has added the subject, and perhaps an answer."""
    offered = {key: _under_named_key(row, key, reader)}
    if offered[key][0][0] != "failed":
        # In a body of OpenAI's Responses, `text` is an object of settings.
        added = [name for name in agreement.REPLY_KEYS if name != "text" or not isinstance(row.get(name), dict)]
        offered |= {name: _content(name, row[name], reader) for name in added if row.get(name) is not None}
        agreement.require_agreement(offered, reader)
    return offered[key]


def _has_answer(row: Row, reader: FileReader) -> bool:
    options = reader.options
    keys = [options.answer_field] if options.answer_field else agreement.REPLY_KEYS
    return any(rows.named(row, key) not in (None, "", {}) for key in (*keys, *options.fields, *options.channels))


class Native(Format):
    name = "native"

    def __init__(self) -> None:
        self._rivals: dict[tuple[str, ...], dict[str, str | None]] = {}  # by a row's keys
        self._gaps: defaultdict[FileReader, agreement.Gaps] = defaultdict(agreement.Gaps)

    def recognises(self, row: Row) -> bool:
        return True

    def read(self, row: Row, reader: FileReader) -> None:
        if len(row) > 2 and not reader.run.replies and not bodies.reply_key(row):  # the first row stands for all
            options = reader.options
            known = (options.subject_field or "subject", "error", *agreement.REPLY_KEYS, *failures.STOP_KEYS)
            reader.passed_over.update(row.keys() - {*known, *options.fields, *options.channels})
        reader.run.add(reader.subject(row, "subject"), self._said(row, reader))

    def _said(self, row: Row, reader: FileReader) -> Said:
        options = reader.options
        if "error" in row and "error" not in options.fields:
            if failures.is_error(row["error"]):
                if _has_answer(row, reader):
                    failures.require_clear(row["error"], "error", reader.place)
                return [failures.of_error(row["error"])]
            if len(row) == 2:
                return [rows.ERROR]
        if failure := failures.of_stop_in(row, reader):
            return [failure]
        if not options.answer_field:
            return self._offered(row, reader)
        whole = str if species_field(options) else str | dict  # what can only be a whole reply, and no field's value
        if agreement.names_the_fields(options) and not isinstance(row.get(options.answer_field), whole):
            return _in_fields(row, reader)
        return _under_named_key(row, options.answer_field, reader)

    def _offered(self, row: Row, reader: FileReader) -> Said:
        options = reader.options
        present = [key for key in agreement.REPLY_KEYS if key in row]
        if len(row) == 2 and present:  # the subject, and nothing to compare
            return _content(present[0], row[present[0]], reader)
        if not _BODY_KEYS.isdisjoint(row) and (key := bodies.reply_key(row)):
            return _as_body(row, key, reader)
        offered = {key: _content(key, row[key], reader) for key in present if row[key] is not None}
        fields = [field for field in options.channels or options.fields if field not in agreement.REPLY_KEYS]
        if not present or (fields and all(row.get(field) is not None for field in fields)):
            beside = [rows.answer({field: row[field] for field in fields})] if offered else _in_fields(row, reader)
            offered[",".join(fields)] = beside
        if not offered:
            offered[present[0]] = _content(present[0], None, reader)
            present = []
        said = next(iter(offered.values()))
        if (rivals := self._rivals.get(keys := tuple(row))) is None:
            rivals = self._rivals[keys] = agreement.rivals(row, options)
        for key, field in rivals.items():
            if (value := row[key]) is not None and said[0][0] != "failed":
                whole = None if field else bodies.read(value, reader) or _content(key, value, reader)
                offered[key] = whole or agreement.with_field(said, str(field), value)
        agreement.require_agreement(offered, reader)
        blank = [key for key in (*present, *rivals) if row[key] is None and key != "answer"]
        if said[0][0] != "failed" and said != [rows.answer(None)] and (blank or len(offered) > 1):
            self._gaps[reader].require_none(offered, blank, reader)
        return said
