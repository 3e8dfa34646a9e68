"""Writing to a terminal or a pipe. Users' text is printed as text: it cannot move the cursor or add a line."""

import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

lazy from rich.cells import cell_len
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress

from zooaudit.spelling.wording import printable
from zooaudit.support import progress

_PATIENCE = 1.0  # seconds before a progress bar appears


def say(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{printable(line).rstrip()}\n" for line in lines))


def warn(message: str) -> None:
    sys.stderr.write("".join(f"{printable(line)}\n" for line in message.split("\n")))


def program() -> str:
    """How to call zooaudit again: by its path if it was run from a virtual environment that is not active."""
    return sys.argv[0] if Path(sys.argv[0]).stem == "zooaudit" and not shutil.which("zooaudit") else "zooaudit"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return cell_len(text)


def _padded(column: Sequence[str], is_right: bool) -> list[str]:
    shown = {cell: printable(cell) for cell in set(column)}
    widest, pad = max(map(_width, shown.values())), str.rjust if is_right else str.ljust
    padded = {cell: pad(text, len(text) + widest - _width(text)) for cell, text in shown.items()}
    return [padded[cell] for cell in column]


def table(rows: list[list[str]], right: Iterable[int] = ()) -> list[str]:
    """Aligned columns; `right` numbers those that hold figures."""
    figures = set(right)
    columns = [_padded(column, at in figures) for at, column in enumerate(zip(*rows, strict=True))]
    return list(map("  ".join, zip(*columns, strict=True)))


def indent(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


class _Display(progress.Display):
    def __init__(self) -> None:
        super().__init__()
        self.finished = threading.Event()
        self.painter = threading.Thread(target=self._draw, daemon=True)

    def notice(self, message: str) -> None:
        warn(message)

    def _draw(self) -> None:
        if self.finished.wait(_PATIENCE):
            return
        idle, shown = progress.Step("Working", None), None
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            while not self.finished.is_set():
                step = [idle, *self.steps][-1]
                if step is not shown:
                    for old in bar.task_ids:
                        bar.remove_task(old)
                    task, shown = bar.add_task(escape(printable(step.label)), total=step.total), step
                bar.update(task, completed=step.done)
                self.finished.wait(0.1)


def end_progress() -> None:
    if isinstance(display := progress.display, _Display):
        display.finished.set()
        if display.painter.is_alive():
            display.painter.join()


@contextmanager
def showing_progress(with_bar: bool) -> Iterator[None]:
    progress.display = display = _Display()
    if with_bar and sys.stderr.isatty():
        display.painter.start()
    try:
        yield
    finally:
        end_progress()
