"""What `record run` did, as lines for a person."""

import shlex

from zooaudit.audit.record.dry_run import DryRun
from zooaudit.audit.record.run import RecordedRun, RecordedRuns
from zooaudit.cli.dry_run_views import rehearsed
from zooaudit.cli.terminal import indent
from zooaudit.cli.views import Lines, counts, holding, recorded
from zooaudit.errors import listed
from zooaudit.spelling.wording import fraction, percent, plural, series


def _recorded_run(result: RecordedRun) -> Lines:
    yield recorded(result.added, f"run {result.name}", result.id)
    when = f"on {result.date}" if result.last_date == result.date else f"from {result.date} to {result.last_date}"
    retried = f", with {plural(result.retried, 'subject')} retried" * bool(result.retried)
    yield f"{result.model} {when}, read as {result.format}{retried}."
    if "stated_model" in result.settings:
        yield f"The file names the model, so --model {result.settings['stated_model']} is kept only as a setting."
    if result.shortened:
        yield f"Accounts and tokens are left out, and only a path's last part is kept: {series(result.shortened)}."
    exact = f" ({fraction(result.exact)})" if result.exact else ""
    yield f"Score under {result.rule}: {percent(result.exact)}{exact}. Answers: {counts(result.answers)}."
    if result.no_label:
        examples = listed(result.no_label_examples)
        yield f"{plural(result.no_label, 'valid answer')} named no label of the campaign, such as {examples}."
        yield "They score 0. If that is a matter of form, a rule with `extract` can say where the answer is."
    if result.unknown_stops:
        yield f"Replies with an unknown stop reason count as failed: {listed(result.unknown_stops, 5)}."
        yield "If it means that a reply is whole, retract the run and record it with --finished REASON."
    if result.not_rewritten:
        yield f"Left as written: {plural(result.not_rewritten, 'id')} that --subject-rewrite does not match."
    if result.answers["missing"]:
        yield "Missing subjects score 0. If the provider wrote a separate error file, it belongs to the run too."
    if any(result.answers.get(status) for status in ("failed", "missing", "not_asked")):
        yield f"To add replies for what it lacks, record them with --continues {shlex.quote(result.name)}."
    if result.unknown:
        yield f"Ignored: {plural(result.unknown, 'id')} that the reference does not have."
    if result.same_file_as:
        yield f"It has the same result file as {listed(result.same_file_as, 5)}."
    yield from map(holding, result.archives)


def _recorded_folder(result: RecordedRuns) -> Lines:
    for run in result.runs:
        first, *rest = _recorded_run(run)
        yield from [first, *indent(rest)]
    if result.passed_over:
        yield f"Passed over: {listed(result.passed_over, len(result.passed_over))}."
    yield f"{plural(len(result.runs), 'run')}, of which {sum(run.added for run in result.runs):,} new."


def recorded_runs(result: RecordedRun | RecordedRuns | DryRun) -> Lines:
    match result:
        case RecordedRun():
            return _recorded_run(result)
        case RecordedRuns():
            return _recorded_folder(result)
        case DryRun():
            return rehearsed(result)
