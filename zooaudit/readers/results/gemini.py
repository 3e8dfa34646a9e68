"""Gemini Batch output. Its files are camelCase, and the SDK's dumps snake_case."""

import re
from functools import cache

from zooaudit.errors import listed
from zooaudit.readers.io.json_values import Json, dig
from zooaudit.readers.results import agreement, failures, rows, tool_calls
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import Content, NotUnderstoodError, Row, Said

_SERVER_TOOLS = ("executableCode", "codeExecutionResult", "toolCall", "toolResponse", "functionResponse")
_BESIDE_THE_TEXT = ("inlineData", "fileData", "thoughtSignature")


@cache
def _snake_case(key: str) -> str:
    return re.sub("([A-Z])", r"_\1", key).lower()


def _get(holder: object, key: str) -> Json:
    return holder.get(key, holder.get(_snake_case(key))) if isinstance(holder, dict) else None


def is_body(body: Row) -> bool:
    return "candidates" in body or bool(_get(body, "promptFeedback") or _get(body, "usageMetadata"))


def _candidate(candidate: Row, reader: FileReader) -> Content:
    if failure := failures.of_stop(_get(candidate, "finishReason"), reader):
        return failure
    stretches: list[list[Json]] = [[]]
    calls = []
    for part in rows.items(rows.as_object(candidate.get("content") or {}, "content"), "parts"):
        if part.get("thought"):
            continue
        if call := _get(part, "functionCall"):
            calls.append(dig(call, "args"))
        elif part.get("text") is not None:
            stretches[-1].append(part["text"])
        elif any(_get(part, key) for key in _SERVER_TOOLS):
            stretches.append([])
        elif any(part.values()) and not any(_get(part, key) for key in _BESIDE_THE_TEXT):
            raise NotUnderstoodError(f"the reply has an unknown part, with the keys {listed(part)}")
    return tool_calls.answer(calls, reader) if calls else rows.last_said(stretches)


def read_body(body: Row, reader: FileReader) -> Said:
    reader.run.note(_get(body, "modelVersion"), _get(body, "createTime"))
    if reason := _get(_get(body, "promptFeedback"), "blockReason"):
        return [failures.because(rows.REFUSAL, reason)]
    return [_candidate(candidate, reader) for candidate in rows.items(body, "candidates")] or [rows.ERROR]


class GeminiBatch(Format):
    name = "Gemini Batch"

    def recognises(self, row: Row) -> bool:
        if "key" not in row or "subject" in row:
            return False
        return isinstance(row.get("response"), dict) or failures.is_error(row.get("error"))

    def read(self, row: Row, reader: FileReader) -> None:
        body = row.get("response")
        if failures.is_error(row.get("error")) or not body or dig(body, "error"):
            said = [failures.of_error(row.get("error") or dig(body, "error"))]
        elif is_body(rows.as_object(body, "response")) or _get(body, "modelVersion"):
            said = read_body(body, reader)
        else:
            raise NotUnderstoodError("`response` is no Gemini response body")
        agreement.add_batch_row(row, "key", "response", said, reader)
