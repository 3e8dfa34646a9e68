"""The frozen tables and their text encodings, as docs/format.md specifies them.

Rows name a subject by its rank among the sorted ids, not by its place in the cohort, so that
reordering the cohort changes the list of subjects and nothing else.
"""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.records import Status
from zooaudit.spelling.fraction_text import integer, ratio
from zooaudit.support.ragged import Integers, Selection, are_greatest, occurring, run_starts


def _encode_integers(*columns: Integers, above: bytes = b"") -> bytes:
    series = [[ratio(cell, 1) for cell in column] if column.dtype == object else column for column in columns]
    frame = pl.DataFrame(dict(zip("abc", series, strict=True)))
    (text := io.BytesIO()).write(above)
    frame.write_csv(text, separator="\t", include_header=False)
    return text.getvalue()


def _decode_integers(data: bytes) -> list[Integers]:
    try:
        frame = pl.read_csv(data, separator="\t", has_header=False, schema=dict.fromkeys("abc", pl.Int64))
    except pl.exceptions.ComputeError:  # past 64 bits
        return list(np.array([integer(cell) for cell in data.decode().split()], dtype=object).reshape(-1, 3).T)
    return [column.to_numpy() for column in frame]


@dataclass(frozen=True)
class Tally:
    """Each subject's multiset of answers. Every subject has a row, and rows are sorted by subject."""

    answers: list[str]  # as JSON
    subject: Integers
    answer: Integers
    count: Integers

    @classmethod
    def of(cls, answers: Sequence[str | None], subject: Integers, answer: Integers) -> Tally:
        """The one tally of these (subject, index into `answers`) pairs, whatever their order."""
        used = occurring(answer)
        texts = pl.Series(answers, dtype=pl.String).gather(used)
        rank = np.zeros(len(answers), np.uint32)
        rank[used] = texts.rank("dense").to_numpy() - 1
        # There are millions of pairs, so each array is worked on in place.
        keys = np.left_shift(subject, 32, dtype=np.int64)
        keys |= rank[answer]
        keys.sort()
        starts = run_starts(keys)
        count = np.ediff1d(starts, to_end=len(keys) - starts[-1:])
        keys = keys[starts]
        ranks = np.bitwise_and(keys, 2**32 - 1, out=starts)
        keys >>= 32
        return cls(texts.unique().sort().to_list(), keys, ranks, count)

    @classmethod
    def decode(cls, data: bytes) -> Tally:
        answers, _, rows = data.partition(b"\n\n")
        return cls(answers.decode().split("\n"), *_decode_integers(rows))

    def encode(self) -> bytes:
        return _encode_integers(self.subject, self.answer, self.count, above="\n".join([*self.answers, "\n"]).encode())

    @cached_property
    def starts(self) -> Integers:
        return run_starts(self.subject)

    def where(self, keep: Selection) -> Tally:
        return Tally(self.answers, self.subject[keep], self.answer[keep], self.count[keep])

    def commonest(self) -> Tally:
        """Each subject's most common answers. Tied ones have equal counts, so k of them weigh 1/k each."""
        return self.where(are_greatest(self.count, self.starts))

    def rows(self) -> Iterable[tuple[int, str, int]]:
        texts = map(self.answers.__getitem__, self.answer.tolist())
        return zip(self.subject.tolist(), texts, self.count.tolist(), strict=True)


class Crowd(NamedTuple):
    """What the volunteers said."""

    responses: Tally | None
    consensus: Tally | None  # a published one
    by_majority: bool


@dataclass(frozen=True)
class Means:
    """Each subject's mean score in lowest terms, and the number of answers behind it: 0 if it was not asked."""

    numerator: Integers
    denominator: Integers
    count: Integers

    @classmethod
    def decode(cls, data: bytes) -> Means:
        return cls(*_decode_integers(data))

    def encode(self) -> bytes:
        return _encode_integers(self.numerator, self.denominator, self.count)

    def __getitem__(self, subject: int) -> Fraction:
        return Fraction(int(self.numerator[subject]), int(self.denominator[subject]))

    def texts(self) -> list[str]:
        pairs = zip(self.numerator.tolist(), self.denominator.tolist(), strict=True)
        return [ratio(top, bottom) for top, bottom in pairs]

    @property
    def asked(self) -> NDArray[np.bool_]:
        return np.asarray(self.count > 0, dtype=np.bool_)

    def where(self, keep: Selection) -> Means:
        return Means(self.numerator[keep], self.denominator[keep], self.count[keep])

    def spread(self, asked: NDArray[np.bool_]) -> Means:
        """These are the subjects that were asked. The others get rows of no answers."""
        columns = []
        for column, nothing in ((self.numerator, 0), (self.denominator, 1), (self.count, 0)):
            columns.append(np.full(len(asked), nothing, column.dtype))
            columns[-1][asked] = column
        return Means(*columns)

    @property
    def values(self) -> NDArray[np.float64]:
        """For intervals, charts and sorting. No figure comes from these."""
        return np.asarray(self.numerator / self.denominator, dtype=np.float64)


class Details(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is known of subjects that changes no score. `groups`, `images` and each attribute go by rank."""

    groups: list[str] | None
    images: list[str] | None
    unselected: list[str]
    dropped: list[str]
    tied: list[str] = []
    attributes: list[tuple[str, list[str]]] = []  # as pairs, since the keys of canonical JSON are ASCII

    @property
    def left_out(self) -> list[str]:
        """The reference's subjects that are not in the cohort."""
        return [*self.unselected, *self.dropped, *self.tied]


class Reply(msgspec.Struct, frozen=True, order=True, gc=False, omit_defaults=True):
    """What a result file says about one subject, without the provider's envelope.

    `content` is JSON for an "answer", the model's words for "text", and for "failed" a fixed word with the provider's
    code: never an error's own message, which can hold a path.
    """

    subject: str
    repeat: int
    form: Literal["answer", "text", "failed"]
    content: str


class Trace(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """How one reply was read and scored."""

    subject: str
    repeat: int
    status: Status
    answer: str
    score: str
    explanation: str


def encode_lines(rows: Iterable[msgspec.Struct]) -> bytes:
    return msgspec.json.Encoder(order="sorted").encode_lines(rows)


def decode_lines[Row](data: bytes, row: type[Row]) -> list[Row]:
    return msgspec.json.Decoder(row).decode_lines(data)


Replies = pl.DataFrame  # with the fields of Reply as columns


@cache
def _schema(row: type[msgspec.Struct]) -> pl.Schema:
    return pl.Schema({name: pl.Int64 if name == "repeat" else pl.String for name in row.__struct_fields__})


def _as_frame(rows: Sequence[msgspec.Struct], row: type[msgspec.Struct]) -> pl.DataFrame:
    return pl.DataFrame([pl.Series(name, list(map(attrgetter(name), rows)), of) for name, of in _schema(row).items()])


def as_columns(replies: Sequence[Reply] | Replies) -> Replies:
    return replies if isinstance(replies, pl.DataFrame) else _as_frame(replies, Reply)


def decode_columns(data: bytes, row: type[Reply | Trace]) -> pl.DataFrame:
    with suppress(pl.exceptions.PolarsError):  # msgspec is slower, but says what is wrong
        if not any((frame := pl.read_ndjson(data, schema=_schema(row))).null_count().row(0)):
            return frame
    return _as_frame(decode_lines(data, row), row)
