"""What all commands share: the options, --json, and the exit status."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer

from zooaudit.cli import terminal
from zooaudit.errors import AuditError, os_errors
from zooaudit.spelling.exact_json import well_formed

Folder = Annotated[Path, typer.Argument(metavar="DIR")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
RunCode = Annotated[bool, typer.Option("--run-code", help="Let a rule's own Python scorer run.")]
RuleName = Annotated[str | None, typer.Option("--rule", metavar="NAME", help="Not the rule in force, but this one.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]
SubjectField = Annotated[
    str | None, typer.Option(metavar="KEY", help="The key or column of the subject id, such as doc.id.")
]
AnswerField = Annotated[str | None, typer.Option(metavar="KEY", help="The key or column of the answer.")]
SubjectRewrite = Annotated[
    tuple[str, str] | None,
    typer.Option(metavar="PATTERN REPLACEMENT", help="Rewrite the ids that match, as with 'req-(.+)' '\\1.png'."),
]
Finished = Annotated[
    list[str] | None, typer.Option(metavar="REASON", help="An unknown stop reason that means finished. Repeatable.")
]
WithResults = Annotated[bool, typer.Option("--with-results", help="Add the runs' original files and attachments.")]
SummaryOnly = Annotated[bool, typer.Option("--summary-only", help="Leave out everything about single subjects.")]
CountAll = Annotated[bool, typer.Option("--count-all", help="Also count subjects and campaigns that most models lack.")]
Template = Annotated[Path | None, typer.Option(metavar="DIR", help="Templates here replace the built-in ones.")]


def _print_json(value: object) -> None:
    text = json.dumps(msgspec.to_builtins(value), indent=2)  # ASCII, so it is safe in any terminal
    sys.stdout.write(text + "\n")


def _fail(message: str, as_json: bool, status: int) -> NoReturn:
    with suppress(OSError):  # a closed terminal or a full disk must not change the status
        terminal.warn(f"zooaudit: {message}")
        if as_json:
            _print_json({"ok": False, "error": well_formed(message)})
    raise typer.Exit(status)


def run[Result](
    work: Callable[[], Result],
    view: Callable[[Result], Iterable[str]],
    as_json: bool = False,
    to_json: Callable[[Result], object] = lambda result: result,
    with_bar: bool = True,
) -> NoReturn:
    try:
        with os_errors("The command"), terminal.showing_progress(with_bar):
            result = work()
        with os_errors("The output"):
            _print_json(to_json(result)) if as_json else terminal.say(view(result))
            sys.stdout.flush()
    except AuditError as error:
        _fail(str(error), as_json, 2)
    except MemoryError:
        _fail("Out of memory, and nothing was written. Free some, or use a larger machine.", as_json, 2)
    except KeyboardInterrupt:
        _fail("Interrupted. The ledger holds all of this command or none of it, so it is safe to repeat.", as_json, 130)
    raise typer.Exit(0 if getattr(result, "ok", True) else 1)
