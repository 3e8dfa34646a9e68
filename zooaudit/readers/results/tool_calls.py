"""The answer in a reply's tool calls."""

from contextlib import suppress

from zooaudit.readers.io.json_values import Json
from zooaudit.readers.results import rows
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Content
from zooaudit.spelling import exact_json


def _submitted(arguments: object) -> Content | None:
    """What a lone `answer` argument holds."""
    if isinstance(arguments, str) and '"answer"' in arguments:
        with suppress(ValueError):
            arguments = exact_json.loads(arguments)
    if type(arguments) is not dict or arguments.keys() != {"answer"}:
        return None
    return _as_given(arguments["answer"])


def _as_given(value: object) -> Content:
    return rows.text(value) if isinstance(value, str) else rows.answer(value)


def answer(calls: list[Json], reader: FileReader) -> Content:
    """From each call's arguments, parsed or as text: the last that submits an `answer`, else the last."""
    for arguments in reversed(calls) if reader.options.fields != ["answer"] else ():
        if submitted := _submitted(arguments):
            return submitted
    return _as_given(calls[-1])
