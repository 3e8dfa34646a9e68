"""Everything that a report may say about a campaign. Templates get this, and nothing else."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from zooaudit.audit.comparison.compare import aggregate_in_words
from zooaudit.audit.comparison.results import CrowdComparison
from zooaudit.audit.figures.claims import ClaimCheck, judge, rule_of
from zooaudit.audit.figures.explain import Explanation, explain_replies
from zooaudit.audit.figures.secrecy import Secrets
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard.column import Sheet
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.audit.leaderboard.leaderboard import Ranking
from zooaudit.audit.leaderboard.results import Leaderboard
from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.frozen import Means, Reply
from zooaudit.publishing.citation import Citation, citation
from zooaudit.publishing.report.breakdowns import Breakdown, Mistakes, breakdowns, mistakes
from zooaudit.publishing.report.events import ReportEvent, events
from zooaudit.publishing.report.evidence import Evidence, evidence
from zooaudit.publishing.report.measures import Measures, OfClaim, OfFigure, measure, shown_runs
from zooaudit.publishing.report.statements import Statement, statements
from zooaudit.records import Campaign, Claim, Cohort, Inputs, Rule, Run, Status
from zooaudit.scoring import scorers
from zooaudit.scoring.baselines import BASELINES, label
from zooaudit.spelling.fraction_text import parse
from zooaudit.spelling.wording import not_asked
from zooaudit.statistics.intervals import Interval

_FEATURED = 4
_MOST_SCATTERS = 30  # each is 10 kB, and a site has one for every run on its page of subjects
_GRID = 20


class Row(NamedTuple):
    name: str
    label: str
    is_run: bool
    exact: Fraction | None
    exact_match: Fraction | None
    interval: Interval | None
    by_rule: list[Fraction | None]  # on today's data
    definition: str = ""  # of a baseline
    by_volunteers: bool = False
    by_subject: bool = True
    not_asked: int = 0  # subjects that a run's figure does not cover
    entrant: str | None = None  # of a run

    @property
    def full_label(self) -> str:
        return self.label if self.entrant in (None, self.name) else f"{self.entrant}, run {self.label}"


class RunFacts(NamedTuple):
    record: Run
    answers: frozendict[Status, int]
    difference: Fraction | None  # from the average volunteer
    interval: Interval | None
    later_rules: list[Rule]
    id: str
    scores: str  # the id of its figures' record
    subjects: int  # on which it is compared
    baselines: list[tuple[str, Fraction]]  # on those, if they are not all


class Scatter(NamedTuple):
    run: str
    cells: list[tuple[float, float, int]]  # volunteers' score, the run's, subjects
    above: int
    below: int


@dataclass(frozen=True)
class Facts:
    campaign: Campaign
    cohort: Cohort
    rule: Rule
    rules: list[tuple[Rule, str]]  # each with its description
    rule_in_words: str
    recomputed: bool
    ran_own_code: bool
    summary_only: bool
    rows: list[Row]
    run_rows: dict[str, Row]  # those of runs, by name
    runs_of_entrant: Counter[str | None]
    runs: list[RunFacts]
    total_runs: int
    single_runs: list[str]  # entrants that were asked each subject only once
    groups: int | None
    items_per_subject: list[float] | None  # least, median, most
    dropped: list[str]
    example: Explanation | None
    scatters: list[Scatter]
    leaderboard: Leaderboard  # of this campaign alone
    featured: list[str]  # the runs that a chart shows where it has room for only a few
    comparison: CrowdComparison
    aggregate: str  # in words
    breakdowns: list[Breakdown]
    mistakes: Mistakes | None
    tied: list[str]
    events: list[ReportEvent]
    earlier_events: int
    statements: list[Statement]
    claims: list[ClaimCheck]
    revision: str  # the id of `campaign`
    evidence: dict[str, Evidence]  # of each record that the report cites
    citation: Citation | None
    inputs: Inputs
    checkpoint: Checkpoint


def _example(view: CampaignView, runs: list[str]) -> Explanation | None:
    """The answer nearest to half credit, which shows most of the rule."""
    data, result = view.data, view.figure(runs[-1] if runs else "average_volunteer")
    if not (view.is_recomputed and result and result.means):
        return None
    rank = int(np.where(result.means.asked, np.abs(result.means.values - 0.51), 1).argmin())
    if runs:
        run = view.runs[runs[-1]].record
        return explain_replies(view, run.name, rank, view.replies(run))
    assert data.responses is not None
    _, answer, _ = max(data.responses.where(data.responses.subject == rank).rows(), key=lambda row: row[2])
    return explain_replies(
        view, "the volunteers' most common item", rank, [Reply(data.subjects[rank], 0, "answer", answer)]
    )


def _scatter(name: str, run: Means, volunteers: Means) -> Scatter:
    """Subjects are gathered on a grid, so that the chart has the same size for any cohort."""
    run, volunteers = run.where(run.asked), volunteers.where(run.asked)
    across, up = (np.rint(side.values * _GRID).astype(np.int64) for side in (volunteers, run))
    cells = np.bincount(across * (_GRID + 1) + up).tolist()
    lead = run.values - volunteers.values
    points = [(at // (_GRID + 1) / _GRID, at % (_GRID + 1) / _GRID, count) for at, count in enumerate(cells) if count]
    return Scatter(name, points, int((lead > 0).sum()), int((lead < 0).sum()))


def _scatters(view: CampaignView, runs: list[str]) -> list[Scatter]:
    average = view.baselines.get("average_volunteer")
    if not (average and average.means):
        return []
    return [_scatter(name, view.run_figures[name].means, average.means) for name in runs]


def _leading(board: Leaderboard, runs: list[str]) -> list[str]:
    """The leading entrants' latest runs, and never the best run of any. Then the others, latest first."""
    latest = [cell.runs[-1] for entrant in board.entrants for cell in entrant.campaigns.values() if cell]
    return list(dict.fromkeys([*latest, *reversed(runs)]))


