"""A `response` that may be any provider's body."""

from zooaudit.readers.results import anthropic, gemini, openai, rows
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Said
from zooaudit.spelling import exact_json

_PROVIDERS = (openai, anthropic, gemini)


def is_body(value: object) -> bool:
    return isinstance(value, dict) and any(provider.is_body(value) for provider in _PROVIDERS)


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
    return [rows.ERROR] if error and (body is response or isinstance(error, dict)) else None
