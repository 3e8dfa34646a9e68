"""A leaderboard as charts, of one campaign or of many."""

from zooaudit.audit.leaderboard.results import Leaderboard, Row
from zooaudit.publishing.report.shapes import Axis, Line, Mark, Rows
from zooaudit.spelling.wording import percent, points, series


def differences_axis(lines: list[Line]) -> Axis:
    ends = [end for line in lines for mark in line.marks for end in (mark.value, *(mark.interval or ()))]
    return Axis.spanning([0, *ends], "{:+}")


def _line(row: Row) -> Line:
    is_baseline = row.kind == "baseline"
    if row.overall is None:
        return Line(row.name, [], note=f"{row.place}: {row.note}")
    mark = Mark(row.overall.value, row.overall.interval, not is_baseline)
    return Line(row.name, [mark], percent(row.overall.exact), row.note, row.place, is_baseline)


def standings(board: Leaderboard) -> Rows:
    lines = [_line(row) for row in board.rows_by_score if row.overall or row.kind == "model"]
    undefined = [baseline.label for baseline in board.baselines.values() if not baseline.overall]
    is_overall = len(board.campaigns) > 1
    sentences = [
        "Filled dots are models, and open dots are baselines." * any(line.place for line in lines),
        "Bars are 95% intervals." * any(mark.interval is not None for line in lines for mark in line.marks),
        f"Not defined{' for every campaign' * is_overall}: {series(undefined)}." * bool(undefined),
        *board.notes,
    ]
    title = f"Mean score over {len(board.campaigns)} campaigns" if is_overall else "Mean score"
    return Rows("scores", title, " ".join(filter(None, sentences)), [], lines)


def lead(board: Leaderboard) -> Rows | None:
    """None unless two entrants are ranked, with intervals."""
    pairs = [pair for pair in board.pairs if pair.first == board.entrants[0].name and pair.interval]
    if not pairs:
        return None
    lines = [Line(p.second, [Mark(p.value, p.interval, p.significant)], points(p.exact)) for p in pairs]
    caption = (
        "Each difference is taken subject by subject, so it can be clear where the scores' own bars overlap. Bars are "
        "95% intervals. A filled dot is a lead that is significant"
        f"{', after allowing for the number of pairs' * (len(board.pairs) > 1)}; an open one may be chance."
    )
    return Rows("lead", f"Lead of {pairs[0].first}, in points", caption, [], lines, differences_axis(lines), 0)
