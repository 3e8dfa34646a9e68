"""The marks of one drawing task in a batch of rows, and the tools and frames that a field takes of them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.errors import AuditError, listed
from zooaudit.readers.campaign.config import Task
from zooaudit.readers.campaign.labels import Aliases
from zooaudit.readers.campaign.zooniverse.shapes import measures
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.support.ragged import Integers

InFull = Callable[[Collection[int]], dict[int, list[JsonObject]]]  # decodes all that some rows' marks hold
_Number = Annotated[int, msgspec.Meta(ge=0, le=2**31)] | None
type _PenKey = tuple[str | None, int | str | None, int | None, int | None, int | None]  # label, frame, and tools


class Mark(msgspec.Struct, gc=False):
    """As much of a mark as counting needs. An export has millions."""

    x: float | str | None = None
    tool: _Number = None
    frame: int | str | None = None
    tool_label: str | None = None
    new_tool: _Number = msgspec.field(name="toolIndex", default=None)  # the new front end's
    tool_index: _Number = None  # which the platform takes too


decode_marks = msgspec.json.Decoder(list[Mark] | None).decode
_spell = msgspec.json.Encoder(order="sorted", decimal_format="number").encode


class Pen(NamedTuple):
    """What a mark was drawn with, and on."""

    tool: int | None
    label: str | None
    frame: str

    def is_tool_of(self, task: Task, aliases: Aliases) -> bool:
        if task.tools is None or self.tool in task.tools:
            return True
        labels = {aliases.label(tool) for tool in task.tools if isinstance(tool, str)}
        return self.label is not None and aliases.label(self.label) in labels

    def is_taken_by(self, task: Task, aliases: Aliases) -> bool:
        return self.is_tool_of(task, aliases) and (not isinstance(task.frame, int) or self.frame == str(task.frame))


class Drawing:
    """Arrays have an element for each mark, row after row.

    It does not keep `in_full`, which would tie it and its batch in a cycle that waits for the garbage collector.
    """

    def __init__(self, by_row: Iterable[tuple[int, list[Mark]]], in_full: InFull) -> None:
        codes: defaultdict[_PenKey, int] = defaultdict(count().__next__)
        sizes, pens, xs = {}, [], []
        for row, marks in by_row:  # which are freed while they are still in the processor's cache
            sizes[row] = len(marks)
            for mark in marks:
                pens.append(codes[mark.tool_label, mark.frame, mark.new_tool, mark.tool_index, mark.tool])
                xs.append(mark.x)
        self.rows = np.fromiter(sizes, np.int64)
        self.row = np.repeat(self.rows, np.fromiter(sizes.values(), np.int64))
        self.pen: Integers = np.fromiter(pens, np.int64, len(pens))
        self.pens = [
            Pen(next((tool for tool in tools if tool is not None), None), label, str(frame or 0))
            for label, frame, *tools in codes
        ]
        self.is_copy = np.zeros(len(pens), bool)
        self.not_marks: set[int] = set()  # rows that hold other objects, such as a survey's
        self._look_closer(self._with_equal_x(xs) | self.having(lambda pen: pen.tool is None), in_full)

    def having(self, test: Callable[[Pen], bool]) -> NDArray[np.bool_]:
        return np.asarray(np.array([test(pen) for pen in self.pens])[self.pen], np.bool_)

    def _with_equal_x(self, xs: list[float | str | None]) -> NDArray[np.bool_]:
        """Only these can be copies. A chance match costs no more than a closer look."""
        numbers = pl.Series(xs, dtype=pl.Float64, strict=False).to_numpy() + 0.0  # which makes -0.0 into 0.0
        keys = np.where(np.isnan(numbers), 0, numbers.view(np.int64)) ^ self.row
        ordered = np.sort(keys)
        return np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])

    def _look_closer(self, is_doubtful: NDArray[np.bool_], in_full: InFull) -> None:
        for row, start, marks in self._decoded(self.row[is_doubtful], in_full):
            first: dict[bytes, int] = {}
            for position, mark in enumerate(marks, start):
                self.is_copy[position] = first.setdefault(_spell(mark), position) != position
                if self.pens[self.pen[position]].tool is None and not measures(mark) & {"x", "x_center"}:
                    self.not_marks.add(row)

    def _decoded(self, rows: Integers, in_full: InFull) -> Iterator[tuple[int, int, list[JsonObject]]]:
        """Each row, the position of its first mark, and its marks in full."""
        decoded = in_full(set(rows.tolist())) if len(rows) else {}
        return zip(decoded, np.searchsorted(self.row, list(decoded)).tolist(), decoded.values(), strict=True)

    def taken(self, task: Task, aliases: Aliases) -> NDArray[np.bool_]:
        return self.having(lambda pen: pen.is_taken_by(task, aliases)) & ~self.is_copy

    def marks(self, taken: NDArray[np.bool_], in_full: InFull) -> Iterator[tuple[int, list[JsonObject]]]:
        """In full, for each row that has some."""
        flags = taken.tolist()
        for row, start, marks in self._decoded(self.row[taken], in_full):
            yield row, [mark for position, mark in enumerate(marks, start) if flags[position]]


def _by_version(uses: Iterable[tuple[Pen, str]]) -> str:
    versions = defaultdict(set)
    for pen, version in uses:
        versions[f"tool {pen.tool} is {pen.label!r}"].add(version)
    return "".join(f"\n  {tool} in {listed(sorted(versions[tool]))}" for tool in sorted(versions)[:30])


def check_pens(task: Task, uses: set[tuple[Pen, str]], aliases: Aliases, place: str) -> None:
    """`uses` are the pens of the rows used, with their workflow versions. A field must mean one thing in all."""
    numbers = {tool for tool in task.tools or () if isinstance(tool, int)}
    labels = {aliases.label(tool) for tool in task.tools or () if isinstance(tool, str)}
    others = {pen for pen, _ in uses if not pen.is_tool_of(task, aliases)}
    if labels and any(pen.label is None and pen.tool not in numbers for pen in others):
        raise AuditError(f"{place}: some marks of {task.key} have no tool_label. Give the tools by number.")
    if numbers and any(pen.tool is None for pen in others):
        raise AuditError(f"{place}: some marks of {task.key} do not say their tool. Set those rows aside with `where`.")
    named = {(pen.tool, aliases.label(pen.label), version) for pen, version in uses if pen.label is not None}
    ours = {(tool, label) for tool, label, _ in named if tool in numbers}
    # A label may also have moved to another number, with nobody using ours in that version.
    in_place = {(label, version) for tool, label, version in named if tool in numbers}
    elsewhere = {(label, version) for tool, label, version in named if tool not in numbers and label not in labels}
    moved = {label for _, label in ours} & {label for label, _ in elsewhere} - {
        label for label, _ in in_place & elsewhere
    }
    if moved or len(ours) > len(dict(ours)):
        raise AuditError(
            f"{place}: the tools of {task.key} were renumbered or renamed between workflow versions:"
            f"{_by_version(use for use in uses if use[0].label is not None)}\n"
            'Give them by label, like tools = ["LABEL", "ITS OTHER WORDING"].'
        )
    frames = {pen.frame for pen, _ in uses if pen not in others}
    if task.frame is None and len(frames) > 1:
        raise AuditError(
            f"{place}: {task.key} has marks on the frames {listed(sorted(frames))}, so one thing may be marked "
            'several times. Choose one with frame = N in the field, or pool them with frame = "all".'
        )
