"""What the result formats share: the options, the collector of replies, and look-up in JSON."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from zooaudit.answers import as_text, clean, fold
from zooaudit.answers.kinds import implied_by
from zooaudit.errors import AuditError
from zooaudit.frozen import Reply
from zooaudit.spelling import exact_json

Row = dict[str, Any]
Content = tuple[Literal["answer", "text", "failed"], str]
Said = list[Content]  # one for each choice or candidate

ERROR: Content = ("failed", "error")
REFUSAL: Content = ("failed", "refusal")
EXPIRED: Content = ("failed", "expired")
CUT_OFF: Content = ("failed", "token limit")
ABSENT: Content = ("failed", "")  # declared, but not in the files: it counts as missing

# Settings are published, so only these are taken from a file. Others can hold prompts, keys or paths.
_SETTINGS = {
    *("reasoning_effort", "reasoning_tokens", "effort", "temperature", "top_p", "top_k", "seed"),
    *("max_tokens", "max_output_tokens", "max_gen_toks", "do_sample", "epochs"),
}


class Options(Struct, frozen=True):
    subject_field: str | None = None
    answer_field: str | None = None
    fields: list[str] = []  # the campaign's, which a table needs to tell answers from other columns
    channels: list[str] = []
    kinds: list[str] = []  # of the fields; without them, each has the kind that its name implies

    def kind_of(self, field: str) -> str:
        return self.kinds[self.fields.index(field)] if self.kinds else implied_by(fold(field))


class NotUnderstoodError(Exception):
    """Names a piece of a row that may hold the answer, in a form that no reader knows."""


def dig(value: Any, *path: str | int) -> Any:
    """`value[a][b]...`, or None wherever the way ends."""
    for key in path:
        if isinstance(key, int):
            value = value[key] if isinstance(value, list) and -len(value) <= key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def named(row: Row, name: str) -> Any:
    """The value under a key that the user gave, such as `id` or `doc.id`."""
    return row[name] if name in row else dig(row, *name.split("."))


def objects(value: Any) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_object(value: Any, name: str) -> Row:
    if type(value) is not dict:
        raise NotUnderstoodError(f"`{name}` gives a key twice" if isinstance(value, dict) else f"`{name}` is no object")
    return value


def items(holder: Row, key: str) -> list[Row]:
    """The objects listed under `key`, of which none may be passed over."""
    listed = holder.get(key)
    if listed is None:
        return []
    if not isinstance(listed, list):
        raise NotUnderstoodError(f"`{key}` is no list")
    for item in listed:
        if type(item) is not dict:
            as_object(item, f"{key}[]")
    return listed


def unknown_part(part: Row) -> NotUnderstoodError:
    return NotUnderstoodError(f"the reply has a part of the unknown type {part.get('type')!r:.60}")


def text(*parts: Any) -> Content:
    try:
        return "text", exact_json.well_formed("".join(parts))
    except TypeError:
        raise NotUnderstoodError("the reply's text is no string") from None


def answer(value: Any) -> Content:
    try:
        return "answer", exact_json.well_formed(exact_json.dumps(value))
    except ValueError:  # nested past the limit, so no valid answer
        return "answer", "null"


@lru_cache
def _day(since_1970: float) -> date:
    return datetime.fromtimestamp(since_1970 * 86_400, UTC).date()


@dataclass
class RunReading:
    """What a run's files say, collected as they are read."""

    options: Options
    replies: dict[tuple[str, int], Reply] = field(default_factory=dict)
    formats: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)
    dates: set[date] = field(default_factory=set)
    settings: dict[str, set[str]] = field(default_factory=dict)
    file: str = ""  # the digest of the one being read
    name: str = ""
    row: int = 0
    declared: set[tuple[str, int]] = field(default_factory=set)  # subjects and repeats that were to be answered
    epochs: int = 1  # of an Inspect log. Each may hold several repeats
    repeats: int = 1  # the most that any subject has
    used_fields: bool = False  # did the campaign's fields choose which columns are the answer?
    passed_over: set[str] = field(default_factory=set)  # columns or keys of the native forms that were not read
    scratch: dict[Any, Any] = field(default_factory=dict)  # for a format to remember earlier rows

    @property
    def place(self) -> str:
        """Of the row being read."""
        return f"{self.name}, row {self.row}"

    def subject(self, row: Row, default: str) -> str:
        key = self.options.subject_field or default
        value = named(row, key)
        if type(value) is str and value.isascii() and (subject := value.strip()):
            return subject
        if isinstance(value, bool) or not (subject := clean(as_text(value) or "")):
            raise AuditError(
                f"{self.place} has no subject id under {key!r}. Name the right key with --subject-field. "
                "If the keys are themselves the ids, save a row for each, with `subject` and `text`."
            )
        return subject

    def add(self, subject: str, said: Iterable[Content], repeat: int = 0) -> None:
        for form, content in said:
            reply = Reply(subject, repeat, form, content)
            if self.replies.setdefault((subject, repeat), reply) is not reply:
                raise self.answered_twice(subject)
            repeat += 1
            if repeat > self.repeats:
                self.repeats = repeat

    def answered_twice(self, subject: str) -> AuditError:
        return AuditError(
            f"{self.place}: subject {subject!r} is answered twice. Keep one answer for each subject, "
            "and record a second attempt as a run of its own."
        )

    def add_absent(self) -> None:
        """After the last file, since one may hold what another declares. Files with no reply at all stay empty."""
        for subject, repeat in self.declared.difference(self.replies) if self.replies else ():
            self.add(subject, [ABSENT], repeat)

    @cached_property
    def in_order(self) -> list[Reply]:
        """Once every file is read."""
        replies = self.replies.values()
        return sorted(replies) if self.repeats > 1 else sorted(replies, key=attrgetter("subject"))

    def note(self, model: Any = None, when: Any = None, settings: Any = None) -> None:
        """`when` is an ISO time, or seconds since 1970."""
        if isinstance(model, str) and model not in self.models and model.strip():
            self.models.add(exact_json.well_formed(model.strip()))
        try:
            if isinstance(when, str):
                self.dates.add(datetime.fromisoformat(when).date())
            elif when:
                self.dates.add(_day(float(when) // 86_400))
        except ValueError, TypeError, OverflowError, OSError:
            raise AuditError(f"{self.place}: {str(when)[:40]!r} is no date. Use the file as it was written.") from None
        if not isinstance(settings, dict) or _SETTINGS.isdisjoint(settings):
            return
        for key in _SETTINGS.intersection(settings):
            if value := as_text(settings.get(key)):
                self.settings.setdefault(key, set()).add(value)


class Format(NamedTuple):
    name: str
    recognises: Callable[[Row], bool]
    read: Callable[[Row, RunReading], None]
