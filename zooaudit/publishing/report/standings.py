"""A leaderboard as charts, of one campaign or of many."""

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.leaderboard.results import Entrant, Leaderboard
from zooaudit.publishing.report.shapes import Axis, Line, Mark, Rows
from zooaudit.spelling.wording import percent, plural, points, series


def differences_axis(lines: list[Line]) -> Axis:
    ends = [end for line in lines for mark in line.marks for end in (mark.value, *(mark.interval or ()))]
    return Axis.spanning([0, *ends], "{:+}")


def _scored(label: str, score: Score, is_baseline: bool = False) -> Line:
    mark = Mark(score.value, score.interval, not is_baseline)
    return Line(label, [mark], percent(score.exact), is_baseline=is_baseline)


def _entrant(entrant: Entrant) -> Line:
    cells = list(filter(None, entrant.campaigns.values()))
    if entrant.overall:
        runs = len(cells[0].runs) if len(cells) == 1 else 1
        note = f"mean of {runs} runs" if runs > 1 else ""
        return _scored(entrant.name, entrant.overall)._replace(place=entrant.place, note=note)
    gaps = [
        f"not asked {plural(cell.not_asked, 'subject')} of {name}" if cell else f"no score on {name}"
        for name, cell in entrant.campaigns.items()
        if not cell or cell.not_asked
    ]
    return Line(entrant.name, [], note=f"unranked: {series(gaps)}")


def standings(board: Leaderboard, baseline_note: str = "") -> Rows:
    """Every entrant, with the baselines among them where their scores put them."""
    lines = list(map(_entrant, board.entrants))
    for baseline in board.baselines.values():
        if baseline.overall:
            lines.append(_scored(baseline.label, baseline.overall, is_baseline=True))
    lines.sort(key=lambda line: -line.marks[0].value if line.marks else 1)
    undefined = [baseline.label for baseline in board.baselines.values() if not baseline.overall]
    is_overall = len(board.campaigns) > 1
    sentences = [
        "Filled dots are models, and open dots are baselines." * any(line.place for line in lines),
        "Bars are 95% intervals." * any(mark.interval is not None for line in lines for mark in line.marks),
        "A rank is a range where the subjects cannot settle the order." * bool(board.pairs),
        f"Not defined{' for every campaign' * is_overall}: {series(undefined)}." * bool(undefined),
        baseline_note,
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
