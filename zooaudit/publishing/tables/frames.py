"""The tables as Polars frames. Scores are floats, with the exact fraction as text beside them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import polars as pl

from zooaudit.audit.comparison.compare import crowd_of, curve_of, panel_of
from zooaudit.audit.comparison.results import Point
from zooaudit.audit.figures.paired import interval_of
from zooaudit.audit.figures.shown import Score
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard import notes
from zooaudit.audit.leaderboard.counting import counted_view
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.audit.leaderboard.leaderboard import Ranking
from zooaudit.audit.leaderboard.results import Leaderboard
from zooaudit.scoring.figures import AnyFigure
from zooaudit.spelling.fraction_text import spell

Row = dict[str, object]
_TEXT, _WHOLE, _FLOAT = pl.String, pl.Int64, pl.Float64
_SCORE = {"score": _FLOAT, "low": _FLOAT, "high": _FLOAT, "exact": _TEXT}
_SYNTHETIC = {"synthetic": pl.Boolean}
COLUMNS: dict[str, Mapping[str, type[pl.DataType]]] = {
    "figures": dict.fromkeys(("campaign", "figure", "kind", "entrant", "rule"), _TEXT)
    | _SCORE
    | {"not_asked": _WHOLE}
    | _SYNTHETIC
    | {"retried": _WHOLE},
    "leaderboard": {"rank_low": _WHOLE, "rank_high": _WHOLE, "name": _TEXT, "kind": _TEXT}
    | _SCORE
    | _SYNTHETIC
    | {"note": _TEXT, "left_out": _TEXT},
    "crowd": dict.fromkeys(("campaign", "against", "run"), _TEXT)
    | dict.fromkeys(("volunteers", "volunteers_low", "volunteers_high"), _FLOAT)
    | {"bound": _TEXT}
    | _SCORE
    | {"error": _FLOAT, "not_asked": _WHOLE}
    | _SYNTHETIC,
    "scores": dict.fromkeys(("campaign", "figure", "subject"), _TEXT) | {"score": _FLOAT, "exact": _TEXT} | _SYNTHETIC,
}


class Chosen(NamedTuple):
    views: list[CampaignView]
    count_all: bool
    are_named: bool


def _score(score: Score | Point | None) -> Row:
    low, high = score.interval if score and score.interval else (None, None)
    return {"score": score and score.value, "low": low, "high": high, "exact": score and score.exact}


def _about(view: CampaignView) -> Row:
    return {"campaign": view.name, "synthetic": view.campaign.synthetic}


def _figures_of(view: CampaignView) -> dict[str, AnyFigure]:
    return {**view.run_figures, **view.baselines}


def figures(chosen: Chosen) -> pl.DataFrame:
    views = chosen.views
    entrants = field_of(views[0].history).names

    def row(view: CampaignView, name: str, figure: AnyFigure) -> Row:
        low, high = (interval_of(figure.means, view.data.groups) if figure.means else None) or (None, None)
        return _about(view) | {
            "figure": name,
            "kind": "run" if name in view.runs else "baseline",
            "entrant": entrants.get((view.name, name)),
            "rule": view.rule.name,
            "score": None if figure.exact is None else float(figure.exact),
            "low": low,
            "high": high,
            "exact": spell(figure.exact),
            "not_asked": getattr(figure, "not_asked", 0),
            "retried": view.runs[name].record.retried if name in view.runs else 0,
        }

    rows = [row(view, *each) for view in views for each in _figures_of(view).items()]
    return pl.DataFrame(rows, COLUMNS["figures"])


def frame_of(board: Leaderboard) -> pl.DataFrame:
    """With a column for each campaign. A score on part of a cohort is left empty."""
    rows = [
        dict(zip(("rank_low", "rank_high"), row.rank or (None, None), strict=True))
        | {"name": row.name, "kind": row.kind, "synthetic": bool(board.synthetic), "note": row.note or None}
        | {"left_out": " ".join(notes.of_left_out(board.left_out)) or None}
        | _score(row.overall)
        | {f"on {name}": cell.value for name, cell in row.cells.items() if cell and not cell.not_asked}
        for row in board.rows
    ]
    *first, note, left_out = COLUMNS["leaderboard"].items()
    return pl.DataFrame(rows, [*first, *((f"on {name}", _FLOAT) for name in board.campaigns), note, left_out])


def leaderboard(chosen: Chosen) -> pl.DataFrame:
    """A single campaign's column would repeat the score."""
    board = Ranking(chosen.views, chosen.count_all, chosen.are_named).board()
    return frame_of(board).drop([] if board.campaigns[1:] else f"on {board.campaigns[0]}")


def _crowd_rows(view: CampaignView) -> Iterator[Row]:
    panel = panel_of(view.scorable())
    if (found := crowd_of(view, curve_of(view, panel), list(view.runs)) if panel else None) is None:
        return
    shared = _about(view) | {"against": found.against}
    for point in found.curve:
        yield shared | _score(point) | {"volunteers": point.k, "error": point.error, "not_asked": 0}
    for name, worth in found.runs.items():
        if worth:
            low, high = worth.interval or (None, None)
            yield shared | {
                "run": name,
                "volunteers": worth.worth,
                "volunteers_low": low,
                "volunteers_high": high,
                "bound": worth.bound,
                "score": worth.value,
                "exact": worth.exact,
                "not_asked": view.run_figures[name].not_asked,
            }


def crowd(chosen: Chosen) -> pl.DataFrame:
    """A row for each size of crowd, and then for each run, whose `volunteers` is its worth."""
    views = (counted_view(view, chosen.count_all) for view in chosen.views)
    return pl.DataFrame([row for view in views for row in _crowd_rows(view)], COLUMNS["crowd"])


def scores(chosen: Chosen) -> pl.DataFrame:
    frames = [pl.DataFrame(schema=COLUMNS["scores"])]
    for view in chosen.views:
        subjects = pl.Series(view.data.subjects, dtype=pl.String)
        for name, figure in _figures_of(view).items():
            if means := figure.means:
                frame = pl.DataFrame({"subject": subjects, "score": means.values, "exact": means.texts()})
                constants = {key: pl.lit(value) for key, value in (_about(view) | {"figure": name}).items()}
                frames.append(frame.filter(means.asked).with_columns(**constants).select(*COLUMNS["scores"]))
    return pl.concat(frames)


TABLES = {"figures": figures, "leaderboard": leaderboard, "crowd": crowd, "scores": scores}
