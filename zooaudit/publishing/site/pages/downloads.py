"""Whole tables as CSV and JSON. Those of scores have a row for each subject, so a figure is a column's plain mean."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .subjects import run_scores
from .visit import Cell, NoSuchPage, Visit

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?")
_BASELINES = {"average_volunteer": "volunteer_score", "majority_volunteer": "consensus_score"}

Table = dict[str, Sequence[Cell]]  # by column


def defused(cell: str) -> str:
    """A spreadsheet must not run =1+1."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_rows(rows: Iterable[Iterable[Cell]]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode()


def _as_csv(table: Table) -> bytes:
    columns = ([defused(cell) if type(cell) is str else cell for cell in column] for column in table.values())
    return csv_rows([map(defused, table), *zip(*columns, strict=True)])


def _as_json(table: Table) -> bytes:
    rows = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()


class Format(NamedTuple):
    content_type: str
    encode: Callable[[Table], bytes]


FORMATS = {"csv": Format("text/csv; charset=utf-8", _as_csv), "json": Format("application/json", _as_json)}


def _table(names: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Table:
    return dict(zip(names, list(zip(*rows, strict=True)) or [()] * len(names), strict=True))


def _select(visit: Visit, table: str, columns: dict[str, str]) -> Table:
    """The campaign's rows. `columns` is by heading."""
    sql = f"SELECT {', '.join(columns.values())} FROM {table} WHERE campaign = :campaign ORDER BY id"
    return _table(list(columns), visit.execute(sql))


@lru_cache(4096)
def _mean(exacts: str) -> tuple[float, str, int]:
    """By way of Decimal, which has no limit on the digits of a whole number."""
    each = [Fraction(*(int(Decimal(part)) for part in exact.split("/"))) for exact in exacts.split(",")]
    mean = sum(each, Fraction(0)) / len(each)
    return float(mean), f"{Decimal(mean.numerator)}/{Decimal(mean.denominator)}".removesuffix("/1"), len(each)


def _of_run(visit: Visit, run: str) -> Table:
    sql = f"SELECT name, exacts FROM {run_scores(visit, run)} CROSS JOIN subjects s ON s.id = subject ORDER BY s.id"
    return _table(("subject", "score", "exact", "answers"), [(name, *_mean(each)) for name, each in visit.execute(sql)])


def _of_campaign(visit: Visit) -> Table:
    kinds = dict(visit.execute("SELECT figure, kind FROM figures WHERE campaign = :campaign ORDER BY id"))
    baselines = {name: column for name, column in _BASELINES.items() if kinds.get(name) == "baseline"}
    heading = "subject"
    while heading in kinds:  # a run can have that name
        heading += "_id"
    table = _select(visit, "subjects", {"": "id", heading: "name"} | baselines)
    ids = table.pop("")
    for run in (name for name, kind in kinds.items() if kind == "run"):
        exacts = dict(visit.execute(f"SELECT subject, exacts FROM {run_scores(visit, run)}"))
        table[run] = [_mean(exacts[id])[0] if id in exacts else None for id in ids]
    return table


def scores(visit: Visit) -> Table:
    if visit.is_withdrawn or visit.campaign["summary_only"]:
        raise NoSuchPage("Everything about this campaign's single subjects is withheld.")
    return _of_run(visit, run) if (run := visit.argument("run")) else _of_campaign(visit)


def figures(visit: Visit) -> Table:
    if visit.is_withdrawn:
        raise NoSuchPage("This campaign is withdrawn.")
    names = ("campaign", "figure", "kind", "value", "exact", "exact_match", "not_asked")
    return _select(visit, "figures", {name: name for name in names})


TABLES = {"scores": scores, "figures": figures}
