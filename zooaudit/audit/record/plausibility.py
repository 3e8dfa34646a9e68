"""Is this a run of this campaign, read as it was meant? If not, its score would be a wrong figure."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from zooaudit.answers import Part, Shape
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.view import CampaignView
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Reply
from zooaudit.scoring.figures import RunFigure, Spelled

_EXAMPLES = 3
# pandas saves a column of numbers that has a gap with decimals.
_RESPELLINGS = ((r"(-?[0-9]+)\.0+", r"\1"), (r"(-?[0-9]+)", r"\1.0"))
_CODES = "If the file has codes for them, such as 0 and 1, save it with the labels."


def refuse_if_empty(replies: list[Reply], place: str) -> None:
    if not replies:
        raise AuditError(f"{place} holds no answers. Name the file that has the model's replies.")


def count_unknown(replies: list[Reply], data: FrozenCohort) -> int:
    """How many of the run's ids the reference lacks."""
    return len({reply.subject for reply in replies} - data.pool)


def respelling(replies: list[Reply], data: FrozenCohort) -> tuple[str, str] | None:
    """The rewrite that makes 7.0 and 7 one id, if the run has the one where the reference has only the other."""
    strangers = {reply.subject for reply in replies} - data.pool
    for pattern, replacement in _RESPELLINGS if strangers else ():
        fits = re.compile(pattern).fullmatch
        meant = (match.expand(replacement) for id in strangers if (match := fits(id)))
        if not data.pool.isdisjoint(meant) and not any(map(fits, data.pool)):
            return pattern, replacement
    return None


def refuse_other_ids(replies: list[Reply], data: FrozenCohort, excused: set[str], place: str) -> None:
    """Those that do not fit the cohort. The files need have nothing for the `excused` subjects."""
    answered, cohort = {reply.subject for reply in replies}, set(data.order)
    unknown = answered - data.pool
    if answered.isdisjoint(cohort) and not unknown:
        raise AuditError(
            f"{place} answers only subjects that are left out of the cohort, such as {listed(sorted(answered), 5)}. "
            "Name the file of a run on the present cohort, or correct [cohort] in campaign.toml."
        )
    if unknown and (lacking := cohort - answered - (set() if answered.isdisjoint(cohort) else excused)):
        raise AuditError(
            f"The subject ids in {place} do not match the cohort. It has {listed(sorted(unknown), 5)}, "
            f"which the cohort lacks, and nothing for {listed(sorted(lacking), 5)}. Ids are text, so "
            "007 is not 7. Name their key with --subject-field, make them fit with --subject-rewrite PATTERN "
            "REPLACEMENT, or name another campaign."
        )


def _shortened(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:40]} ... {text[-75:]}"


def _labels(view: CampaignView) -> set[str]:
    """Those that the reference, a volunteer or the consensus gives."""
    reader, data = view.grader.reader, view.data
    tables = (data.references, data.responses, data.consensus) if reader.shape.has_labels else ()
    return {label for table in tables if table for label in reader.labels_in(table)}


def _stray(shape: Shape, parts: list[Part | None], labels: set[str]) -> str | None:
    """The label of a valid answer that names none of the campaign's, and so can only score 0."""
    given = (shape.labels(part) for part in parts if part and None not in parts)
    return next((_shortened(named[0]) for named in given if named and labels.isdisjoint(named)), None)


def stray_labels(view: CampaignView, figure: RunFigure) -> Counter[str]:
    """With the number of replies that give each."""
    shape, strays = view.grader.shape, Counter[str]()
    if shape.has_labels and isinstance(spelled := figure.tallied, Spelled):
        labels = _labels(view)
        for parts, replies in zip(spelled.split, np.bincount(spelled.entry).tolist(), strict=True):
            if (label := _stray(shape, parts, labels)) is not None:
                strays[label] += replies
    return strays


def _faults(view: CampaignView, replies: list[Reply]) -> Iterator[str]:
    reader, labels, cohort = view.grader.reader, _labels(view), set(view.data.order)
    finished = [reply for reply in replies if reply.form != "failed" and reply.subject in cohort]
    offers = reader.read(finished)
    for reply, offered in zip(finished, offers.for_each(offers.values), strict=True):
        parts, said = reader.shape.split(offered), f"  {reply.subject}: {_shortened(reply.content)!r}"
        if None in parts:
            yield f"{said}: {reader.shape.fault(offered, parts.index(None))}"
        elif _stray(reader.shape, parts, labels) is not None:
            yield f"{said}: it is none of the campaign's labels"


def refuse_if_most(strays: int, view: CampaignView, replies: list[Reply], figure: RunFigure, place: str) -> None:
    """If most of the finished replies give no answer that could score."""
    faults, finished = figure.answers["invalid"] + strays, figure.answers["valid"] + figure.answers["invalid"]
    if 2 * faults <= finished:
        return
    examples = islice(_faults(view, replies), _EXAMPLES)
    if view.grader.reader.pattern:
        way_on = (
            f"The rule {view.rule.name} looks for them with `extract`. Add a rule whose pattern fits these too, or "
            "save bare answers under the name of their field, such as `category`, which is not searched."
        )
    else:
        way_on = "If they are in the text, add a rule whose `extract` finds them, such as extract = 'Label: (.+)'."
    lines = [
        f"{place}: {faults:,} of the {finished:,} finished replies give no answer that {view.name} can score:",
        *examples,
        *([f"Its labels are {listed(sorted(labels))}. {_CODES}"] if (labels := _labels(view)) else []),
        f"{way_on} If the model did answer so, add --as-is, and these score 0.",
    ]
    raise AuditError("\n".join(lines))
