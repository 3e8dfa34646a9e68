"""What each chart of a report shows. A function gives none, one or several, as the facts allow."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from zooaudit.publishing.report.facts import Facts, Row
from zooaudit.publishing.report.shapes import SHARES, Axis, Chart, Dot, Line, Mark, Plane, Rows, Segment
from zooaudit.publishing.report.standings import differences_axis, lead, standings
from zooaudit.scoring.baselines import label
from zooaudit.spelling.wording import percent, plural, points

_MOST_TICKS = 13


def _numbered(kind: str, number: int, name: str) -> str:
    """The number tells apart names that differ only in what a file's name cannot hold."""
    return "-".join([kind, str(number), *re.findall(r"[a-z0-9]+", name.lower()[:60])])


def _line(facts: Facts, row: Row, marks: list[Mark], text: str = "") -> Line:
    """A run goes by its entrant's name, and by its own too where that says more."""
    note = row.label if row.is_run and (row.not_asked or facts.runs_of_entrant[row.entrant] > 1) else ""
    return Line(row.entrant or row.label, marks, text, note, is_baseline=not row.is_run)


def _key(facts: Facts, runs: list[str]) -> list[str]:
    return [facts.run_rows[run].full_label for run in runs]


def _numbered_marks(values: Iterable[Fraction | float | None]) -> list[Mark]:
    return [Mark(float(value), number=number) for number, value in enumerate(values, 1) if value is not None]


def _beside(text: str, volunteers: float | None, runs: Iterable[float | None], note: str = "") -> Line:
    marks = [] if volunteers is None else [Mark(volunteers, filled=False)]
    return Line(text, marks + _numbered_marks(runs), note=note)


def _scores(facts: Facts) -> Iterator[Chart]:
    yield standings(facts.leaderboard)


def _lead(facts: Facts) -> Iterator[Chart]:
    yield from filter(None, [lead(facts.leaderboard)])


def _differences(baseline: str, name: str, facts: Facts) -> Iterator[Chart]:
    lines = [
        _line(facts, run, [Mark(gap.value, gap.interval)], points(gap.exact))
        for run in facts.run_rows.values()
        if (gap := getattr(facts.comparison.differences[run.name], baseline))
    ]
    if lines:
        lines.sort(key=lambda line: -line.marks[0].value)
        title = f"Difference from “{label(baseline, facts.campaign.consensus_label)}”, in points"
        caption = "Bars are 95% intervals. Where a bar crosses 0, these subjects do not tell the two apart."
        yield Rows(name, title, caption, [], lines, differences_axis(lines), 0)


def _left_out(facts: Facts) -> Iterator[Chart]:
    if found := facts.comparison.leave_one_out:
        lines = [
            _line(facts, run, [Mark(score.value, score.interval)], percent(score.exact))
            for run in facts.run_rows.values()
            if (score := found.runs[run.name])
        ]
        for note, score in (("without their own vote", found.volunteers), ("with it: inflated", found.with_own_vote)):
            mark = Mark(score.value, score.interval, filled=False)
            lines.append(Line("A volunteer", [mark], percent(score.exact), note, is_baseline=True))
        yield Rows("left_out", "Score against the other volunteers' aggregate", "Bars are 95% intervals.", [], lines)


