"""The records of a ledger, and the one list of what in them may be published.

A record is always public, so it holds nothing private and nothing about single subjects: those
are in the blobs that it points to. Numbers that are not integers are strings.

A field with a default is left out of the stored bytes while it has that value. So a new field needs a
default, which says what every earlier record meant, and it changes no earlier id.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from zooaudit.errors import AuditError
from zooaudit.spelling import canonical

MAJORITY = "majority"
OWN_SCORER = "own"
TOML = "campaign.toml"
LAST_REPLY = "last_reply"  # a run's setting, if it took several days
STATED_MODEL = "stated_model"  # and one for what the user called a model that the files name otherwise
_NOTHING = frozendict[str, Any]()
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_PRINTED = re.compile(r"\s*(?=[.,]?[0-9])([0-9]{0,3})(?:[.,]([0-9]{1,100}))?\s*(%?)\s*")

Verdict = Literal["identical", "equivalent", "different", "absent", "ambiguous"]
Status = Literal["valid", "invalid", "failed", "missing", "not_asked"]


def check_name(name: str, place: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if not name or not name.isprintable() or len(name) > 200:
        raise AuditError(f"{place}: {name[:80]!r} cannot be a name. Use 1 to 200 printable characters.")
    return name


class Target(Enum):
    """What a pointer leads to."""

    RECORD = "record"
    BASIS = "record that this one rests on, and falls with"
    CODE = "zooaudit's scoring code"
    CHAIN = "the entries of a ledger that was merged"
    DATA = "frozen table or own scorer"
    RESULT = "result file or attachment"
    PRIVATE = "source file, result archive or file list"

    @property
    def is_blob(self) -> bool:
        return self not in (Target.RECORD, Target.BASIS)


Scope = Literal["summary-only", "standard", "with-results"]
RELEASED: dict[Scope, set[Target]] = {
    "summary-only": {Target.CHAIN, Target.CODE},
    "standard": {Target.CHAIN, Target.CODE, Target.DATA},
    "with-results": {Target.CHAIN, Target.CODE, Target.DATA, Target.RESULT},
}


class Pointer(NamedTuple):
    role: str
    id: str
    target: Target


class Record(Struct, frozen=True, tag_field="kind", tag=str.lower, forbid_unknown_fields=True, omit_defaults=True):
    points_to: ClassVar[dict[str, Target]] = {}
    outlives_erasure: ClassVar[tuple[str, ...]] = ()  # roles that `forget` leaves, though they are not published

    @classmethod
    def original_roles(cls) -> list[str]:
        """What `forget` erases. That includes a list of files, since one can be named after a volunteer."""
        private = (role for role, target in cls.points_to.items() if target in (Target.RESULT, Target.PRIVATE))
        return [role for role in private if role not in cls.outlives_erasure]

    @property
    def originals(self) -> list[str]:
        roles = self.original_roles()
        return [pointer.id for pointer in self.pointers() if pointer.role in roles]

    @property
    def listing(self) -> str | None:
        """The manifest that names its files."""
        return next((pointer.id for pointer in self.pointers() if pointer.role == "manifest"), None)

    @property
    def lists_loose_files(self) -> bool:
        """Is its manifest all that points to its files?"""
        return False

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def pointers(self) -> Iterator[Pointer]:
        for role, target in self.points_to.items():
            value = getattr(self, role)
            ids = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else [value]
            yield from (Pointer(role, id, target) for id in ids if id not in (None, MAJORITY))


def _leave_out_if_empty(record: Record, *fields: str) -> None:
    """msgspec leaves out a frozendict only if it is the default itself. An equal one would give another id."""
    for field in fields:
        if not getattr(record, field):
            force_setattr(record, field, _NOTHING)


class Rows(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Where the rows of one source went. Those used and those left out add up to those read."""

    read: int
    used: int
    left_out: frozendict[str, int]
    reasons: ClassVar[dict[str, str]] = {  # in the order in which they apply
        "empty": "empty",
        "header": "repeating the header",
        "other_workflow": "of another workflow",
        "where": "set aside by where",
        "gold_standard": "gold standard",
        "outside_cohort": "outside the cohort",
        "copy": "copied",
        "expert": "by the reference's author",
        "leave_out": "set aside by leave_out",
        "other_annotation": "with another kind of annotation",
        "incomplete": "incomplete",
        "repeated": "repeated",
        "unpaired": "unpaired",
        "tied": "about a subject with a tied vote",
    }

    @property
    def left_out_in_words(self) -> str:
        known = [reason for reason in self.reasons if reason in self.left_out]
        ordered = dict.fromkeys([*known, *self.left_out])
        return ", ".join(f"{self.left_out[reason]:,} {self.reasons.get(reason, reason)}" for reason in ordered)


