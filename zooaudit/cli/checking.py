"""The commands that examine a ledger."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import zooaudit
from zooaudit.cli.common import (
    AnswerField,
    AsJson,
    CountAll,
    Finished,
    RuleName,
    RunCode,
    SubjectField,
    SubjectRewrite,
    Template,
    run,
)
lazy from zooaudit.cli import comparison_views, figure_views, leaderboard_views, views

AnyCampaign = Annotated[str | None, Argument(metavar="[CAMPAIGN]")]


def recompute(
    context: Context,
    campaign: AnyCampaign = None,
    rule: RuleName = None,
    accept: Annotated[bool, Option("--accept", help="Store the recomputed figures.")] = False,
    reason: Annotated[str | None, Option(metavar="TEXT", help="With --accept: why. Readers will see it.")] = None,
    against: Annotated[Path | None, Option(metavar="FILE", help="Compare with this baselines.json instead.")] = None,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Regenerate the figures, diff them with the stored ones, check claims."""
    run(
        lambda: zooaudit.recompute(
            campaign, rule=rule, accept=accept, reason=reason, against=against, run_code=run_code, db=context.obj
        ),
        figure_views.recomputed,
        as_json,
    )


def leaderboard(
    context: Context,
    campaigns: Annotated[list[str] | None, Argument(metavar="[CAMPAIGN]...")] = None,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Rank the models over these campaigns, or over all that have a run."""
    run(
        lambda: zooaudit.leaderboard(campaigns or [], count_all=count_all, run_code=run_code, db=context.obj),
        leaderboard_views.ranked,
        as_json,
    )


def compare(
    context: Context,
    campaign: str,
    by: Annotated[
        str | None, Option(metavar="NAME", help="Add scores by reference, by group or by an attribute.")
    ] = None,
    rule: RuleName = None,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Say how many volunteers each run is worth, and what a volunteer's own vote adds."""
    run(
        lambda: zooaudit.compare(campaign, by=by, rule=rule, count_all=count_all, run_code=run_code, db=context.obj),
        comparison_views.compared,
        as_json,
    )


def check(
    context: Context,
    archive: str,
    original: str,
    subject_field: SubjectField = None,
    answer_field: AnswerField = None,
    subject_rewrite: SubjectRewrite = None,
    finished: Finished = None,
    as_json: AsJson = False,
) -> None:
    """Does ARCHIVE hold the ORIGINAL result file?

    Each is a path or a record's name. The verdict is identical (exit 0), equivalent, different,
    absent or ambiguous.
    """
    run(
        lambda: zooaudit.check(
            archive,
            original,
            subject_field=subject_field,
            answer_field=answer_field,
            subject_rewrite=subject_rewrite,
            finished=finished or [],
            db=context.obj,
        ),
        views.checked,
        as_json,
    )


def diff(
    context: Context, a: str, b: str, rule: RuleName = None, run_code: RunCode = False, as_json: AsJson = False
) -> None:
    """Compare two runs, rules or cohorts. `log` gives the ids of cohorts."""
    run(lambda: zooaudit.diff(a, b, rule=rule, run_code=run_code, db=context.obj), figure_views.diffed, as_json)


def explain(
    context: Context,
    name: Annotated[str, Argument(metavar="RUN")],
    subject: str,
    rule: RuleName = None,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Show the scorer's trace for one subject of a run."""
    run(
        lambda: zooaudit.explain(name, subject, rule=rule, run_code=run_code, db=context.obj),
        figure_views.explained,
        as_json,
    )


def verify(
    context: Context,
    site: Annotated[Path | None, Argument(metavar="[SITE]")] = None,
    deep: Annotated[bool, Option("--deep", help="Also re-read the originals and recount the figures.")] = False,
    checkpoint: Annotated[
        Path | None, Option(metavar="FILE", help="Prove that the ledger extends this checkpoint.")
    ] = None,
    template: Template = None,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Check every hash, link and table of the ledger, or every file of a SITE.

    A site that was published with --template or --run-code needs the same here.
    """
    run(
        lambda: zooaudit.verify(
            site, deep=deep, checkpoint=checkpoint, template=template, run_code=run_code, db=context.obj
        ),
        views.verified,
        as_json,
    )


def log(context: Context, campaign: AnyCampaign = None, as_json: AsJson = False) -> None:
    """List the history, oldest first."""
    run(lambda: zooaudit.log(campaign, db=context.obj), views.logged, as_json)


def show(context: Context, name: str, as_json: AsJson = False) -> None:
    """Show one record, by its name or a prefix of its id."""
    run(lambda: zooaudit.show(name, db=context.obj), views.shown, as_json)


def cat(context: Context, name: str, file: Annotated[str | None, Argument(metavar="[FILE]")] = None) -> None:
    """Print the original bytes of a run, result archive or campaign.

    FILE chooses among its files, by name or digest.
    """
    run(
        lambda: zooaudit.cat(name, file, out=sys.stdout.buffer, db=context.obj),
        lambda _: [],
        with_bar=not sys.stdout.isatty(),
    )
