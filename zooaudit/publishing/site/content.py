"""What the pages say that takes zooaudit to work out. A Datasette folder keeps it as site.json."""

from functools import partial
from importlib.metadata import version
from typing import Any

from zooaudit.audit.browsing.rows import id_ranges
from zooaudit.audit.figures.claims import ClaimCheck
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.summaries import summary
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.audit.leaderboard.leaderboard import Ranking, contested
from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.ledger import History, Ledger
from zooaudit.ledger.history import of_kind
from zooaudit.publishing.citation import citation
from zooaudit.publishing.handouts import handouts
from zooaudit.publishing.report.facts import Facts, gather
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.site import standings
from zooaudit.publishing.site.matchings import matchings
from zooaudit.publishing.site.pages import addresses
from zooaudit.publishing.site.pages.visit import Site
from zooaudit.publishing.stamp import Stamp
from zooaudit.publishing.wheel import wheel_name
from zooaudit.records import Campaign, Retraction
from zooaudit.scoring.baselines import label
from zooaudit.scoring.scorers import frozen_shape, scorer_of
from zooaudit.spelling.wording import long_date, percent, plural, series, slip

Content = tuple[Site, dict[str, bytes]]  # with the files that both kinds of site hand out, by path


def _failed(claim: ClaimCheck, campaign: Campaign) -> dict[str, str]:
    source = f" ({claim.source})" if claim.source else ""
    stated = f"that {label(claim.figure, campaign.consensus_label)} is {claim.value}{source}."
    if claim.note:
        return {"verdict": "A claim cannot be checked", "text": f"{stated} The reason is that {claim.note}."}
    likeness = f" The claim looks like {slip(claim.looks_like)}." if claim.looks_like else ""
    return {"verdict": "A claim does not hold", "text": f"{stated} It is {percent(claim.exact)}.{likeness}"}


def _answers(view: CampaignView, has_subjects: bool) -> dict[str, object]:
    """How the pages are to show them."""
    kinds, scorer = frozen_shape(view.cohort).kinds, scorer_of(view.rule)
    drawn = [kind for kind in kinds.values() if kind.is_drawn]
    return {
        "channels": view.cohort.channels,
        "kinds": {field: (kind.shown_as, *kind.nouns) for field, kind in kinds.items()},
        "shapes": series(list(dict.fromkeys(kind.nouns[1] for kind in drawn))),
        "forms": " ".join(kind.shown_as for kind in drawn),
        "tolerances": {label: float(pixels) for label, pixels in scorer.radii().items()},
        "matches_marks": scorer.matches_marks,
        "matchings": matchings(view) if scorer.matches_marks and has_subjects else [],
    }


def _campaign(copy: Ledger, facts: Facts, subject_ids: range, run_ids: range) -> dict[str, Any]:
    campaign, cohort = facts.campaign, facts.cohort
    cited = citation(copy, campaign)
    return {
        "title": campaign.title,
        "synthetic": campaign.synthetic,
        "summary_only": facts.summary_only,
        "origin": campaign.origin,
        "consensus": label("majority_volunteer", campaign.consensus_label),
        "recomputed": facts.recomputed,
        "rule": facts.rule.name,
        "has_own_scorer": bool(facts.rule.source),
        "subjects": cohort.size,
        "size": f"{plural(cohort.size, 'subject')} and {plural(facts.total_runs, 'run')}",
        "failed_claims": [_failed(claim, campaign) for claim in facts.claims if not claim.holds],
        "undefined": [f"{row.label}: {row.definition}" for row in facts.rows if not row.is_run and row.exact is None],
        "citation": cited and cited._asdict(),
        "subject_ids": (subject_ids.start, subject_ids.stop - 1),
        "run_ids": (run_ids.start, run_ids.stop - 1),
    }


def _withdrawn(history: History) -> dict[str, dict[str, Any]]:
    """Each campaign that is no longer there, by the last retraction of it."""
    found = {}
    for event in of_kind(Retraction, history.events):
        target = history.records.get(event.record.record)
        if isinstance(target, Campaign) and target.name not in history.campaigns:
            about = {"title": target.title, "synthetic": target.synthetic, "retraction": event.id}
            found[target.name] = about | {"reason": event.record.reason, "date": long_date(event.time)}
    return found


def content_of(copy: Ledger, views: list[CampaignView], renderer: Renderer, stamp: Stamp) -> Content:
    """This reads none of the browsing tables."""
    history, given, on_board = copy.history, stamp.measures, contested(copy.history)
    ranked = [view for view in views if view.name in on_board]
    board = Ranking(ranked, stamp.count_all, False, {name: given[name].column for name in given}, stamp.spread).board()
    files, campaigns, ids = handouts(copy) | standings.as_files(board, renderer), {}, id_ranges(copy)
    # From the report's own address, so that its links hold wherever the site is.
    link = partial(addresses.static, "../../") if stamp.static else partial(addresses.served, "../")
    for view in views:
        facts, folder = (
            gather(view, view.name in given, stamp.count_all, given.get(view.name)),
            f"charts/{addresses.slug(view.name)}",
        )
        charts = {f"{folder}/{name}.svg": svg.encode() for name, svg in renderer.svgs(facts).items()}
        drawn = {"report": renderer.body(facts, link), "chart": renderer.chart("scores", facts), "charts": list(charts)}
        subject_ids, run_ids = ids[view.name]
        campaigns[view.name] = _campaign(copy, facts, subject_ids, run_ids) | _answers(view, bool(subject_ids)) | drawn
        files |= charts
    events, withdrawn = [summary(history, event) for event in history.events], _withdrawn(history)
    models = field_of(history).model_names
    extent = {"model": len(models), "campaign": len(ranked), "subject": sum(v.cohort.size for v in ranked)}
    site: Site = {
        "static": stamp.static,
        "version": version("zooaudit"),
        "scope": copy.scope,
        "checkpoint": Checkpoint.of(copy).text,
        "extent": " · ".join(plural(count, noun) for noun, count in extent.items()),
        "leaderboard": standings.for_home(board, renderer),
        "campaigns": campaigns,
        "withdrawn": withdrawn,
        "all_synthetic": all(each["synthetic"] for each in (campaigns | withdrawn).values()),
        "events": events,
        "summaries": {id: events[event.position - 1] for id, event in history.latest.items()},
        "campaign_of": {id: event.campaign for id, event in history.latest.items()},
        "sha256": stamp.sha256,
        "wheel": wheel_name(),
        "handouts": list(files),
    }
    return site, files
