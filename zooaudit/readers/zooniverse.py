"""The `zooniverse` layout: a Panoptes classification export, from the old or the new front end."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import msgspec
import polars as pl

from zooaudit import exact_json
from zooaudit.answers import as_text, clean, fold
from zooaudit.errors import AuditError, listed
from zooaudit.files import File
from zooaudit.readers.config import Source, Task
from zooaudit.readers.layout import Layout, is_any_of
from zooaudit.readers.tables import Table

_SUBJECT_DATA = "subject_data."
_OPTIONAL = ("workflow_id", "workflow_version", "gold_standard", "created_at", "classification_id")
_ABSENT = ("", "NA")  # R writes NA for every empty cell of an export that it saves again
_NOT_JSON = (msgspec.DecodeError, RecursionError)


class Annotation(msgspec.Struct, gc=False):
    task: str | None = None
    task_label: str | None = None
    value: msgspec.Raw = msgspec.Raw(b"null")


class _Drawn(msgspec.Struct, gc=False):
    tool: int | None = None
    tool_index: int | None = msgspec.field(name="toolIndex", default=None)


class _Point(_Drawn, gc=False):
    x: Decimal | None = None
    y: Decimal | None = None


_annotations = msgspec.json.Decoder(list[Annotation]).decode
_drawn = msgspec.json.Decoder(list[_Drawn] | None).decode
_points = msgspec.json.Decoder(list[_Point] | None).decode
_anything = msgspec.json.Decoder(float_hook=Decimal).decode


def annotations_in(cell: str | msgspec.Raw) -> list[Annotation]:
    """With the tasks inside each combo task, whose value is itself a list of annotations."""
    found = _annotations(cell)
    if isinstance(cell, str) and cell.count('"task"') == len(found):
        return found
    for annotation in list(found):
        if b'"task"' in bytes(annotation.value) and bytes(annotation.value).startswith(b"["):
            values = _anything(annotation.value)
            if all(isinstance(value, dict) and "task" in value for value in values):
                found += annotations_in(annotation.value)
    return found


def _choices(value: Any) -> Iterator[str]:
    """A question's answer or answers, a survey's choices, or a dropdown's labels."""
    if isinstance(value, list):
        for item in value:
            yield from _choices(item)
    elif isinstance(value, dict):
        if value and not value.keys() & {"choice", "label", "value"}:
            raise msgspec.ValidationError("a drawing task has no choice; use count or points")
        yield from _choices(value.get("choice", value.get("label", value.get("value"))))
    elif text := fold(as_text(value) or ""):
        yield text


