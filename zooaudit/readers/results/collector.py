"""What is collected for a run. It knows no format, and no file or row."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from operator import attrgetter

from zooaudit.answers import as_text
from zooaudit.frozen import Reply
from zooaudit.readers.io.json_values import Json
from zooaudit.readers.results.rows import ABSENT, AnsweredTwiceError, Content, RowError
from zooaudit.spelling import exact_json

# Settings are published, so only these are taken from a file. Others can hold prompts, keys or paths.
_SETTINGS = {
    *("reasoning_effort", "reasoning_tokens", "effort", "temperature", "top_p", "top_k", "seed"),
    *("max_tokens", "max_output_tokens", "max_gen_toks", "do_sample", "epochs"),
}


@lru_cache
def _day(since_1970: float) -> date:
    return datetime.fromtimestamp(since_1970 * 86_400, UTC).date()


@dataclass
class RunReading:
    """What a run's files say, collected as they are read."""

    replies: dict[tuple[str, int], Reply] = field(default_factory=dict)
    formats: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)
    dates: set[date] = field(default_factory=set)
    settings: dict[str, set[str]] = field(default_factory=dict)
    declared: set[tuple[str, int]] = field(default_factory=set)  # subjects and repeats that were to be answered
    epochs: int = 1  # of an Inspect log. Each may hold several repeats
    repeats: int = 1  # the most that any subject has
    used_fields: bool = False  # did the campaign's fields choose which columns are the answer?
    passed_over: set[str] = field(default_factory=set)  # columns or keys of the native forms that were not read

    def add(self, subject: str, said: Iterable[Content], repeat: int = 0) -> None:
        for form, content in said:
            reply = Reply(subject, repeat, form, content)
            if self.replies.setdefault((subject, repeat), reply) is not reply:
                raise AnsweredTwiceError(subject)
            repeat += 1
            if repeat > self.repeats:
                self.repeats = repeat

    def add_absent(self) -> None:
        """After the last file, since one may hold what another declares. Files with no reply at all stay empty."""
        for subject, repeat in self.declared.difference(self.replies) if self.replies else ():
            self.add(subject, [ABSENT], repeat)

    @cached_property
    def in_order(self) -> list[Reply]:
        """Once every file is read."""
        replies = self.replies.values()
        return sorted(replies) if self.repeats > 1 else sorted(replies, key=attrgetter("subject"))

    def note(self, model: object = None, when: Json = None, settings: object = None) -> None:
        """`when` is an ISO time, or seconds since 1970."""
        if isinstance(model, str) and model not in self.models and model.strip():
            self.models.add(exact_json.well_formed(model.strip()))
        try:
            if isinstance(when, str):
                self.dates.add(datetime.fromisoformat(when).date())
            elif when:
                self.dates.add(_day(float(when) // 86_400))
        except ValueError, TypeError, OverflowError, OSError:
            raise RowError(f"{str(when)[:40]!r} is no date. Use the file as it was written.") from None
        if not isinstance(settings, dict) or _SETTINGS.isdisjoint(settings):
            return
        for key in _SETTINGS.intersection(settings):
            if value := as_text(settings.get(key)):
                self.settings.setdefault(key, set()).add(value)
