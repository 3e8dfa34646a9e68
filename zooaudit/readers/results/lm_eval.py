"""lm-evaluation-harness and its fork lmms-eval: samples_*.jsonl, and results_*.json for the model and the date."""

import re

from msgspec import Struct

from zooaudit.answers import as_text
from zooaudit.errors import AuditError
from zooaudit.readers.io.json_values import Json, dig
from zooaudit.readers.results import rows
from zooaudit.readers.results.collector import RunReading
from zooaudit.readers.results.model_arguments import note_arguments
from zooaudit.readers.results.native import Native
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import AnsweredTwiceError, NotUnderstoodError, Row

_LOG_LIKELIHOOD = re.compile(r"-(\d+\.\d+(e[+-]\d+)?|\de[+-]\d+|inf)")  # as Python spells a float


class _Document(Struct, gc=False):
    content: tuple[Json, ...]  # its id and its replies
    filters: tuple[Json, ...]


def _is_summary(row: Row) -> bool:
    return "results" in row and "configs" in row


def _read_summary(row: Row, run: RunReading) -> None:
    run.note(model := row.get("model_name"), row.get("date"))
    arguments = dig(row, "config", "model_args")
    if isinstance(arguments, str):
        pairs = (pair.partition("=") for pair in arguments.split(",") if pair.strip())
        arguments = {key.strip(): value.strip() for key, _, value in pairs}
    run.note_version("model_revision", dig(row, "config", "model_revision") or dig(arguments, "revision"))
    shas = (as_text(dig(row, "config", key)) for key in ("model_sha", "peft_sha", "delta_sha"))
    run.note_version("model_sha", " ".join(filter(None, shas)))
    if isinstance(arguments, dict):
        note_arguments({key: value for key, value in arguments.items() if key != "revision" and value != model}, run)


def _is_likelihood(reply: object, settings: object) -> bool:
    """The harness saves numbers as text, but only a task that generates has settings among its arguments."""
    if isinstance(reply, str):
        return not isinstance(settings, dict) and bool(_LOG_LIKELIHOOD.fullmatch(reply))
    return reply is not None


def _requests(row: Row) -> Json:
    """The replies to each request, as lm-eval lists them.

    lmms-eval drops the list around a lone request, and writes only `filtered_resps` if no filter changed the reply.
    """
    filtered = row.get("filtered_resps")
    raw = row.get("resps", filtered)
    if isinstance(raw, str):
        return [[raw]]
    if "filtered_resps" not in row or not isinstance(raw, list) or any(isinstance(each, list) for each in raw):
        return raw if "resps" in row else None
    return [[each] for each in raw] if isinstance(filtered, list) and len(filtered) > 1 else [raw]


class LmEval(Format):
    name = "lm-evaluation-harness"

    def __init__(self) -> None:
        self._documents: dict[str, _Document] = {}  # by subject
        self._native = Native()

    def recognises(self, row: Row) -> bool:
        if "doc_id" in row and ("resps" in row or ("filtered_resps" in row and "subject" not in row)):
            return True
        return _is_summary(row)

    def read(self, row: Row, reader: FileReader) -> None:
        if _is_summary(row):
            _read_summary(row, reader.run)
            return
        if "resps" not in row and reader.options.answer_field:
            self._native.read({"subject": row["doc_id"]} | row, reader)
            return
        requests = _requests(row)
        replies, settings = dig(requests, 0), dig(row, "arguments", "gen_args_0", "arg_1")
        if not isinstance(replies, list) or not replies:
            raise NotUnderstoodError("`resps` holds no list of replies")
        if _is_likelihood(replies[0], dig(row, "arguments", 0, 1) if settings is None else settings):
            raise AuditError(
                f"{reader.place} holds likelihoods, as multiple-choice and perplexity tasks do, and no reply text. "
                "Run the task with output_type: generate_until."
            )
        if len(requests) > 1:
            raise NotUnderstoodError("the task made several requests for this document")
        reader.run.note(settings=settings)
        subject = reader.subject(row, "doc_id")
        # The harness writes a document again for each filter, with the same raw replies. Older versions name no filter.
        name, content = row.get("filter"), (row["doc_id"], *replies)
        if not (earlier := self._documents.get(subject)):
            self._documents[subject] = _Document(content, (name,))
            reader.run.documents[subject] = row.get("doc_hash") or row.get("doc")
            if target := rows.target(row):
                reader.run.targets[subject] = target
            reader.run.add(subject, [rows.ERROR if reply is None else rows.text(reply) for reply in replies])
        elif content != earlier.content or (name is not None and name in earlier.filters):
            raise AnsweredTwiceError(subject)
        elif name is not None:
            earlier.filters += (name,)
