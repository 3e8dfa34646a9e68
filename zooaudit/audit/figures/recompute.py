"""Regenerate a campaign's figures from its frozen inputs, and say how and why they differ."""

import re
from collections.abc import Callable
from copy import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, get_args

from msgspec import Struct

from zooaudit.audit.figures import baselines_file
from zooaudit.audit.figures.attribution import Attribution
from zooaudit.audit.figures.claims import ClaimCheck, check_claims
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.moves import Moves, moves
from zooaudit.audit.figures.readings import differences_in_reading
from zooaudit.audit.figures.retries import split_runs
from zooaudit.audit.figures.staleness import READING, Review, Staleness, State
from zooaudit.audit.figures.withheld import HISTORY, withholds, withholds_campaign
from zooaudit.audit.history.names import find_campaign
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.frozen import Means
from zooaudit.ledger import open_ledger
from zooaudit.readers.io.json_values import dig
from zooaudit.records import Baselines, Inputs, Scores, Status
from zooaudit.scoring.baselines import BASELINES
from zooaudit.scoring.figures import AnyFigure, Figure
from zooaudit.spelling.fraction_text import parse, spell

_MOST_DIFFERENCES = 20
Parts = dict[str, str] | None
Split = Callable[[str, Fraction], Parts]  # from the stored figure to today's


class RecomputedFigure(Struct, frozen=True):
    exact: str | None  # None for a run that was asked none of the cohort's subjects
    value: float | None
    exact_match: str | None
    stored: str | None
    parts: Parts = None  # exact - stored, split among the inputs that changed
    moved: Moves = Moves()
    answers: dict[Status, int] | None = None  # for a run
    stored_answers: dict[Status, int] | None = None  # where those are others


class CampaignFigures(Struct, frozen=True):
    name: str
    rule: str
    fingerprint: str
    inputs: Inputs
    status: State
    changed: list[str]
    message: str
    subjects: int
    items: int
    excluded: dict[str, int]
    consensus_label: str | None
    baselines: dict[str, RecomputedFigure | None]
    runs: dict[str, RecomputedFigure]
    claims: list[ClaimCheck]
    against: str | None = None  # the baselines.json that stands for the stored figures
    differences: list[str] = []
    accepted: bool = False
    refusals: list[str] = []  # by today's readers, of originals that earlier ones took
    readings: list[str] = []  # what today's readers see otherwise


class Recomputation(Outcome, frozen=True):
    campaigns: list[CampaignFigures]
    notes: list[str] = []  # what a published copy did not allow, and runs that should be one


def _figure(result: AnyFigure, stored: str | None) -> RecomputedFigure:
    return RecomputedFigure(
        spell(result.exact),
        None if result.exact is None else float(result.exact),
        spell(result.exact_match),
        stored,
        answers=getattr(result, "answers", None),
    )


def _against_stored(review: Review) -> tuple[dict[str, RecomputedFigure], dict[str, RecomputedFigure]]:
    view, ledger = review.view, review.view.ledger
    data = cache(lambda id: view.data if id == view.data.id else FrozenCohort(ledger, id))
    attributions: dict[tuple[str, str, str], Attribution] = {}

    def attribution(stored: Baselines | Scores) -> Attribution:
        key = (stored.cohort, stored.rule, stored.code)
        return attributions.setdefault(key, Attribution(view, stored, data(stored.cohort)))

    def explained(
        figure: AnyFigure,
        status: Staleness,
        exact: str | None,
        means: str | None,
        old: Baselines | Scores,
        split: Split,
    ) -> RecomputedFigure:
        if status.state == "current" or exact is None or figure.exact is None:
            return _figure(figure, exact)
        if READING in status.changed:  # the earlier readers are gone, so there is no step between theirs and ours
            parts = {READING: spell(figure.exact - parse(exact))} if status.only_reading else None
        else:
            parts = split(exact, figure.exact)
        moved = Moves()
        if means and figure.means and not withholds(ledger, old):
            moved = moves(Means.decode(ledger.blobs.read(means)), figure.means, data(old.cohort), view.data)
        return replace(_figure(figure, exact), parts=parts, moved=moved)

    def baseline(name: str, figure: Figure) -> RecomputedFigure:
        if view.stored_baselines is None or name not in (old := view.stored_baselines.record).exact:
            return _figure(figure, None)
        split = partial(attribution(old).of_baseline, name)
        return explained(figure, review.of_baselines, old.exact[name], old.means.get(name), old, split)

    def run(name: str, figure: AnyFigure) -> RecomputedFigure:
        if (stored := view.stored_scores(name)) is None:
            return _figure(figure, None)
        old = stored.record
        split = partial(attribution(old).of_run, view.runs[name])
        found = explained(figure, review.of_runs[name], old.exact, old.means, old, split)
        in_order = {status: old.answers[status] for status in get_args(Status) if status in old.answers}
        return found if found.answers == in_order else replace(found, stored_answers=in_order)

    baselines = {name: baseline(name, figure) for name, figure in view.baselines.items()}
    return baselines, {name: run(name, figure) for name, figure in view.run_figures.items()}


