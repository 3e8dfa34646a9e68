"""From what a user types to the record that is meant."""

import re
from collections.abc import Iterator
from typing import cast

from zooaudit.answers import clean
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.ledger import Event, History
from zooaudit.records import AnyRecord, Campaign, Rule


def path_of(record: AnyRecord) -> str:
    return "/".join(filter(None, (getattr(record, "campaign", None), getattr(record, "name", None))))


def find_campaign(history: History, name: str) -> Event[Campaign]:
    if clean(name) in history.campaigns:
        return history.campaigns[clean(name)]
    if clean(name) in history.by_campaign:
        raise AuditError(f"The campaign {name!r} is withdrawn. `zooaudit log` has its history; or record it again.")
    hint = nearest(name, history.campaigns) if history.campaigns else "Start with `zooaudit record campaign DIR`."
    raise AuditError(f"The ledger has no campaign {name!r}. {hint}")


def find_rule(history: History, campaign: Campaign, name: str | None = None) -> Event[Rule]:
    """The one in force, unless another is named."""
    rules = {rule.record.name: rule for rule in history.rules(campaign)}
    if not rules:
        raise AuditError(
            f"Every rule of {campaign.name} is withdrawn. Put a new one in campaign.toml, and run "
            "`zooaudit record campaign` again."
        )
    if name is not None and name not in rules:
        raise AuditError(f"{campaign.name} has no rule {name!r}. {nearest(name, rules)}")
    return rules[name or list(rules)[-1]]


def _in_use(history: History) -> Iterator[Event]:
    for name, campaign in history.campaigns.items():
        yield campaign
        yield from history.rules(campaign.record)
        yield from history.runs[name].values()
    yield from history.archives.values()


def find[R: AnyRecord = AnyRecord](history: History, query: str, *kinds: type[R]) -> Event[R]:
    """By name, CAMPAIGN/NAME or a prefix of the id; last of all, the withdrawn record that last had the name."""
    query = clean(query)

    def is_named(event: Event) -> bool:
        return hasattr(event.record, "name") and query in (event.record.name, path_of(event.record))

    in_use = [event for event in _in_use(history) if isinstance(event.record, kinds or object)]
    every = [event for event in history.latest.values() if isinstance(event.record, kinds or object)]
    is_prefix = re.fullmatch("[0-9a-f]{4,64}", query.lower())
    found = (
        [event for event in in_use if is_named(event)]
        or [event for event in every if is_prefix and event.id.startswith(query.lower())]
        or sorted(filter(is_named, every), key=lambda event: (not event.is_superseded, event.position))[-1:]
    )
    if len(found) == 1:
        return cast(Event[R], found[0])
    if found:
        options = listed(f"{event.record.kind} {path_of(event.record)} {event.id[:12]}" for event in found)
        raise AuditError(f"{query!r} could be {options}. Name it as CAMPAIGN/NAME, or by its id.")
    what = " or ".join(kind.__name__.lower() for kind in kinds) or "record"
    raise AuditError(
        f"The ledger has no {what} {query!r}. {nearest(query, (history.name_of(event.id) for event in in_use))}"
    )
