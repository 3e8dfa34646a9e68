"""What `init` and `record campaign` did, as lines for a person."""

import shlex

from zooaudit.cli.terminal import indent, table
from zooaudit.cli.views import Lines, recorded
from zooaudit.errors import listed
from zooaudit.scoring.baselines import label
from zooaudit.spelling.wording import percent, plural, series
lazy from zooaudit.audit.record.campaign import RecordedCampaign, RecordedCampaigns
lazy from zooaudit.audit.record.dry_run import DryRun
lazy from zooaudit.audit.record.init import Initialised
lazy from zooaudit.cli.dry_run_views import rehearsed

_MOST_LABELS = 30


def _labels(counted: dict[str, int]) -> str:
    shown = [f"{count:,} {name[:120]!r}" for name, count in list(counted.items())[:_MOST_LABELS]]
    rest = len(counted) - len(shown)
    return ", ".join(shown) + (f", and {rest:,} more that --json lists" if rest else "")


def initialised(result: Initialised) -> Lines:
    yield f"Wrote {result.path}, from {plural(len(result.tables), 'table')}."
    yield from (f"  Table {number}: {name}" for number, name in enumerate(result.tables, 1))
    yield from (f"Not read: {reason}" for reason in result.not_read)
    yield "Check it, replace any CHOOSE, then run `zooaudit record campaign` on that folder."


def _recorded_campaign(result: RecordedCampaign) -> Lines:
    yield recorded(result.added, f"campaign {result.name}", result.id)
    yield f"{plural(result.subjects, 'subject')}, {plural(result.items, 'volunteer item')}, rule {result.rule}."
    for source, rows in result.rows.items():
        left_out = f"; left out: {rows.left_out_in_words}" if rows.left_out else ""
        yield f"{source.capitalize()}: {plural(rows.read, 'row')} read, {rows.used:,} used{left_out}."
    if result.copied_marks:
        yield f"Not counted: {plural(result.copied_marks, 'duplicate')} of a mark or a survey choice."
    if result.dropped:
        yield f"Dropped, with no response: {plural(len(result.dropped), 'subject')}, {listed(result.dropped, 5)}."
    if result.tied:
        yield f"Dropped, with a tied vote: {plural(len(result.tied), 'subject')}, {listed(result.tied, 5)}."
    if result.unlisted_labels:
        yield f"Marks that no field counts: {_labels(result.unlisted_labels)}."
    if result.unknown_labels:
        yield f"Labels that no reference has: {_labels(result.unknown_labels)}."
        yield "They earn no credit. If one is another name for a reference's label, add it to the source's aliases."
    if result.withheld_labels:
        yield f"Withheld, since they could be names or remarks: {listed(result.withheld_labels, _MOST_LABELS)}."
        yield 'They count as before. To publish a real label, make it its own alias: aliases = { wolf = "wolf" }.'
    if result.stripped_images:
        yield f"A password or a token was taken out of {plural(result.stripped_images, 'image link')}."
    if result.withdrawn_rules:
        yield f"Withdrawn, though in campaign.toml: {series(result.withdrawn_rules)}. To use one, rename it."
    if result.status == "current":
        yield from indent(
            table([[label(name, result.consensus_label), percent(x)] for name, x in result.baselines.items()], [1])
        )
    else:
        yield f"The stored figures are stale: the {series(result.changed) or 'cohort'} changed."
        yield f"Review them with `zooaudit recompute {shlex.quote(result.name)}`, then add --accept."


def recorded_campaigns(result: RecordedCampaign | RecordedCampaigns | DryRun) -> Lines:
    if isinstance(result, DryRun):
        yield from rehearsed(result)
        return
    for at, campaign in enumerate(result.campaigns if isinstance(result, RecordedCampaigns) else [result]):
        yield from [""] if at else []
        yield from _recorded_campaign(campaign)
