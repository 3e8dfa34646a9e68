"""A report's scores by part of the cohort, cut down to what a page can show. `compare --by` has them all."""

from typing import NamedTuple

from zooaudit.audit.comparison.slices import BY_REFERENCE, Slice, confusions, slice_names, slices, ways_to_slice
from zooaudit.audit.figures.view import CampaignView

_MOST_PARTS = 16
_MOST_MISTAKES = 10


class Breakdown(NamedTuple):
    by: str
    runs: list[str]
    slices: list[Slice]  # the largest
    others: int


class Mistake(NamedTuple):
    reference: str
    answer: str
    volunteers: float | None  # the share of that reference's subjects
    runs: list[float]


class Mistakes(NamedTuple):
    runs: list[str]
    commonest: list[Mistake]


def breakdowns(view: CampaignView, runs: list[str]) -> list[Breakdown]:
    """Those whose largest parts hold most of the cohort: a few of a thousand groups would show nothing."""
    found = []
    for by in ways_to_slice(view) if view.is_recomputed and (runs or view.data.responses) else ():
        names = slice_names(view, by)
        largest = slices(view, names, runs, _MOST_PARTS)
        is_telling = 2 * sum(each.subjects for each in largest) > len(names) > 2 * len(largest) > 2
        if is_telling and (by != BY_REFERENCE or all(kind.divides_report for kind in view.grader.shape.kinds.values())):
            found.append(Breakdown(by, runs, largest, len(set(names)) - len(largest)))
    return found


def mistakes(view: CampaignView, runs: list[str]) -> Mistakes | None:
    if not (view.is_recomputed and view.grader.shape.label_fields):
        return None
    responses, runs = view.data.responses, [name for name in runs if not view.run_figures[name].not_asked]
    tallies = [responses, *(view.run_figures[name].tally for name in runs)]
    columns = [{(c.reference, c.answer): c for c in confusions(view, tally)} if tally else {} for tally in tallies]
    # Taken from each column in turn, so that a poor run does not crowd out the volunteers' mistakes.
    in_turn = sorted((place, at, pair) for at, column in enumerate(columns) for place, pair in enumerate(column))
    commonest = []
    for pair in sorted(list(dict.fromkeys(pair for _, _, pair in in_turn))[:_MOST_MISTAKES]):
        volunteers, *shares = (column[pair].share if pair in column else 0.0 for column in columns)
        commonest.append(Mistake(*pair, volunteers if responses else None, shares))
    return Mistakes(runs, commonest) if commonest else None
