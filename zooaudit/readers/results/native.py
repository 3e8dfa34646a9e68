"""zooaudit's own form: JSON rows with a subject and its answer."""

from typing import Any

from zooaudit.errors import AuditError, listed
from zooaudit.readers.results import agreement, bodies, failures, rows
from zooaudit.readers.results.rows import Format, Row, RunReading, Said
from zooaudit.readers.results.species_rows import species_field


def _content(key: str, value: Any, reading: RunReading) -> Said:
    is_named = reading.options.answer_field is not None
    if key == "response":
        if said := [rows.ERROR] if value is None else bodies.read(value, reading):
            return said
        if isinstance(value, dict) and not is_named:
            raise AuditError(
                f"{reading.place}: `response` is not an OpenAI, Anthropic or Gemini response body. "
                "Name the answer with --answer-field, such as response or response.content."
            )
    return [rows.text(value) if isinstance(value, str) and (key != "answer" or is_named) else rows.answer(value)]


def _under_named_key(row: Row, key: str, reading: RunReading) -> Said:
    value: Any = row
    for step in [key] if key in row else key.split("."):
        if isinstance(value, dict) and (failure := failures.of_stop_in(value)):
            return [failure]
        if value is None:
            break
        if not isinstance(value, dict) or step not in value:
            others = f", only {listed(value)}" if isinstance(value, dict) else ""
            raise AuditError(f"{reading.place} has no key {key!r}{others}. Correct --answer-field.")
        value = value[step]
    return _content(key, value, reading)


def _in_fields(row: Row, reading: RunReading) -> Said:
    """A table saved as JSON Lines has the fields beside the subject."""
    options = reading.options
    fields = options.channels or options.fields or row.keys() - {options.subject_field or "subject"}
    if not row.keys() & set(fields):
        by_channel = " With channels, one row has them all, as an object by channel." if options.channels else ""
        raise AuditError(
            f"{reading.place} has no answer, text or response, only the keys {listed(row)}. "
            f"Name the answer's key with --answer-field.{by_channel}"
        )
    reading.used_fields = True
    return [rows.answer({field: row[field] for field in fields if field in row})]


def _offered(row: Row, reading: RunReading) -> Said:
    options = reading.options
    present = [key for key in agreement.REPLY_KEYS if key in row]
    if len(row) == 2 and present:  # the subject, and nothing to compare
        return _content(present[0], row[present[0]], reading)
    offered = {key: _content(key, row[key], reading) for key in present if row[key] is not None}
    fields = [field for field in options.channels or options.fields if field not in agreement.REPLY_KEYS]
    if not present or (fields and all(row.get(field) is not None for field in fields)):
        beside = [rows.answer({field: row[field] for field in fields})] if offered else _in_fields(row, reading)
        offered[",".join(fields)] = beside
    if not offered:
        offered[present[0]] = _content(present[0], None, reading)
        present = []
    said = next(iter(offered.values()))
    if (rivals := reading.scratch.get(keys := (Format, *row))) is None:
        rivals = reading.scratch[keys] = agreement.rivals(row, options)
    for key, field in rivals.items():
        if (value := row[key]) is not None and said[0][0] != "failed":
            whole = None if field else bodies.read(value, reading) or _content(key, value, reading)
            offered[key] = whole or agreement.with_field(said, str(field), value)
    agreement.require_agreement(offered, reading)
    blank = [key for key in (*present, *rivals) if row[key] is None and key != "answer"]
    if said[0][0] != "failed" and said != [rows.answer(None)] and (blank or len(offered) > 1):
        agreement.require_no_gap(offered, blank, reading)
    return said


def _has_answer(row: Row, reading: RunReading) -> bool:
    options = reading.options
    keys = [options.answer_field] if options.answer_field else agreement.REPLY_KEYS
    return any(rows.named(row, key) not in (None, "", {}) for key in (*keys, *options.fields, *options.channels))


def _said(row: Row, reading: RunReading) -> Said:
    options = reading.options
    if "error" in row and "error" not in options.fields:
        if failures.is_error(row["error"]):
            if _has_answer(row, reading):
                failures.require_clear(row["error"], "error", reading.place)
            return [rows.ERROR]
        if len(row) == 2:
            return [rows.ERROR]
    if failure := failures.of_stop_in(row):
        return [failure]
    if not options.answer_field:
        return _offered(row, reading)
    whole = str if species_field(options) else str | dict  # what can only be a whole reply, and no field's value
    if agreement.names_the_fields(options) and not isinstance(row.get(options.answer_field), whole):
        return _in_fields(row, reading)
    return _under_named_key(row, options.answer_field, reading)


def _read(row: Row, reading: RunReading) -> None:
    if len(row) > 2 and not reading.replies:  # the first row stands for all
        options = reading.options
        known = (options.subject_field or "subject", "error", *agreement.REPLY_KEYS, *failures.STOP_KEYS)
        reading.passed_over.update(row.keys() - {*known, *options.fields, *options.channels})
    reading.add(reading.subject(row, "subject"), _said(row, reading))


FORMAT = Format("native", lambda row: True, _read)
