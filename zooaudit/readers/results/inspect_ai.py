"""Inspect AI logs: one JSON document, or an .eval zip with a member for each sample and epoch."""

import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.io import text, zips
from zooaudit.readers.io.json_values import Json, JsonObject, dig, objects
from zooaudit.readers.io.tables import is_zip
from zooaudit.readers.results import failures, rows, tool_calls
from zooaudit.readers.results.choices import Choices, keep_their_letters, offered
from zooaudit.readers.results.model_arguments import note_arguments
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import AnsweredTwiceError, Content, NotUnderstoodError, Row, RowError, Said

Epoch = tuple[str, int]  # of a subject, counted from 0

INDEXES = ("eval-set.json", "logs.json")  # beside the logs of an eval set
MAX_ABSENT = 2_000_000  # a few bytes can declare any number
_HEADERS = ("header.json", "_journal/start.json")  # a log that was interrupted has only the second
# A large sample is a folder, whose sample.json has the output; its messages and events are beside it.
_SAMPLE = re.compile(r"samples/([^/]*|.*_epoch_\d+(/sample)?)\.json", re.DOTALL)
_PARTS = ("text", "reasoning", "image", "audio", "video", "data", "tool_use", "document")  # tool_use is the server's
_ATTACHED = "attachment://"
_INVALIDATED: Content = ("failed", "invalidated")
_AT_LIMIT: Content = ("failed", "sample limit")


def _text(message: Row, completion: Json) -> Content:
    """Inspect's completion is all of the message's texts, a line each, unless a solver has rewritten it."""
    if isinstance(content := message.get("content"), str):
        return rows.text(completion or content)
    parts = objects(content) if completion else rows.items(message, "content")
    texts = [part for part in parts if part.get("type") == "text"]
    if completion and (len(texts) < 2 or completion != "\n".join(str(part.get("text")) for part in texts)):
        return rows.text(completion)
    is_cited, stretches = any(part.get("citations") for part in texts), [list[Json]()]
    for part in parts:
        if (kind := part.get("type")) == "text":
            stretches[-1] += ["\n", part.get("text")] if stretches[-1] and not is_cited else [part.get("text")]
        elif kind == "tool_use":
            stretches.append([])
        elif kind not in _PARTS and not completion:
            raise rows.unknown_part(part)
    return rows.last_said(stretches)


def _resolved(said: Content, sample: Row) -> Content:
    if not said[1].startswith(_ATTACHED):
        return said
    attached = dig(sample, "attachments", said[1].removeprefix(_ATTACHED))
    if attached is None:
        raise RowError("a reply is kept apart from its sample. Convert the log: `inspect log convert`.")
    return rows.text(attached)


def _choice(choice: Row, completion: object, reader: FileReader) -> Content:
    if failure := failures.of_stop(choice.get("stop_reason"), reader):
        return failure
    message = rows.as_object(choice.get("message", {}), "message")
    if calls := rows.items(message, "tool_calls"):
        arguments = [
            dig(call, "arguments", "input") if call.get("type") == "custom" else call.get("arguments") for call in calls
        ]
        return tool_calls.answer(arguments, reader)
    return _text(message, completion)


def _said(sample: Row, reader: FileReader) -> Said:
    if sample.get("error") or (output := rows.as_object(sample.get("output", {}), "output")).get("error"):
        return [rows.ERROR]
    if output.get("fallback"):
        return [rows.STAND_IN]
    choices, completion = rows.items(output, "choices"), output.get("completion")
    if len(choices) > 1:  # a solver may rewrite the completion, which then belongs to none of them
        said = [_choice(choice, None, reader) for choice in choices]
    else:
        said = [_choice(choices[0] if choices else {}, completion, reader)]
    void = _INVALIDATED if sample.get("invalidation") else _AT_LIMIT if sample.get("limit") else None
    if not (choices or completion):
        return [void or rows.ERROR]
    return [each if each[0] == "failed" else void or _resolved(each, sample) for each in said]


def _declare(header: object, subjects: set[str], width: int, present: Collection[Epoch], reader: FileReader) -> None:
    """Every epoch that the log was to hold, of its samples and of those that it only lists."""
    epochs, ids = dig(header, "config", "epochs"), dig(header, "dataset", "sample_ids")
    epochs = 1 if epochs is None else epochs
    if type(epochs) is not int or epochs < 1 or not isinstance(ids, list | None):
        raise NotUnderstoodError("`epochs` or `sample_ids` is not as Inspect writes it")
    if reader.options.subject_field in (None, "id"):  # the list says nothing of another key
        spellings: JsonObject = {}
        for id in ids or ():
            if spellings.setdefault(subject := reader.subject({"id": id}, "id"), id) != id:
                raise AnsweredTwiceError(subject)
        subjects = subjects | spellings.keys()
    if len(reader.run.declared) + (len(subjects) * epochs - len(present)) * width > MAX_ABSENT:
        raise RowError(
            f"the log lacks over {MAX_ABSENT:,} of the replies that it declares, which is the limit. "
            "Finish the run with `inspect eval-retry`."
        )
    reader.run.epochs = max(reader.run.epochs, epochs, *(epoch + 1 for _, epoch in present))
    absent = (each for subject in subjects for epoch in range(epochs) if (each := (subject, epoch)) not in present)
    reader.run.declared.update(
        (subject, epoch * width + choice) for subject, epoch in absent for choice in range(width)
    )


