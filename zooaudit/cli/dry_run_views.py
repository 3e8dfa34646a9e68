"""A dry run as Markdown, for a pull request."""

import re

from zooaudit.audit.figures.claims import ClaimCheck
from zooaudit.audit.history.summaries import subjects_in_words
from zooaudit.audit.record.dry_run import CampaignMoves, DryRun, FigureMove, NewRecord, Value
from zooaudit.audit.record.partial import PartialCheck
from zooaudit.cli.views import Lines, counts
from zooaudit.scoring.baselines import label
from zooaudit.spelling.fraction_text import parse
from zooaudit.spelling.wording import markdown_text, not_asked, percent, points, series

_MENTION = re.compile(r"[@#](?=\w)")
_SECRECY = {
    True: "It would be secret: nothing about its single subjects would be published.",
    False: "**It would no longer be secret**: its subjects and its answer key could be published.",
}


def _text(text: str) -> str:
    """A forge makes links of @name and #1, escaped or not, unless a zero-width space follows the sign."""
    return _MENTION.sub(r"\g<0>&#8203;", markdown_text(text))


def _series(texts: list[str]) -> str:
    return series([_text(text) for text in texts])


def _table(header: list[str], alignment: list[str], rows: list[list[str]]) -> list[str]:
    return ["", *(f"| {' | '.join(row)} |" for row in (header, alignment, *rows))] if rows else []


def _value(value: Value | None) -> str:
    return percent(value.exact) + not_asked(value.answers) if value else "none"


def _figure(move: FigureMove) -> list[str]:
    before, after = move.before, move.after
    if not move.computed:
        return [_value(before), "not computed", "", ""]
    change = parse(after.exact) - parse(before.exact) if before and after and before.exact and after.exact else 0
    answers = after.answers if after and (before is None or before.answers != after.answers) else None
    return [_value(before), _value(after), f"**{points(change)}**" if change else "", counts(answers or {})]


def _verdict(claim: ClaimCheck | None) -> str:
    if claim is None:
        return "not claimed"
    if claim.note:
        return f"cannot be checked: {_text(claim.note)}"
    verdict = "holds" if claim.holds else f"**does not hold**: it is {percent(claim.exact)}"
    return f"{verdict} under {_text(claim.rule)}{not_asked({'not_asked': claim.not_asked})}"


def _campaign(campaign: CampaignMoves, records: list[NewRecord]) -> Lines:
    yield from ["", f"### {_text(campaign.name)}", ""]
    yield from ["Would be recorded:", ""] if records else ["Nothing would be recorded."]
    for record in records:
        yield f"- {record.kind.capitalize()}{f' {_text(record.name)}' if record.name else ''}: {_text(record.summary)}"
    if campaign.secret is not None:
        yield from ["", _SECRECY[campaign.secret]]
    if campaign.subjects:
        yield from ["", "In the cohort:", ""]
    for how, change in campaign.subjects.items():
        lead = ": " if change.count == len(change.examples) else ", such as "
        yield f"- {subjects_in_words(how, change.count)}{lead + _series(change.examples) if change.examples else ''}"
    if records or campaign.stale:
        rows = [
            [_text(label(name, campaign.consensus_label)), *_figure(move)] for name, move in campaign.figures.items()
        ]
        header = ["Figure", "Stored", f"Would be, under {_text(campaign.rule)}", "Points", "Answers"]
        width = 5 if any(row[4] for row in rows) else 4
        yield from _table(header[:width], ["---", "--:", "--:", "--:", "---"][:width], [row[:width] for row in rows])
    claims = [
        [_text(f"{claim.figure} is {claim.value}"), _verdict(move.before), _verdict(move.after)]
        for move in campaign.claims
        if (claim := move.after or move.before)
    ]
    yield from _table(["Claim", "Now", "Would be"], ["---"] * 3, claims)
    for note in campaign.notes:
        yield from ["", f"Not everything could be computed. {_text(note)}"]
    if campaign.stale:
        why = f": the {series(campaign.changed)} changed" if campaign.changed else ""
        yield from ["", f"The stored figures would be stale until `zooaudit recompute --accept`{why}."]


def _partial(check: PartialCheck) -> Lines:
    yield from ["", f"### {_text(check.campaign)}", ""]
    yield from ["Some of its files are not here, so the others were only compared with their recorded digests.", ""]
    lists = {"**Not as recorded**": check.edited, "As recorded": check.unchanged, "Not checked": check.absent}
    yield from (f"- {what}: {_series(names)}" for what, names in lists.items() if names)
    if check.edited:
        yield from ["", "To see how the figures would move, repeat this where all of the files are."]


def rehearsed(result: DryRun) -> Lines:
    unchanged = "no change in the files that are here" if result.partial else "nothing would be recorded"
    yield f"## Dry run: {'the ledger would change' if result.added else unchanged}"
    for campaign in result.campaigns:
        yield from _campaign(campaign, [record for record in result.records if record.campaign == campaign.name])
    for check in result.partial:
        yield from _partial(check)
    if result.shortened:
        yield from [
            "",
            f"Without accounts and tokens, only a path's last part would be kept: {_series(result.shortened)}.",
        ]
    if result.passed_over:
        yield from ["", f"Passed over: {_series(result.passed_over)}."]
