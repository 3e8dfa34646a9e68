"""What a reader must be told beside a row of the leaderboard, or below it. Every form shows the same notes."""

from collections.abc import Iterator, Mapping

from zooaudit.audit.leaderboard.results import Cell, Entrant
from zooaudit.spelling.wording import plural, series

type Cells = Mapping[str, Cell | None]


def of_entrant(cells: Cells) -> Iterator[str]:
    scored = {name: cell for name, cell in cells.items() if cell}
    least, *_, most = sorted([len(cell.runs) for cell in scored.values()] * 2 or [0, 0])
    if most > 1:
        yield f"mean of {f'{least} to ' * (least < most)}{most} runs{' a campaign' * (len(scored) > 1)}"
    for name, cell in scored.items():
        if cell.not_asked:
            yield f"not asked {plural(cell.not_asked, 'subject')} of {name}"
    if lacking := [name for name in cells if name not in scored]:
        yield f"no score on {plural(len(lacking), 'campaign') if lacking[2:] else series(lacking)}"


def of_baseline(cells: Cells, voted: list[str]) -> Iterator[str]:
    """`voted` are the campaigns whose reference was made by those whom the baseline measures."""
    if own := [name for name in voted if cells[name]]:
        where = plural(len(own), "campaign") if own[3:] else series(own)
        yield "not independent of the reference" + f" in {where}" * (len(cells) > 1)


def of_board(entrants: list[Entrant], unmeasured: list[str]) -> Iterator[str]:
    if any(each.rank and each.rank[0] != each.rank[1] for each in entrants):
        yield "A range of ranks means that these subjects do not tell a model apart from some others."
    if unmeasured and entrants:
        yield f"There are no intervals for {series(unmeasured)}: too few subjects or groups are at hand."
