"""OpenAI Batch output and error files, for Chat Completions, Completions and Responses."""

from zooaudit.readers.io.json_values import Json, dig
from zooaudit.readers.results import agreement, failures, rows, tool_calls
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import Content, NotUnderstoodError, Row, Said

_THOUGHTS = ("thinking", "reasoning", "reasoning_text")
_CALLS = {"function_call": "arguments", "custom_tool_call": "input"}
# Output items on the way to an answer: thought, the use of built-in tools, and the server's own notes.
_STEPS = (
    *("reasoning", "reasoning_deadline", "program", "compaction", "additional_tools", "current_time_reminder"),
    *("mcp_list_tools", "mcp_approval_request", "mcp_approval_response", "configuration_update"),
)


def is_body(body: Row) -> bool:
    return isinstance(body.get("choices", body.get("output")), list)


def read_body(body: Row, reader: FileReader) -> Said:
    settings = body | {"reasoning_effort": dig(body, "reasoning", "effort")} if "reasoning" in body else body
    reader.run.note(body.get("model"), body.get("created") or body.get("created_at"), settings)
    if "error" in body and failures.is_error(body["error"]):
        return [failures.of_error(body["error"])]
    if "choices" in body:
        return [_choice(choice, reader) for choice in rows.items(body, "choices")] or [rows.ERROR]
    if "output" not in body and "status" not in body:
        raise NotUnderstoodError("the body has neither `choices` nor `output`")
    return [_response(body, reader)]


def _parts(parts: list[Row]) -> Content:
    texts = []
    for part in parts:
        if (kind := part.get("type", "text")) == "refusal":
            return rows.REFUSAL
        if kind in ("text", "output_text"):
            texts.append(part.get("text"))
        elif kind not in _THOUGHTS:
            raise rows.unknown_part(part)
    return rows.text(*texts)


def _arguments(call: Row) -> Json:
    if call.get("function"):
        return dig(call, "function", "arguments")
    if call.get("custom"):
        return dig(call, "custom", "input")
    raise rows.unknown_part(call)


def _choice(choice: Row, reader: FileReader) -> Content:
    message = choice.get("message")
    if isinstance(message, dict) and message.get("refusal"):
        return rows.REFUSAL
    if failure := failures.of_stop(choice.get("finish_reason"), reader):
        return failure
    if choice.get("error"):
        return failures.of_error(choice["error"])
    if message is None and "text" in choice:
        return rows.text(choice["text"])
    message = rows.as_object(message, "message")
    if message.get("tool_calls"):
        return tool_calls.answer([_arguments(call) for call in rows.items(message, "tool_calls")], reader)
    if message.get("function_call"):
        return tool_calls.answer([dig(message, "function_call", "arguments")], reader)
    content = message.get("content") or dig(message, "audio", "transcript") or ""
    return rows.text(content) if isinstance(content, str) else _parts(rows.items(message, "content"))


def _response(body: Row, reader: FileReader) -> Content:
    status = body.get("status")
    if status == "incomplete":
        return failures.of_incomplete(dig(body, "incomplete_details", "reason"))
    if status not in (None, "completed"):
        return failures.because(rows.ERROR, status)
    messages, calls = [], {}
    for position, item in enumerate(rows.items(body, "output")):
        kind, call = str(item.get("type")), str(item.get("call_id", position))
        if kind == "message":
            messages.append(item)
        elif kind in _CALLS:
            calls[call] = item
        elif kind.endswith("_output"):  # a call that has had its result was a step too
            calls.pop(call, None)
        elif kind not in _STEPS and not kind.endswith("_call"):
            raise rows.unknown_part(item)
    final = [item for item in messages if item.get("phase") != "commentary"] or messages
    said, last = rows.text(), []
    for message in final:  # of several, the last that says anything is the reply
        if (words := _parts(rows.items(message, "content"))) == rows.REFUSAL:
            return words
        if words[1].strip() or not said[1].strip():
            said, last = words, [message]
    if any(item.get("status") == "incomplete" for item in calls.values() or [*last, *final[-1:]]):
        return failures.of_incomplete(None)
    return tool_calls.answer([call.get(_CALLS[call["type"]]) for call in calls.values()], reader) if calls else said


class OpenAIBatch(Format):
    name = "OpenAI Batch"

    def recognises(self, row: Row) -> bool:
        if "custom_id" not in row or "response" not in row:
            return False
        response = row["response"]
        return (
            response.get("status_code") is not None
            if isinstance(response, dict)
            else response is None and "error" in row
        )

    def read(self, row: Row, reader: FileReader) -> None:
        response, error = row["response"] or {}, row.get("error")
        if error and failures.is_error(error):
            said = [rows.EXPIRED if dig(error, "code") == "batch_expired" else failures.of_error(error)]
        elif response.get("status_code") not in (200, "200") or response.get("body") is None:
            said = [failures.of_error(dig(response, "body", "error"), response.get("status_code"))]
        else:
            said = read_body(rows.as_object(rows.as_object(response, "response")["body"], "body"), reader)
        agreement.add_batch_row(row, "custom_id", "response", said, reader)
