"""The two ways in which a row says that its reply is no answer: a stop reason, and an error."""

import re

from zooaudit.answers import fold
from zooaudit.errors import AuditError
from zooaudit.readers.results import rows
from zooaudit.readers.results.rows import Content, Row

STOP_KEYS = ("finish_reason", "finishReason", "stop_reason")  # vLLM's stop_reason is a token, beside a finish_reason

_BLANK = ("", "-", "na", "n/a", "#n/a", "<na>", "nan", "nil", "none", "null")  # as people and data frames leave a cell
_NO_ERROR = {*_BLANK, *("0", "false", "f", "no", "n", "[]", "{}", "no error", "no errors", "ok", "success", "200")}
_AN_ERROR = re.compile(
    r"^(1|true|t|yes|y)$|\b[45]\d\d\b|error|exception|fail|time[d _-]*out|limit|refus|cancel|expired|abort|block"
    r"|filter|overload|unavailable|exceed|exhaust|invalid|denied|truncat|bad request|connection"
)

# One table, since proxies pass one provider's words on in another's envelope. The numbers are the older Gemini SDK's.
_STOPS: dict[str, Content | None] = {
    **dict.fromkeys(_BLANK),
    **dict.fromkeys(("stop", "1", "eos", "eos_token", "end_turn", "stop_sequence", "completed")),
    **dict.fromkeys(("tool_calls", "tool_use", "function_call")),
    **dict.fromkeys(("length", "2", "max_tokens", "model_length", "model_context_window_exceeded"), rows.CUT_OFF),
    **dict.fromkeys(("refusal", "content_filter", "safety", "3", "recitation", "4"), rows.REFUSAL),
    **dict.fromkeys(("blocklist", "prohibited_content", "spii", "image_safety"), rows.REFUSAL),
    "unknown": ("failed", "unknown stop reason"),  # Inspect's word for any that it does not know
}


def of_stop(reason: object) -> Content | None:
    """None if no reason is stated, or one that is known to mean finished."""
    if reason is None:
        return None
    if (word := str(reason).lower()) in _STOPS:
        return _STOPS[word]
    return _STOPS.get(fold(word).removeprefix("finishreason."), rows.ERROR)  # as Python prints the SDK's enum


def of_stop_in(holder: Row) -> Content | None:
    for key in STOP_KEYS:
        if key in holder:
            return of_stop(holder[key])
    return None


def is_error(value: object) -> bool:
    return bool(value) and fold(str(value)) not in _NO_ERROR


def require_clear(error: object, key: str, place: str) -> None:
    """Beside an answer, a user's `error` may be a remark or a distance from the truth, and not a failure."""
    if not isinstance(error, dict) and not _AN_ERROR.search(fold(str(error))):
        raise AuditError(
            f"{place} has an answer, and {str(error)[:60]!r} under {key!r}, so it is not clear whether the request "
            f"failed. Write true there if it did, and nothing if not; or rename {key!r} if it means something else."
        )
