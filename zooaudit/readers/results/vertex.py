"""Vertex AI batch output: each response with a `status` that is empty unless it failed."""

from zooaudit.readers.io.json_values import dig
from zooaudit.readers.results import agreement, bodies, failures, rows
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import NotUnderstoodError, Row


class VertexBatch(Format):
    name = "Vertex AI batch"

    def recognises(self, row: Row) -> bool:
        if "status" not in row or "subject" in row or not isinstance(row["status"], str):
            return False
        if "processed_time" in row:
            return "request" in row or "response" in row
        # A script's own rows may have these keys too, with a response of its own making.
        return "request" in row and (row.get("response") == {} or bodies.is_body(row.get("response")))

    def read(self, row: Row, reader: FileReader) -> None:
        response = row.get("response")
        said = bodies.read(response, reader)
        if failures.is_error(row["status"]):
            if said and said[0][0] != "failed":
                failures.require_clear(row["status"], "status", reader.place)
            said = [rows.ERROR]
        elif response in (None, "", "{}", {}):
            said = [rows.ERROR]
        elif said is None:
            raise NotUnderstoodError("`response` is no Gemini, Anthropic or OpenAI response body")
        elif isinstance(when := row.get("processed_time"), str) and when and not dig(response, "createTime"):
            reader.run.note(when=when[:10])  # BigQuery spells the time in its own way
        agreement.add_batch_row(row, "custom_id" if "custom_id" in row else "key", "response", said, reader)
