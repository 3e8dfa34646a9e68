"""The leaderboard as the home page shows it, and as files."""

from statistics import fmean
from typing import Any

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.leaderboard.results import Baseline, Cell, Entrant, Leaderboard
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.report.standings import lead, standings
from zooaudit.publishing.site.pages.downloads import FORMATS, Table
from zooaudit.scoring.baselines import BASELINES
from zooaudit.spelling.wording import percent, plural, series

_DECIMALS = 6  # of an interval in a file. Later ones vary between machines, and the site must verify on any


def _shown(score: Score | None, run: str | None = None) -> dict[str, Any] | None:
    if score is None:
        return None
    ends = [f"{100 * end:.1f}" for end in score.interval or ()]
    return {
        "text": percent(score.exact),
        "between": " to ".join(ends),
        "ends": [f"{end}%" for end in ends],
        "not_asked": isinstance(score, Cell) and score.not_asked,
        "run": run,
    }


def _note(entrant: Entrant) -> str:
    cells = list(entrant.campaigns.values())
    if entrant.overall:
        runs = max(len(cell.runs) for cell in cells if cell)
        return f"mean of {'up to ' * (len(cells) > 1)}{runs} runs" if runs > 1 else ""
    lacking, unasked = cells.count(None), sum(cell.not_asked for cell in cells if cell)
    gaps = [f"no score on {plural(lacking, 'campaign')}"] * bool(lacking)
    gaps += [f"*not asked {plural(unasked, 'subject')}"] * bool(unasked)
    return f"unranked: {series(gaps)}"


def _order(entrant: Entrant) -> tuple[int, list[bool], float]:
    """The fewest gaps first. Only entrants with the same gaps are compared by their scores."""
    gaps = [not cell or bool(cell.not_asked) for cell in entrant.campaigns.values()]
    return sum(gaps), gaps, -fmean([cell.value for cell in entrant.campaigns.values() if cell] or [0])


def _highest(board: Leaderboard, campaign: str) -> str:
    cells = {each.name: cell for each in board.entrants if (cell := each.campaigns[campaign]) and not cell.not_asked}
    if len(cells) < 2:
        return ""
    best = max(cells.values(), key=lambda cell: cell.value)
    names = [name for name, cell in cells.items() if cell.exact == best.exact]
    who = f"{len(names)} models share" if names[1:] else f"{names[0]} has"
    return f"{who} the highest score, {percent(best.exact)}."


def _rows(board: Leaderboard, dependent: list[str]) -> list[dict[str, Any]]:
    """Every entrant, with the baselines among them where their scores put them."""
    rows: list[tuple[Score | None, dict[str, Any]]] = []
    unranked = sorted((each for each in board.entrants if not each.rank), key=_order)
    for entrant in [each for each in board.entrants if each.rank] + unranked:
        kind = "leader" if entrant.rank and entrant.rank[0] == 1 else "model"
        cells = {
            name: _shown(cell, cell.runs[0] if cell and not cell.runs[1:] else None)
            for name, cell in entrant.campaigns.items()
        }
        about = {"name": entrant.name, "place": entrant.rank and entrant.place, "note": _note(entrant)}
        rows.append((entrant.overall, about | {"kind": kind, "cells": cells}))
    for name, baseline in board.baselines.items():
        if any(baseline.campaigns.values()):
            cells = {campaign: _shown(cell) for campaign, cell in baseline.campaigns.items()}
            own = [campaign for campaign in dependent if BASELINES[name].by_volunteers and cells.get(campaign)]
            rows.append((baseline.overall, {"name": baseline.label, "own": own, "kind": "baseline", "cells": cells}))
    rows.sort(key=lambda row: -row[0].value if row[0] else 1)
    is_single = len(board.campaigns) == 1
    return [row | {"overall": next(iter(row["cells"].values())) if is_single else _shown(mean)} for mean, row in rows]


def for_home(board: Leaderboard, dependent: list[str], renderer: Renderer) -> dict[str, Any]:
    """`dependent` are the campaigns whose reference the volunteers made."""
    volunteers, leads = board.baselines["average_volunteer"].overall, lead(board)
    return {
        "sentence": board.sentence,
        "campaigns": board.campaigns,
        "has_synthetic": bool(board.synthetic),
        "rows": _rows(board, dependent),
        "highest": {name: _highest(board, name) for name in board.campaigns},
        "volunteers": volunteers and percent(volunteers.exact),
        "has_ranges": any(each.rank and each.rank[0] != each.rank[1] for each in board.entrants),
        "lead": leads and renderer.figure(leads),
        "notes": board.notes,
        "has_ranked": any(each.rank for each in board.entrants),
        "has_gaps": any(None in each.campaigns.values() for each in board.entrants),
    }


def _table(board: Leaderboard) -> Table:
    baselines = [each for each in board.baselines.values() if any(each.campaigns.values())]
    everyone: list[Entrant | Baseline] = [*board.entrants, *baselines]
    scores, ranks = [each.overall for each in everyone], [getattr(each, "rank", None) for each in everyone]

    def whole(cell: Score | None) -> float | None:
        return cell.value if cell and not getattr(cell, "not_asked", 0) else None

    def ends(at: int) -> list[float | None]:
        return [round(score.interval[at], _DECIMALS) if score and score.interval else None for score in scores]

    table: Table = {
        "rank_low": [rank and rank[0] for rank in ranks],
        "rank_high": [rank and rank[1] for rank in ranks],
        "name": [each.name for each in board.entrants] + [each.label for each in baselines],
        "kind": ["model"] * len(board.entrants) + ["baseline"] * len(baselines),
        "score": list(map(whole, scores)),
        "low": ends(0),
        "high": ends(1),
        "exact": [score and score.exact for score in scores],
        "synthetic": [bool(board.synthetic)] * len(everyone),
    }
    return table | {f"on {name}": [whole(each.campaigns[name]) for each in everyone] for name in board.campaigns}


def as_files(board: Leaderboard, renderer: Renderer) -> dict[str, bytes]:
    about = f"{'Synthetic data. ' * bool(board.synthetic)}{series(board.campaigns)}."
    tables = {f"leaderboard.{suffix}": format.encode(_table(board)) for suffix, format in FORMATS.items()}
    return tables | {"leaderboard.svg": renderer.svg(standings(board), about).encode()}