def gather(view: CampaignView, summary_only: bool, count_all: bool, given: Measures | None = None) -> Facts:
    """The view's figures must be current, for they are taken from the records.

    With `summary_only` and `given`, no subject's data is read.
    """
    sheet = Sheet(view, count_all)
    campaign, recorded, measures = view.campaign, view.runs, given or measure(sheet)
    shown = shown_runs(view)
    rules = sorted((each.rule for each in view.by_rule.values()), key=lambda rule: rule.date)
    stored_scores = {name: stored for name in recorded if (stored := view.stored_scores(name))}
    scores, entrants = {name: stored.record for name, stored in stored_scores.items()}, field_of(view.history).names
    assert view.stored_baselines
    stored_baselines = view.stored_baselines.record
    baselines: dict[str, tuple[str | None, str | None]] = dict(measures.newer_baselines)
    baselines |= {name: (exact, stored_baselines.exact_match[name]) for name, exact in stored_baselines.exact.items()}

    def row(name: str, text: str, is_run: bool, values: tuple[str | None, str | None], measured: OfFigure) -> Row:
        by_rule = measured.under_other_rules | {view.rule.name: values[0]}
        exacts = [parse(by_rule[rule.name]) for rule in rules]
        return Row(name, text, is_run, parse(values[0]), parse(values[1]), measured.interval, exacts)

    def run_row(name: str) -> Row:
        stored = scores[name]
        text, values = name + not_asked(stored.answers), (stored.exact, stored.exact_match)
        found = row(name, text, True, values, measures.runs[name].figure)
        return found._replace(not_asked=stored.answers.get("not_asked", 0), entrant=entrants[view.name, name])

    def baseline_row(name: str) -> Row:
        baseline, text = BASELINES[name], label(name, campaign.consensus_label)
        return row(name, text, False, baselines.get(name, (None, None)), measures.baselines[name])._replace(
            definition=baseline.describe(view.cohort),
            by_volunteers=baseline.by_volunteers,
            by_subject=baseline.by_subject,
        )

    def run_facts(name: str) -> RunFacts:
        run, stored, measured = recorded[name].record, scores[name], measures.runs[name]
        is_partial, gap = measured.subjects < view.cohort.size, measures.comparison.differences[name].average_volunteer
        volunteers = stored_baselines.exact.get("average_volunteer")
        difference = parse(stored.exact) - parse(volunteers) if stored.exact and volunteers else None
        difference = (parse(gap.exact) if gap else None) if is_partial else difference
        beside = [(label(key, campaign.consensus_label), parse(exact)) for key, exact in measured.baselines.items()]
        later_rules = [rule for rule in rules if rule.date > run.date]
        interval = gap.interval if gap else None
        ids = recorded[name].id, stored_scores[name].id
        return RunFacts(
            run,
            stored.answers,
            difference,
            interval,
            later_rules,
            *ids,
            measured.subjects,
            beside if is_partial else [],
        )

    def claim_check(claim: Claim, measured: OfClaim) -> ClaimCheck:
        run, exact = scores.get(claim.figure), measured.under_other_rule
        if rule_of(claim, view) == view.rule.name:
            exact = run.exact if run else baselines.get(claim.figure, (None, None))[0]
        elif rule_of(claim, view) not in view.by_rule:
            run = exact = None
        return judge(claim, view, parse(exact), run.answers.get("not_asked", 0) if run else 0, measured.looks_like)

    attempts: Counter[str] = Counter()
    averaged = {run for standing in measures.column.teams.values() for run in standing.runs}
    for name in shown:
        attempts[entrants[view.name, name]] += (name in averaged) * (
            1 + (sum(scores[name].answers.values()) > view.cohort.size)
        )
    scored = [name for name in shown if scores[name].exact is not None]
    latest_events, earlier_events = events(view, shown, summary_only)
    board = Ranking([view], count_all, given={view.name: measures.column}).board()
    revision = view.history.campaigns[view.name].id
    leading = _leading(board, scored)
    featured, said = leading[:_FEATURED], statements(view, shown, list(measures.newer_baselines))
    cited = [revision, *(digest for statement in said for _, digest in statement.digests)]
    run_rows = {name: run_row(name) for name in shown}
    secrets = Secrets(view.ledger, view.name)
    return Facts(
        campaign=campaign,
        cohort=view.cohort,
        rule=view.rule,
        rules=[(rule, scorers.describe(rule, view.cohort.fields)) for rule in rules],
        rule_in_words=scorers.describe(view.rule, view.cohort.fields),
        recomputed=view.is_recomputed,
        ran_own_code=view.run_code and any(rule.source for rule in rules),
        summary_only=summary_only,
        rows=[*run_rows.values(), *map(baseline_row, BASELINES)],
        run_rows=run_rows,
        runs_of_entrant=Counter(each.entrant for each in run_rows.values()),
        runs=[run_facts(name) for name in shown],
        total_runs=len(recorded),
        single_runs=[entrant for entrant, count in attempts.items() if count == 1],
        groups=measures.groups,
        items_per_subject=measures.items_per_subject,
        dropped=[] if summary_only else secrets.without(view.data.details.dropped),
        example=None if summary_only else _example(view, scored),
        scatters=[] if summary_only else _scatters(view, [name for name in scored if name in leading[:_MOST_SCATTERS]]),
        leaderboard=board,
        featured=featured,
        comparison=measures.comparison,
        aggregate=aggregate_in_words(view),
        breakdowns=[] if summary_only else breakdowns(sheet.part, featured),
        mistakes=None if summary_only else mistakes(sheet.part, featured),
        tied=[] if summary_only else secrets.without(view.data.details.tied),
        events=latest_events,
        earlier_events=earlier_events,
        statements=said,
        claims=list(map(claim_check, campaign.claims, measures.claims, strict=True)),
        revision=revision,
        evidence=evidence(view.history, [*cited, *(each.id for each in (*recorded.values(), *stored_scores.values()))]),
        citation=citation(view.ledger, campaign),
        inputs=view.stored_inputs,
        checkpoint=Checkpoint.of(view.ledger),
    )
