"""The commands that add to a ledger, or prepare to."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Context, Option

import zooaudit
from zooaudit.cli.common import AnswerField, AsJson, Finished, Folder, RunCode, SubjectField, SubjectRewrite, run
lazy from zooaudit.cli import campaign_views, figure_views, run_views, views

Name = Annotated[str | None, Option("--name", metavar="NAME", help="What to call it. Default: made from its date.")]
DryRun = Annotated[bool, Option("--dry-run", help="Write nothing; say in Markdown what would change.")]


def demo(
    directory: Annotated[Path, Argument(metavar="[DIR]", show_default=False)] = Path("zooaudit-demo"),
    as_json: AsJson = False,
) -> None:
    """Tell the whole story on synthetic samples, into DIR (zooaudit-demo)."""
    run(lambda: zooaudit.demo(directory), figure_views.demonstrated, as_json)


def init(directory: Folder, as_json: AsJson = False) -> None:
    """Write a commented campaign.toml from the tables in DIR."""
    run(lambda: zooaudit.init(directory), campaign_views.initialised, as_json)


def record_campaign(
    context: Context,
    directories: Annotated[list[Path], Argument(metavar="DIR...")],
    dry_run: DryRun = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Freeze the cohort, rules, claims and source files of each DIR/campaign.toml.

    The first time, this stores the baselines. Later changes leave them stale until `recompute --accept`.
    With --dry-run, it exits with 1 if anything would be recorded.
    """
    given = directories if directories[1:] else directories[0]
    run(
        lambda: zooaudit.record_campaign(given, dry_run=dry_run, run_code=run_code, db=context.obj),
        campaign_views.recorded_campaigns,
        as_json,
    )


def _settings(pairs: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = map(str.strip, pair.partition("="))
        if not (key and equals) or settings.setdefault(key, value) != value:
            raise BadParameter(f"{pair!r}: write KEY=VALUE, and each key once.", param_hint="--set")
    return settings


def record_run(
    context: Context,
    campaign: str,
    files: Annotated[list[Path], Argument(metavar="FILE...")],
    model: Annotated[str | None, Option(metavar="NAME", help="The model, if the file does not name it.")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="When it ran, if the file does not say.")] = None,
    name: Name = None,
    pairs: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting, which is public. Repeatable.")
    ] = None,
    entrant: Annotated[str | None, Option(metavar="NAME", help="Its name on leaderboards, if not the model's.")] = None,
    continues: Annotated[
        str | None, Option(metavar="RUN", help="Add to this run: a retry, or its answers to new subjects.")
    ] = None,
    attach: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A prompt or tutorial to keep. Repeatable.")
    ] = None,
    subject_field: SubjectField = None,
    answer_field: AnswerField = None,
    subject_rewrite: SubjectRewrite = None,
    finished: Finished = None,
    as_is: Annotated[bool, Option("--as-is", help="Record it even if it seems to be misread.")] = False,
    dry_run: DryRun = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Keep a model's result files, and score them under the rule in force.

    Given a folder, record each file in it, and each subfolder, as a run of that name.
    """
    settings = _settings(pairs or [])
    run(
        lambda: zooaudit.record_run(
            campaign,
            files,
            model=model,
            date=date,
            name=name,
            settings=settings,
            entrant=entrant,
            continues=continues,
            attach=attach or [],
            subject_field=subject_field,
            answer_field=answer_field,
            subject_rewrite=subject_rewrite,
            finished=finished or [],
            as_is=as_is,
            dry_run=dry_run,
            run_code=run_code,
            db=context.obj,
        ),
        run_views.recorded_runs,
        as_json,
    )


def record_archive(
    context: Context,
    path: Path,
    date: Annotated[str, Option("--date", metavar="DATE", help="When the archive was made.")],
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """Keep a result archive, and list the recorded runs that it holds."""
    run(lambda: zooaudit.record_archive(path, date=date, name=name, db=context.obj), views.recorded_archive, as_json)


def retract(
    context: Context,
    names: Annotated[list[str], Argument(metavar="NAME...")],
    reason: Annotated[str, Option(metavar="TEXT", help="Why. Readers will see it.")],
    as_json: AsJson = False,
) -> None:
    """Withdraw runs, result archives, rules, earlier cohorts or campaigns.

    Each stays in the history, its data is no longer published, and its name is free again.
    If one name is refused, none is withdrawn.
    """
    given = names if names[1:] else names[0]
    run(lambda: zooaudit.retract(given, reason=reason, db=context.obj), views.retracted, as_json)