class Zooniverse(Layout):
    def __init__(self, source: Source, files: list[File], place: str) -> None:
        super().__init__(source, files, place)
        self._tasks = {field: task for field, task in source.answer.items() if isinstance(task, Task)}
        self._workflows: set[str] = set()
        self._data_keys: list[str] = []
        self._wordings: set[tuple[str, str | None, str]] = set()  # task, wording, workflow version
        self._tools: defaultdict[str, set[int | None]] = defaultdict(set)

    def identity(self) -> dict[str, str]:
        volunteer = {"volunteer": "user_name"} if type(self.source) is Source else {}
        return {"subject": "subject_ids"} | volunteer | super().identity()

    def expected(self) -> list[str]:
        return [*super().expected(), "annotations", *_OPTIONAL]

    def batches(self, table: Table, columns: dict[str, str]) -> Iterator[pl.DataFrame]:
        inside = {
            key: column[len(_SUBJECT_DATA) :]
            for key, column in columns.items()
            if fold(column).startswith(_SUBJECT_DATA) and not table.has(column)
        }
        wanted = {key: column for key, column in columns.items() if key not in inside}
        wanted |= {column: column for column in _OPTIONAL if table.has(column)}
        wanted["annotations"] = "annotations"
        if inside:
            wanted["subject_data"] = "subject_data"
        if self.source.workflow is not None:
            wanted["workflow_id"] = "workflow_id"
        for batch in table.batches(wanted):
            batch = batch.with_columns(pl.lit("").alias(name) for name in _OPTIONAL if name not in wanted)
            yield self._with_subject_data(batch, inside, table).drop("subject_data") if inside else batch

    def _with_subject_data(self, batch: pl.DataFrame, keys: dict[str, str], table: Table) -> pl.DataFrame:
        values: dict[str, dict[str, str]] = {key: {} for key in keys}
        for row, cell in batch.unique("subject_data", keep="first", maintain_order=True)["row", "subject_data"].rows():
            try:
                subjects = {} if cell in _ABSENT else _anything(cell)
                data = next(iter(subjects.values()), None) or {}
                folded = {fold(name): value for name, value in data.items()}
            except (*_NOT_JSON, AttributeError, ArithmeticError):
                raise _malformed(table, row, "subject_data", "not an object for each subject") from None
            self.seen["subject_data key"].update(data)
            for key, name in keys.items():
                values[key][cell] = clean(as_text(data.get(name, folded.get(fold(name)))) or "")
        self._data_keys = list(keys.values())
        return batch.with_columns(
            pl.Series(key, [values[key][cell] for cell in batch["subject_data"]], pl.String) for key in keys
        )

    def responses(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        self.seen["workflow"].update(batch["workflow_id"].unique())
        if self.source.workflow is not None:
            ours = is_any_of(batch["workflow_id"], [str(self.source.workflow)])
            batch, keep = batch.filter(ours), keep.filter(ours)
        self._workflows.update(map(fold, batch["workflow_id"].filter(keep).unique()))
        if len(self._workflows) > 1:
            return self._with_fields(batch.clear(), keep.clear(), table)  # refused in `check`, with the whole list
        if type(self.source) is Source:
            keep &= ~is_any_of(batch["gold_standard"], ["true", "t", "1"])
            batch = batch.with_columns(pl.col("volunteer").replace("NA", ""))
        return self._with_fields(batch, keep, table)

    def _with_fields(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        """Rows that are set aside are read too, since a task or tool that only they use is no typo."""
        cells = []
        rows = zip(
            *(batch[key].to_list() for key in ("row", "annotations", "workflow_version")), keep.to_list(), strict=True
        )
        for row, text, version, is_used in rows:
            try:
                fields = self._fields([] if text in _ABSENT else annotations_in(text), version, is_used)
            except (*_NOT_JSON, ArithmeticError) as error:
                if is_used:
                    raise _malformed(table, row, "annotations", str(error)) from None
            else:
                if is_used:
                    cells.append(fields)
        fields_frame = pl.DataFrame(cells, {f"field {field}": pl.String for field in self._tasks}, orient="row")
        # A spreadsheet respells dates in ways that cannot be told apart; then the ids give the order.
        stamp = pl.col("created_at").str.extract(r"^(\d{4}-\d\d-\d\d.\d\d:\d\d:\d\d)").str.replace_all(r"\D", "")
        return (
            batch.filter(keep)
            .with_columns(
                *fields_frame,
                stamp=stamp.cast(pl.Int64, strict=False),
                serial=pl.col("classification_id").cast(pl.Float64, strict=False),
            )
            .drop("annotations", *_OPTIONAL)
        )

    def _fields(self, annotations: list[Annotation], version: str, is_used: bool) -> list[str]:
        by_task: dict[str | None, list[Annotation]] = {}
        for annotation in annotations:
            by_task.setdefault(annotation.task, []).append(annotation)
        self.seen["task"].update(filter(None, by_task))
        fields = []
        for task in self._tasks.values():
            key = task.key
            found = by_task.get(key, [])
            if is_used and found:
                self._wordings.add((key, found[0].task_label, version))
            if task.choice:
                values = [_anything(annotation.value) for annotation in found]
                fields.append(" + ".join(sorted(set(_choices(values)))))
            else:
                fields.append(self._marks(task, key, found))
        return fields

    def _marks(self, task: Task, key: str, found: list[Annotation]) -> str:
        decode = _points if task.points else _drawn
        tools, chosen, answered = self._tools[key], [], False
        for annotation in found:
            marks: list[Any] | None = decode(annotation.value)
            answered |= marks is not None
            for mark in marks or ():
                tool = mark.tool if mark.tool_index is None else mark.tool_index
                tools.add(tool)
                if task.tools is None or tool in task.tools:
                    chosen.append(mark)
        if not answered or not task.points:
            return str(len(chosen)) if answered else ""
        if any(mark.x is None or mark.y is None for mark in chosen):
            return ""  # the front end saves a null coordinate now and then: the response is incomplete
        return exact_json.dumps([[mark.x, mark.y] for mark in chosen])

    def check(self) -> None:
        if self.source.workflow is not None:
            self.require_seen("workflow", [str(self.source.workflow)])
        if len(self._workflows) > 1:
            raise AuditError(
                f"{self.place}: {self.files[0].name} holds the workflows {listed(sorted(self._workflows), 50)}. "
                "Choose one with workflow = ID."
            )
        self.require_seen("subject_data key", self._data_keys)
        super().check()
        for task in self._tasks.values():
            self.require_seen("task", [task.key])
            if not task.choice and self._tools[task.key] == {None}:
                raise AuditError(f"{self.place}: {task.key} is no drawing task, since it has no tools. Use choice.")
            self.seen[f"task {task.key} tool"] = {str(tool) for tool in self._tools[task.key] - {None}}
            self.require_seen(f"task {task.key} tool", map(str, task.tools or ()))
            if "workflow_version" not in map(fold, self.source.where):
                self._check_wording(task.key)

    def _check_wording(self, task: str) -> None:
        versions: defaultdict[str, set[str]] = defaultdict(set)
        for key, wording, version in self._wordings:
            if key == task and wording is not None:
                versions[" ".join(clean(wording).split())].add(version)
        if len(versions) > 1:
            lines = sorted(f"\n  {', '.join(sorted(used))}: {wording!r}" for wording, used in versions.items())
            raise AuditError(
                f"{self.place}: task {task} is worded differently in the workflow versions of "
                f"{self.files[0].name}:{''.join(lines)}\n"
                'Name those that ask the same thing: where = { workflow_version = ["..."] }.'
            )

    def precedence(self, frame: pl.DataFrame) -> pl.DataFrame:
        keys = ["serial"] if frame["stamp"].has_nulls() else ["stamp", "serial"]
        return frame.sort(keys, maintain_order=True)


def _malformed(table: Table, row: int, column: str, reason: str) -> AuditError:
    return AuditError(
        f"{table.name}, row {row}, column {column!r} does not hold what was expected: {reason}. Check the "
        "task's kind in campaign.toml, or download the export again: spreadsheets cut long cells short."
    )
