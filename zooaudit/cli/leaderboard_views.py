"""A leaderboard as lines for a person."""

from zooaudit.audit.leaderboard.results import Leaderboard, Row
from zooaudit.cli.terminal import indent, table
from zooaudit.cli.views import Lines, between
from zooaudit.spelling.wording import percent, series


def ranked(board: Leaderboard) -> Lines:
    is_single = len(board.campaigns) == 1

    def figures(row: Row) -> list[str]:
        cells = [cell.text if cell else "-" for cell in row.cells.values()]
        overall, interval = (percent(row.overall.exact), between(row.overall.interval)) if row.overall else ("-", "")
        return [*cells, interval] if is_single else [overall, interval, *cells]

    header = [*board.campaigns, "95% interval"] if is_single else ["overall", "95% interval", *board.campaigns]
    rows = [["rank", "", *header, ""], *([row.place, row.name, *figures(row), row.note] for row in board.rows)]
    yield board.sentence
    yield from indent(table(rows, range(2, 2 + len(header))))
    yield from board.notes
    if board.left_out:
        yield "To count it all now, add --count-all."
    if len(board.counted) > 1 and not any(each.rank for each in board.entrants):
        yield "To rank them, name the campaigns that they share: `zooaudit leaderboard CAMPAIGN...`."
    if board.voted:
        yield f"Volunteers made the reference of {series(board.voted)}, which flatters them: see `zooaudit compare`."
    if board.synthetic:
        yield f"Synthetic data: {series(board.synthetic)}."
