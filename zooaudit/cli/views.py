"""Each command's outcome as lines for a person."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from zooaudit.cli.terminal import indent, table
from zooaudit.errors import listed
from zooaudit.spelling.wording import percent, plural, series, short
lazy from zooaudit.audit.archives.holdings import Holding
lazy from zooaudit.audit.archives.verdicts import CheckResult
lazy from zooaudit.audit.history.log import Log
lazy from zooaudit.audit.history.show import Shown
lazy from zooaudit.audit.record.archive import RecordedArchive
lazy from zooaudit.audit.record.retract import Retracted, Retractions
lazy from zooaudit.audit.verification.verify import Verification
lazy from zooaudit.publishing.bag import Exported
lazy from zooaudit.publishing.site.publish import Published

Lines = Iterator[str]

_SCOPES = {
    "standard": "Source files, result files, attachments and archives are withheld.",
    "with-results": "It includes the runs' original files and attachments. Source files and archives are withheld.",
    "summary-only": "It has nothing about single subjects, so readers cannot recompute.",
    "private": "It holds everything, volunteers' names included: do not publish it.",
}


def counts[K: str](counted: Mapping[K, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counted.items() if count)


def between(interval: Sequence[float] | None, spell: Callable[[float], str] = percent) -> str:
    return " to ".join(map(spell, interval or ()))


def recorded(added: bool, what: str, id: str) -> str:
    return f"Recorded {what} ({short(id)})." if added else f"Nothing added: {what} ({short(id)}) is recorded already."


def holding(held: Holding) -> str:
    return f"{held.campaign}/{held.run} in {held.archive}: {held.verdict} ({held.reason})"


def recorded_archive(result: RecordedArchive) -> Lines:
    yield recorded(result.added, f"result archive {result.name}", result.id)
    yield f"{plural(result.members, 'member')}, dated {result.date}."
    if result.links:
        yield f"{plural(result.links, 'link')} listed, but not followed: what they point to is not kept."
    yield from map(holding, result.runs) if result.runs else ["It holds no file of a recorded run."]


def retracted(result: Retracted | Retractions) -> Lines:
    records = getattr(result, "records", [result])
    for each in records:
        done = "Withdrew" if each.added else "Already withdrawn:"
        yield f"{done} {each.kind} {each.name} ({short(each.id)}). It stays in the history."
    if any(each.kind == "rule" for each in records):
        yield "Correct or remove the rule in campaign.toml, then run `record campaign` and `recompute`."


def checked(result: CheckResult) -> Lines:
    if len(result.files) > 1:
        yield f"{result.verdict}, of {len(result.files)} files:"
    for file in result.files:
        yield f"{file.verdict}: {file.original}{f' as {file.member}' if file.member else ''}: {file.reason}."
        yield f"  BLAKE3 of the original: {file.digest}"
        if file.rivals:
            yield f"  In doubt: {listed(file.rivals)}"
        if file.verdict == "different" and "cannot be read" in file.reason:
            yield "  To compare the answers, name the recorded run, or give --subject-field and --answer-field."
        if file.subjects:
            yield f"  Subjects: {listed(file.subjects, 20)}"


def verified(result: Verification) -> Lines:
    for finding in result.findings:
        yield f"{finding.code}: {finding.message}{f' (record {short(finding.record)})' if finding.record else ''}."
        yield f"  {finding.remedy}"
    if result.ok:
        yield f"The ledger is whole: {result.entries:,} entries, ending in {short(result.head or 'nothing')}."
    else:
        yield f"{plural(len(result.findings), 'finding')}."
    if result.published:
        yield "This is a published copy. Withheld from it:"
        roles = Counter(f"{item.kind} {item.role}" for item in result.withheld)
        yield from indent(table([[f"{count:,}", role] for role, count in sorted(roles.items())], [0]))
    yield from result.notes


def logged(result: Log) -> Lines:
    rows = [
        [
            e.recorded_at[:10],
            short(e.id),
            e.kind,
            e.campaign or "",
            e.date or "",
            ("(withdrawn) " if e.withdrawn else "")
            + ": ".join(filter(None, [None if e.kind == "campaign" else e.name, e.summary])),
        ]
        for e in result.entries
    ]
    yield from table([["recorded", "id", "kind", "campaign", "dated", "what"], *rows])


def shown(result: Shown) -> Lines:
    rows = [["id", result.id], ["recorded", result.recorded_at]]
    rows += [["withdrawn", result.withdrawn]] if result.withdrawn else []
    rows += [
        [key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)]
        for key, value in result.record.items()
    ]
    rows += [["file", f"{file.digest}  {file.name}"] for file in result.files]
    yield from table(rows + [["referenced by", id] for id in result.referenced_by])


def _exceptions(result: Published | Exported) -> Lines:
    if result.with_history:
        yield "It includes the subjects' data of earlier cohorts."
    if result.secret:
        yield f"Secret, and so with nothing about single subjects: {series(result.secret)}."


def published(result: Published) -> Lines:
    yield f"Published {series(result.campaigns)} to {result.directory}. {_SCOPES[result.scope]}"
    yield from _exceptions(result)
    if result.not_recomputed:
        yield f"Marked as not recomputed, for want of --run-code: {series(result.not_recomputed)}."
    if result.static:
        yield f"Open {Path(result.directory, 'index.html')} in a browser, or copy the folder to any static host."
    else:
        yield f"Serve it with: datasette {shlex.quote(result.directory)}"


def exported(result: Exported) -> Lines:
    yield f"Wrote a bag of {plural(result.files, 'file')} to {result.directory}. {_SCOPES[result.scope]}"
    yield from _exceptions(result)
