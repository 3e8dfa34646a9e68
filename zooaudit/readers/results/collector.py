"""What is collected for a run. It knows no format, and no file or row."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from operator import attrgetter

lazy import polars as pl

from zooaudit.answers import as_text
from zooaudit.errors import listed
from zooaudit.frozen import Reply
from zooaudit.readers.io.id_rewrite import IdRewrite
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
    version: dict[str, set[str]] = field(default_factory=dict)  # what is said of the model, beside its name
    retried: set[str] = field(default_factory=set)  # subjects whose failure another attempt replaced
    documents: dict[str, Json] = field(default_factory=dict)  # what a subject stood for, where files say so
    declared: set[tuple[str, int]] = field(default_factory=set)  # subjects and repeats that were to be answered
    epochs: int = 1  # of an Inspect log. Each may hold several repeats
    repeats: int = 1  # the most that any subject has
    used_fields: bool = False  # did the campaign's fields choose which columns are the answer?
    # Columns or keys of the native forms that were not read, each with a way to read its first rows as the replies.
    passed_over: dict[str, Callable[[], list[Reply]]] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)  # what a harness took for a subject's right answer
    orders: set[tuple[str, ...]] = field(default_factory=set)  # of choices whose letters were read as letters
    unknown_stops: Counter[str] = field(default_factory=Counter)  # how many replies failed for each
    not_rewritten: int = 0  # ids that the pattern for them does not match

    def add(self, subject: str, said: Iterable[Content], repeat: int = 0) -> None:
        for form, content in said:
            reply = Reply(subject, repeat, form, content)
            if (earlier := self.replies.setdefault((subject, repeat), reply)) is not reply:
                if "failed" not in (earlier.form, form):
                    raise AnsweredTwiceError(subject)
                self._settle(earlier, reply)
            repeat += 1
            if repeat > self.repeats:
                self.repeats = repeat

    def _settle(self, first: Reply, second: Reply) -> None:
        """Of two attempts, a finished one stands. Their order does not matter."""
        lost, kept = sorted([first, second], key=lambda reply: (reply.form != "failed", reply.content))
        if lost.form != "failed" and lost != kept:
            raise RowError(
                f"subject {kept.subject!r} is answered twice, and a finished reply is never replaced. Leave out that "
                "row, or record a whole second attempt as a run of its own."
            )
        if lost.form == "failed" and lost.content and kept.form != "failed":
            self.retried.add(kept.subject)
        self.replies[kept.subject, kept.repeat] = kept

    def _refuse_other_conditions(self, other: RunReading) -> None:
        ours, theirs = ({"model": each.models} | each.version | each.settings for each in (self, other))
        for key in sorted(ours.keys() & theirs.keys() - {"seed", "epochs"}):
            if ours[key] and theirs[key] and ours[key] != theirs[key]:
                raise RowError(
                    f"it tries subjects again with another {key}: {listed(sorted(theirs[key]))}, and not "
                    f"{listed(sorted(ours[key]))}. The attempts of one run must be alike, so send those requests again."
                )

    def join(self, other: RunReading) -> None:
        """Take in what another of the run's files says."""
        if again := sorted(self.replies.keys() & other.replies.keys()):
            self._refuse_other_conditions(other)
        for subject in (s for s, document in other.documents.items() if self.documents.get(s, document) != document):
            raise RowError(f"subject {subject!r} is answered twice, in two tasks. Record one task's files in a run.")
        earlier = [self.replies[key] for key in again]
        self.documents |= other.documents
        self.replies |= other.replies
        for key, reply in zip(again, earlier, strict=True):
            self._settle(reply, other.replies[key])
        for ours, theirs in ((self.settings, other.settings), (self.version, other.version)):
            ours.update({key: values | ours.get(key, set()) for key, values in theirs.items()})
        self.formats |= other.formats
        self.models |= other.models
        self.dates |= other.dates
        self.retried |= other.retried
        self.declared |= other.declared
        self.passed_over |= other.passed_over
        self.targets |= other.targets
        self.orders |= other.orders
        self.unknown_stops += other.unknown_stops
        self.used_fields |= other.used_fields
        self.epochs, self.repeats = max(self.epochs, other.epochs), max(self.repeats, other.repeats)
        vars(self).pop("in_order", None)

    def continue_with(self, later: RunReading) -> None:
        """As `join`, but a subject whose replies are all finished gets no further repeat."""
        closed = {subject for subject, _ in self.replies} - {
            r.subject for r in self.replies.values() if r.form == "failed"
        }
        for subject in sorted({subject for subject, _ in later.replies.keys() - self.replies.keys()} & closed):
            raise RowError(
                f"subject {subject!r} gets another repeat, though the run has all of its replies. Record more repeats "
                "as a run of their own."
            )
        self.join(later)

    def rewrite_ids(self, rewrite: IdRewrite) -> int:
        """After the last file. Gives the number that the pattern does not match. Raises ValueError."""
        ids = pl.Series(list({subject for subject, _ in (*self.replies, *self.declared)}), dtype=pl.String)
        new = dict(zip(ids.to_list(), rewrite(ids).to_list(), strict=True))
        self.replies = {(new[s], n): Reply(new[s], n, r.form, r.content) for (s, n), r in self.replies.items()}
        self.declared = {(new[subject], repeat) for subject, repeat in self.declared}
        self.retried = {new[subject] for subject in self.retried}
        self.documents = {new[subject]: document for subject, document in self.documents.items()}
        self.targets = {new[subject]: target for subject, target in self.targets.items()}
        return len(ids) - int(rewrite.matches(ids).sum())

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

    def note_version(self, key: str, value: Json) -> None:
        if stated := (as_text(value) or "").strip():
            self.version.setdefault(key, set()).add(stated)