class Cohort(Record, frozen=True):
    """A campaign's data, frozen."""

    campaign: str
    fields: list[str]
    kinds: list[str]  # what each field was frozen as
    channels: list[str]
    size: int
    items: int
    excluded: frozendict[str, int]  # volunteers' responses, for four of the reasons
    unlisted_labels: list[tuple[str, int]]  # only reader 1 listed them: a stray label can be a name
    pool: int
    seed: int | None
    dropped: int
    subjects: str
    references: str
    responses: str | None
    consensus: str | None  # a table, or MAJORITY
    details: str
    reader: int = 1  # the version of zooaudit's readers that made it
    rows: frozendict[str, Rows] = _NOTHING  # by source; reader 1 did not count them
    unknown_labels: int = 0  # how many distinct ones no reference has, or no field counts
    copied_marks: int = 0
    aggregated: list[str] = []  # which of references and consensus were made from the responses
    aggregate: frozendict[str, str] = _NOTHING  # the settings for that, and for comparisons
    tied: int = 0  # subjects that were dropped because the volunteers' vote was
    excerpt: str | None = None  # of the details, without the ids that are left out of the cohort
    points_to = dict.fromkeys(("subjects", "references", "responses", "consensus", "details", "excerpt"), Target.DATA)

    def __post_init__(self) -> None:
        _leave_out_if_empty(self, "rows", "aggregate")

    @property
    def tables(self) -> list[object]:
        """What was frozen, without the account of how."""
        blobs = [*self.scored_tables, self.details]
        return [self.fields, self.kinds, self.channels, self.size, self.items, self.aggregate, *blobs]

    @property
    def scored_tables(self) -> list[str | None]:
        """Those that a figure depends on."""
        return [self.subjects, self.references, self.responses, self.consensus]


class Rule(Record, frozen=True):
    campaign: str
    name: str
    date: str
    scorer: str
    parameters: str  # JSON text, because it holds decimals
    function: str | None
    source: str | None
    note: str
    points_to = {"source": Target.DATA}

    @property
    def scoring(self) -> str:
        """The rule's part of the fingerprint. Its date and note change no score."""
        return canonical.identify([self.name, self.scorer, self.parameters, self.function, self.source])


