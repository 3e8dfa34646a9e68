"""The `zooniverse` layout: a Panoptes classification export, from the old or the new front end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from zooaudit.answers import Shape, as_text, clean, fold
from zooaudit.errors import AuditError, listed
from zooaudit.files import File
from zooaudit.readers.campaign import ids
from zooaudit.readers.campaign.config import Source, Task, task_key
from zooaudit.readers.campaign.layouts.layout import Layout, is_any_of
from zooaudit.readers.campaign.zooniverse.annotations import ABSENT, NOT_JSON, Annotations, answers_to, decode_any
from zooaudit.readers.campaign.zooniverse.choices import Select, require_distinct
from zooaudit.readers.campaign.zooniverse.drawing import Pen, check_pens
from zooaudit.readers.campaign.zooniverse.missed_tasks import Paths
from zooaudit.readers.campaign.zooniverse.shapes import DRAWN_READINGS, SHAPES
from zooaudit.readers.campaign.zooniverse.surveys import Survey
from zooaudit.readers.campaign.zooniverse.tool_types import ToolTypes
from zooaudit.readers.io.tables import Table
from zooaudit.spelling.wording import plural

_SUBJECT_DATA = "subject_data."
_NOT_SUBJECT_DATA: tuple[type[Exception], ...] = (*NOT_JSON, AttributeError)
_OPTIONAL = ("workflow_id", "workflow_version", "gold_standard", "created_at", "classification_id", "user_name")
_FEW_STRAYS, _SHARE_OF_STRAYS = 5, 0.01


class Zooniverse(Layout):
    """Its frame also says of each row what matters only if the row is used: `detour`, `stray` and `fault`."""

    def __init__(self, source: Source, role: str, files: list[File], shape: Shape, toml: str) -> None:
        super().__init__(source, role, files, shape, toml)
        self.no_name = list(ABSENT)
        self._tasks = {field: task for field, task in source.answer.items() if isinstance(task, Task)}
        self._surveys = {field: Survey(task) for field, task in self._tasks.items() if task.survey}
        self._tool_types = {
            field: ToolTypes(task, SHAPES[task.reading], self.aliases)
            for field, task in self._tasks.items()
            if task.reading in SHAPES
        }
        self._selects: defaultdict[str, set[Select]] = defaultdict(set)  # by task
        self._joined: defaultdict[str, set[tuple[str, Select, str]]] = defaultdict(set)  # by field with no `select`
        self._workflows: set[str] = set()
        self._data_keys: list[str] = []
        self._wordings: set[tuple[str, str | None, str]] = set()  # task, wording, workflow version
        self._pens: dict[tuple[str, Pen], int] = {}  # numbered, with their tasks
        self._pen_uses: list[pl.DataFrame] = []  # `index` of a row, and `pen`
        self._rows_before = 0
        self._paths = Paths(self._tasks, source.otherwise)

    def identity(self) -> dict[str, str]:
        volunteer = {"volunteer": "user_name"} if self.role == "volunteers" else {}
        return {"subject": "subject_ids"} | volunteer | super().identity()

    def personal_columns(self) -> list[str]:
        return [*super().personal_columns(), "user_name", "user_id", "user_ip"]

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
        if table.has("subject_ids"):
            wanted["subject_ids"] = "subject_ids"
        if inside:
            wanted["subject_data"] = "subject_data"
        if self.source.workflow is not None:
            wanted["workflow_id"] = "workflow_id"
        for batch in self.counted(table, wanted):
            batch = batch.with_columns(pl.lit("").alias(name) for name in _OPTIONAL if name not in wanted)
            several = (
                pl.col("subject_ids").str.contains(";", literal=True) if "subject_ids" in wanted else pl.lit(False)
            )
            batch = batch.with_columns(several=several).drop("subject_ids", strict=False)
            yield self._with_subject_data(batch, inside, table).drop("subject_data") if inside else batch

    def _with_subject_data(self, batch: pl.DataFrame, keys: dict[str, str], table: Table) -> pl.DataFrame:
        values: dict[str, dict[str, str]] = {key: {} for key in keys}
        several = []
        for row, cell in batch.unique("subject_data", keep="first", maintain_order=True)["row", "subject_data"].rows():
            try:
                subjects = {} if cell in ABSENT else decode_any(cell)
                data = next(iter(subjects.values()), None) or {}
                folded = {fold(name): value for name, value in data.items()}
            except _NOT_SUBJECT_DATA:
                raise _malformed(table, row, "subject_data", "not an object for each subject") from None
            several += [cell] if len(subjects) > 1 else []
            self.seen["subject_data key"].update(data)
            for key, name in keys.items():
                values[key][cell] = clean(as_text(data.get(name, folded.get(fold(name)))) or "")
        self._data_keys = list(keys.values())
        return batch.with_columns(
            *(pl.Series(key, [values[key][cell] for cell in batch["subject_data"]], pl.String) for key in keys),
            several=pl.col("several") | pl.col("subject_data").is_in(several),
        )

    def responses(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        self.seen["workflow"].update(batch["workflow_id"].unique())
        if self.source.workflow is not None:
            ours = is_any_of(batch["workflow_id"], [str(self.source.workflow)])
            batch, keep = self.keep(batch, ours, "other_workflow"), keep.filter(ours)
        self._workflows.update(map(fold, batch["workflow_id"].filter(keep).unique()))
        if len(self._workflows) > 1:
            return self._with_fields(batch.clear(), keep.clear(), table)  # refused in `check`, with the whole list
        return self._with_fields(batch, keep, table)

    def _with_fields(self, batch: pl.DataFrame, keep: pl.Series, table: Table) -> pl.DataFrame:
        """Rows that are set aside are read too, since a task or tool that only they use is no typo."""
        is_gold = is_any_of(batch["gold_standard"], ["true", "t", "1"])
        is_wanted = keep & ~is_gold if self.role == "volunteers" else keep
        for row in batch["row"].filter(is_wanted & batch["several"]).head(1):
            raise AuditError(
                f"{table.name}, row {row}: it is about several subjects, and one answer cannot be scored against "
                "each. Set such rows aside with `workflow` or `where`, or delete them."
            )
        used, versions = is_wanted.to_list(), batch["workflow_version"].to_list()

        def on_error(index: int, error: Exception) -> None:
            if used[index]:
                raise _malformed(table, batch["row"][index], "annotations", str(error)) from None

        annotations = Annotations(batch["annotations"], self.aliases, on_error)

        def column(field: str, task: Task) -> pl.Series:
            if types := self._tool_types.get(field):
                return annotations.drawn(
                    task, lambda mark, row: types.measure(mark, self._rows_before + row, versions[row])
                )
            if task.is_drawn:
                return annotations.drawn(task, None)
            in_use = [version if is_used else None for version, is_used in zip(versions, used, strict=True)]
            if task.survey:
                return annotations.species(task, self._surveys[field], in_use)
            chosen = annotations.chosen(task)
            self._joined[field].update(annotations.by_select(task, in_use) if task.select is None else ())
            return chosen

        fields = [column(field, task).alias(f"field {field}") for field, task in self._tasks.items()]
        self._note_what_occurs(annotations)
        for key in {task.key for task in self._tasks.values()}:
            found = zip(*annotations.of_task(key), strict=True)
            self._wordings |= {(key, each.task_label, versions[row]) for row, each in found if used[row]}
        copies = annotations.copies
        for drawing in annotations.drawings.values():
            copies += np.bincount(drawing.row[drawing.is_copy], minlength=batch.height)
        id = ids.whole(batch["classification_id"])
        batch = batch.with_columns(
            *(field.fill_null("") for field in fields),
            *self._paths.columns(batch["annotations"], fields, annotations, is_wanted),
            stamp=_stamp(pl.col("created_at")),
            serial=id.cast(pl.Float64, strict=False),
            classification=pl.when(~id.is_in(ABSENT) & ~id.str.contains(ids.ROUNDED)).then(id.hash()),
            index=pl.int_range(pl.len()) + self._rows_before,
            version="workflow_version",
            author="user_name",
            is_gold=is_gold,
            copies=copies,
        ).drop("annotations", "several", *_OPTIONAL)
        self._rows_before += batch.height
        return self.keep(self.keep(batch, keep, "where"), is_wanted.filter(keep), "gold_standard")

    def _note_what_occurs(self, annotations: Annotations) -> None:
        self.seen["task"].update(annotations.tasks)
        self.options.update(annotations.options, *(survey.chosen for survey in self._surveys.values()))
        for task, selects in annotations.selects.items():
            self._selects[task] |= selects
        for task in {task for block in self.source.otherwise for task in block.when}:
            for value in {bytes(each.value) for each in annotations.of_task(task_key(task))[1]}:
                self.seen[f"{task} answer"].update(answers_to(value))
        for task, drawing in annotations.drawings.items():
            numbers = np.array([self._pens.setdefault((task, pen), len(self._pens)) for pen in drawing.pens], np.int32)
            is_new = (np.diff(drawing.row, prepend=-1) != 0) | (np.diff(drawing.pen, prepend=-1) != 0)
            uses = {"index": drawing.row[is_new] + self._rows_before, "pen": numbers[drawing.pen[is_new]]}
            self._pen_uses.append(pl.DataFrame(uses))

    def check(self) -> None:
        if self.source.workflow is not None:
            self.require_seen("workflow", [str(self.source.workflow)])
        if len(self._workflows) > 1:
            raise AuditError(
                f"{self.place}: {self.files[0].name} holds the workflows {listed(sorted(self._workflows), 50)}. "
                "Choose one with workflow = ID."
            )
        self.require_seen("subject_data key", self._data_keys)
        self.require_seen("task", [task for block in self.source.otherwise for task in block.when])
        super().check()
        for task in self._tasks.values():
            self.require_seen("task", [getattr(task, task.reading)])
            self._check_names(task)
            if "workflow_version" not in map(fold, self.source.where):
                self._check_wording(task.key)
        for field, survey in self._surveys.items():
            survey.check(self._place_of(field))
        for field, given in self._joined.items():
            require_distinct(given, self._tasks[field], self._place_of(field))

    def _place_of(self, field: str) -> str:
        return f"{self.place} answer.{field}, in {self.files[0].name}"

    def _check_names(self, task: Task) -> None:
        def require(what: str, named: Iterable[object], seen: Iterable[object]) -> None:
            self.seen[f"task {task.key} {what}"] = {str(each) for each in seen if each is not None}
            self.require_seen(f"task {task.key} {what}", map(str, named))

        pens, tools = [pen for key, pen in self._pens if key == task.key], task.tools or []
        labels = {pen.label for pen in pens if pen.label}
        renamed = list(map(self.aliases.label, labels if self.source.aliases else ()))
        require("tool", (tool for tool in tools if isinstance(tool, int)), (pen.tool for pen in pens))
        require("tool label", (tool for tool in tools if isinstance(tool, str)), [*labels, *renamed])
        if isinstance(task.shape, dict):
            require("tool", task.shape, [*labels, *renamed, *(pen.tool for pen in pens)])
        for name in task.selects:
            require(
                "select",
                [name],
                (each.number if isinstance(name, int) else each.title for each in self._selects[task.key]),
            )
        require("frame", {task.frame} - {None, "all"}, [0, *(pen.frame for pen in pens)])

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

    def without_copies(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Exports overlap, and each has its own names for those who were not logged in."""
        key = ["classification", *{"channel"}.intersection(frame.columns)]
        is_first = pl.col("classification").is_null() | pl.struct(key).is_first_distinct()
        kept = self.keep(frame, is_first, "copy")
        if kept.height < frame.height:
            said = ["rank", "block", *dict.fromkeys(term.cell for terms in self.formulas.values() for term in terms)]
            distinct = frame.drop_nulls("classification").unique([*key, *said], keep="first", maintain_order=True)
            if (clashes := distinct.filter(pl.struct(key).is_duplicated()).sort(key, maintain_order=True)).height:
                id = clashes["serial"].arg_min() or 0  # the same pair is named whatever the hashes are
                pair = clashes.filter(pl.col("classification") == clashes["classification"][id]).head(2)
                raise AuditError(
                    f"{' and '.join(self.at(*place) for place in pair['file', 'row'].rows())} have one "
                    "classification_id, but differ in their subject or answer. Use the exports as they were "
                    "downloaded, or delete one of the rows."
                )
        return kept

    def authors(self, frame: pl.DataFrame) -> pl.Series | None:
        """An answer that is taken from the subject's own data is not the classifier's."""
        return frame["author"] if self._tasks else None

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        frame = self._without_strays(frame)
        self.refuse_any(frame.drop_nulls("fault"), lambda row: f": {row['fault']}.")
        for rows, question in (doubt for types in self._tool_types.values() for doubt in types.doubts()):
            for file, row in frame.filter(pl.col("index").is_in(rows))["file", "row"].head(1).rows():
                raise AuditError(f"{self.at(file, row)}: {question}.")
        astray = frame.drop_nulls("detour")
        self.refuse_any(astray, lambda _: f": {self._paths.unexplained(astray, self.role, self.shape)}")
        if self._pen_uses:
            uses = pl.concat(self._pen_uses).join(frame["index", "version"], "index")["pen", "version"].unique().rows()
            pens = list(self._pens)
            for field, task in self._tasks.items():
                ours = {(pens[number][1], version) for number, version in uses if pens[number][0] == task.key}
                check_pens(task, ours, self.aliases, self._place_of(field))
        self.copied_marks = int(frame["copies"].sum())
        return frame

    def _without_strays(self, frame: pl.DataFrame) -> pl.DataFrame:
        """A few are the platform's slips, made while a workflow was edited. More mean that the mapping is wrong."""
        strays = frame.drop_nulls("stray")
        if 2 * strays.height >= frame.height or strays.height > max(_FEW_STRAYS, _SHARE_OF_STRAYS * frame.height):
            self.refuse_any(
                strays,
                lambda row: (
                    f", column 'annotations': {row['stray']}. Of {plural(frame.height, 'row')} about the cohort, "
                    f"{strays.height:,} hold another kind of annotation, in the workflow versions "
                    f"{listed(sorted(strays['version'].unique()))}. Check whether the task takes choice, survey, "
                    f"{DRAWN_READINGS}, or name the versions to use with `where`."
                ),
            )
        return self.keep(frame, pl.col("stray").is_null(), "other_annotation")

    def precedence(self, frame: pl.DataFrame) -> pl.DataFrame:
        keys = ["serial"] if frame["stamp"].has_nulls() else ["stamp", "serial"]
        return frame.sort(keys, maintain_order=True)


def _stamp(time: pl.Expr) -> pl.Expr:
    """Its digits as a number. Null where a spreadsheet has respelled it, in ways that cannot be told apart."""
    digits = pl.concat_str(time.str.slice(0, 4), *(time.str.slice(start, 2) for start in range(5, 19, 3)))
    return pl.when(time.str.contains(r"^\d{4}-\d\d-\d\d.\d\d:\d\d:\d\d")).then(digits.cast(pl.Int64, strict=False))


def _malformed(table: Table, row: int, column: str, reason: str) -> AuditError:
    return AuditError(
        f"{table.name}, row {row}, column {column!r} does not hold what was expected: {reason}. "
        "Download the export again: spreadsheets cut long cells short."
    )
