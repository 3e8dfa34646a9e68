"""What the tables in a folder hold, so that `init` can list it and the user only has to choose."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from zooaudit.answers import fold
from zooaudit.answers.kinds import implied_by
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.campaign.guessing.task_use import Route, TaskUse, detours_from, note_tasks
from zooaudit.readers.campaign.zooniverse.annotations import NOT_JSON
from zooaudit.readers.campaign.zooniverse.shapes import SHAPES, DrawnShape
from zooaudit.readers.io import tables
from zooaudit.readers.io.json_values import objects
from zooaudit.spelling.exact_json import well_formed

_TABLE = re.compile(r"^[^.~].*\.(csv|tsv|txt|xlsx|jsonl)(\.gz)?$", re.IGNORECASE)
SUBJECT = re.compile(r"subject|image|item|photo|file|^id$", re.IGNORECASE)
VOLUNTEER = re.compile(
    r"^.{0,12}(user|volunteer|worker|annotator|rater|observer|participant).{0,8}$|^subj$", re.IGNORECASE
)
REFERENCE = re.compile(r"gold|expert|truth|reference|target", re.IGNORECASE)
_MOST_FILES = 50
_MOST_TASKS = 100
_ROWS = 1_000
_KINDS = {
    "whole numbers": r"\d+",
    "numbers": r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?",
    "dates": r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{4}.*",
    "links": r"https?://.*",
    "e-mail addresses": r"\S+@\S+",
    "JSON": r"[\[{].*",
}
_ROWS_PER_VERSION = 2_000  # enough to meet every task and tool in use, however large the export


class Column(NamedTuple):
    """In the first rows of its table."""

    kind: str
    values: frozenset[str]


@dataclass
class Preview:
    files: list[str]  # several if they have the same columns, as when each volunteer has one
    sheet: str | None
    columns: dict[str, Column] = field(default_factory=dict)
    workflows: dict[str, dict[str, TaskUse]] = field(default_factory=dict)
    rows: Counter[str] = field(default_factory=Counter)  # by workflow
    subject_data: set[str] = field(default_factory=set)
    has_gold: bool = False
    has_header: bool = True
    is_only_sheet: bool = True

    def column(self, pattern: re.Pattern[str]) -> str | None:
        return next(filter(pattern.search, self.columns), None)

    @property
    def surveys(self) -> list[tuple[str, TaskUse]]:
        return [(name, task) for tasks in self.workflows.values() for name, task in tasks.items() if task.is_survey]

    @property
    def has_species_rows(self) -> bool:
        return {"species", "count"} <= self.columns.keys() and self.columns["species"].kind == "text"

    @property
    def has_species_counts(self) -> bool:
        is_json = "species" in self.columns and self.columns["species"].kind == "JSON"
        return is_json or self.has_species_rows or any(task.counts for _, task in self.surveys)

    @property
    def volunteers(self) -> set[str]:
        return {value for name in filter(VOLUNTEER.search, self.columns) for value in self.columns[name].values}


def _preview_export(table: tables.Table, found: Preview) -> None:
    names = (
        "workflow_id",
        "workflow_version",
        "annotations",
        "subject_data",
        "gold_standard",
        "user_name",
        "subject_ids",
    )
    seen: Counter[tuple[str, str]] = Counter()
    paths: defaultdict[str, Counter[Route]] = defaultdict(Counter)
    for batch in table.batches({name: name for name in names if table.has(name)}):
        for row in batch.iter_rows(named=True):
            workflow, version = key = row.get("workflow_id", ""), row.get("workflow_version", "")
            found.rows[workflow] += 1
            found.has_gold |= row.get("gold_standard", "").lower() == "true"
            seen[key] += 1
            if seen[key] <= _ROWS_PER_VERSION:
                with suppress(*NOT_JSON, AttributeError):  # `record` will say where
                    tasks = found.workflows.setdefault(workflow, {})
                    who = row.get("user_name", "")
                    paths[workflow][note_tasks(tasks, row["annotations"], version, who, row["subject_ids"])] += 1
                    for data in objects(list(msgspec.json.decode(row.get("subject_data", "{}")).values())):
                        found.subject_data.update(data.keys() - {"retired"})
    for workflow, tasks in found.workflows.items():
        for name in list(tasks)[:_MOST_TASKS]:
            tasks[name].detours = detours_from(name, tasks, paths[workflow])


def kind_of(values: Collection[str]) -> str:
    fitting = (kind for kind, form in _KINDS.items() if all(re.fullmatch(form, value, re.I | re.S) for value in values))
    return next(fitting, "text") if values else "empty"


def _preview_table(table: tables.Table, name: str) -> Preview:
    found = Preview([name], table.sheet)
    if table.has("annotations") and table.has("subject_ids"):
        _preview_export(table, found)
        return found
    uses = Counter(map(fold, table.header))
    names = [column for column in table.header if column and uses[fold(column)] == 1]
    batch = next(table.batches({f"column {column}": column for column in names}), None) if names else None
    for column in names:
        cells: Iterable[str] = [] if batch is None else batch[f"column {column}"].head(_ROWS)
        values = frozenset(filter(None, (cell and cell.strip() for cell in cells)))
        found.columns[column] = Column(kind_of(values), values)
    return found


def _is_more_of(last: Preview, new: Preview) -> bool:
    """Beside other tables, two with the same columns may be two versions, unless each is one volunteer's."""
    folder = Path(new.files[0]).parent
    return (
        bool(new.column(VOLUNTEER))
        and last.columns.keys() == new.columns.keys()
        and last.sheet == new.sheet
        and Path(last.files[0]).parent == folder
        and (folder != Path() or len(last.volunteers) == len(new.volunteers) == 1)
    )


