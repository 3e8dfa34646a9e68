"""Is this a run of this campaign, read as it was meant? If not, its score would be a wrong figure."""

from typing import NamedTuple

from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.view import CampaignView
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Reply
from zooaudit.scoring.figures import RunFigure

_EXAMPLES = 3
_TOO_MANY_FOR_LUCK = 30
_CODES = "If the file has codes for them, such as 0 and 1, save it with the labels."


def count_unknown(replies: list[Reply], data: FrozenCohort, place: str) -> int:
    """How many of the run's ids the reference lacks. Refuses ids that do not fit the cohort."""
    answered, cohort = {reply.subject for reply in replies}, set(data.order)
    unknown = answered - data.pool
    if not answered:
        raise AuditError(f"{place} holds no answers. Name the file that has the model's replies.")
    if answered.isdisjoint(cohort) and not unknown:
        raise AuditError(
            f"{place} answers only subjects that are left out of the cohort, such as {listed(sorted(answered), 5)}. "
            "Name the file of a run on the present cohort, or correct [cohort] in campaign.toml."
        )
    if unknown and not cohort <= answered:
        raise AuditError(
            f"The subject ids in {place} do not match the cohort. It has {listed(sorted(unknown), 5)}, "
            f"which the cohort lacks, and nothing for {listed(sorted(cohort - answered), 5)}. Ids are text, so "
            "007 is not 7. Mend the ids, name their key with --subject-field, or name another campaign."
        )
    return len(unknown)


def _shortened(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:40]} ... {text[-75:]}"


class Unread(NamedTuple):
    """A finished reply that can only score 0."""

    reply: Reply
    why: str
    label: str | None = None  # if it is valid, and only names none of the campaign's


def _labels(view: CampaignView) -> set[str]:
    """Those that the reference, a volunteer or the consensus gives."""
    reader, data = view.grader.reader, view.data
    tables = (data.references, data.responses, data.consensus) if reader.shape.has_labels else ()
    return {label for table in tables if table for label in reader.labels_in(table)}


def unread(view: CampaignView, replies: list[Reply], figure: RunFigure) -> list[Unread]:
    """Where no label is wanted, invalid replies are looked for only if they are the majority."""
    reader = view.grader.reader
    if not reader.shape.has_labels and figure.answers["invalid"] <= figure.answers["valid"]:
        return []
    labels, cohort = _labels(view), set(view.data.order)
    finished = [reply for reply in replies if reply.form != "failed" and reply.subject in cohort]

    def fault(offered: object) -> tuple[str, str | None] | None:
        parts = reader.shape.split(offered)
        if None in parts:
            return reader.shape.fault(offered, parts.index(None)), None
        given = (reader.shape.labels(part) for part in parts if part)
        stray = next((named[0] for named in given if named and labels.isdisjoint(named)), None)
        return None if stray is None else ("it is none of the campaign's labels", _shortened(stray))

    offers = reader.read(finished)
    faults = zip(finished, offers.for_each(list(map(fault, offers.values))), strict=True)
    return [Unread(reply, *found) for reply, found in faults if found]


def refuse_if_gold(passed_over: set[str], figure: RunFigure, place: str) -> None:
    """No name tells every gold column from a model's. But a gold column is never wrong."""
    if passed_over and figure.exact == 1 and figure.answers["valid"] >= _TOO_MANY_FOR_LUCK:
        raise AuditError(
            f"{place}: every answer equals the reference, so the column that was read may be the gold label. The "
            f"file also has {listed(sorted(passed_over))}. Name the model's answer with --answer-field or, if the "
            "model was right every time, add --as-is."
        )


def refuse_if_most(faults: list[Unread], view: CampaignView, figure: RunFigure, place: str) -> None:
    finished = figure.answers["valid"] + figure.answers["invalid"]
    if 2 * len(faults) <= finished:
        return
    examples = (f"  {reply.subject}: {_shortened(reply.content)!r}: {why}" for reply, why, _ in faults[:_EXAMPLES])
    if view.grader.reader.pattern:
        way_on = (
            f"The rule {view.rule.name} looks for them with `extract`. Add a rule whose pattern fits these too, or "
            "save bare answers under the name of their field, such as `category`, which is not searched."
        )
    else:
        way_on = "If they are in the text, add a rule whose `extract` finds them, such as extract = 'Label: (.+)'."
    lines = [
        f"{place}: {len(faults):,} of the {finished:,} finished replies give no answer that {view.name} can score:",
        *examples,
        *([f"Its labels are {listed(sorted(labels))}. {_CODES}"] if (labels := _labels(view)) else []),
        f"{way_on} If the model did answer so, add --as-is, and these score 0.",
    ]
    raise AuditError("\n".join(lines))
