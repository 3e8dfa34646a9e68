"""Figures and their changes as lines for a person."""

import shlex
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
lazy from difflib import SequenceMatcher

from zooaudit.cli.terminal import indent, program, table
from zooaudit.cli.views import Lines, between, counts
from zooaudit.errors import listed
from zooaudit.scoring.baselines import label
from zooaudit.spelling.fraction_text import parse
from zooaudit.spelling.wording import fraction, not_asked, percent, plural, points, series, short, slip
lazy from zooaudit.audit.figures.claims import ClaimCheck
lazy from zooaudit.audit.figures.diff import Diff
lazy from zooaudit.audit.figures.explain import Explanation
lazy from zooaudit.audit.figures.moves import Moves
lazy from zooaudit.audit.figures.recompute import CampaignFigures, Recomputation
lazy from zooaudit.publishing.demo import Demo

_MOVES_SHOWN = 3


def _figures(campaign: CampaignFigures) -> list[str]:
    rows = [["", "stored", "recomputed", "change"]]
    for name, figure in (campaign.runs | campaign.baselines).items():
        cells = ["", "not defined", ""]
        if figure:
            change = parse(figure.exact) - parse(figure.stored) if figure.exact and figure.stored else 0
            cells = [
                percent(figure.stored) if figure.stored else "none",
                percent(figure.exact),
                points(change) if change else "",
            ]
        rows.append([label(name, campaign.consensus_label) + not_asked(figure.answers if figure else None), *cells])
    return indent(table(rows, [1, 2, 3]))


def _largest(moved: Moves) -> str:
    most = ", ".join(f"{move.subject} ({move.before} to {move.after})" for move in moved.largest[:_MOVES_SHOWN])
    return f"{plural(moved.subjects, 'subject')} moved, most of all {most}"


def _claim(claim: ClaimCheck) -> str:
    said = f"Claim that {claim.figure} is {claim.value} under {claim.rule}{not_asked({'not_asked': claim.not_asked})}"
    if claim.holds:
        return f"{said}: holds."
    reason = (
        f"CANNOT BE CHECKED, {claim.note}"
        if claim.note
        else f"DOES NOT HOLD, it is {percent(claim.exact)} ({fraction(claim.exact or '')})"
    )
    return f"{said}: {reason}." + (f" It looks like {slip(claim.looks_like)}." if claim.looks_like else "")


def _campaign(campaign: CampaignFigures) -> Lines:
    yield from f"{campaign.name} under {campaign.rule}: {campaign.status}, {campaign.message}.".split("\n")
    if campaign.refusals:
        return
    yield from _figures(campaign)
    for name, figure in (campaign.runs | campaign.baselines).items():
        if figure and figure.parts and len(figure.parts) > 1:
            parts = ", ".join(f"{part} {points(change)}" for part, change in figure.parts.items())
            yield f"  {label(name, campaign.consensus_label)}, in points, swapping in this order: {parts}."
        if figure and figure.answers and figure.stored_answers:
            yield f"  {name}: its answers go from {counts(figure.stored_answers)} to {counts(figure.answers)}."
        if figure and figure.moved.subjects:
            yield f"  {label(name, campaign.consensus_label)}: {_largest(figure.moved)}."
    yield from indent([*campaign.readings, *campaign.differences, *map(_claim, campaign.claims)])
    if campaign.accepted:
        yield "  Accepted: the recomputed figures are now the stored ones."
    elif campaign.against and campaign.status != "current":
        yield "  Write the file again: " + shlex.join(["zooaudit", "baselines", campaign.name, "-o", campaign.against])
    elif campaign.status == "stale":
        yield "  If this is right, repeat the command with --accept."
    elif campaign.status == "differs":
        yield "  Run `zooaudit verify --deep`, and restore the ledger from a copy that passes."


def recomputed(result: Recomputation) -> Lines:
    for campaign in result.campaigns:
        yield from _campaign(campaign)
    yield from result.notes