def preview(folder: Path) -> tuple[list[Preview], dict[str, str]]:
    """The tables in the folder and one level below, and for each file that could not be read, why."""
    found: list[Preview] = []
    skipped = {}
    paths = [path for path in sorted([*folder.glob("*"), *folder.glob("[!.]*/*")]) if _TABLE.match(path.name)]
    for path in paths[:_MOST_FILES]:
        name = well_formed(path.relative_to(folder).as_posix())
        try:
            file = File.at(path)
            sheets = list(tables.sheets(file, set(), None, None)) if tables.is_zip(file) else [tables.open_table(file)]
            for table in sheets:
                numbered = [f"column_{n}" for n, _ in enumerate(table.header, 1)]
                if all(cell.isdigit() for cell in table.header):  # that is data, not a header
                    new = _preview_table(tables.open_table(file, sheet=table.sheet, columns=numbered), name)
                    new.has_header = False
                else:
                    new = _preview_table(table, name)
                new.is_only_sheet = len(sheets) == 1
                if first := next((each for each in found if _is_more_of(each, new)), None):
                    first.files.append(name)
                else:
                    found.append(new)
        except AuditError as error:
            skipped[name] = str(error)
    return found, skipped


@dataclass
class Suggestion:
    reference: Preview | None
    volunteers: Preview | None
    may_have_volunteers: bool  # even if it is not clear which table is theirs
    reference_subject: str | None
    subject: str | None
    volunteer: str | None
    fields: list[str]  # columns that both have
    scorer: str
    shape: DrawnShape | None


def _drawn_shape(columns: dict[str, Column]) -> DrawnShape | None:
    """One whose kind a column is named after. The name alone may not tell: `boxes` can be a count."""
    named = (shape for shape in SHAPES.values() if shape.kind in columns)
    return next(
        (each for each in named if implied_by(each.kind) == each.kind or columns[each.kind].kind == "JSON"), None
    )


def _the_one(found: list[Preview], *signs: Callable[[Preview], object]) -> Preview | None:
    """Each sign in turn narrows them down, if any has it. None unless just one is left."""
    for sign in signs:
        found = list(filter(sign, found)) or found
    return found[0] if len(found) == 1 else None


def _is_named_as_reference(table: Preview) -> bool:
    return bool(REFERENCE.search(table.files[0]))


def suggest(found: list[Preview]) -> Suggestion:
    """Only what the tables tell. What they leave open stays for the user to fill in."""
    # An expert's table may say who wrote each row too.
    crowds = [each for each in found if each.workflows or (each.column(VOLUNTEER) and not _is_named_as_reference(each))]
    volunteers = _the_one(crowds)
    others = [table for table in found if table.columns and table not in crowds]
    gold = volunteers if volunteers and volunteers.has_gold and not others else None
    reference = gold or _the_one(others, _is_named_as_reference, lambda table: "/" not in table.files[0])
    ours, theirs = (table.columns if table else {} for table in (reference, volunteers))
    shared = [column for column in ours if column in theirs]
    subject = next(filter(SUBJECT.search, shared), None)
    fields = [column for column in shared if not SUBJECT.search(column) and fold(column) != "channel"]
    are_counts = all(ours[column].kind in ("whole numbers", "empty") for column in fields)
    if shape := _drawn_shape(ours):
        fields, scorer = [column for column in ("category", shape.kind) if column in ours], shape.scorer
    elif reference and reference.has_species_counts:
        fields, scorer = ["species"], "survey"
    else:
        fields, scorer = fields if are_counts or len(fields) == 1 else [], "counts" if are_counts else "category"
    return Suggestion(
        reference,
        volunteers,
        bool(crowds) or (len(found) > 1 and any(table.column(VOLUNTEER) for table in found)),
        subject or next(filter(SUBJECT.search, ours), None),
        subject or next(filter(SUBJECT.search, theirs), None),
        next(filter(VOLUNTEER.search, theirs), None),
        fields,
        scorer,
        shape,
    )
