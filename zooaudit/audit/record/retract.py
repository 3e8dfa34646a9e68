"""Withdraw a record from the results. It stays in the history."""

from collections.abc import Sequence
from typing import overload

from zooaudit.audit.history.names import find, path_of
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Event, History, open_ledger
from zooaudit.records import Archive, Campaign, Cohort, Retraction, Rule, Run


class Retracted(Outcome, frozen=True):
    id: str
    kind: str
    name: str
    added: bool


class Retractions(Outcome, frozen=True):
    records: list[Retracted]


def _dependents(history: History, event: Event) -> list[str]:
    """What is withdrawn by name along with a record. Refuses one whose withdrawal would mislead."""
    record, current = event.record, history.campaigns.get(event.campaign or "")
    if current is None or isinstance(record, Run):
        return []
    own = {each.id: each.record for each in history.by_campaign[current.record.name] if history.stands(each.id)}
    if isinstance(record, Cohort):
        # Other readers, or other rows left out, give the same tables another record.
        twins = [id for id, each in own.items() if isinstance(each, Cohort) and each.tables == record.tables]
        if current.record.cohort in twins:
            raise AuditError(
                f"This has the data of the present cohort of {record.campaign}. Record the corrected one first, "
                f"or retract {record.campaign}."
            )
        return [id for id in twins if id != event.id]
    if event.id not in (current.id, *current.record.rules):
        raise AuditError(f"This is an earlier revision of {path_of(record)}, and not in use. Retract it by its name.")
    return [id for id, each in own.items() if isinstance(record, Campaign) and isinstance(each, Run | Cohort)]


@overload
def retract(name: str, *, reason: str, db: StrPath | None = None) -> Retracted: ...  # type: ignore[overload-overlap]
@overload
def retract(name: Sequence[str], *, reason: str, db: StrPath | None = None) -> Retractions: ...
def retract(name: str | Sequence[str], *, reason: str, db: StrPath | None = None) -> Retracted | Retractions:
    """Withdraw a run, result archive, rule, earlier cohort or whole campaign, or a list of them: all or none.

    They stay in the history.
    """
    if not reason.strip():
        raise AuditError("--reason is empty. Say why: readers will see it.")
    if not (names := [name] if isinstance(name, str) else list(name)):
        raise AuditError("No name was given. Say what to withdraw.")
    with open_ledger(db, "write") as ledger:
        # All is decided before anything is withdrawn, so that the order of the names does not matter.
        history = ledger.history
        events = dict.fromkeys(find(history, each, Run, Archive, Rule, Cohort, Campaign) for each in names)
        due = [event for event in events if event.id not in history.withdrawn]
        for id in dict.fromkeys([id for event in due for id in (*_dependents(history, event), event.id)]):
            ledger.append(Retraction(id, reason.strip()))
    retracted = [Retracted(event.id, event.record.kind, path_of(event.record), event in due) for event in events]
    return retracted[0] if isinstance(name, str) else Retractions(retracted)
