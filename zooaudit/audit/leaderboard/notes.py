"""What a reader must be told beside a row of the leaderboard, or below it. Every form shows the same notes."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from zooaudit.audit.history.traits import MODEL, Traits
from zooaudit.audit.leaderboard.results import Cell, Entrant, LeftOut, some
from zooaudit.records import Run, Scores
from zooaudit.spelling.wording import plural, series

type Cells = Mapping[str, Cell | None]


def of_cells(cells: Cells, counted: list[str]) -> Iterator[str]:
    scored = {name: cell for name, cell in cells.items() if cell}
    if averaged := {name: len(cell.runs) for name, cell in scored.items() if cell.runs[1:]}:
        if len(averaged) == len(scored) and len(times := set(averaged.values())) == 1:
            yield f"mean of {times.pop()} runs" + " on each campaign" * (len(scored) > 1)
        else:
            yield f"mean of {series([f'{runs} runs on {name}' for name, runs in averaged.items()])}"
    for name, cell in scored.items():
        if cell.not_asked:
            yield f"not asked {plural(cell.not_asked, 'subject')} of {name}"
    if lacking := [name for name in counted if name not in scored]:
        yield f"no score on {plural(len(lacking), 'campaign') if lacking[2:] else series(lacking)}"


def of_runs(runs: list[Run], named: Collection[str]) -> Iterator[str]:
    """Of those that make up one score. An entrant's name promises a value for each of the `named` keys."""
    stated, joined = [{MODEL: traits.model} | traits.stated for traits in map(Traits.of, runs)], []
    for key in sorted({key for each in stated for key in each}):
        traits = {each[key].digest: each[key].shown for each in stated if key in each}
        is_lacking = key in named and not all(key in each for each in stated)
        if len(traits) + is_lacking > 1:
            values = [*dict.fromkeys(filter(None, traits.values())), *["not stated"] * is_lacking]
            joined.append(f"{key} ({some(values)})" if values[1:] else key)
    if joined:
        yield f"joins different settings: {', '.join(joined)}"
    if retried := sum(run.retried for run in runs):
        yield f"{plural(retried, 'subject')} retried"


def of_scores(scores: Iterable[Scores]) -> Iterator[str]:
    """They count as wrong, though they may say more of the provider than of the model."""
    if lacking := sum(each.answers.get(status, 0) for each in scores for status in ("failed", "missing")):
        yield f"{plural(lacking, 'answer')} failed or missing"


def of_baseline(cells: Cells, voted: list[str]) -> Iterator[str]:
    """`voted` are the campaigns whose reference was made by those whom the baseline measures."""
    if own := [name for name in voted if cells[name]]:
        where = plural(len(own), "campaign") if own[3:] else series(own)
        yield "not independent of the reference" + f" in {where}" * (len(cells) > 1)


def of_left_out(left_out: Mapping[str, LeftOut]) -> Iterator[str]:
    for name, each in left_out.items():
        waiting = f"That waits for {some(each.waits_for)}."
        if each.is_whole:
            yield f"Left out of the overall score until most models have it: {name}. {waiting}"
        else:
            yield f"Left out until most models were asked them: {plural(each.subjects, 'subject')} of {name}. {waiting}"


def of_board(entrants: list[Entrant], unmeasured: list[str], bare: list[str]) -> Iterator[str]:
    if any(cell and cell.not_asked for each in entrants for cell in each.campaigns.values()):
        yield "A score with a * covers only some of the subjects that count."
    if any(each.rank and each.rank[0] != each.rank[1] for each in entrants):
        yield "A range of ranks means that these subjects do not tell a model apart from some others."
    if unmeasured and entrants:
        yield f"There are no intervals for {series(unmeasured)}: too few subjects or groups are at hand."
    if bare:
        yield f"The baselines of {series(bare)} cannot be worked out here for just the subjects that count."
