"""Scores on parts of a cohort, and which categories are taken for which."""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from zooaudit.aggregation import by_channel
from zooaudit.answers import Part, fold
from zooaudit.audit.figures.shown import Score
from zooaudit.audit.figures.view import CampaignView
from zooaudit.errors import AuditError, nearest
from zooaudit.frozen import Means, Tally

BY_REFERENCE, BY_GROUP = "reference", "group"
NO_VALUE, NO_ANSWER, OTHER_LABEL = "(none)", "(no valid answer)", "(another label)"


class Slice(Struct, frozen=True):
    name: str
    subjects: int
    average_volunteer: Score | None
    runs: dict[str, Score | None]  # None unless a run was asked all of its subjects


class Confusion(Struct, frozen=True):
    reference: str
    answer: str
    subjects: float  # each counts by its share of such answers, in each channel
    share: float  # of the subjects with that reference


def _reference_names(view: CampaignView) -> list[str]:
    """A reference's category, or where there is none, what it counts."""
    shape, references = view.grader.shape, view.data.references
    fields = shape.label_fields or list(shape.fields)

    def name(part: Part | None) -> str:
        assert part is not None  # every reference is valid
        return ", ".join(f"{each} " * bool(fields[1:]) + shape.kinds[each].in_brief(part[each]) for each in fields)

    names = [
        "; ".join(f"{channel}: " * bool(channel) + name(part) for channel, part in zip(shape.channels or [""], parts))  # noqa: B905
        for parts in view.grader.reader.split(references)
    ]
    return [names[answer] for answer in references.answer.tolist()]


def ways_to_slice(view: CampaignView) -> list[str]:
    details = view.data.details
    return [BY_REFERENCE, *[BY_GROUP] * (details.groups is not None), *dict(details.attributes)]


def slice_names(view: CampaignView, by: str) -> list[str]:
    """Each subject's, by rank."""
    details, known = view.data.details, ways_to_slice(view)
    name = next((name for name in known if fold(name) == fold(by)), None)
    if name is None:
        raise AuditError(
            f"The subjects of {view.name} cannot be divided by {by!r}. {nearest(by, known)} To use another column, "
            "name it under [reference] in campaign.toml, as `group` or in `attributes`."
        )
    if name == BY_REFERENCE:
        return _reference_names(view)
    return [value or NO_VALUE for value in dict(details.attributes).get(name) or details.groups or []]


def slices(view: CampaignView, names: list[str], runs: list[str], most: int | None = None) -> list[Slice]:
    """The largest first."""
    members, groups, average = defaultdict(list), view.data.groups, view.baselines.get("average_volunteer")
    for rank, name in enumerate(names):
        members[name].append(rank)

    def of(name: str) -> Slice:
        ranks = np.array(members[name])

        def score(means: Means | None) -> Score | None:
            if means is None or not means.asked[ranks].all():
                return None
            return Score.of_means(means.where(ranks), None if groups is None else groups[ranks])

        scores = {run: score(view.run_figures[run].means) for run in runs}
        return Slice(name, len(ranks), score(average.means if average else None), scores)

    return list(map(of, sorted(members, key=lambda name: (-len(members[name]), name))[:most]))


def confusions(view: CampaignView, tally: Tally) -> list[Confusion]:
    """The wrong categories, commonest first. One that no reference has goes unnamed: a stray label can be a name."""
    shape = view.grader.shape
    field = shape.label_fields[0]
    (expected, references), (given, rows) = by_channel(shape, view.data.references), by_channel(shape, tally)
    labels = [*sorted({part[field] for part in expected if part}), OTHER_LABEL, NO_ANSWER]
    number, size = {label: at for at, label in enumerate(labels[:-2])}, len(labels)
    truth, answer = (
        np.array([number.get(part[field], size - 2) if part else size - 1 for part in parts])
        for parts in (expected, given)
    )
    truth, share = truth[references.item][rows.bag], rows.count / rows.each_row(rows.sizes)
    cells, cell = np.unique(truth * size + answer[rows.item], return_inverse=True)
    of_reference = np.bincount(truth, share).tolist()
    found = [
        Confusion(labels[key // size], labels[key % size], round(total, 9), round(total / of_reference[key // size], 9))
        for key, total in zip(cells.tolist(), np.bincount(cell, share).tolist(), strict=True)
        if key // size != key % size
    ]
    return sorted(found, key=lambda confusion: -confusion.subjects)