def _side_by_side(before: str, after: str) -> Iterator[list[str]]:
    left, right = before.expandtabs().splitlines(), after.expandtabs().splitlines()
    for group in SequenceMatcher(None, left, right, autojunk=False).get_grouped_opcodes():
        for change, a, b, c, d in group:
            for old, new in zip_longest(left[a:b], right[c:d], fillvalue=""):
                yield [old, " " if change == "equal" else "|", new]


def diffed(result: Diff) -> Lines:
    def cell(value: str | None) -> str:
        return " ".join(short(word) if len(word) == 64 else word for word in (value or "-").split(" "))

    rows = [[key, cell(old), cell(new)] for key, (old, new) in result.changed.items()]
    yield from table([[result.kind, result.before, result.after], *rows])
    yield f"Unchanged: {series(result.unchanged) or 'nothing'}."
    if result.sources and result.sources[0] != result.sources[1]:
        yield from ["", *table(list(_side_by_side(*result.sources))), ""]
    for name, figure in result.figures.items():
        if figure.difference is None:
            yield f"{label(name, None)}: no subject was asked on both sides."
            continue
        if figure.not_asked:
            name += f", without {plural(figure.not_asked, 'subject')} not asked"
        interval = f", 95% interval {between(figure.interval, points)}" if figure.interval else ""
        change = f"{percent(figure.before)} to {percent(figure.after)}, {points(figure.difference)} points"
        yield f"{label(name, None)}: {change}{interval}."
        for kind in figure.moved.commonest[: 2 * _MOVES_SHOWN]:
            yield f"  {plural(kind.subjects, 'subject')} from {kind.before} to {kind.after}"
        if figure.moved.subjects:
            yield f"  In all, {_largest(figure.moved)}."
    for what, subjects in result.subjects.items():
        if subjects:
            yield f"{what.capitalize()}: {plural(len(subjects), 'subject')}, {listed(subjects, 8)}."
    yield from result.notes


def explained(result: Explanation) -> Lines:
    if result.score is None:
        yield f"{result.run} was not asked {result.subject}, which joined the cohort after the run was recorded."
        return
    yield f"{result.run} scores {result.score} on {result.subject} under {result.rule}."
    rows = [["reference", result.reference]]
    for answer in result.answers:
        if len(result.answers) > 1:
            rows.append([f"repeat {answer.repeat + 1}", f"scores {answer.score}"])
        rows += [["reply", answer.reply[:500]]] if answer.reply else []
        rows.append(["answer", f"{answer.answer} ({answer.status})"])
        rows += [["because", line] for line in answer.explanation.split("\n") if line]
    yield from indent(table(rows))


def demonstrated(result: Demo) -> Lines:
    run, revision, archive = result.run, result.revision, result.archive
    yield "Penguin Watch, on synthetic data and made-up models."
    yield ""
    yield f" 1 Oct  {run.model} scores {percent(run.exact)} under {run.rule} ({counts(run.answers)})."
    yield f" 4 Oct  The rule becomes {revision.rule}, so the stored figures are {revision.status}."
    yield f"        Recomputed from the frozen inputs: {revision.message}."
    yield from (f"      {line}" for line in _figures(revision))
    yield f"        The new figures are {'accepted' if revision.accepted else 'not accepted'}; the history keeps both."
    yield f"15 Oct  The result archive is checked against the run of 1 October: {archive.verdict}."
    yield f"        {archive.member} has BLAKE3 {short(archive.files[0].digest)}."
    board = result.leaderboard
    yield f"20 Oct  The leaderboard of both samples has {plural(len(board.entrants), 'entrant')}."
    yield from (f"        {line}" for line in textwrap.wrap(board.sentence, 92, break_on_hyphens=False))
    yield ""
    verdict = "verifies" if result.verification.ok else "DOES NOT VERIFY"
    yield f"The ledger {verdict}: {result.verification.entries} entries. Reports, also for the second sample:"
    yield from indent(path for path in result.reports if path.endswith(".html"))
    yield "Open the site with:"
    yield f"  {shlex.quote(program())} --db {shlex.quote(result.ledger)} serve"