class Claim(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    figure: str
    value: str
    rule: str | None
    source: str

    def __post_init__(self) -> None:
        if not _PRINTED.fullmatch(self.value):
            raise ValueError(f'{self.value!r} is no figure: write it as printed, like "45.00%" or "0.45"')

    def admits(self, exact: Fraction) -> bool:
        """Is `exact` within half a unit of the last digit printed?"""
        ((whole, decimals, percent),) = _PRINTED.findall(self.value)
        unit = Fraction(1, 10 ** len(decimals) * (100 if percent else 1))
        return abs(exact - int(whole + decimals) * unit) <= unit / 2


class Person(Struct, frozen=True, forbid_unknown_fields=True):
    given: str
    family: str

    def __str__(self) -> str:
        return f"{self.given} {self.family}"


class Campaign(Record, frozen=True):
    """One revision of a campaign. The last of its rules that is not withdrawn is in force."""

    name: str
    title: str
    caveats: list[str]
    synthetic: bool
    origin: Literal["expert", "volunteers"] | None
    consensus_label: str | None
    cohort_note: str
    claims: list[Claim]
    cohort: str
    rules: list[str]
    sources: list[str]
    manifest: str
    secret: bool = False  # nothing about its single subjects goes out
    authors: list[str | Person] = []
    license: str | None = None  # an SPDX identifier, or an address
    doi: str | None = None
    url: str | None = None
    points_to = {"cohort": Target.BASIS, "rules": Target.RECORD, "sources": Target.PRIVATE, "manifest": Target.PRIVATE}


class Run(Record, frozen=True):
    """One state of a run. A continuation is a whole record too, with the files and replies of all before it."""

    campaign: str
    name: str
    model: str
    date: str
    format: str
    settings: list[tuple[str, str]]
    replies: str
    read_with: tuple[list[str], list[str]] | None  # the fields and channels that chose a table's columns
    files: list[str]
    attachments: list[str]
    manifest: str
    reader: int = 1
    other_replies: str | None = None  # to subjects that the reference lacked, whose ids may be private
    entrant: str | None = None  # its name on leaderboards, in place of the model's and its settings'
    version: frozendict[str, str] = _NOTHING  # what the files say of the model, beside its name
    hidden: list[tuple[str, str]] = []  # the digest of each value that is shortened or left out above
    continues: str | None = None
    retried: int = 0  # subjects whose failure was replaced, of the cohort that it was recorded for
    asked_later: str | None = None  # each continuation that took up new subjects: its date, and their ids
    points_to = {
        "replies": Target.DATA,
        "other_replies": Target.RESULT,
        "continues": Target.RECORD,
        "asked_later": Target.DATA,
        "files": Target.RESULT,
        "attachments": Target.RESULT,
        "manifest": Target.PRIVATE,
    }
    outlives_erasure = ("other_replies", "manifest")  # scores need the one, and verdicts on archives the other

    def __post_init__(self) -> None:
        _leave_out_if_empty(self, "version")

    @property
    def filled_files(self) -> set[str]:
        """Any two runs may each have an empty file, so that one shows nothing about them."""
        return set(self.files) - {canonical.EMPTY_FILE}

    @property
    def last_date(self) -> str:
        stated = dict(self.settings).get(LAST_REPLY, "")  # which earlier releases let a user set to anything
        return max(self.date, stated) if _DATE.fullmatch(stated) else self.date


class Baselines(Record, frozen=True):
    """The dictionaries have a key for each baseline that is defined."""

    campaign: str
    cohort: str
    rule: str
    code: str
    exact: frozendict[str, str]
    exact_match: frozendict[str, str]
    means: frozendict[str, str]
    points_to = {"cohort": Target.BASIS, "rule": Target.BASIS, "code": Target.CODE, "means": Target.DATA}


class Scores(Record, frozen=True):
    """A run under one rule."""

    campaign: str
    run: str
    cohort: str
    rule: str
    code: str
    exact: str | None  # None if the run was asked none of the cohort's subjects
    exact_match: str | None
    answers: frozendict[Status, int]
    means: str
    traces: str
    reader: int = 1  # taking an answer out of a reply is reading too
    other_replies: str | None = None  # those of the run's whose subjects have since joined the cohort
    asked: list[str] = []  # the cohorts whose subjects the run had to answer; before this field, that of its entry
    replies: str | None = None  # an excerpt of the run's, if those go beyond the cohort
    asked_later: str | None = None  # likewise
    points_to = (
        Baselines.points_to
        | {"run": Target.BASIS}
        | dict.fromkeys(("traces", "other_replies", "replies", "asked_later"), Target.DATA)
    )


class Archive(Record, frozen=True):
    name: str
    date: str
    members: int
    file: str | None  # None for a folder, whose files the manifest lists
    manifest: str
    reader: int = 1
    points_to = {"file": Target.PRIVATE, "manifest": Target.PRIVATE}

    @property
    def lists_loose_files(self) -> bool:
        return self.file is None


class Check(Record, frozen=True):
    """What a result archive holds of a run. Kept so that readers see it without either original."""

    campaign: str
    archive: str
    run: str
    verdict: Verdict
    reason: str
    reader: int = 1
    related: bool = True  # false if no member has to do with the run: then it only takes back an earlier verdict
    points_to = {"archive": Target.BASIS, "run": Target.BASIS}


class Rereading(Record, frozen=True):
    """Later readers went through the original files of a campaign's revision, or of a run."""

    campaign: str
    record: str
    reader: int
    correction: str | None  # the record that takes its place; None if they read the same
    points_to = {"record": Target.RECORD, "correction": Target.RECORD}


class Acceptance(Record, frozen=True):
    """Why the figures in the entries that follow were stored."""

    campaign: str
    reason: str
    subjects: frozendict[str, int]  # how many changed, and in what, since the baselines before
    reread: bool  # did today's readers read some of the same evidence differently?
    cohort: str
    examples: str | None  # some of those subjects' ids, but none that left the cohort
    points_to = {"cohort": Target.BASIS, "examples": Target.DATA}


class Retraction(Record, frozen=True):
    record: str
    reason: str
    points_to = {"record": Target.RECORD}


class Merge(Record, frozen=True):
    """The entries that follow were taken from another ledger, with the times at which that one recorded them."""

    taken: int
    superseded: list[int]  # which of them, counted from 0, are kept as history only
    entries: str
    points_to = {"entries": Target.CHAIN}


class Erasure(Record, frozen=True):
    """The original files of some records were erased for good."""

    campaign: str | None
    record: str  # the one that was named
    records: list[str]  # those that no longer need their originals
    blobs: list[str]
    reason: str
    points_to = dict.fromkeys(("record", "records"), Target.RECORD)


AnyRecord = (
    Cohort
    | Rule
    | Campaign
    | Run
    | Baselines
    | Scores
    | Archive
    | Check
    | Rereading
    | Acceptance
    | Retraction
    | Merge
    | Erasure
)


class Member(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A file under its name. `digest` is empty for a link, which has no bytes of its own."""

    name: str
    digest: str


class Manifest(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The private half of a record: the names of its files, and how they were read."""

    files: dict[str, list[Member]]  # by role, or by the pattern that campaign.toml gave
    options: dict[str, str | list[str] | None]


class Inputs(Struct, frozen=True, forbid_unknown_fields=True):
    """Everything that a figure depends on, as a digest of each part."""

    subjects: str
    references: str
    responses: str | None
    consensus: str | None
    rule: str
    code: str

    @classmethod
    def of(cls, cohort: Cohort, rule: Rule, code: str) -> Inputs:
        consensus = canonical.identify(MAJORITY) if cohort.consensus == MAJORITY else cohort.consensus
        return cls(cohort.subjects, cohort.references, cohort.responses, consensus, rule.scoring, code)

    @property
    def fingerprint(self) -> str:
        return canonical.identify(self)

    def agrees_with(self, other: Inputs) -> bool:
        """But for zooaudit's code, which counts only if it moves a figure."""
        return self.changed_from(other) in ([], ["code"])

    def changed_from(self, other: Inputs) -> list[str]:
        return [part for part in self.__struct_fields__ if getattr(self, part) != getattr(other, part)]
