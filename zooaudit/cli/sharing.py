"""The commands that write for others."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Context, Option

import zooaudit
from zooaudit.cli import terminal, views
from zooaudit.cli.common import AsJson, CountAll, Folder, Output, RunCode, SummaryOnly, Template, WithResults, run

WithHistory = Annotated[bool, Option("--with-history", help="Add the subjects' data of earlier cohorts.")]
Widen = Annotated[bool, Option("--widen", help="Give out what is refused as secret or private.")]


def _written(output: Path | None, text: Callable[[], str]) -> list[str]:
    return [f"Wrote {output}."] if output else text().rstrip("\n").split("\n")


def baselines(
    context: Context, campaign: str, output: Output = None, run_code: RunCode = False, as_json: AsJson = False
) -> None:
    """Write baselines.json: the fingerprint, and every subject's means."""
    run(
        lambda: zooaudit.baselines(campaign, output, run_code=run_code, db=context.obj),
        lambda document: _written(output, lambda: json.dumps(document, indent=2)),
        as_json,
        lambda document: {"ok": True} | document,
    )


def checkpoint(context: Context, output: Output = None, as_json: AsJson = False) -> None:
    """Pin the history so far in a few lines, to be kept elsewhere."""
    run(
        lambda: zooaudit.checkpoint(output, db=context.obj),
        lambda pinned: _written(output, lambda: pinned.text),
        as_json,
    )


def report(
    context: Context,
    campaign: str,
    output: Output = None,
    template: Template = None,
    summary_only: SummaryOnly = False,
    widen: Widen = False,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Write the methodology report: Markdown, or HTML for .html."""
    run(
        lambda: zooaudit.report(
            campaign,
            output,
            template=template,
            summary_only=summary_only,
            widen=widen,
            count_all=count_all,
            run_code=run_code,
            db=context.obj,
        ),
        lambda text: _written(output, lambda: text),
        as_json,
        lambda text: {"ok": True, "output": output and str(output), "text": text},
    )


def publish(
    context: Context,
    directory: Folder,
    static: Annotated[bool, Option("--static", help="Write plain files, for any static host.")] = False,
    with_results: WithResults = False,
    with_history: WithHistory = False,
    summary_only: SummaryOnly = False,
    widen: Widen = False,
    template: Template = None,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Build the public site, as static files or for Datasette."""
    run(
        lambda: zooaudit.publish(
            directory,
            static=static,
            with_results=with_results,
            with_history=with_history,
            summary_only=summary_only,
            widen=widen,
            template=template,
            count_all=count_all,
            run_code=run_code,
            db=context.obj,
        ),
        views.published,
        as_json,
    )


def serve(
    context: Context,
    port: Annotated[int, Option(help="0 takes any free port.")] = 8001,
    with_results: WithResults = False,
    with_history: WithHistory = False,
    summary_only: SummaryOnly = False,
    widen: Widen = False,
    template: Template = None,
    count_all: CountAll = False,
    run_code: RunCode = False,
) -> None:
    """Build the public site and serve it on 127.0.0.1."""

    def ready(url: str) -> None:
        terminal.end_progress()
        print(f"Serving the site at {url} until Ctrl-C.", flush=True)

    def work() -> None:
        with suppress(KeyboardInterrupt):
            zooaudit.serve(
                port=port,
                with_results=with_results,
                with_history=with_history,
                summary_only=summary_only,
                widen=widen,
                template=template,
                count_all=count_all,
                run_code=run_code,
                on_ready=ready,
                db=context.obj,
            )

    run(work, lambda _: [])


def export(
    context: Context,
    directory: Folder,
    private: Annotated[bool, Option("--private", help="Everything, volunteers' names included.")] = False,
    with_results: WithResults = False,
    with_history: WithHistory = False,
    summary_only: SummaryOnly = False,
    widen: Widen = False,
    count_all: CountAll = False,
    run_code: RunCode = False,
    as_json: AsJson = False,
) -> None:
    """Write the public part as plain files, in a BagIt bag."""
    run(
        lambda: zooaudit.export(
            directory,
            private=private,
            with_results=with_results,
            with_history=with_history,
            summary_only=summary_only,
            widen=widen,
            count_all=count_all,
            run_code=run_code,
            db=context.obj,
        ),
        views.exported,
        as_json,
    )
