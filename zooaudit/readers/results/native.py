"""zooaudit's own form: JSON rows with a subject and its answer."""

from typing import Any

from zooaudit import exact_json
from zooaudit.errors import AuditError, listed
from zooaudit.readers.results import anthropic, gemini, openai, rows
from zooaudit.readers.results.rows import Format, Outcome, Results, Row, named

_PROVIDERS = (openai, anthropic, gemini)


def _body(body: Any, results: Results) -> Outcome:
    if isinstance(body, str) and not body.lstrip().startswith("{"):
        return rows.text(body)
    for provider in _PROVIDERS if isinstance(body, dict) else ():
        if provider.is_body(body):
            outcome: Outcome = provider.read_body(body, results)
            return outcome
    if body is None or rows.dig(body, "error"):
        return rows.ERROR
    raise AuditError(
        f"{results.place}: `response` is not an OpenAI, Anthropic or Gemini response body. "
        "If it is the answer itself, add --answer-field response."
    )


def _outcome(row: Row, results: Results) -> Outcome:
    if row.get("error"):
        return rows.ERROR
    if key := results.options.answer_field:
        value = named(row, key)
        if value is not None or key.split(".")[0] in row or key in row:
            return rows.text(value) if isinstance(value, str) else rows.answer(value)
        raise AuditError(f"{results.place} has no key {key!r}, only {listed(row)}. Correct --answer-field.")
    present = [key for key in ("answer", "text", "response") if key in row]
    key = next((key for key in present if row[key] is not None), present[0] if present else None)
    if key == "response":
        return _body(row[key], results)
    if key:
        return rows.text(row[key]) if key == "text" and isinstance(row[key], str) else rows.answer(row[key])
    # A table saved as JSON Lines has the fields beside the subject.
    fields = (
        results.options.channels or results.options.fields or row.keys() - {results.options.subject_field or "subject"}
    )
    if not row.keys() & set(fields):
        raise AuditError(
            f"{results.place} has none of the keys answer, text, response and error, only {listed(row)}. "
            "Name the answer's key with --answer-field."
        )
    return rows.answer({field: row[field] for field in fields if field in row})


def _read(row: Row, results: Results) -> None:
    subject = results.subject(row, "subject")
    if isinstance(row, exact_json.RepeatedKeys):
        raise AuditError(f"{results.place} gives a key twice, so it is not clear which is meant. Keep one.")
    results.add(subject, _outcome(row, results))


FORMAT = Format("native", lambda row: True, _read)
