"""`table`: figures for a paper or a notebook."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from zooaudit import files
from zooaudit.audit.figures.secrecy import hides_subjects
from zooaudit.audit.figures.staleness import Review
from zooaudit.audit.figures.withheld import withholds_campaign
from zooaudit.audit.leaderboard.leaderboard import contested, named_campaigns
from zooaudit.errors import AuditError, nearest
from zooaudit.files import OutputKind, StrPath
from zooaudit.ledger import Ledger, open_ledger
from zooaudit.publishing.tables.formats import WRITERS, is_table
from zooaudit.publishing.tables.frames import TABLES, Chosen
from zooaudit.spelling.wording import series
from zooaudit.support import progress

_KIND = OutputKind("a table", tuple(WRITERS), "Name a .csv, .json, .parquet, .md or .tex file.", is_table)


def _campaigns(ledger: Ledger, name: str, campaign: str | Sequence[str] | None) -> list[str]:
    history = ledger.history
    named = named_campaigns(ledger, campaign or ())
    names = named or (contested(history) if name == "leaderboard" else list(history.campaigns))
    closed = [n for n in names if withholds_campaign(ledger, n) or (name == "scores" and hides_subjects(ledger, n))]
    why = f"The table {name} needs the subjects of {series(closed)}, which are kept secret or withheld from this copy"
    if closed == names or (closed and name == "leaderboard"):
        raise AuditError(f"{why}. `zooaudit leaderboard` gives what the records hold.")
    if closed:
        progress.display.notice(f"{why}. It has the other campaigns.")
    return [each for each in names if each not in closed]


def table(
    name: str,
    campaign: str | Sequence[str] | None = None,
    output: StrPath | None = None,
    *,
    count_all: bool = False,
    run_code: bool = False,
    db: StrPath | None = None,
) -> pl.DataFrame:
    """The table figures, leaderboard, crowd or scores, also written to `output` in the format of its suffix.

    Stale figures are refused.
    """
    if name not in TABLES:
        raise AuditError(f"There is no table {name!r}. {nearest(name, TABLES)}")
    write = WRITERS.get(Path(output or "").suffix.lower().removeprefix("."))
    if output is not None and write is None:
        raise AuditError(f"{output}: a table's format comes from the suffix. {_KIND.advice}")
    with open_ledger(db) as ledger:
        names = _campaigns(ledger, name, campaign)
        views = [Review.of(ledger, each, None, run_code).current() for each in names]
        frame = TABLES[name](Chosen(views, count_all, bool(campaign)))
    if output is not None and write:
        files.write(output, write(frame), _KIND)
    return frame
