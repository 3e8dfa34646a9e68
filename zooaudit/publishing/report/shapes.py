"""The two shapes that every chart has: labelled rows on one scale, or a plane. `templates/charts/` draws them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from zooaudit.statistics.intervals import Interval

_STEPS = (1, 2, 5, 10, 20, 25, 50)  # hundredths


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[tuple[float, str]]
    title: str = ""

    def at(self, value: float) -> str:
        """A percentage, so that a chart fits any width while its text keeps its size."""
        return f"{100 * (value - self.low) / (self.high - self.low):.2f}%"

    @classmethod
    def spanning(cls, values: Iterable[float], tick: str, title: str = "") -> Axis:
        """From round number to round number, in at most five steps. `tick` formats a number of hundredths."""
        hundredths = [round(100 * value, 6) for value in values]
        for step in _STEPS:
            first = math.floor(min(hundredths) / step)
            last = max(math.ceil(max(hundredths) / step), first + 1)
            if last - first <= 5:
                break
        ticks = [(n * step / 100, tick.format(n * step).replace("+0", "0")) for n in range(first, last + 1)]
        return cls(ticks[0][0], ticks[-1][0], ticks, title)


SHARES = Axis(0, 1, [(n / 4, f"{25 * n}%") for n in range(5)])


class Mark(NamedTuple):
    value: float
    interval: Interval | None = None
    filled: bool = True
    number: int | None = None  # in the chart's key


class Line(NamedTuple):
    label: str  # never cut, since two names may differ only at the end
    marks: list[Mark]
    text: str = ""  # its value
    note: str = ""
    place: str = ""
    is_baseline: bool = False

    @property
    def height(self) -> int:
        return 11 * (len(self.marks) + 2)


class Dot(NamedTuple):
    x: float
    y: float
    style: str
    radius: float
    number: int | None = None
    title: str = ""


class Segment(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    style: str


@dataclass(frozen=True)
class Chart:
    name: str  # fit for a file, and no other chart of the campaign has it
    title: str
    caption: str
    key: list[str]
    shape: ClassVar[str]


@dataclass(frozen=True)
class Rows(Chart):
    lines: list[Line]
    axis: Axis = SHARES
    guide: float | None = None
    shape = "rows"


@dataclass(frozen=True)
class Plane(Chart):
    x: Axis
    y: Axis
    segments: list[Segment]
    dots: list[Dot]
    is_square: bool = False
    shape = "plane"
