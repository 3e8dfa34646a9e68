"""A leaderboard, and the sentence that sums it up."""

from typing import Literal, NamedTuple

from msgspec import Struct

from zooaudit.audit.figures.shown import Score
from zooaudit.audit.outcome import Outcome
from zooaudit.spelling.wording import percent, points, series

_MOST_NAMED = 3


class Cell(Score, frozen=True):
    runs: list[str]  # that were averaged
    not_asked: int  # subjects that count, and that the figure does not cover

    @property
    def text(self) -> str:
        return percent(self.exact) + "*" * bool(self.not_asked)


class Entrant(Struct, frozen=True):
    name: str
    overall: Score | None  # None unless it was asked all that counts
    rank: tuple[int, int] | None
    campaigns: dict[str, Cell | None]
    notes: list[str]

    @property
    def place(self) -> str:
        return "unranked" if self.rank is None else "\u2013".join(map(str, dict.fromkeys(self.rank)))


class Baseline(Struct, frozen=True):
    label: str
    overall: Score | None
    campaigns: dict[str, Cell | None]
    notes: list[str]


class Row(NamedTuple):
    """What every form of the leaderboard draws."""

    kind: Literal["model", "baseline"]
    name: str
    rank: tuple[int, int] | None
    place: str
    overall: Score | None
    cells: dict[str, Cell | None]
    note: str


class Pair(Score, frozen=True):
    """The first entrant's overall score less the second's."""

    first: str
    second: str
    p: float | None  # under 0.05 just if the interval leaves out 0
    p_adjusted: float | None  # by Holm's method, for all the pairs
    significant: bool


class LeftOut(Struct, frozen=True):
    """What does not count yet, of one campaign."""

    subjects: int
    is_whole: bool
    waits_for: list[str]


class Leaderboard(Outcome, frozen=True):
    campaigns: list[str]
    counted: dict[str, int]  # the campaigns in the overall score, each with the number of its subjects that count
    left_out: dict[str, LeftOut]
    entrants: list[Entrant]  # the best first, and then those that are not ranked
    baselines: dict[str, Baseline]
    pairs: list[Pair]
    sentence: str
    synthetic: list[str]  # campaigns of made-up data
    voted: list[str]  # campaigns whose reference was made by volunteers
    notes: list[str]  # that go below it

    @property
    def rows(self) -> list[Row]:
        """The entrants, and then the baselines that are defined."""
        models = [
            Row("model", e.name, e.rank, e.place, e.overall, e.campaigns, "; ".join(e.notes)) for e in self.entrants
        ]
        defined = (each for each in self.baselines.values() if any(each.campaigns.values()))
        return models + [
            Row("baseline", b.label, None, "", b.overall, b.campaigns, "; ".join(b.notes)) for b in defined
        ]

    @property
    def rows_by_score(self) -> list[Row]:
        """With the baselines among the entrants."""
        return sorted(self.rows, key=lambda row: -row.overall.value if row.overall else 1)


def some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return series([*names[:_MOST_NAMED], f"{more} others"] if more > 1 else names)


def who_leads(entrants: list[Entrant], pairs: list[Pair], campaigns: int) -> str:
    ranked = [(entrant.name, entrant.overall) for entrant in entrants if entrant.overall]
    everything = "every subject that counts" if campaigns == 1 else "all that counts"
    if not ranked:
        over = " over them all" * (campaigns > 1)
        return f"No model was asked {everything}, so none is ranked{over}." if entrants else "No model has a score yet."
    (leader, score), *others = ranked
    if not others:
        only = f"the only model that was asked {everything}" if entrants[1:] else "the only model"
        return f"{leader} is {only}, and scores {percent(score.exact)}."
    if level := [name for name, other in others if other.exact == score.exact]:
        return f"{some([leader, *level])} are level in the lead, with {percent(score.exact)}."
    own = [pair for pair in pairs if pair.first == leader]
    said = f"{leader} leads with {percent(score.exact)}, {points(own[0].exact)[1:]} points ahead of {own[0].second}"
    if own[0].p is None:
        return f"{said}, but there are too few subjects or groups at hand to say whether the lead is real."
    if close := [pair.second for pair in own if not pair.significant]:
        return f"{said}, but the lead may be chance: these subjects do not tell it apart from {some(close)}."
    return f"{said}, and the lead is real: it is significantly better than every other ranked model."
