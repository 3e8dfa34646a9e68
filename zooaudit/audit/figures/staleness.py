"""Are a campaign's stored figures what its evidence gives today? If not, why; and storing new ones."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from zooaudit import readers
from zooaudit.audit.figures.cohort import FrozenCohort, changed_subjects
from zooaudit.audit.figures.stored import baselines_record, load_scores, read_otherwise
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import withholds, withholds_campaign
from zooaudit.audit.history.names import find_campaign
from zooaudit.audit.history.updates import revised_since
from zooaudit.audit.originals.rereading import Rereadings, add_excerpt, read_again
from zooaudit.errors import AuditError, DamageError
from zooaudit.frozen import Trace
from zooaudit.ledger import Draft, Event, Ledger
from zooaudit.records import Acceptance, Baselines, Inputs, Scores
from zooaudit.spelling import canonical
from zooaudit.spelling.fraction_text import spell
from zooaudit.spelling.wording import series

State = Literal["current", "stale", "differs"]
READING = "reading"
ASKED = "asked"
_MOST_EXAMPLES = 5


class Staleness(NamedTuple):
    state: State
    changed: list[str]
    only_reading: bool = False  # the maintainers changed nothing

    @classmethod
    def of(cls, changed: list[str], same_figures: bool, only_reading: bool = False) -> Staleness:
        """New code alone is no reason to stop anyone, unless it moved a figure."""
        if set(changed) - {"code"}:
            return cls("stale", changed, only_reading)
        return cls("current" if same_figures else "stale" if changed else "differs", changed)

    @property
    def message(self) -> str:
        state, changed, only_reading = self
        if state == "current":
            return "the scoring code changed, and gives every subject the same figure" if changed else "nothing changed"
        if state == "differs":
            return "the same inputs now give other numbers, so the stored figures cannot be trusted"
        if only_reading:
            return "no file changed, but this zooaudit reads the same evidence differently"
        if changed == ["code"]:
            return "no input changed: the software moved the figures"
        if set(changed) - {"code"} == {ASKED}:
            return "a run's files were first recorded on other subjects, and it was asked only those"
        if not changed:
            return "some figures are not stored for this cohort and rule"
        return f"the {series(changed)} changed" if changed[1:] else f"only the {changed[0]} changed"


_NOT_STORED = Staleness("stale", [])


@dataclass
class Review:
    """The view shows the campaign as today's readers read it, whether or not the ledger has that yet."""

    view: CampaignView
    rereadings: Rereadings

    @classmethod
    def of(
        cls, ledger: Ledger, name: str, rule: str | None = None, run_code: bool = False, to_accept: bool = False
    ) -> Review:
        """With `to_accept`, any corrected records go into the ledger itself, and `accept` must follow."""
        revision = find_campaign(ledger.history, name)
        if withholds_campaign(ledger, revision.record.name):
            raise AuditError(
                f"Everything about the subjects of {revision.record.name} is withheld from this published copy, so its "
                "figures cannot be recomputed. `zooaudit log` shows the stored ones."
            )
        rereadings = read_again(ledger, revision)
        if rereadings.corrections:
            ledger = ledger if to_accept and not rereadings.refusals else Draft(ledger)
            rereadings.correct(ledger)
        return cls(CampaignView.of(ledger, name, rule, run_code), rereadings)

    def _status(self, stored: Event[Baselines | Scores], is_reread: bool, same_figures: bool) -> Staleness:
        ledger = self.view.ledger
        changed = self.view.inputs.changed_from(ledger.inputs(stored.record))
        by_maintainers, by_readers = revised_since(ledger, stored)
        if is_reread or by_readers:
            return Staleness.of([*changed, READING], same_figures, not by_maintainers and "rule" not in changed)
        return Staleness.of(changed, same_figures)

    @cached_property
    def of_baselines(self) -> Staleness:
        view = self.view
        if (event := view.stored_baselines) is None:
            return _NOT_STORED
        stored = event.record
        if not view.fits(stored):
            return self._status(event, False, False)
        fresh = baselines_record(view.name, view.data.id, stored.rule, view.baselines, canonical.digest)
        # A baseline that a later zooaudit adds moves none of those that are stored.
        names = stored.exact.keys() | (fresh.exact.keys() if fresh.code == stored.code else set())
        sides = [[(b.exact.get(n), b.exact_match.get(n), b.means.get(n)) for n in names] for b in (fresh, stored)]
        return self._status(event, False, sides[0] == sides[1])

    @cached_property
    def other_answers(self) -> dict[str, list[tuple[Trace, str]]]:
        """By run, where today's readers take another answer out of a reply than the stored trace has."""
        view, found = self.view, {}
        for name in view.runs:
            stored = view.stored_scores(name)
            is_older = stored is not None and stored.record.reader < readers.VERSION
            if stored and is_older and withholds(view.ledger, stored.record):
                stored = None  # it is on an earlier cohort or reading, and so stale anyway
            traces = list(load_scores(view.ledger, stored.record).traces()) if stored and is_older else []
            found[name] = read_otherwise(view.ledger, stored.record, traces) if stored and traces else []
        return found

    def _of_run(self, name: str) -> Staleness:
        view = self.view
        if (event := view.stored_scores(name)) is None:
            return _NOT_STORED
        stored = event.record
        is_reread = stored.run != view.runs[name].id or bool(self.other_answers[name])
        if view.is_asked_otherwise(name):
            return Staleness("stale", [*self._status(event, is_reread, False).changed, ASKED])
        if not view.fits(stored):
            return self._status(event, is_reread, False)
        run = view.run_figures[name]
        fresh = (
            spell(run.exact),
            spell(run.exact_match),
            frozendict(run.answers),
            canonical.digest(run.means.encode()),
        )
        return self._status(event, is_reread, fresh == (stored.exact, stored.exact_match, stored.answers, stored.means))

    @cached_property
    def of_runs(self) -> dict[str, Staleness]:
        return {name: self._of_run(name) for name in self.view.runs}

    @cached_property
    def status(self) -> Staleness:
        each = [self.of_baselines, *self.of_runs.values()]
        if self.rereadings.corrections or self.rereadings.refusals:
            each.append(Staleness("stale", [READING], only_reading=True))
        stale, parts = [status for status in each if status.state == "stale"], {p for s in each for p in s.changed}
        return Staleness(
            "differs" if any(status.state == "differs" for status in each) else "stale" if stale else "current",
            [part for part in (*Inputs.__struct_fields__, ASKED, READING) if part in parts],
            bool(stale) and all(status.only_reading for status in stale),
        )

    @property
    def message(self) -> str:
        if refusals := self.rereadings.refusals:
            return "this zooaudit refuses what an earlier one read. " + "\n".join(refusals).removesuffix(".")
        return self.status.message

    @property
    def is_plainly_stale(self) -> bool:
        """By the records and the originals, without scoring anything."""
        view = self.view
        scored = [(run.id, view.stored_scores(name)) for name, run in view.runs.items()]
        return (
            bool(self.rereadings.corrections or self.rereadings.refusals or view.changed_inputs)
            or view.stored_baselines is None
            or any(scores is None or scores.record.run != id for id, scores in scored)
            or any(map(view.is_asked_otherwise, view.runs))
        )

    def _refuse_damage(self) -> None:
        if self.status.state == "differs" and self.view.rule.source:
            raise AuditError(
                f"The own scorer of {self.view.name} gives other numbers than it gave for the same inputs. Restore "
                "what it imports or reads, or add it again as a rule with a new name."
            )
        if self.status.state == "differs":
            raise DamageError(f"in {self.view.name}, {self.status.message}")

    def readable(self) -> CampaignView:
        """The view, stale or not, provided that today's readers accept its evidence."""
        return self.current() if self.rereadings.refusals else self.view

    def current(self) -> CampaignView:
        """The view, provided that its figures may be published."""
        self._refuse_damage()
        if self.status.state == "stale":
            name = self.view.name
            review = f" Review them with `zooaudit recompute {name}`, then add --accept."
            raise AuditError(
                f"The stored figures of {name} are stale: {self.message}.{'' if self.rereadings.refusals else review}"
            )
        return self.view

    def _subjects_changed(self) -> dict[str, list[str]]:
        results = [event.record for event in self.view.history.baselines[self.view.name] if event.is_result]
        if not results or results[-1].cohort == self.view.data.id:
            return {}
        changed = changed_subjects(FrozenCohort(self.view.ledger, results[-1].cohort), self.view.data)
        return {change: subjects for change, subjects in changed.items() if subjects}

    def _acceptance(self, reason: str, changed: dict[str, list[str]]) -> Acceptance:
        """The examples go out with this cohort, so they name no subject that left it."""
        view = self.view
        is_reread = any(READING in status.changed for status in (self.of_baselines, *self.of_runs.values()))
        counts = frozendict({change: len(ids) for change, ids in changed.items()})
        examples = {change: ids[:_MOST_EXAMPLES] for change, ids in changed.items() if change != "removed"}
        blob = view.ledger.blobs.put(canonical.encode(examples)) if examples else None
        return Acceptance(view.name, reason, counts, is_reread, view.data.id, blob)

    def accept(self, reason: str) -> bool:
        """Store what is not stored yet. True if anything was."""
        self._refuse_damage()
        if self.rereadings.refusals:
            return False
        view, ledger = self.view, self.view.ledger
        for confirmation in self.rereadings.confirmations:
            ledger.append(confirmation)
        is_due = self.of_baselines != Staleness("current", [])
        runs = [name for name, status in self.of_runs.items() if status != Staleness("current", [])]
        runs += [run.name for run in self.rereadings.additions.values() if run.name not in runs]
        runs += [name for name in view.runs if name not in runs and view.lacks_excerpts(name)]
        self.rereadings.complete(ledger)
        if is_due or runs:
            ledger.append(self._acceptance(reason, self._subjects_changed() if is_due else {}))
        if is_due:
            view.store_baselines()
        for name in runs:
            view.store_scores(name, view.run_figures[name])
        is_completed = add_excerpt(ledger, view.name)
        return bool(is_due or runs or is_completed or self.rereadings.confirmations or self.rereadings.corrections)


def current_view(ledger: Ledger, name: str, run_code: bool) -> CampaignView:
    """Where a copy withholds a campaign's subjects, only the digests can show that its figures are for its inputs."""
    if not withholds_campaign(ledger, name):
        return Review.of(ledger, name, None, run_code).current()
    if (review := Review(CampaignView.of(ledger, name, None, run_code), Rereadings())).is_plainly_stale:
        raise AuditError(f"The stored figures of {name} are stale.")
    return review.view
