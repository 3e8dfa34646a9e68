"""The command that writes tables."""

from typing import Annotated

from typer import Argument, Context
lazy from polars import DataFrame

import zooaudit
from zooaudit.cli import terminal
from zooaudit.cli.common import AsJson, CountAll, Output, RunCode, run
from zooaudit.spelling.wording import plural
lazy from zooaudit.publishing.tables.formats import for_reading


def _lines(frame: DataFrame) -> list[str]:
    rows, numeric, notes = for_reading(frame)
    return terminal.table(rows, numeric) + notes


def table(
    context: Context,
    name: str,
    campaigns: Annotated[list[str] | None, Argument(metavar="[CAMPAIGN]...")] = None,
    output: Output = None,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Write figures, leaderboard, crowd or scores, as .csv, .json, .parquet, .md or .tex."""
    run(
        lambda: zooaudit.table(name, campaigns, output, count_all=count_all, run_code=run_code, db=context.obj),
        lambda frame: [f"Wrote {plural(frame.height, 'row')} to {output}."] if output else _lines(frame),
        as_json,
        lambda frame: {"ok": True, "height": frame.height} | ({} if output else {"rows": frame.to_dicts()}),
    )
