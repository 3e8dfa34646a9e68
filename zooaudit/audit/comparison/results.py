"""What a comparison finds, and the sentences that say it in the terminal and in reports."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from zooaudit.audit.figures.shown import Score
from zooaudit.spelling.fraction_text import Exact
from zooaudit.spelling.wording import percent, points, series
from zooaudit.statistics.intervals import Interval
from zooaudit.statistics.worth import LARGEST_CROWD, Bound


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class LeaveOneOut(Result, frozen=True):
    subjects: int  # with two or more items
    volunteers: Score
    with_own_vote: Score
    inflation: Score
    runs: dict[str, Score | None]

    @property
    def sentence(self) -> str:
        return (
            f"A volunteer scores {percent(self.with_own_vote.exact)} against an aggregate that has their own vote, and "
            f"{percent(self.volunteers.exact)} against that of the others. The own vote is worth "
            f"{points(self.inflation.exact).removeprefix('+')} points{_between(self.inflation.interval)}."
        )


class Point(Result, frozen=True):
    k: int
    exact: Exact | None  # None if it is from a sample of the subsets
    value: float
    interval: Interval | None
    error: float | None  # of that sample


class Worth(Result, frozen=True):
    exact: Exact  # the run's score, on the terms of the curve
    value: float
    worth: float | None
    bound: Bound | None
    interval: tuple[float | None, float | None] | None  # of the worth; an end outside the curve is None
    interval_bounds: tuple[Bound | None, Bound | None]  # on which side such an end lies


class Crowd(Result, frozen=True):
    against: Literal["reference", "held_out"]
    subjects: int
    curve: list[Point]
    runs: dict[str, Worth | None]

    def _end(self, end: float | None, bound: Bound | None) -> str:
        return _tenths(end) if end is not None else "under 1" if bound == "below" else f"{len(self.curve)} or more"

    def _interval(self, found: Worth) -> str:
        if found.interval is None:
            return "too few subjects or groups for an interval"
        if found.interval_bounds == ("below", "above"):
            return "these subjects cannot settle it: the 95% interval passes both ends of the curve"
        low, high = map(self._end, found.interval, found.interval_bounds, strict=True)
        return f"95% interval: {low} to {high}" if low != high else f"the whole 95% interval is {low}"

    def _caveat(self, found: Worth) -> str:
        """What a reader who holds the run's score against the curve would otherwise take for a mistake."""
        matched = [point.k for point in self.curve if point.value <= found.value]
        said = int(found.worth or 0) if found.bound != "above" else len(self.curve)
        if matched[:said] != list(range(1, said + 1)) or said + 1 in matched:
            return ". That is on the subjects that it was asked, whose curve is not the one shown"
        again = list(map(str, matched[said:]))
        return f". The curve dips, so it also matches or beats {series(again)} volunteers together" if again else ""

    def worth(self, run: str) -> str:
        """Ends the sentence "RUN is ..."."""
        found, largest = self.runs[run], len(self.curve)
        if found is None:
            return "not comparable, for it was asked none of these subjects"
        if found.worth is not None:
            k = int(found.worth)
            said = (
                f"as accurate as {k} to {k + 1} volunteers together: it matches or beats {k}, but not {k + 1}. "
                f"Its worth is {_tenths(found.worth)} ({self._interval(found)})"
            )
        elif found.bound == "below":
            doubt = ", though that may be chance" * bool(found.interval and found.interval_bounds[1] != "below")
            said = f"less accurate than a single volunteer{doubt} ({self._interval(found)})"
        else:
            crowd = f"{largest} volunteers together" if largest > 1 else "a single volunteer"
            why = "There are too few items to say how many it would take to beat it"
            why = why if largest < LARGEST_CROWD else "Larger crowds are not tried"
            said = f"at least as accurate as {crowd} ({self._interval(found)}). {why}"
        return said + self._caveat(found)


class Gap(Score, frozen=True):
    """A run's score less a baseline's, on the same subjects."""

    detectable: float | None  # the smallest true difference that these subjects would show four times in five


class Gaps(Result, frozen=True):
    average_volunteer: Gap | None
    majority_volunteer: Gap | None


class CrowdComparison(Result, frozen=True):
    """It says nothing of single subjects."""

    leave_one_out: LeaveOneOut | None
    crowd: Crowd | None
    differences: dict[str, Gaps]

    @property
    def by_run(self) -> list[Mapping[str, object]]:
        return [self.differences, *(each.runs for each in (self.leave_one_out, self.crowd) if each)]


def _tenths(worth: float) -> str:
    """Never rounded up to a crowd that beats the run."""
    return f"{min(worth, int(worth) + 0.9):.1f}"


def _between(interval: Interval | None) -> str:
    ends = [points(end).removeprefix("+") for end in interval or ()]
    return f" (95% interval {' to '.join(ends)})" if ends else ""
