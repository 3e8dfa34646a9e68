"""Anthropic Message Batches results."""

from zooaudit.readers.io.json_values import Json, dig
from zooaudit.readers.results import agreement, failures, rows, tool_calls
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import Row, RowError, Said

# Blocks on the way to an answer.
_STEPS = ("thinking", "redacted_thinking", "container_upload", "compaction", "mcp_tool_listing")


def is_body(body: Row) -> bool:
    return isinstance(body.get("content"), list)


def _fell_back(message: Row) -> bool:
    """Did another model take the request over? If the first never ran, only the usage says so."""
    usage, blocks = message.get("usage"), message.get("content")
    for steps in (blocks, usage.get("iterations") if type(usage) is dict else None):
        for step in steps if type(steps) is list else ():
            if type(step) is dict and step.get("type") in ("fallback", "fallback_message"):
                return True
    return False


def read_body(message: Row, reader: FileReader) -> Said:
    if _fell_back(message):  # `model` is then the other one
        return [rows.STAND_IN]
    reader.run.note(message.get("model"))
    if failure := failures.of_stop(message.get("stop_reason"), reader):
        return [failure]
    if message.get("content") is None:
        raise rows.NotUnderstoodError("the message has no `content`")
    stretches: list[list[Json]] = [[]]
    calls = []
    for block in rows.items(message, "content"):
        if (kind := block.get("type")) == "text":
            stretches[-1].append(block.get("text"))
        elif kind == "tool_use":
            calls.append(block.get("input"))
        elif str(kind).endswith(("_tool_use", "_tool_result")):  # the server's own
            stretches.append([])
        elif kind not in _STEPS:
            raise rows.unknown_part(block)
    return [tool_calls.answer(calls, reader) if calls else rows.last_said(stretches)]


class AnthropicBatch(Format):
    name = "Anthropic Message Batches"

    def recognises(self, row: Row) -> bool:
        return "custom_id" in row and bool(dig(row, "result", "type"))

    def read(self, row: Row, reader: FileReader) -> None:
        kind, message = row["result"]["type"], row["result"].get("message")
        if kind == "succeeded" and isinstance(message, dict):
            said = read_body(rows.as_object(message, "message"), reader)
        elif kind == "expired":
            said = [rows.EXPIRED]
        elif kind in ("errored", "canceled"):
            said = [failures.of_error(row["result"].get("error"), kind if kind == "canceled" else None)]
        else:
            raise RowError(f"a result of type {kind!r:.40} has no message. Use the file as it was written.")
        agreement.add_batch_row(row, "custom_id", "result", said, reader)
