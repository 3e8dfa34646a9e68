"""Is this run recorded already?"""

from collections import defaultdict
from collections.abc import Mapping
from copy import replace

from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.originals.local_paths import is_earlier_form
from zooaudit.audit.originals.run import has_replies, restate
from zooaudit.errors import AuditError
from zooaudit.frozen import Reply
from zooaudit.ledger import Event
from zooaudit.records import STATED_MODEL, Run
from zooaudit.scoring.baselines import BASELINES


def default_name(model: str, settings: Mapping[str, str], date: str) -> str:
    return f"{settings.get(STATED_MODEL, model)}-{date}".replace("/", "-")


def _name_taken(run: Run, place: str) -> AuditError:
    return AuditError(
        f"{place}: in {run.campaign}, the name {run.name!r} is taken by other content. Choose another with "
        "--name (in a folder, rename the file), or withdraw the recorded run with `zooaudit retract`. If this is a "
        "retry of that run, or its answers to new subjects, add it with --continues."
    )


def _as_shortened_in(run: Run, earlier: Run) -> Run:
    def today(recorded: str, public: str | None) -> str:
        return public if public and is_earlier_form(recorded, public) else recorded

    settings = [(key, today(value, dict(run.settings).get(key))) for key, value in earlier.settings]
    return replace(earlier, model=today(earlier.model, run.model), settings=settings)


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
        files = event.record.filled_files
        found = {twin for file in files for twin in self.by_file[file] if twin.record.name != event.record.name}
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
            recorded = replace(
                recorded, version=run.version, format=run.format, read_with=run.read_with, settings=settings
            )
        if event.record.reader < run.reader:
            recorded = _as_shortened_in(run, recorded)
        may_differ = ("name", "replies", "other_replies", "retried", "manifest", "reader")
        storage = {field: getattr(run, field) for field in may_differ}
        hidden = sorted((dict(run.hidden) | dict(recorded.hidden)).items())  # an earlier zooaudit kept no digests
        return is_read_alike and replace(recorded, hidden=hidden, **storage) == run

    def find(self, run: Run, replies: list[Reply], place: str) -> Event[Run] | None:
        """The same command must add nothing, also if the run has been continued since."""
        namesake = self.view.runs.get(run.name)
        if run.name in BASELINES or (
            namesake and not self._is_same(self.ledger.history.states_of(namesake)[0], run, replies)
        ):
            raise _name_taken(run, place)
        return namesake
