"""The two ways in which a row says that its reply is no answer: a stop reason, and an error."""

import re
from collections.abc import Iterable

from zooaudit.answers import fold
from zooaudit.errors import AuditError
from zooaudit.readers.io.json_values import dig
from zooaudit.readers.results import rows
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Content, Row

STOP_KEYS = ("finish_reason", "finishReason", "stop_reason")  # vLLM's stop_reason is a token, beside a finish_reason

_BLANK = ("", "-", "na", "n/a", "#n/a", "<na>", "nan", "nil", "none", "null")  # as people and data frames leave a cell
_NO_ERROR = {*_BLANK, *("0", "false", "f", "no", "n", "[]", "{}", "no error", "no errors", "ok", "success", "200")}
_AN_ERROR = re.compile(
    r"^(1|true|t|yes|y)$|\b[45]\d\d\b|error|exception|fail|time[d _-]*out|limit|refus|cancel|expired|abort|block"
    r"|filter|overload|unavailable|exceed|exhaust|invalid|denied|truncat|bad request|connection"
)

# A reason is published, so it is kept only if it is a code. A message can hold a path or a key.
_CODE = re.compile(r"[A-Za-z]{1,20}(_[A-Za-z]{1,20}){0,7}|[0-9]{1,3}")
UNKNOWN_STOP: Content = ("failed", "unknown stop reason")


def because(failure: Content, reason: object) -> Content:
    """With the provider's own code for it."""
    if type(reason) in (str, int) and _CODE.fullmatch(code := str(reason)) and code.lower() != failure[1]:
        return "failed", f"{failure[1]} ({code.lower()})"
    return failure


def of_error(error: object, otherwise: object = None) -> Content:
    """From a provider's error object, which Anthropic wraps in another."""
    inner = dig(error, "error") or error
    codes = (dig(inner, key) for key in ("status", "code", "type", "errorCode"))
    return next((said for code in (*codes, otherwise) if (said := because(rows.ERROR, code)) != rows.ERROR), rows.ERROR)


_REFUSALS = (
    *("refusal", "content_filter", "safety", "recitation", "blocklist", "prohibited_content", "spii", "language"),
    *("image_safety", "image_prohibited_content", "image_recitation"),
)
_ERRORS = (
    *("error", "abort", "pause_turn", "schema_enforcement_failed", "no_image", "missing_thought_signature"),
    *("malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls"),
)
# One table, since proxies pass one provider's words on in another's envelope. The numbers are the older Gemini SDK's.
_STOPS: dict[str, Content | None] = {
    **dict.fromkeys(_BLANK),
    **dict.fromkeys(("stop", "1", "eos", "eos_token", "end_turn", "stop_sequence", "completed")),
    **dict.fromkeys(("tool_calls", "tool_use", "function_call")),
    **dict.fromkeys(("length", "2", "max_tokens", "max_output_tokens"), rows.CUT_OFF),
    **{word: because(rows.CUT_OFF, word) for word in ("model_length", "model_context_window_exceeded")},
    **{word: because(rows.REFUSAL, word) for word in _REFUSALS},
    **{number: because(rows.REFUSAL, word) for number, word in (("3", "safety"), ("4", "recitation"))},
    **{word: because(rows.ERROR, word) for word in _ERRORS},
}


def _word(reason: object) -> str:
    return fold(str(reason)).removeprefix("finishreason.")  # as Python prints the SDK's enum


def finishing(reasons: str | Iterable[str]) -> list[str]:
    """What the user says of unknown stop reasons, as `Options.finished`."""
    words = sorted(set(map(_word, [reasons] if isinstance(reasons, str) else reasons)))
    for word in words:
        if failure := _STOPS.get(word):
            raise AuditError(f"--finished: {word!r} is known to mean a failure, {failure[1]}. Leave it out.")
    return words


def of_stop(reason: object, reader: FileReader) -> Content | None:
    """None if no reason is stated, or one that means finished."""
    if reason is None:
        return None
    if (word := str(reason).lower()) in _STOPS or (word := _word(word)) in _STOPS:
        return _STOPS[word]
    if word in reader.options.finished:
        return None
    reader.run.unknown_stops[word] += 1
    return because(UNKNOWN_STOP, word)


def of_stop_in(holder: Row, reader: FileReader) -> Content | None:
    for key in STOP_KEYS:
        if key in holder:
            return of_stop(holder[key], reader)
    return None


def of_incomplete(reason: object) -> Content:
    """OpenAI's Responses say that a reply is unfinished, whatever the reason."""
    return _STOPS.get(_word(reason)) or because(("failed", "incomplete"), reason)


def is_error(value: object) -> bool:
    return bool(value) and fold(str(value)) not in _NO_ERROR


def require_clear(error: object, key: str, place: str) -> None:
    """Beside an answer, a user's `error` may be a remark or a distance from the truth, and not a failure."""
    if not isinstance(error, dict) and not _AN_ERROR.search(fold(str(error))):
        raise AuditError(
            f"{place} has an answer, and {str(error)[:60]!r} under {key!r}, so it is not clear whether the request "
            f"failed. Write true there if it did, and nothing if not; or rename {key!r} if it means something else."
        )
