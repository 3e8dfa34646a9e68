"""More replies for a recorded run: a retry of its failures, or its answers to subjects that were added."""

import shlex
from copy import replace

import msgspec

from zooaudit.answers import clean, fold
from zooaudit.audit.figures.retries import retried_by
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.history.names import find
from zooaudit.audit.history.traits import MODEL, known_differences
from zooaudit.audit.originals.local_paths import public_name
from zooaudit.audit.originals.run import continue_reading, has_replies, reread, with_statements
from zooaudit.audit.record.description import Given, Material, describe, with_contents
from zooaudit.errors import AuditError
from zooaudit.ledger import Event
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.readers.results import Options
from zooaudit.records import LAST_REPLY, STATED_MODEL, Run
from zooaudit.spelling import canonical


def run_to_continue(view: CampaignView, name: str, given: Given) -> Event[Run]:
    event = view.runs.get(clean(name)) or find(view.history, name, Run)
    run = event.record
    if run.campaign != view.name:
        raise AuditError(f"{run.name} is a run of {run.campaign}, and not of {view.name}. Name one of that campaign.")
    if (present := view.runs.get(run.name)) is None or event.id not in view.history.readings_of(present):
        raise AuditError(f"The run {run.name!r} is withdrawn. Record all of its files again, with these, as one run.")
    if given.name is not None and clean(given.name) != run.name:
        raise AuditError(f"A run that is continued keeps its name, {run.name!r}. Leave out --name.")
    return present


def kept_options(view: CampaignView, run: Run) -> Options:
    """Those of its latest files. Refuses a run that cannot be continued here."""
    ledger = view.ledger
    if ledger.scope or lacks_originals(ledger, run):
        where = "A published copy lacks them. Use the original ledger" if ledger.scope else "They were erased"
        raise AuditError(f"To continue {run.name} takes its original files. {where}, or record a whole new run.")
    return msgspec.convert(ledger.manifest(run.manifest).options, Options)


def _as_part(view: CampaignView, run: Run, material: Material, given: Given) -> Run:
    """The new files as a run of their own. Where neither they nor the command name a model, it is the run's."""
    is_known = given.model is None or fold(public_name(given.model)) == fold(dict(run.settings).get(STATED_MODEL, ""))
    part, _ = describe(view.name, material, replace(given, model=run.model if is_known else given.model), view.data)
    if not is_known:
        return part
    hidden = (
        dict(part.hidden)
        if material.reading.models
        else dict(part.hidden) | {k: v for k, v in run.hidden if k == MODEL}
    )
    return replace(
        part, hidden=sorted(hidden.items()), settings=[each for each in part.settings if each[0] != STATED_MODEL]
    )


def _asked_later(view: CampaignView, event: Event[Run], newer: set[str], date: str) -> bytes:
    earlier = view.ledger.blobs.read(blob) if (blob := event.record.asked_later) else b"[]"
    return canonical.encode([*msgspec.json.decode(earlier), (date, sorted(newer))])


def continued(view: CampaignView, event: Event[Run], material: Material, given: Given) -> tuple[Run, list[bytes]]:
    """The run's next state, and its blobs. It is what all of its files would give together."""
    ledger, run, place = view.ledger, event.record, material.place
    view.replies(run)  # which refuses a table that was read for other fields
    reading, read_with, _ = reread(ledger, event)
    if not has_replies(ledger, run, reading.in_order):
        raise AuditError(
            f"An earlier zooaudit read the files of {run.name} differently. First review that with "
            f"`zooaudit recompute {shlex.quote(view.name)}`, then add --accept."
        )
    run = with_statements(run, reading)
    part = _as_part(view, run, material, given)
    if differences := list(known_differences(run, part)):
        raise AuditError(
            f"{place} cannot continue {run.name}: {'; '.join(differences)}. Send those requests again as the first "
            "were sent. If it is the record that is wrong, retract the run, and record all of its files together."
        )
    # Nobody chooses their subjects: a run that takes up one of the new ones was asked them all.
    newer, blobs = view.newer_than(event).difference(subject for subject, _ in reading.replies), []
    if not newer.isdisjoint(subject for subject, _ in material.reading.replies):
        blobs.append(_asked_later(view, event, newer, part.date))
    continue_reading(reading, material.reading, place)
    first, last = min(run.date, part.date), max(run.last_date, part.last_date)
    state = replace(
        run,
        date=first,
        settings=sorted(
            (dict(part.settings) | dict(run.settings) | ({LAST_REPLY: last} if last > first else {})).items()
        ),
        hidden=sorted((dict(part.hidden) | dict(run.hidden)).items()),
        read_with=part.read_with or read_with,
        continues=event.id,
        asked_later=canonical.digest(blobs[0]) if blobs else run.asked_later,
    )
    before, new = ledger.manifest(run.manifest).files, material.manifest
    listing = {
        "files": before["files"] + new.files["files"],
        "attachments": before["attachments"] or new.files["attachments"],
    }
    state, contents = with_contents(state, reading, replace(new, files=listing), view.data)
    return state, contents + blobs


def refuse_if_retry(view: CampaignView, rivals: list[Event[Run]], run: Run, material: Material, as_is: bool) -> None:
    for retry in retried_by(view, rivals, run, lambda: material.reading.in_order):
        if not (as_is and retry.may_be_whole):
            raise AuditError(
                f"{material.place} adds only replies for subjects that the run {retry.of!r} lacks. Add it to that run "
                f"with --continues {shlex.quote(retry.of)} or, in a folder of runs, put the files of both in one "
                "subfolder." + " If the model was asked everything again, add --as-is." * retry.may_be_whole
            )
