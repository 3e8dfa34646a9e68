"""Is this run recorded already, perhaps under the name or date that an earlier zooaudit gave it?"""

from collections import defaultdict
from collections.abc import Mapping
from copy import replace
from datetime import date as Date

from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.originals.local_paths import public_name, without_paths, without_rooted_paths
from zooaudit.audit.originals.run import has_replies, restate
from zooaudit.errors import AuditError
from zooaudit.frozen import Reply
from zooaudit.ledger import Event
from zooaudit.readers.results import RunReading
from zooaudit.records import Run
from zooaudit.scoring.baselines import BASELINES
from zooaudit.spelling import canonical

STATED_MODEL = "stated_model"


def default_name(model: str, settings: Mapping[str, str], date: str) -> str:
    return f"{settings.get(STATED_MODEL, model)}-{date}".replace("/", "-")


def _without_paths(run: Run) -> Run:
    """As it would be recorded today. An earlier zooaudit kept some paths whole."""
    model, settings = public_name(run.model), {without_paths(key): without_paths(value) for key, value in run.settings}
    if stated := settings.pop(STATED_MODEL, None):
        settings |= {} if public_name(stated) == model else {STATED_MODEL: public_name(stated)}
    is_default = run.name == default_name(run.model, dict(run.settings), run.date)
    name = default_name(model, settings, run.date) if is_default else without_rooted_paths(run.name)
    return replace(run, name=name, model=model, settings=sorted(settings.items()))


def _name_taken(run: Run, place: str) -> AuditError:
    return AuditError(
        f"{place}: in {run.campaign}, the name {run.name!r} is taken by other content. Choose another with "
        "--name (in a folder, rename the file), or withdraw the recorded run with `zooaudit retract`."
    )


class KnownRuns:
    """A campaign's runs, by their result files."""

    def __init__(self, view: CampaignView) -> None:
        self.view, self.ledger = view, view.ledger
        self.by_file: defaultdict[str, list[Event[Run]]] = defaultdict(list)
        for event in view.runs.values():
            self.add(event)

    def add(self, event: Event[Run]) -> None:
        for file in event.record.files:
            self.by_file[file].append(event)

    def twins(self, event: Event[Run]) -> list[str]:
        """The other runs that have one of its result files, in the order of recording."""
        files = set(event.record.files) - {canonical.EMPTY_FILE}
        found = {twin for file in files for twin in self.by_file[file]} - {event}
        return [twin.record.name for twin in sorted(found, key=lambda twin: twin.position)]

    def _is_same(self, event: Event[Run], run: Run, replies: list[Reply]) -> bool:
        """Whatever its files are now called, and whichever subjects the reference has now."""
        recorded = event.record
        if recorded.files != run.files:
            return False
        is_read_alike = has_replies(self.ledger, recorded, replies)
        if recorded.reader < run.reader and not self.ledger.scope:
            recorded, _ = restate(self.ledger, event)
            if not is_read_alike and (recorded.replies, recorded.other_replies) == (run.replies, run.other_replies):
                raise AuditError(
                    f"An earlier zooaudit recorded these files as {recorded.name!r}, and read them differently. "
                    f"Review that with `zooaudit recompute {run.campaign}`, then add --accept."
                )
        elif recorded.reader < run.reader:  # a published copy has no originals to say what else was read otherwise
            settings = sorted((dict(run.settings) | dict(recorded.settings)).items())
            recorded = replace(recorded, format=run.format, read_with=run.read_with, settings=settings)
        storage = {field: getattr(run, field) for field in ("name", "replies", "other_replies", "manifest", "reader")}
        before, now = (replace(_without_paths(each), **storage) for each in (recorded, run))
        return is_read_alike and before == now

    def find(self, run: Run, reading: RunReading, is_named: bool, place: str) -> Event[Run] | None:
        """The same command must add nothing, also if an earlier zooaudit named or dated the run otherwise."""
        rivals = [(event, run)] if (event := self.view.runs.get(run.name)) else []
        for event in min((self.by_file[file] for file in run.files), key=len):
            earlier = event.record
            if earlier.files != run.files or (earlier.reader == run.reader and not event.before):
                continue
            # Earlier readers preferred a file's date to a --date a day away.
            days = abs(Date.fromisoformat(earlier.date) - Date.fromisoformat(run.date)).days
            date = earlier.date if reading.dates and days <= 1 else run.date
            name = run.name if is_named else run.name.removesuffix(run.date) + date
            if name in (earlier.name, _without_paths(earlier).name):
                rivals.append((event, replace(run, date=date)))
        same = next((event for event, as_then in rivals if self._is_same(event, as_then, reading.in_order)), None)
        if run.name in BASELINES or (rivals and not same):
            raise _name_taken(rivals[0][0].record if rivals else run, place)
        return same
