"""Anthropic Message Batches results."""

from zooaudit.readers.results import rows
from zooaudit.readers.results.rows import Format, Outcome, Results, Row, dig, objects


def is_body(body: Row) -> bool:
    return "content" in body


def read_body(message: Row, results: Results) -> Outcome:
    results.note(message.get("model"))
    reason = message.get("stop_reason")
    if reason == "refusal":
        return rows.REFUSAL
    if reason in ("max_tokens", "model_context_window_exceeded"):
        return rows.CUT_OFF
    blocks = objects(message.get("content"))
    if calls := [block for block in blocks if block.get("type") == "tool_use"]:
        return rows.answer(calls[-1].get("input"))
    return rows.text(*(block.get("text") for block in blocks if block.get("type") == "text"))


def _read(row: Row, results: Results) -> None:
    kind, message = dig(row, "result", "type"), dig(row, "result", "message")
    if kind == "succeeded" and isinstance(message, dict):
        outcome = read_body(message, results)
    else:
        outcome = rows.EXPIRED if kind == "expired" else rows.ERROR
    results.add(results.subject(row, "custom_id"), outcome)


FORMAT = Format("Anthropic Message Batches", lambda row: "custom_id" in row and bool(dig(row, "result", "type")), _read)
