"""The browsing tables of a published copy.

They are derived from its records and blobs alone, with no scoring and no prose, so that any later
zooaudit derives the same rows and `verify` can compare them.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import count, islice
from typing import Any

import numpy as np

from zooaudit import exact_json, progress
from zooaudit.audit.bench import Data, read_replies, stored_baselines, stored_scores
from zooaudit.audit.catalog import Catalog
from zooaudit.audit.history import log_entries
from zooaudit.errors import DamageError
from zooaudit.ledger import Finding, integrity
from zooaudit.records import BASELINES, MAJORITY, Baselines, Campaign, Run, Scores, Target

_STATEMENTS = files(__package__).joinpath("browse.sql").read_text("utf-8").rstrip(";\n").split(";\n")
_TABLES = [statement.split()[2] for statement in _STATEMENTS if statement.startswith("CREATE TABLE")]
_SEARCHES = [statement.split()[3] for statement in _STATEMENTS if statement.startswith("CREATE VIRTUAL")]
_REMEDY = "Trust the records, not this table. Download the database again, or publish it again."

Batch = tuple[str, Iterable[tuple[Any, ...]]]  # a table, and rows for it without their `id`
_to_float = cache(lambda text: float(Fraction(text)))


class _Deriver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.ledger = catalog, catalog.ledger
        self.runs_before = self.subjects_before = 0

    def batches(self) -> Iterator[Batch]:
        for id, campaign in self.catalog.campaigns.values():
            yield from self._campaign(id, campaign)
        yield (
            "timeline",
            ((e.recorded_at, e.campaign, e.kind, e.name, e.date, e.withdrawn, e.id) for e in log_entries(self.catalog)),
        )
        present, records = self.ledger.blobs.sizes(), self.ledger.chain.records
        yield (
            "links",
            (
                (
                    id,
                    role,
                    pointee,
                    "record" if target is Target.RECORD else "included" if pointee in present else "withheld",
                )
                for id in sorted(records)
                for role, pointee, target in records[id].pointers()
            ),
        )

    def _campaign(self, id: str, campaign: Campaign) -> Iterator[Batch]:
        catalog, name = self.catalog, campaign.name
        cohort, in_force = catalog.cohort(campaign), catalog.rule(campaign)
        baselines = catalog.stored(catalog.baselines[name], in_force)
        runs = [(held, catalog.stored(catalog.scores[held.id], in_force)) for held in catalog.runs[name].values()]
        scored = [(held, scores) for held, scores in runs if scores]
        if baselines is None or len(scored) < len(runs):
            raise DamageError(f"{name} has no stored figures")
        rule = in_force.record
        counts = exact_json.loads(rule.parameters) if rule.scorer == "counts" else {}
        consensus = cohort.consensus and (MAJORITY if cohort.consensus == MAJORITY else "published")
        about = (name, campaign.title, campaign.synthetic, campaign.origin, cohort.size, cohort.items)
        scoring = (
            rule.name,
            rule.scorer,
            rule.parameters,
            int(counts.get("tolerance", 0)),
            float(counts.get("partial_credit", 0)),
        )
        yield "campaigns", [(*about, *scoring, consensus, catalog.inputs(baselines).fingerprint, id)]
        yield (
            "rules",
            [
                (name, r.name, r.date, r == rule, r.scorer, r.parameters, r.note, rule_id)
                for rule_id, r in catalog.rules(campaign)
            ],
        )
        for figure in filter(baselines.exact.__contains__, BASELINES):
            exact = baselines.exact[figure]
            yield ("figures", [(name, figure, "baseline", _to_float(exact), exact, baselines.exact_match[figure])])
        for (run_id, run), scores in scored:
            answers = (scores.answers[status] for status in ("valid", "invalid", "failed", "missing"))
            settings, value = exact_json.dumps(dict(run.settings)), _to_float(scores.exact)
            yield "runs", [(name, run.name, run.model, run.date, settings, value, *answers, run_id)]
            yield "figures", [(name, run.name, "run", value, scores.exact, scores.exact_match)]
        if self.ledger.scope != "summary-only":
            yield from self._subjects(Data(self.ledger, campaign.cohort), baselines, [(h.record, s) for h, s in scored])
        self.runs_before += len(scored)

    def _subjects(self, data: Data, baselines: Baselines, runs: list[tuple[Run, Scores]]) -> Iterator[Batch]:
        size, first = data.cohort.size, self.subjects_before + 1
        ids, total = dict(zip(data.subjects, count(first))), np.zeros(size)
        for number, (run, scores) in enumerate(runs, self.runs_before + 1):
            result = stored_scores(self.ledger, scores)
            total += result.means.values
            replies = {(r.subject, r.repeat): r.content for r in read_replies(self.ledger, run) if r.form != "failed"}
            yield (
                "answers",
                (
                    (
                        ids[t.subject],
                        number,
                        t.repeat,
                        t.status,
                        t.answer,
                        _to_float(t.score),
                        t.score,
                        t.explanation,
                        replies.get((t.subject, t.repeat)),
                    )
                    for t in result.traces()
                ),
            )
        results = stored_baselines(self.ledger, baselines)
        volunteers, consensus = (results[name].means if name in results else None for name in BASELINES[:2])
        people, models = volunteers.values if volunteers else None, total / len(runs) if runs else None
        # With only one side there is, the reference takes the other's place.
        sides = [side for side in (people, models) if side is not None]
        gap = np.abs(sides[0] - (sides[1] if sides[1:] else 1)) if sides else None
        position, nothing = dict(zip(data.order, count(1))), [None] * size
        yield (
            "subjects",
            zip(
                [data.cohort.campaign] * size,
                map(position.__getitem__, data.subjects),
                data.subjects,
                *(
                    [value or None for value in column or nothing]
                    for column in (data.details.groups, data.details.images)
                ),
                (answer for _, answer, _ in data.references.rows()),
                volunteers.count.tolist() if volunteers else [0] * size,
                *(
                    nothing if column is None else column.tolist()
                    for column in (people, consensus.values if consensus else None, models, gap)
                ),
                strict=True,
            ),
        )
        for source, tally in (("volunteers", data.responses), ("consensus", data.consensus)):
            yield (
                "responses",
                ((first + rank, source, answer, n) for rank, answer, n in (tally.rows() if tally else ())),
            )
        self.subjects_before += size


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [
        f'"{name}"'
        for (name,) in connection.execute("SELECT name FROM pragma_table_info(?) WHERE name != 'id'", [table])
    ]


def build(catalog: Catalog) -> None:
    """`catalog` is that of the published copy itself, so nothing withheld is within reach."""
    connection, indexes = (
        catalog.ledger.connection,
        [statement for statement in _STATEMENTS if " INDEX " in statement],
    )
    with progress.step("Building the browsing tables"):
        for statement in (statement for statement in _STATEMENTS if statement not in indexes):
            connection.execute(statement)
        for table, rows in _Deriver(catalog).batches():
            columns = _columns(connection, table)
            connection.executemany(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})", rows
            )
        for statement in indexes + [f"INSERT INTO {search} ({search}) VALUES ('rebuild')" for search in _SEARCHES]:
            connection.execute(statement)


def schema_objects() -> dict[str, str]:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(";".join(_STATEMENTS))
        return integrity.schema_objects(blank)


def check(catalog: Catalog) -> Iterator[Finding]:
    connection, wrong = catalog.ledger.connection, set()
    stored = {
        table: connection.execute(f"SELECT {', '.join(_columns(connection, table))} FROM {table} ORDER BY rowid")
        for table in _TABLES
    }
    with progress.step("Checking the browsing tables"):
        for table, rows in _Deriver(catalog).batches():
            expected = iter(rows)
            while batch := list(islice(expected, 10_000)):
                if stored[table].fetchmany(len(batch)) != batch:
                    wrong.add(table)
        for table, rest in stored.items():
            numbered = f"SELECT coalesce(min(rowid) = 1 AND max(rowid) = count(*), 1) FROM {table}"
            if rest.fetchall() or not connection.execute(numbered).fetchone()[0]:
                wrong.add(table)
        wrong.update(_check_searches(connection))
    for table in sorted(wrong):
        yield Finding("table-altered", None, f"the table {table} is not what the records give", _REMEDY)


def _check_searches(connection: sqlite3.Connection) -> Iterator[str]:
    """An index's bytes vary by SQLite version, so SQLite checks it. That is a write, and needs a copy."""
    with closing(sqlite3.connect("")) as copy:
        connection.backup(copy)
        for search in _SEARCHES:
            try:
                copy.execute(f"INSERT INTO {search} ({search}, rank) VALUES ('integrity-check', 1)")
                counts = (
                    f"SELECT count(*) FROM {search}_docsize UNION SELECT count(*) FROM {search.removesuffix('_fts')}"
                )
                settings = [key for (key,) in copy.execute(f"SELECT k FROM {search}_config")]
                if len(copy.execute(counts).fetchall()) > 1 or settings != ["version"]:
                    yield search
            except sqlite3.DatabaseError:
                yield search
