"""The `annotations` column of a Zooniverse export: from a batch of cells to one column for each field."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import compress, pairwise

import msgspec
import numpy as np
import polars as pl

from zooaudit.answers import fold
from zooaudit.answers.kinds.category import JOINER
from zooaudit.readers.campaign.config import Task, task_key
from zooaudit.readers.campaign.labels import Aliases
from zooaudit.readers.campaign.workflow_branches import DRAWN, Answer
from zooaudit.readers.campaign.zooniverse.choices import Select, choices_in, selects_in, taken_by
from zooaudit.readers.campaign.zooniverse.drawing import Drawing, InFull, decode_marks
from zooaudit.readers.campaign.zooniverse.shapes import SHAPES, DrawnShape, Measures
from zooaudit.readers.campaign.zooniverse.surveys import Survey, decode_choices
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.spelling import exact_json
from zooaudit.support.ragged import Integers

ABSENT = ("", "NA")  # R writes NA for every empty cell of an export that it saves again
NOT_JSON = (msgspec.DecodeError, RecursionError, ArithmeticError)
_NO_LABEL = "unknown answer label"  # the platform writes this for a value that is none of a question's answers

type Measure = Callable[[JsonObject, int], Measures | None]  # of a mark, in a row


class Annotation(msgspec.Struct, gc=False):
    task: str | None = None
    task_label: str | None = None
    value: msgspec.Raw = msgspec.Raw(b"null")


_annotations = msgspec.json.Decoder(list[Annotation]).decode
decode_any = msgspec.json.Decoder(float_hook=Decimal).decode


def _is_combo(annotation: Annotation) -> bool:
    raw = bytes(annotation.value)
    is_possible = raw.startswith(b"[") and b'"task"' in raw
    return is_possible and all(isinstance(item, dict) and "task" in item for item in decode_any(raw))


def annotations_in(cell: str | msgspec.Raw) -> list[Annotation]:
    """With the tasks inside each combo task, whose value is itself a list of annotations."""
    found = _annotations(cell)
    for combo in list(filter(_is_combo, found)):
        found += annotations_in(combo.value)
    return found


def answers_to(value: bytes) -> list[str]:
    try:
        return [chosen.text for chosen in choices_in(decode_any(value))]
    except NOT_JSON:
        return [DRAWN]


def answers_in(cell: str) -> tuple[Answer, ...]:
    """All that a row says, task by task."""
    with suppress(*NOT_JSON):
        tasks = [each for each in annotations_in(cell) if each.task and not _is_combo(each)]
        return tuple(dict.fromkeys((str(each.task), text) for each in tasks for text in answers_to(bytes(each.value))))
    return ()


class Annotations:
    """One batch. In a field's column, null means that the row lacks the task, and an empty cell that it is incomplete.

    `on_error` hears of each cell that cannot be read, by its index, and decides whether that matters.
    """

    def __init__(self, cells: pl.Series, aliases: Aliases, on_error: Callable[[int, Exception], None]) -> None:
        self._size, self._aliases, self._on_error = len(cells), aliases, on_error
        self.strays: dict[int, str] = {}  # rows in which a mapped task holds another kind of annotation, and how
        self.faults: dict[int, str] = {}  # rows that are to be refused if they are used, and why
        self.copies = np.zeros(self._size, np.int64)  # of a survey's choices
        self.drawings: dict[str, Drawing] = {}
        self.options: set[str] = set()  # the labels that nobody can have typed
        self.selects: defaultdict[str, set[Select]] = defaultdict(set)  # by task
        self._all: list[Annotation] = []
        mentions, ends = cells.str.count_matches('"task"', literal=True).to_list(), [0]
        for index, cell in enumerate(cells.to_list()):
            try:
                found = [] if cell in ABSENT else _annotations(cell)
                self._all += found if len(found) >= mentions[index] else annotations_in(cell)
            except NOT_JSON as error:
                on_error(index, error)
            ends.append(len(self._all))
        self._row = np.repeat(np.arange(self._size), np.diff(ends)).tolist()
        self._task = [each.task for each in self._all]
        self._of_task: dict[str, tuple[list[int], list[Annotation]]] = {}
        self.tasks = {task for task in set(self._task) if task}

    def of_task(self, key: str) -> tuple[list[int], list[Annotation]]:
        """Its annotations in order, after the row of each."""
        if key not in self._of_task:
            spellings = {task for task in self.tasks if task_key(task) == key}
            is_of_task = list(map(spellings.__contains__, self._task))
            self._of_task[key] = list(compress(self._row, is_of_task)), list(compress(self._all, is_of_task))
        return self._of_task[key]

    def _values[T](
        self, task: str, decode: Callable[[msgspec.Raw], list[T] | None], kind: str, only: Collection[int] | None = None
    ) -> Iterator[tuple[int, list[T]]]:
        """Each row that answers the task, one at a time. A workflow that loops asks it more than once."""
        rows, annotations = self.of_task(task)
        values: list[T] | None = None
        has_failed = False
        for (row, following), annotation in zip(pairwise([*rows, -1]), annotations, strict=True):
            try:
                if (only is None or row in only) and (value := decode(annotation.value)) is not None:
                    values = value if values is None else values + value
            except msgspec.ValidationError as error:
                self.strays[row], has_failed = f"{task} is no {kind} there: {error}", True
            except NOT_JSON as error:
                self._on_error(row, error)
                has_failed = True
            if following != row:
                if values is not None and not has_failed:
                    yield row, values
                values, has_failed = None, False

    def _in_full(self, task: str) -> InFull:
        return lambda rows: dict(self._values(task, decode_any, "drawing task", rows))

    def _drawing(self, task: str) -> Drawing:
        if task not in self.drawings:
            marks = self._values(task, decode_marks, "drawing task")
            drawing = Drawing(marks, self._in_full(task))
            self.strays |= dict.fromkeys(drawing.not_marks, f"{task} is no drawing task there, since it has no tools")
            self.drawings[task] = drawing
        return self.drawings[task]

    def _column(self, rows: list[int] | Integers, cells: list[str] | Integers) -> pl.Series:
        column = pl.repeat(None, self._size, dtype=pl.String, eager=True)
        return column.scatter(pl.Series(rows), pl.Series(cells).cast(pl.String)) if len(rows) else column

    def species(self, task: Task, survey: Survey, versions: list[str | None]) -> pl.Series:
        """Rows that are set aside have no version."""
        cells, unclear, known = {}, [], {}
        raw = self._values(task.key, lambda raw: [bytes(raw)] if decode_choices(raw) else None, "survey task")
        for row, values in raw:
            if (key := (*values, versions[row])) not in known:
                choices = [choice for value in values for choice in decode_choices(value) or ()]
                known[key] = survey.read(choices, versions[row])
            cell, self.copies[row] = known[key]
            cells[row] = cell or ""
            unclear += [] if cell else [row]
        self.faults |= dict.fromkeys(unclear, survey.unclear())
        return self._column(list(cells), list(cells.values()))

    def drawn(self, task: Task, measure: Measure | None) -> pl.Series:
        """With no measure, the marks are counted."""
        column = self._measured(task, SHAPES[task.reading], measure) if measure else self._counted(task)
        if others := self.drawings[task.key].not_marks:
            column.scatter(sorted(others), None)
        return column

    def chosen(self, task: Task) -> pl.Series:
        @cache
        def labels(raw: bytes) -> list[str] | None:
            self.selects[task.key].update(selects_in(value := decode_any(raw)))
            chosen = [(fold(text), is_option) for text, is_option in taken_by(task, value)]
            if _NO_LABEL in dict(chosen):
                problem = f"the platform wrote {_NO_LABEL!r}, for a value that the question does not offer"
                raise msgspec.ValidationError(problem)
            self.options.update(label for label, is_option in chosen if is_option)
            return list(dict(chosen)) or None

        values = dict(self._values(task.key, lambda raw: labels(bytes(raw)), "question"))
        return self._column(list(values), [JOINER.join(sorted(set(each))) for each in values.values()])

    def by_select(self, task: Task, versions: list[str | None]) -> Iterator[tuple[str, Select, str]]:
        """What each select gave in each version, if there are several. Rows that are set aside have no version."""
        if any(select.number for select in self.selects[task.key]):
            rows, annotations = self.of_task(task.key)
            for version, raw in {
                (versions[row], bytes(each.value)) for row, each in zip(rows, annotations, strict=True)
            }:
                with suppress(*NOT_JSON):
                    for select, item in selects_in(decode_any(raw)).items() if version is not None else ():
                        yield from ((str(version), select, fold(chosen.text)) for chosen in choices_in(item))

    def _counted(self, task: Task) -> pl.Series:
        drawing = self._drawing(task.key)
        counts = np.bincount(drawing.row[drawing.taken(task, self._aliases)], minlength=self._size)
        return self._column(drawing.rows, counts[drawing.rows])

    def _at_once(self, task: Task, shape: DrawnShape) -> dict[int, str]:
        if not shape.at_once:
            return {}
        drawing, values = self._drawing(task.key), defaultdict(list)
        for row, annotation in zip(*self.of_task(task.key), strict=True):
            values[row].append(annotation.value)
        flags = drawing.taken(task, self._aliases).tolist()
        rows, ends = drawing.rows.tolist(), [0, *np.searchsorted(drawing.row, drawing.rows, "right").tolist()]
        plain = shape.at_once((values[row], flags[ends[at] : ends[at + 1]]) for at, row in enumerate(rows))
        return {row: cell for row, cell in zip(rows, plain, strict=True) if cell}

    def _measured(self, task: Task, shape: DrawnShape, measure: Measure) -> pl.Series:
        """Each row's marks as a JSON list of their measures. A mark that has none leaves the row incomplete."""
        drawing, known = self._drawing(task.key), self._at_once(task, shape)
        cells = dict.fromkeys(drawing.rows.tolist(), "[]") | known
        left = drawing.taken(task, self._aliases) & ~np.isin(drawing.row, list(known))
        for row, marks in drawing.marks(left, self._in_full(task.key)):
            try:
                measures = [measure(mark, row) for mark in marks]
                cells[row] = "" if None in measures else exact_json.dumps(measures)
            except ValueError as error:
                self.faults[row] = f"in {task.key}, {error}"
        return self._column(list(cells), list(cells.values()))
