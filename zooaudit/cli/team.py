"""The commands for more than one person, and what they print."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Context, Option

import zooaudit
from zooaudit.cli import terminal
from zooaudit.cli.common import AsJson, run
from zooaudit.cli.views import Lines
from zooaudit.spelling.wording import plural, printable, series, short
lazy from zooaudit.audit.team.forget import Forgotten, Original
lazy from zooaudit.audit.team.merge import Merged

_MOST_LINES = 40


def _some(lines: list[str]) -> list[str]:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] * (len(lines) > _MOST_LINES)
    return terminal.indent(lines[:_MOST_LINES] + more)


def _merged(result: Merged) -> Lines:
    if not result.added:
        yield "Nothing added: this ledger has all that the other has."
    else:
        yield f"Merged {plural(sum(result.records.values()), 'new record')}. The checkpoints of both sides hold."
    yield from _some(result.changes)
    if result.erased:
        yield f"Erased here too: {plural(result.erased, 'file')} that the other side had erased."
    if result.restored:
        yield "These were erased here, and are back because a record needs them. If they must go, forget that record:"
    yield from _some(result.restored)
    if result.not_erased:
        yield "An erasure did not reach these, which may still hold what it removed. Use `zooaudit forget` on them:"
    yield from _some(result.not_erased)
    for name in result.stale:
        yield f"The figures of {name} are stale. Review them with `zooaudit recompute {shlex.quote(name)}`."


def merge(context: Context, source: Path, as_json: AsJson = False) -> None:
    """Add what another ledger, or a private bag, has and this one lacks.

    With no ledger yet, this restores one.
    """
    run(lambda: zooaudit.merge(source, db=context.obj), _merged, as_json)


def _files(heading: str, files: list[Original]) -> Lines:
    if files:
        yield heading
    holders = (f": {series(file.held_by[:3])}{', …' * bool(file.held_by[3:])}" * bool(file.held_by) for file in files)
    sizes = (f", {file.size:,} bytes" * bool(file.size) for file in files)
    yield from _some([f"{f.name} ({short(f.digest)}{n}){by}" for f, n, by in zip(files, sizes, holders, strict=True)])


def _listing(result: Forgotten, erased: str) -> Lines:
    yield from _files(f"{erased} from {result.kind} {result.name}:", result.erased)
    yield from _files("These stay, because another record needs them. Forget that too, if they must go:", result.kept)
    yield from _files("A copy of these stays inside an archive or another file. Forget that too:", result.copies)


def _forgotten(result: Forgotten) -> Lines:
    yield from _listing(result, "Erased")
    if result.erased:
        yield "Other copies of the ledger, and private bags, still have them. Merge into those, or replace them."
    else:
        yield "There was nothing to erase."
    if result.kind == "campaign":
        yield "The frozen tables stay, so a name that was mapped as an answer or a group is still in the ledger."


def _ask(plan: Forgotten) -> bool:
    terminal.end_progress()
    terminal.warn("\n".join(map(printable, _listing(plan, "To be erased for good"))))
    sys.stderr.write("Erase them? [y/N] ")
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def forget(
    context: Context,
    name: str,
    reason: Annotated[str, Option(metavar="TEXT", help="Why. Readers will see it, so name nobody.")],
    all: Annotated[bool, Option("--all", help="A campaign's present source files too.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a campaign's earlier source files, or a run's or archive's originals.

    It lists them and asks first. Ids, figures and checkpoints stay.
    """
    run(
        lambda: zooaudit.forget(name, reason=reason, all=all, yes=yes, confirm=_ask, db=context.obj),
        _forgotten,
        as_json,
    )
