"""The leaderboard as the home page shows it, and as files."""

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.leaderboard.notes import of_left_out
from zooaudit.audit.leaderboard.results import Cell, Leaderboard, Row
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.report.standings import lead, standings
from zooaudit.publishing.site.pages.downloads import FORMATS, Table
from zooaudit.publishing.tables.frames import frame_of
from zooaudit.spelling.wording import percent, series

_DECIMALS = 6  # of an interval in a file. Later ones vary between machines, and the site must verify on any


def _shown(score: Score | None) -> dict[str, object] | None:
    if score is None:
        return None
    ends = [f"{100 * end:.1f}" for end in score.interval or ()]
    return {
        "text": score.text if isinstance(score, Cell) else percent(score.exact),
        "at": percent(score.exact),
        "between": " to ".join(ends),
        "ends": [f"{end}%" for end in ends],
        "run": score.runs[0] if isinstance(score, Cell) and len(score.runs) == 1 else None,
    }


def _row(row: Row) -> dict[str, object]:
    only, *others = row.cells.values()
    return {
        "kind": "leader" if row.rank and row.rank[0] == 1 else row.kind,
        "name": row.name,
        "place": row.rank and row.place,
        "note": f"{row.place}: {row.note}" if row.place and not row.rank else row.note,
        "overall": _shown(row.overall if others else only),
        "cells": {name: _shown(cell) for name, cell in row.cells.items()},
    }


def _highest(board: Leaderboard, campaign: str) -> str:
    cells = {each.name: cell for each in board.entrants if (cell := each.campaigns[campaign]) and not cell.not_asked}
    if len(cells) < 2:
        return ""
    best = max(cells.values(), key=lambda cell: cell.value)
    names = [name for name, cell in cells.items() if cell.exact == best.exact]
    who = f"{len(names)} models share" if names[1:] else f"{names[0]} has"
    return f"{who} the highest score, {percent(best.exact)}."


def for_home(board: Leaderboard, renderer: Renderer) -> dict[str, object]:
    volunteers, leads = board.baselines["average_volunteer"].overall, lead(board)
    return {
        "sentence": board.sentence,
        "campaigns": board.campaigns,
        "has_synthetic": bool(board.synthetic),
        "rows": list(map(_row, board.rows_by_score)),
        "highest": {name: _highest(board, name) for name in board.campaigns},
        "volunteers": volunteers and percent(volunteers.exact),
        "lead": leads and renderer.figure(leads),
        "notes": board.notes,
        "left_out": list(of_left_out(board.left_out)),
        "has_ranked": any(each.rank for each in board.entrants),
        "has_gaps": any(None in each.campaigns.values() for each in board.entrants),
    }


def as_files(board: Leaderboard, renderer: Renderer) -> dict[str, bytes]:
    about = f"{'Synthetic data. ' * bool(board.synthetic)}{series(board.campaigns)}."
    table: Table = {column.name: column.to_list() for column in frame_of(board)}
    for end in ("low", "high"):
        table[end] = [round(value, _DECIMALS) if isinstance(value, float) else value for value in table[end]]
    tables = {f"leaderboard.{suffix}": format.encode(table) for suffix, format in FORMATS.items()}
    return tables | {"leaderboard.svg": renderer.svg(standings(board), about).encode()}
