"""What campaign.toml can say, as typed values."""

import datetime
from typing import Any, ClassVar, Literal

from msgspec import Struct, defstruct

from zooaudit.aggregation.merger import Settings
from zooaudit.answers import fold
from zooaudit.answers.scalars import MAX_NUMBER
from zooaudit.readers.campaign.zooniverse.outlines import Tool
from zooaudit.readers.campaign.zooniverse.shapes import DRAWN_READINGS, SHAPES
from zooaudit.records import Claim, Person
from zooaudit.spelling.wording import series

# A key for `count` and for each drawn shape, which names the task to read it from.
_Drawn = defstruct("_Drawn", [(key, str | None, None) for key in ("count", *SHAPES)], frozen=True)


class Task(_Drawn, frozen=True):  # type: ignore[call-arg, misc, valid-type]
    """A field of a Zooniverse export. A `survey` may also name the columns of a table with a row for each species."""

    count: str | list[str] | None = None  # beside `survey`, its question
    choice: str | None = None
    survey: str | None = None
    tools: list[int | str] | None = None
    frame: int | Literal["all"] | None = None
    shape: Tool | dict[str, Tool] | None = None  # for every tool, or by a tool's label or number
    select: int | str | list[int | str] | None = None
    ranges: dict[str, int] = {}
    nothing: list[str] = []
    readings: ClassVar[tuple[str, ...]] = ("count", *SHAPES, "choice", "survey")

    def __post_init__(self) -> None:
        if sum(bool(getattr(self, reading)) for reading in self.readings[bool(self.survey) :]) != 1:
            raise ValueError(f"give exactly one of {series(list(self.readings))}")
        if not all(0 <= number <= 2**31 for number in (*(self.tools or ()), self.frame) if isinstance(number, int)):
            raise ValueError("tools and frames are numbered from 0")
        if not self.is_drawn and (self.tools, self.frame) != (None, None):
            raise ValueError(f"tools and frame go with {DRAWN_READINGS}, not with {self.reading}")
        if self.shape is not None and not (self.reading in SHAPES and SHAPES[self.reading].depends_on_tool):
            raise ValueError(f"shape makes no difference to {self.reading}, so remove it")
        if self.select is not None and not (self.choice and self.selects):
            raise ValueError("select goes with choice, and names one or more of a dropdown's selects")
        if not self.survey and (self.ranges or self.nothing or isinstance(self.count, list)):
            raise ValueError(f"ranges, nothing and a list of counts go with survey, not with {self.reading}")
        if self.ranges and not self.count:
            raise ValueError("ranges are those of a count, so name that too")
        if not all(0 <= count <= MAX_NUMBER for count in self.ranges.values()):
            raise ValueError("a range stands for a count, from 0 to 10^15")
        if any(len(set(map(fold, names))) < len(names) for names in (self.ranges, self.questions)):
            raise ValueError("a range or a count is named twice")

    @property
    def reading(self) -> str:
        return "survey" if self.survey else next(reading for reading in self.readings if getattr(self, reading))

    @property
    def key(self) -> str:
        return task_key(getattr(self, self.reading))

    @property
    def is_drawn(self) -> bool:
        return not (self.choice or self.survey)

    @property
    def selects(self) -> list[int | str]:
        return [self.select] if isinstance(self.select, int | str) else self.select or []

    @property
    def questions(self) -> list[str]:
        """Those that count a survey's choice."""
        return [self.count] if isinstance(self.count, str) else self.count or []


def task_key(name: str) -> str:
    """The form in which the names of tasks are compared."""
    return name.strip().upper()


class Clicked(Struct, frozen=True):
    """A field of marks in the clicks layout: the columns of the coordinates, and the labels to take."""

    x: str
    y: str
    labels: list[str] | None = None


class Otherwise(Struct, frozen=True):
    """What a row means that took another path through the workflow."""

    when: dict[str, Any] = {}
    answer: dict[str, Any] = {}
    leave_out: bool = False

    def __post_init__(self) -> None:
        if bool(self.answer) == self.leave_out:
            raise ValueError("give either answer or leave_out = true")


class Source(Struct, frozen=True):
    file: str | list[str] = []
    answer: dict[str, Any] = {}
    subject: str | None = None
    subject_rewrite: tuple[str, str] | None = None  # a pattern, and its replacement
    layout: Literal["table", "clicks", "zooniverse"] = "table"
    volunteer: str | None = None
    channel: str | None = None
    label: str | None = None
    sheet: str | None = None
    columns: list[str] | None = None
    where: dict[str, Any] = {}
    workflow: int | str | None = None
    aliases: dict[str, Any] = {}
    otherwise: list[Otherwise] = []

    @property
    def patterns(self) -> list[str]:
        return [self.file] if isinstance(self.file, str) else self.file

    @property
    def has_species_rows(self) -> bool:
        return self.layout == "table" and any(isinstance(value, Task) for value in self.answer.values())

    @property
    def listed_labels(self) -> dict[str, list[str]]:
        """In the clicks layout, the labels of each field that lists some."""
        given = {field: getattr(value, "labels", value) for field, value in self.answer.items()}
        return {field: labels for field, labels in given.items() if isinstance(labels, list)}


class Reference(Source, frozen=True):
    origin: Literal["expert", "volunteers"] | None = None
    group: str | None = None
    image: str | None = None
    attributes: list[str] = []
    method: Literal["aggregate"] | None = None


class Consensus(Source, frozen=True):
    """Here `label` is what reports call the aggregate."""

    method: Literal["majority", "aggregate"] | None = None


class Selection(Struct, frozen=True):
    file: str | None = None
    size: int | None = None
    seed: int | None = None
    without_responses: Literal["refuse", "drop"] = "refuse"
    ties: Literal["refuse", "drop"] = "refuse"
    note: str = ""

    def __post_init__(self) -> None:
        if (self.size is None) != (self.seed is None) or (self.file and self.size is not None):
            raise ValueError("give either file, or size and seed together")
        if self.size is not None and (self.size < 1 or not 0 <= (self.seed or 0) < 2**53):
            raise ValueError("size must be 1 or more, and seed from 0 to 2**53")


class RuleConfig(Struct, frozen=True):
    name: str
    date: datetime.date
    scorer: str
    note: str = ""
    parameters: dict[str, Any] = {}


class Config(Struct, frozen=True):
    name: str
    reference: Reference
    rules: list[RuleConfig]
    title: str = ""
    caveats: list[str] = []
    synthetic: bool = False
    secret: bool | None = None
    authors: list[str | Person] = []
    license: str = ""
    doi: str = ""
    url: str = ""
    channels: list[str] = []
    volunteers: Source | None = None
    consensus: Consensus | None = None
    cohort: Selection = Selection()
    aggregate: Settings = Settings()
    claims: list[Claim] = []

    @property
    def scores_any_label(self) -> bool:
        """Can a figure depend on the words of a label that no reference has?

        Where the volunteers made the reference, `compare` scores a run against each of them.
        """
        return self.reference.origin == "volunteers" or any(":" in rule.scorer for rule in self.rules)
