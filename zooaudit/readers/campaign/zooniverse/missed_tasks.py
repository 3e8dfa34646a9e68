"""The rows of an export that miss a mapped task: which `otherwise` block applies to each, or what it said instead."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.answers import Shape
from zooaudit.errors import listed
from zooaudit.readers.campaign.config import Otherwise, Task
from zooaudit.readers.campaign.workflow_branches import NO_BLOCK, Answer, Detour, first_fitting, what_is_unexplained
from zooaudit.readers.campaign.zooniverse.annotations import Annotations, answers_in

_SAMPLE, _USUAL = 500, 0.05


class _Fate(NamedTuple):
    block: int = NO_BLOCK
    detour: str | None = None  # as JSON, if no block explains it
    fault: str | None = None


class Paths:
    def __init__(self, tasks: dict[str, Task], blocks: list[Otherwise]) -> None:
        self._tasks, self._blocks = tasks, blocks
        self._usual: set[Answer] = set()  # on the path through the mapped tasks; it orders the blocks on offer

    def columns(
        self, cells: pl.Series, fields: list[pl.Series], annotations: Annotations, is_wanted: pl.Series
    ) -> list[pl.Series]:
        """A batch's `block`, `detour`, `stray` and `fault`."""
        strays, faults, size = dict(annotations.strays), dict(annotations.faults), len(cells)
        lacks = np.array([field.is_null().to_numpy() for field in fields], bool).reshape(len(fields), size)
        is_open = lacks.any(axis=0) | self._drew_nothing(annotations, size)
        rows = np.flatnonzero(is_open & is_wanted.to_numpy())
        follow, block, detours = cache(self._follow), np.full(size, NO_BLOCK, np.int32), {}
        for row, cell, lacked in zip(rows.tolist(), cells.gather(rows), lacks[:, rows].T.tolist(), strict=True):
            block[row], detours[row], fault = follow(cell, row in strays, *lacked)
            if fault:
                faults[row] = fault
            if block[row] != NO_BLOCK:
                strays.pop(row, None)
        if any(detours.values()):
            self._usual |= _usual_answers(cells.filter(~is_open))
        notes: dict[str, Mapping[int, str | None]] = {"detour": detours, "stray": strays, "fault": faults}
        return [pl.Series("block", block), *(_sparse(name, size, note) for name, note in notes.items())]

    def _drew_nothing(self, annotations: Annotations, size: int) -> NDArray[np.bool_]:
        """A shortcut leaves a drawing empty, which is an answer unless a block's `when` says what else it means."""
        is_empty = np.full(size, bool(self._blocks) and all(task.is_drawn for task in self._tasks.values()))
        for drawing in annotations.drawings.values():
            is_empty[drawing.row] = False
        return is_empty

    def _follow(self, cell: str, is_stray: bool, *lacked: bool) -> _Fate:
        if not (answers := answers_in(cell)):
            return _Fate()
        lacking = [field for field, is_lacked in zip(self._tasks, lacked, strict=True) if is_lacked]
        needs_a_block = bool(lacking) and not is_stray
        number = first_fitting(self._blocks, answers, only_with_when=not needs_a_block)
        if number == NO_BLOCK:
            return _Fate(detour=json.dumps([lacking, answers]) if needs_a_block else None)
        block = self._blocks[number]
        unsaid = [field for field in lacking if not block.leave_out and field not in block.answer]
        fault = f"otherwise number {number + 1} applies, but its answer lacks {listed(unsaid)}. Add that"
        return _Fate(number, fault=fault if unsaid else None)

    def unexplained(self, rows: pl.DataFrame, role: str, shape: Shape) -> str:
        """The refusal of rows that have a `detour`."""
        detours: Counter[Detour] = Counter()
        for text, count in rows.group_by("detour", maintain_order=True).len().rows():
            lacking, answers = json.loads(text)
            detours[Detour(tuple(lacking), tuple(map(tuple, answers)))] = count
        return what_is_unexplained(detours, self._usual, role, shape)


def _sparse(name: str, size: int, cells: Mapping[int, str | None]) -> pl.Series:
    column = pl.repeat(None, size, dtype=pl.String, eager=True).alias(name)
    rows = sorted(cells)
    return column.scatter(rows, pl.Series([cells[row] for row in rows], dtype=pl.String)) if rows else column


def _usual_answers(cells: pl.Series) -> set[Answer]:
    """Of a sample. A few volunteers tick a shortcut and answer too, which does not make it usual."""
    sample = cells.head(_SAMPLE)
    uses = Counter(answer for cell in sample for answer in answers_in(cell))
    return {answer for answer, rows in uses.items() if rows > _USUAL * len(sample)}
