"""Anthropic Message Batches results."""

from zooaudit.readers.io.json_values import dig
from zooaudit.readers.results import agreement, failures, rows, tool_calls
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import Row, RowError, Said

# Blocks on the way to an answer. Those of the server's tools end in _tool_use or _tool_result.
_STEPS = ("thinking", "redacted_thinking", "container_upload", "compaction", "fallback", "mcp_tool_listing")


def is_body(body: Row) -> bool:
    return isinstance(body.get("content"), list)


def read_body(message: Row, reader: FileReader) -> Said:
    reader.run.note(message.get("model"))
    if failure := failures.of_stop(message.get("stop_reason")):
        return [failure]
    if message.get("content") is None:
        raise rows.NotUnderstoodError("the message has no `content`")
    texts, calls = [], []
    for block in rows.items(message, "content"):
        if (kind := block.get("type")) == "text":
            texts.append(block.get("text"))
        elif kind == "tool_use":
            calls.append(block.get("input"))
        elif kind not in _STEPS and not str(kind).endswith(("_tool_use", "_tool_result")):
            raise rows.unknown_part(block)
    return [tool_calls.answer(calls, reader) if calls else rows.text(*texts)]


class AnthropicBatch(Format):
    name = "Anthropic Message Batches"

    def recognises(self, row: Row) -> bool:
        return "custom_id" in row and bool(dig(row, "result", "type"))

    def read(self, row: Row, reader: FileReader) -> None:
        kind, message = row["result"]["type"], row["result"].get("message")
        if kind == "succeeded" and isinstance(message, dict):
            said = read_body(rows.as_object(message, "message"), reader)
        elif kind in ("errored", "canceled", "expired"):
            said = [rows.EXPIRED if kind == "expired" else rows.ERROR]
        else:
            raise RowError(f"a result of type {kind!r:.40} has no message. Use the file as it was written.")
        agreement.add_batch_row(row, "custom_id", "result", said, reader)
