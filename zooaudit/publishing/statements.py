"""A report's statements of fact. Each is made only from digests that were compared, and shows them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from zooaudit.audit.catalog import Catalog
from zooaudit.audit.standing import Standing
from zooaudit.records import Baselines, Rule, Run
from zooaudit.wording import long_date, plural, series

_PARTS = {
    "subjects": "cohort",
    "references": "reference labels",
    "responses": "volunteer responses",
    "consensus": "consensus",
    "code": "scoring code",
}
_HOLDS = {
    "identical": "holds the identical result file of {run}.",
    "equivalent": "does not hold the identical result file of {run}. It has a file with {reason}.",
    "different": "does not hold the result file of {run}. The file in its place has {reason}.",
    "ambiguous": "cannot be said to hold the result file of {run}: {reason}.",
    "absent": "lacks at least one of the result files of {run}.",
}
_MOST_CHANGES = 10


class Statement(NamedTuple):
    holds: bool  # false where a reader would expect the opposite
    text: str
    digests: list[tuple[str, str]]


def _runs_scored(catalog: Catalog, baselines: Baselines) -> dict[str, Run]:
    return {
        id: catalog.ledger.get(id, Run)
        for id, history in catalog.scores.items()
        if any(catalog.inputs(scores).changed_from(catalog.inputs(baselines)) in ([], ["code"]) for scores in history)
        and history[0].campaign == baselines.campaign
    }


def _change(catalog: Catalog, before: Baselines, after: Baselines, shown: set[str]) -> Iterator[Statement]:
    old, new = catalog.inputs(before), catalog.inputs(after)
    changed = new.changed_from(old)
    if changed in ([], ["code"]) and before.exact == after.exact:
        return
    old_rule, new_rule = (catalog.ledger.get(each.rule, Rule) for each in (before, after))
    if "rule" in changed:
        event = f"The rule {old_rule.name} was replaced by {new_rule.name}, dated {long_date(new_rule.date)}."
    else:
        event = f"New figures were accepted under the rule {new_rule.name}."
    moved = [part for part in _PARTS if part in changed]
    same = [part for part in _PARTS if part not in changed and getattr(new, part)]
    text = event + (f" The {series([_PARTS[part] for part in moved])} changed." if moved else "")
    text += f" The {series([_PARTS[part] for part in same])} did not change." if same else ""
    digests = [(_PARTS[part], getattr(new, part)) for part in same]
    for part in moved:
        digests += [
            (f"{_PARTS[part]} {when}", getattr(side, part))
            for when, side in (("before", old), ("after", new))
            if getattr(side, part)
        ]
    yield Statement(not set(moved) - {"code"}, text, digests)

    earlier, later = _runs_scored(catalog, before), _runs_scored(catalog, after)
    for id, run in earlier.items():
        if id in later and id in shown:
            kept = series(
                [*["prompts and other attachments"] * bool(run.attachments), "settings", "answers", "inference date"]
            )
            text = f"The {kept} of {run.name} are unchanged: the same run record was scored before and after."
            yield Statement(
                True, text, [("run", id), ("answers", run.replies), *(("attachment", a) for a in run.attachments)]
            )
        elif id not in later:
            yield Statement(
                False, f"The run {run.name} that was scored before this change was withdrawn.", [("run", id)]
            )


def _archives(catalog: Catalog, id: str, run: Run) -> Iterator[Statement]:
    found = [(archive, catalog.checks.get((archive.id, id))) for archive in catalog.archives.values()]
    files = [("result file", digest) for digest in run.files]
    for (archive_id, archive), check in found:
        if check:
            text = f"The archive of {long_date(archive.date)} ({archive.name}) "
            text += _HOLDS[check.verdict].format(run=run.name, reason=check.reason)
            yield Statement(check.verdict == "identical", text, [*files, ("archive record", archive_id)])
    if found and not any(check for _, check in found):
        yield Statement(False, f"No recorded result archive holds the result file of {run.name}.", files)


def statements(standing: Standing, shown_runs: list[str]) -> list[Statement]:
    catalog, campaign, inputs = standing.catalog, standing.campaign, standing.stored_inputs
    runs = [catalog.runs[campaign.name][name] for name in shown_runs]
    if standing.recomputed:
        text = "Every figure under the rule in force was recomputed from the frozen inputs, and equals the stored one."
    else:
        text = "The figures are the stored ones, verified by hash and not recomputed: their scorer was not run."
    made = [Statement(standing.recomputed, text, [("fingerprint", inputs.fingerprint)])]

    history = catalog.baselines[campaign.name]
    # Figures accepted for an earlier rule, after the fact, are no step in the campaign's own course.
    course = [each for each in history if each.in_force]
    for before, after in list(pairwise(course))[-_MOST_CHANGES:]:
        made += _change(catalog, before, after, {run.id for run in runs})
    stored = {catalog.ledger.get(each.rule, Rule).name for each in course}
    if unstored := [rule.name for _, rule in catalog.rules(campaign) if rule.name not in stored]:
        text = (
            f"No figures were stored while {series(unstored)} was in force, so the ledger cannot show that the "
            "inputs were the same then. The figures above use today's inputs under every rule."
        )
        made.append(Statement(False, text, []))
    for id, run in runs:
        made += _archives(catalog, id, run)
        if twins := catalog.twins(run):
            others = series(twins[:5] + [plural(len(twins) - 5, "more run")] * (len(twins) > 5))
            made.append(
                Statement(
                    False, f"{run.name} has the same result file as {others}.", [("result file", d) for d in run.files]
                )
            )
    return made