def _crowd(facts: Facts) -> Iterator[Chart]:
    if not (crowd := facts.comparison.crowd):
        return
    curve, runs = crowd.curve, {run: worth for run in facts.featured if (worth := crowd.runs[run])}
    ticks = [(float(point.k), str(point.k)) for point in curve if len(curve) <= _MOST_TICKS or point.k % 2]
    end, column = len(curve) + 0.5, len(curve) / 12  # each run's number has a column, so that none hides another
    x = Axis(0.5, end + column * len(runs), ticks, "Volunteers together")
    segments = [Segment((p.k, p.interval.low), (p.k, p.interval.high), "track") for p in curve if p.interval]
    segments += [Segment((a.k, a.value), (b.k, b.value), "curve") for a, b in pairwise(curve)]
    dots = [Dot(point.k, point.value, "mark", 4) for point in curve]
    for number, run in enumerate(runs.values(), 1):
        place = end + column * (number - 0.5)
        segments.append(Segment((x.low, run.value), (place, run.value), "level"))
        dots.append(Dot(place, run.value, "mark run", 6.5, number))
    heights = [dot.y for dot in dots] + [bound for point in curve for bound in point.interval or ()]
    y = Axis.spanning([min(0.99, *heights), *heights], "{}%")
    caption = "Open dots are crowds of volunteers, and bands are their 95% intervals."
    if runs:
        caption += f" Dashed lines are {'runs' if len(runs) == len(crowd.runs) else 'runs of the leading models'}."
        caption += " A run is worth the crowd at which its line meets the curve."
    yield Plane("crowd", "Score of a crowd, by its size", caption, _key(facts, list(runs)), x, y, segments, dots)


def _parts(facts: Facts) -> Iterator[Chart]:
    caption = "Open dots are the average volunteer." * bool(facts.cohort.responses)
    for number, breakdown in enumerate(facts.breakdowns, 1):
        lines = [
            _beside(
                part.name,
                part.average_volunteer.value if part.average_volunteer else None,
                [score.value if score else None for score in part.runs.values()],
                plural(part.subjects, "subject"),
            )
            for part in breakdown.slices
        ]
        name = _numbered("parts", number, breakdown.by)
        yield Rows(name, f"Score by {breakdown.by}", caption, _key(facts, breakdown.runs), lines)


def _mistakes(facts: Facts) -> Iterator[Chart]:
    if found := facts.mistakes:
        lines = [_beside(f"{each.reference} → {each.answer}", each.volunteers, each.runs) for each in found.commonest]
        axis = Axis.spanning([0, *(mark.value for line in lines for mark in line.marks)], "{}%")
        caption = "Open dots are the volunteers." * bool(facts.cohort.responses)
        title = "Share of a reference's subjects that got another answer"
        yield Rows("mistakes", title, caption, _key(facts, found.runs), lines, axis)


def _revisions(facts: Facts) -> Iterator[Chart]:
    if facts.rules[1:]:
        lines = [_line(facts, row, _numbered_marks(row.by_rule)) for row in facts.rows if row.exact is not None]
        yield Rows("revisions", "Today's data under each rule", "", [rule.name for rule, _ in facts.rules], lines)


def _subjects(facts: Facts) -> Iterator[Chart]:
    runs, ticks = facts.run_rows, SHARES.ticks[::2]
    x, y = (Axis(-0.05, 1.05, ticks, title) for title in ("The average volunteer's score", "The run's score"))
    for number, scatter in enumerate(facts.scatters, 1):
        most = max(count for _, _, count in scatter.cells)
        dots = [
            Dot(volunteers, run, "bubble", max(1.5, 11 * (count / most) ** 0.5), title=plural(count, "subject"))
            for volunteers, run, count in scatter.cells
        ]
        caption = (
            "A circle's area shows its number of subjects. The run does better than the average volunteer on "
            f"{plural(scatter.above, 'subject')}, above the dashed line, and worse on {scatter.below:,}."
        )
        name, title = _numbered("subjects", number, scatter.run), f"By subject: {runs[scatter.run].full_label}"
        yield Plane(name, title, caption, [], x, y, [Segment((0, 0), (1, 1), "guide")], dots, is_square=True)


CHARTS: dict[str, Callable[[Facts], Iterator[Chart]]] = {
    "scores": _scores,
    "lead": _lead,
    "differences": partial(_differences, "average_volunteer", "differences"),
    "consensus": partial(_differences, "majority_volunteer", "consensus"),
    "crowd": _crowd,
    "left_out": _left_out,
    "parts": _parts,
    "mistakes": _mistakes,
    "revisions": _revisions,
    "subjects": _subjects,
}
