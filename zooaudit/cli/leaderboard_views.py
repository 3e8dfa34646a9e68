"""A leaderboard as lines for a person."""

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.leaderboard.results import Baseline, Entrant, Leaderboard
from zooaudit.cli.terminal import indent, table
from zooaudit.cli.views import Lines, between
from zooaudit.spelling.wording import percent, series


def _cell(score: Score | None) -> str:
    return percent(score.exact) + "*" * bool(getattr(score, "not_asked", 0)) if score else "-"


def ranked(board: Leaderboard) -> Lines:
    is_single = len(board.campaigns) == 1

    def figures(row: Entrant | Baseline) -> list[str]:
        cells = list(map(_cell, row.campaigns.values()))
        interval = between(row.overall.interval) if row.overall else ""
        return [*cells, interval] if is_single else [_cell(row.overall), interval, *cells]

    header = [*board.campaigns, "95% interval"] if is_single else ["overall", "95% interval", *board.campaigns]
    rows = [["rank", "", *header], *([each.place, each.name, *figures(each)] for each in board.entrants)]
    rows += [["", each.label, *figures(each)] for each in board.baselines.values() if any(each.campaigns.values())]
    yield board.sentence
    yield from indent(table(rows, range(2, len(rows[0]))))
    if any(each.rank and each.rank[0] != each.rank[1] for each in board.entrants):
        yield "A range of ranks means that these subjects do not tell a model apart from some others."
    if board.campaigns[1:] and not any(each.rank for each in board.entrants):
        yield "To rank them, name the campaigns that they share: `zooaudit leaderboard CAMPAIGN...`."
    if any(cell and cell.not_asked for each in board.entrants for cell in each.campaigns.values()):
        yield "* On part of the cohort: it was not asked the subjects that joined later."
    if board.voted:
        yield f"Volunteers made the reference of {series(board.voted)}, which flatters them: see `zooaudit compare`."
    if board.synthetic:
        yield f"Synthetic data: {series(board.synthetic)}."
    yield from board.notes
