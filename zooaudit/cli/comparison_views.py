"""A comparison with the crowd as lines for a person."""

from math import ceil

from zooaudit.audit.comparison.compare import Comparison
from zooaudit.audit.comparison.results import Crowd, LeaveOneOut, Point
from zooaudit.audit.figures.shown import Score
from zooaudit.cli.terminal import indent, table
from zooaudit.cli.views import Lines, between
from zooaudit.scoring.baselines import label
from zooaudit.spelling.wording import not_asked, percent, plural, points

_MOST_SLICES = 40
_MOST_CONFUSIONS = 5


def _run(result: Comparison, name: str) -> str:
    return name + not_asked({"not_asked": result.not_asked.get(name, 0)})


def _cells(score: Score | Point | None) -> list[str]:
    if score is None:
        return ["not defined", ""]
    return [percent(score.exact or score.value), between(score.interval)]


def _left_out(result: Comparison, found: LeaveOneOut) -> Lines:
    yield f"Against the aggregate of the other volunteers, on {plural(found.subjects, 'subject')}:"
    rows = [[_run(result, name), *_cells(score)] for name, score in found.runs.items()]
    yield from indent(table([["", "score", "95% interval"], *rows, ["A volunteer", *_cells(found.volunteers)]], [1, 2]))
    yield from (f"  {found.sentence}", "")


def _sampled(error: float | None) -> str:
    return f"sampled, to within {ceil(error * 10_000) / 100:.2f} points" if error else ""


def _crowd(result: Comparison, crowd: Crowd) -> Lines:
    against = "the reference" if crowd.against == "reference" else "each volunteer who is not in them"
    yield f"Crowds, against {against}:"
    rows = [[str(point.k), *_cells(point), _sampled(point.error)] for point in crowd.curve]
    yield from indent(table([["volunteers", "score", "95% interval", ""], *rows], [0, 1, 2]))
    for name, worth in crowd.runs.items():
        yield f"  {_run(result, name)}{f', at {percent(worth.exact)},' if worth else ''} is {crowd.worth(name)}."
    yield ""


def _differences(result: Comparison) -> Lines:
    rows = [
        [
            _run(result, name),
            label(baseline, result.consensus_label),
            points(gap.exact),
            between(gap.interval, points),
            points(gap.detectable)[1:] if gap.detectable else "",
        ]
        for name, gaps in result.differences.items()
        for baseline in gaps.__struct_fields__
        if (gap := getattr(gaps, baseline))
    ]
    if rows:
        yield "Differences on the same subjects, in points:"
        yield from indent(table([["", "from", "difference", "95% interval", "detectable"], *rows], [2, 3, 4]))
        yield from ("  A true difference of the detectable size would show four times in five.", "")


def _slices(result: Comparison) -> Lines:
    yield f"By {result.by}:"
    rows = [
        [each.name, f"{each.subjects:,}", *(_cells(s)[0] for s in (each.average_volunteer, *each.runs.values()))]
        for each in result.slices[:_MOST_SLICES]
    ]
    header = ["", "subjects", "Average volunteer", *(_run(result, name) for name in result.differences)]
    yield from indent(table([header, *rows], range(1, len(header))))
    if more := result.slices[_MOST_SLICES:]:
        yield f"  And {plural(len(more), 'smaller part')}, which --json lists."
    for who, confusions in (("Volunteers", result.volunteer_confusions), *result.run_confusions.items()):
        if confusions:
            said = (f"{c.answer} for {percent(c.share)} of {c.reference}" for c in confusions[:_MOST_CONFUSIONS])
            yield f"  {who}, commonest mistakes: {'; '.join(said)}."
    yield ""


def compared(result: Comparison) -> Lines:
    yield f"{result.campaign} under {result.rule}."
    yield from [f"The aggregate of some volunteers takes {result.aggregate}.", ""] if result.aggregate else []
    yield from _left_out(result, result.leave_one_out) if result.leave_one_out else ()
    yield from _crowd(result, result.crowd) if result.crowd else ()
    yield from _differences(result)
    yield from _slices(result) if result.by else ()
    yield from result.notes
