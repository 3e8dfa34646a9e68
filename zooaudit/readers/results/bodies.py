"""A value that may be any provider's body."""

import re
from contextlib import suppress

from zooaudit.readers.io.json_values import objects
from zooaudit.readers.results import anthropic, failures, gemini, openai, rows
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Said
from zooaudit.spelling import exact_json

_PROVIDERS = (openai, anthropic, gemini)
_OF_A_CANDIDATE = {"content", "finishReason", "finish_reason"}
_MAY_BE_BODY = re.compile(r'"(?:choices|output|content|candidates|prompt_?[fF]eedback)"')


def is_body(value: object) -> bool:
    return isinstance(value, dict) and any(provider.is_body(value) for provider in _PROVIDERS)


def reply_key(value: object) -> str | None:
    """The key of its reply, if it is surely a body. An answer of the model's own may have any such key."""
    if not isinstance(value, dict):
        return None
    if "choices" in value and any("message" in each or "finish_reason" in each for each in objects(value["choices"])):
        return "choices"
    if "output" in value and (
        value.get("object") == "response" or any(each.get("type") == "message" for each in objects(value["output"]))
    ):
        return "output"
    if anthropic.is_body(value) and (value.get("type") == "message" or "stop_reason" in value):
        return "content"
    if "candidates" in value and any(each.keys() & _OF_A_CANDIDATE for each in objects(value["candidates"])):
        return "candidates"
    return "candidates" if value.get("promptFeedback") or value.get("prompt_feedback") else None


def read_if_sure(value: object, reader: FileReader) -> Said | None:
    """As `read`, under a key that does not say that it holds a body."""
    if isinstance(value, str):
        if not (value.startswith("{") and _MAY_BE_BODY.search(value)):
            return None
        with suppress(ValueError):
            value = exact_json.loads(value)
    return read(value, reader) if reply_key(value) else None


def read(response: object, reader: FileReader) -> Said | None:
    """What the body says, also if it was saved as a string. None if it is no body."""
    body = response
    if isinstance(response, str) and response.lstrip().startswith("{"):
        try:
            body = exact_json.loads(response)
        except ValueError:
            return None
    if not isinstance(body, dict):
        return None
    for provider in _PROVIDERS:
        if provider.is_body(body):
            said: Said = provider.read_body(rows.as_object(body, "response"), reader)
            return said
    # In a string, an `error` that is no object may be the model's own word.
    error = body.get("error")
    return [failures.of_error(error)] if error and (body is response or isinstance(error, dict)) else None
