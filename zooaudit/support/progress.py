"""Long work says how far it is. The library shows nothing; the command line installs a Display."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(eq=False)
class Step:
    label: str
    total: int | None
    done: int = 0


class Display:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    def notice(self, message: str) -> None:
        """Something that the user should hear at once, such as a wait for a lock."""


display = Display()


@contextmanager
def step(label: str, total: int | None = None) -> Iterator[Step]:
    steps, current = display.steps, Step(label, total)
    steps.append(current)
    try:
        yield current
    finally:
        steps.remove(current)
