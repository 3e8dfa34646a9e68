"""Answers of marks or boxes as arrays. A crowd curve needs millions, and Python's lists and decimals are slow."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.answers.kinds.marks import MAX_COORDINATE, Mark, Marks, coordinate
from zooaudit.support.ragged import Integers, batches, ranges

LANE = 10_000 * MAX_COORDINATE  # farther than any mark reaches: x + lane * LANE keeps lanes apart
_PLAIN = r"(?:0|[1-9][0-9]{0,5})(?:\.[0-9]+)?"  # a JSON number that is surely within MAX_COORDINATE
_MARGIN = 1e-5  # of a thousandth: far more than a float's error there
_ONE_A_LINE = bytes.maketrans(b",", b"\n")
_BATCH = 1 << 22  # characters at once


@lru_cache(maxsize=1 << 16)
def _pixels(thousandths: int) -> Decimal | int:
    return Decimal(thousandths) / 1000 if thousandths % 1000 else thousandths // 1000


def _thousandths(numbers: pl.Series) -> Integers:
    """Floats round as `coordinate` does, but for the close calls, which are left to it."""
    scaled = numbers.cast(pl.Float64).to_numpy() * 1000
    rounded = np.rint(scaled)
    close = np.flatnonzero(np.abs(scaled - rounded) > 0.5 - _MARGIN)
    rounded[close] = [int((coordinate(Decimal(number)) or 0) * 1000) for number in numbers.gather(close)]
    return np.asarray(rounded, np.int64)


def by_position(lane: Integers | int, marks: Integers) -> Integers:
    """The stable order by lane, then x, then the other coordinates. `marks` has a row for each coordinate."""
    keys = marks[0] + lane * LANE
    order = np.argsort(keys, kind="stable")
    is_level = np.diff(keys[order]) == 0
    tied = np.flatnonzero(np.append(is_level, False)[: len(keys)] | np.append(False, is_level)[: len(keys)])
    among = order[tied]
    order[tied] = among[np.lexsort((*marks[:0:-1, among], keys[among]))]
    return order


@dataclass(frozen=True)
class Drawings:
    size: Integers  # of each drawing
    marks: Integers  # of all, end to end: a row for each, in thousandths of a pixel

    @classmethod
    def of(cls, drawings: Sequence[list[Mark]], coordinates: int) -> Drawings:
        flat = [int(value * 1000) for marks in drawings for mark in marks for value in mark]
        return cls(np.array(list(map(len, drawings)), np.int64), np.array(flat, np.int64).reshape(-1, coordinates))

    @classmethod
    def read(cls, texts: pl.Series, kind: Marks) -> tuple[Drawings, NDArray[np.bool_]]:
        """Those that are lists of lists of plain numbers, normalised, and which they are. The rest are for `kind`."""
        measures = [f"-?{_PLAIN}"] * len(kind.places) + [_PLAIN] * len(kind.sizes)
        mark = rf"\[{', ?'.join(measures)}\]"
        is_plain = texts.str.contains(rf"^\[(?:{mark}(?:, ?{mark})*)?\]$")
        texts = texts.filter(is_plain)
        size = texts.str.count_matches("[", literal=True).to_numpy().astype(np.int64) - 1
        texts, flat = texts.filter(size > 0), [size[:0]]
        for batch in batches(texts.str.len_bytes().to_numpy().astype(np.int64), _BATCH):
            numbers = ",".join(texts[batch].to_list()).encode().translate(_ONE_A_LINE, b"[] ")
            flat.append(_thousandths(pl.read_csv(numbers, has_header=False, infer_schema=False).to_series()))
        marks = np.concatenate(flat).reshape(-1, len(measures))
        order = by_position(np.repeat(np.arange(len(size)), size), marks.T)
        return cls(size, marks.take(order, axis=0)), is_plain.to_numpy()

    def spelled(self) -> list[str]:
        """As JSON. A float's shortest spelling is exact for so few digits."""
        texts: list[str] = []
        for batch in batches(self.size, _BATCH // 16):
            some = self.at(np.arange(batch.start, batch.stop))
            rows = pl.DataFrame(some.marks / 1000, orient="row").write_csv(include_header=False)
            marks = rows.replace(".0,", ",").replace(".0\n", "\n").split("\n")
            ends = zip(some.first.tolist(), (some.first + some.size).tolist(), strict=True)
            texts += [f"[[{'],['.join(marks[start:end])}]]" if end > start else "[]" for start, end in ends]
        return texts

    @classmethod
    def joined(cls, pieces: Sequence[Drawings]) -> Drawings:
        return cls(np.concatenate([each.size for each in pieces]), np.concatenate([each.marks for each in pieces]))

    @cached_property
    def first(self) -> Integers:
        return np.asarray(np.cumsum(self.size) - self.size)

    def at(self, index: Integers) -> Drawings:
        size = self.size[index]
        return Drawings(size, self.marks.take(ranges(self.first[index], size)[1], axis=0))

    def __len__(self) -> int:
        return len(self.size)

    def __getitem__(self, at: int) -> list[list[Mark]]:
        """As the values of an answer's one merged field."""
        marks = self.marks[self.first[at] : self.first[at] + self.size[at]]
        return [[list(map(_pixels, mark)) for mark in marks.tolist()]]