def zipped_log(file: File) -> Iterator[tuple[int, Json]]:
    """An .eval file as the document that a .json log would hold, its samples read one at a time.

    Yields nothing for any other zip.
    """

    def parse(member: zipfile.ZipInfo) -> Json:
        if member.file_size > text.MAX_DOCUMENT:
            raise ValueError(f"{member.filename} is over {text.MAX_DOCUMENT >> 30} GiB, the limit")
        data = b"".join(zips.member_blocks(stream, archive, member))
        return text.parse_json(data.decode(), f"{file.name}, {member.filename}")

    def samples() -> Iterator[Json]:
        with errors():
            for name in filter(_SAMPLE.fullmatch, members):
                yield (last := parse(members[name]))
                # A retry is written under the same name, and the last counts. But the ids 1 and "1" share a name too.
                if name in earlier:
                    yield from (each for each in map(parse, earlier[name]) if dig(each, "id") != dig(last, "id"))

    @contextmanager
    def errors() -> Iterator[None]:
        try:
            yield
        except zips.ZIP_ERRORS as error:
            raise AuditError(f"{file.name} is damaged: {error}. Copy or download it again.") from error

    with text.open_bytes(file) as stream, errors():
        archive = zips.open_zip(stream)
        text.check_expansion(file, sum(member.file_size for member in archive.filelist))
        members = {member.filename: member for member in archive.filelist}
        earlier: dict[str, list[zipfile.ZipInfo]] = {}
        for member in archive.filelist:
            if member is not members[member.filename]:
                earlier.setdefault(member.filename, []).append(member)
        for name in [name for name in _HEADERS if name in members][:1]:
            header = parse(members[name])
            yield 1, {"eval": dig(header, "eval"), "plan": dig(header, "plan"), "samples": samples()}


def header_of(file: File) -> Json:
    """A log's `eval`, or None for any other file."""
    documents = zipped_log(file) if is_zip(file) else text.json_rows(file) if text.is_json(file) else ()
    return next((dig(document, "eval") for _, document in documents), None)


def is_index(file: File) -> bool:
    """Is a file with a name of `INDEXES` what Inspect writes there, and not a run?"""
    if not text.is_json(file):
        return False
    _, first = next(text.json_rows(file), (0, None))
    return isinstance(first, dict) and ("eval_set_id" in first or all(dig(log, "eval") for log in first.values()))


class InspectLog(Format):
    name = "Inspect AI"

    def recognises(self, row: Row) -> bool:
        return "eval" in row and dig(row, "eval", "model") is not None

    def read(self, log: Row, reader: FileReader) -> None:
        header, samples = log.get("eval"), log.get("samples")
        reader.run.note(dig(header, "model"), dig(header, "created"), dig(header, "model_generate_config"))
        reader.run.note(settings=dig(log, "plan", "config"))
        if isinstance(arguments := dig(header, "model_args"), dict):
            note_arguments(arguments, reader.run)
        if dig(header, "config", "log_samples") is False:
            raise RowError("the log holds no replies. Run the task again without --no-log-samples.")
        steps = objects(dig(log, "plan", "steps"))
        lettering = [step for step in steps if str(step.get("solver")).rpartition("/")[2] == "multiple_choice"]
        takes_several = any(dig(step, "params", "multiple_correct") is True for step in lettering)
        found: dict[Epoch, tuple[Content, ...]] = {}
        for sample in samples if isinstance(samples, Iterator) else rows.items(log, "samples"):
            epoch = rows.as_object(sample, "samples[]").get("epoch")
            if type(epoch) is not int or not 0 < epoch < 2**31:
                raise RowError("a sample has no epoch. Use the log as Inspect wrote it.")
            if (key := (reader.subject(sample, "id"), epoch - 1)) in found:
                raise AnsweredTwiceError(key[0])
            said, target, texts = _said(sample, reader), rows.target(sample), offered(sample)
            if takes_several and isinstance(letters := sample.get("target"), list):
                target = ",".join(map(str, letters))
            if keep_their_letters(texts, reader.options):
                reader.run.orders.add(texts)
            if choices := Choices.of(texts, reader.options, bool(lettering), takes_several):
                said, target = list(map(choices.meant_by, said)), choices.behind(target) or target
            found[key] = tuple(said)
            if target:
                reader.run.targets[key[0]] = target
            if any(
                form != "failed" for form, _ in found[key]
            ):  # the output of an error has the name that was asked for
                reader.run.note_version("served_model", dig(sample, "output", "model"))
        # An epoch that failed or is absent weighs as much as one that gave all its choices.
        width = max(map(len, found.values()), default=1)
        _declare(header, {subject for subject, _ in found}, width, found, reader)
        for (subject, epoch), kept in found.items():
            reader.run.add(subject, kept * width if len(kept) == 1 and kept[0][0] == "failed" else kept, epoch * width)
