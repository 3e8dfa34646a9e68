"""Every command, in the order of the help, with its example."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated
lazy from importlib.metadata import version

import typer

from zooaudit.cli import checking, recording, sharing, tables, team, terminal

_EXAMPLES: dict[Callable[..., None], str] = {
    checking.recompute: "recompute penguinwatch --accept",
    checking.leaderboard: "leaderboard penguinwatch synaptic",
    checking.compare: "compare penguinwatch --by group",
    checking.check: "check results.zip results.jsonl",
    checking.diff: "diff joint_exact exact_or_within_one",
    checking.explain: "explain my-run image-007",
    checking.verify: "verify --deep --checkpoint checkpoint.txt",
    checking.log: "log penguinwatch",
    checking.show: "show penguinwatch/joint_exact",
    checking.cat: "cat my-run prompt.txt > prompt.txt",
    recording.demo: "demo my-demo",
    recording.init: "init penguinwatch",
    recording.record_campaign: "record campaign penguinwatch",
    recording.record_run: "record run penguinwatch results.jsonl --model my-model --date 2026-10-01",
    recording.record_archive: "record archive results.zip --date 2026-10-15",
    recording.retract: 'retract my-run --reason "Wrong prompt"',
    sharing.baselines: "baselines penguinwatch -o baselines.json",
    sharing.checkpoint: "checkpoint -o checkpoint.txt",
    sharing.report: "report penguinwatch -o report.html",
    sharing.publish: "publish site",
    sharing.serve: "serve --port 8001",
    sharing.export: "export bag",
    tables.table: "table leaderboard -o leaderboard.tex",
    team.merge: "merge colleague.db",
    team.forget: 'forget penguinwatch --reason "A volunteer withdrew"',
}


def _print_version(asked: bool) -> None:
    if asked:
        terminal.say([f"zooaudit {version('zooaudit')}"])
        raise typer.Exit


def _options(
    context: typer.Context,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The ledger. Default: $ZOOAUDIT_DB, else archive/zooaudit.db.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Record the evidence behind a benchmark's figures, recompute them, and publish what holds.

    Exit status: 0 all holds, 1 a finding, 2 could not run and nothing was written.
    """
    context.obj = db


def _epilog(arguments: str) -> str:
    return f"\b\nExample:\n  zooaudit {arguments}"  # \b keeps the help formatter from wrapping it


def _application() -> typer.Typer:
    """A function's name is its command: `record_run` is `record run`."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    record = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    app.callback(epilog=_epilog("demo"))(_options)
    app.add_typer(
        record,
        name="record",
        help="Add a campaign, a run or a result archive to the ledger.",
        epilog="Example: zooaudit record campaign penguinwatch",
    )
    for command, example in _EXAMPLES.items():
        group, _, name = command.__name__.rpartition("_")
        (record if group else app).command(name, epilog=_epilog(example))(command)
    return app


app = _application()