def _printed(document: dict[str, Any], name: str) -> str | None:
    exact = dig(document, "baselines", name, "exact")
    return (
        exact if isinstance(exact, str) and re.fullmatch("[0-9]{1,1000000}(/[1-9][0-9]{0,1000000})?", exact) else None
    )


def _recompute(review: Review, against: str | None, document: dict[str, Any] | None) -> CampaignFigures:
    view, differences = review.view.scorable(), list[str]()
    if document is None:
        (baselines, runs), status, message = _against_stored(review), review.status, review.message
    else:
        baselines = {name: _figure(figure, _printed(document, name)) for name, figure in view.baselines.items()}
        runs, (status, differences) = {}, baselines_file.compare(document, view)
        message = "the file was edited after it was written" if status.state == "differs" else status.message
        if status.state != "differs" and review.rereadings.campaign_is_misread:
            status, message = Staleness("stale", [*status.changed, READING]), review.message
    return CampaignFigures(
        name=view.name,
        rule=view.rule.name,
        fingerprint=view.inputs.fingerprint,
        inputs=view.inputs,
        status=status.state,
        changed=status.changed,
        message=message,
        subjects=view.cohort.size,
        items=view.cohort.items,
        excluded=dict(view.cohort.excluded),
        consensus_label=view.campaign.consensus_label,
        baselines={name: baselines.get(name) for name in BASELINES},
        runs=runs,
        claims=check_claims(view),
        against=against,
        differences=differences[:_MOST_DIFFERENCES],
        refusals=review.rereadings.refusals,
        readings=list(differences_in_reading(review)),
    )


def _not_traced(review: Review) -> list[str]:
    view = review.view
    stored = filter(None, [view.stored_baselines, *map(view.stored_scores, view.runs)])
    if not any(withholds(view.ledger, event.record) for event in stored):
        return []
    return [
        f"This copy withholds the data behind stored figures of {view.name} under {view.rule.name}, so it cannot show "
        f"which subjects moved, or split a change among its causes. {HISTORY}"
    ]


def recompute(
    campaign: str | None = None,
    *,
    rule: str | None = None,
    accept: bool = False,
    reason: str | None = None,
    against: StrPath | None = None,
    run_code: bool = False,
    db: StrPath | None = None,
) -> Recomputation:
    """Recompute one campaign or all, diff with the stored figures or a baselines.json, and check claims."""
    if accept and against is not None:
        raise AuditError("--accept stores figures in the ledger and --against checks a file. Use one at a time.")
    if reason is not None and not accept:
        raise AuditError("--reason says why figures are accepted. Add --accept.")
    document = None if against is None else baselines_file.read(against)
    campaign = campaign or (document and document["campaign"]) or None
    with open_ledger(db, "write" if accept else "read") as ledger:
        history = ledger.history
        campaigns = [find_campaign(history, name).record for name in ([campaign] if campaign else history.campaigns)]
        with_rule = [each for each in campaigns if rule in {event.record.name for event in history.rules(each)}]
        if not campaigns:
            raise AuditError("The ledger has no campaign to recompute. Start with `zooaudit record campaign DIR`.")
        results, chosen = [], with_rule or campaigns
        withheld = [each for each in chosen if withholds_campaign(ledger, each.name)]
        notes = [f"{each.name} was not recomputed: this copy has nothing about its subjects." for each in withheld]
        for each in [each for each in chosen if each not in withheld] or chosen:  # with none left, it is refused
            review = Review.of(ledger, each.name, rule, run_code, to_accept=accept)
            figures = _recompute(review, str(against) if document else None, document)
            notes += [] if document else [*_not_traced(review), *split_runs(review.view)]
            results.append(replace(figures, accepted=accept and review.accept((reason or "").strip())))
    holds = [result.status == "current" or (accept and not result.refusals) for result in results]
    return Recomputation(
        results, notes, ok=all(holds) and all(claim.holds for result in results for claim in result.claims)
    )
