"""Secrecy belongs to a subject and its reference. What would an open campaign give away of the secret ones?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from math import log
from typing import NamedTuple

import polars as pl

from zooaudit.audit.figures.cohort import FrozenCohort, shared_ranks
from zooaudit.audit.figures.excerpts import decode_asked_later
from zooaudit.frozen import Reply, decode_columns
from zooaudit.ledger import Ledger
from zooaudit.ledger.publication import secret_revisions
from zooaudit.readers.campaign.addresses import without_secrets
from zooaudit.records import Acceptance, Baselines, Cohort, Run, Scores, Target

_ALMOST_ALL = 0.8
_WITHOUT_DOUBT = 0.9  # of references from one file, however common the answers are
_FOR_ONE_KEY = log(100)  # which unrelated keys seldom reach


def _have_same_images(ours: FrozenCohort, theirs: FrozenCohort) -> bool:
    """By their whole addresses, since a file's name such as 1.jpg coincides as its id does."""
    our_ranks, their_ranks = shared_ranks(ours, theirs)
    if not (len(our_ranks) and ours.details.images and theirs.details.images):
        return False
    our = without_secrets(pl.Series(ours.details.images).gather(our_ranks))
    their = without_secrets(pl.Series(theirs.details.images).gather(their_ranks))
    are_same = (our == their).filter(our.str.contains("://") & their.str.contains("://"))
    return are_same.sum() >= _ALMOST_ALL * len(are_same) > 0


class Overlap(NamedTuple):
    """Of the ids that two cohorts share."""

    subjects: int
    alike: int  # have the same reference
    evidence: float  # the log of how much likelier that is of one answer key than of two that agree by chance
    same_images: bool

    @classmethod
    def of(cls, ours: FrozenCohort, theirs: FrozenCohort) -> Overlap:
        sides = (
            [data.references.answers[answer] for answer in data.references.answer[ranks].tolist()]
            for data, ranks in zip((ours, theirs), shared_ranks(ours, theirs), strict=True)
        )
        pairs = list(zip(*sides, strict=True))
        given, alike = Counter(our for our, _ in pairs), Counter(our for our, their in pairs if our == their)
        # A subject does not vouch for its own answer, so one that no other subject has is seldom matched by chance.
        chance = {answer: (given[answer] - 0.5) / len(pairs) for answer in alike}
        agreeing = sum(times * log(_ALMOST_ALL / chance[answer] + 1 - _ALMOST_ALL) for answer, times in alike.items())
        evidence = agreeing + (len(pairs) - alike.total()) * log(1 - _ALMOST_ALL)
        return cls(len(pairs), alike.total(), evidence, _have_same_images(ours, theirs))

    def is_one_key(self, share_a_file: bool) -> bool:
        """Subjects that are known to be the same may still be asked another question, whose answers agree by chance."""
        share = self.alike / max(self.subjects, 1)
        needed = 0 if share_a_file or self.same_images else _FOR_ONE_KEY
        return (share >= _ALMOST_ALL and self.evidence >= needed) or (share_a_file and share >= _WITHOUT_DOUBT)


class Secrets:
    """For one open campaign. A published copy has no secret tables, and so nothing to give away."""

    def __init__(self, ledger: Ledger, campaign: str) -> None:
        self.ledger, self.campaign, history = ledger, campaign, ledger.history
        self._data = cache(lambda id: FrozenCohort(ledger, id))
        self._overlap = cache(lambda ours, theirs: Overlap.of(self._data(ours), self._data(theirs)))
        self._cohorts = [revision.record.cohort for revision in history.revisions(campaign)]  # the present one first
        secret = () if ledger.scope else secret_revisions(history)
        self._secret = {each.name: each.cohort for each in secret if each.name != campaign}

    def _shares_a_file(self, secret: str) -> bool:
        ours, theirs = (
            {file for revision in self.ledger.history.revisions(name) for file in revision.record.sources}
            for name in (self.campaign, secret)
        )
        return not ours.isdisjoint(theirs)

    def _has_key(self, cohort: str, secret: str) -> bool:
        return self._overlap(cohort, self._secret[secret]).is_one_key(self._shares_a_file(secret))

    @property
    def shared_keys(self) -> dict[str, int]:
        """The secret campaigns whose references are in its present cohort, and for how many subjects."""
        shared = (name for name in self._secret if self._has_key(self._cohorts[0], name))
        return {name: self._overlap(self._cohorts[0], self._secret[name]).alike for name in shared}

    def _only_coincides(self, secret: str) -> bool:
        """Outside a cohort there is no reference to judge an id by. The ids inside speak for it."""
        is_related = self._shares_a_file(secret) or any(self._has_key(cohort, secret) for cohort in self._cohorts)
        overlap = self._overlap(self._cohorts[0], self._secret[secret])
        return not (is_related or overlap.same_images) and overlap.evidence < 0

    @cached_property
    def subjects(self) -> set[str]:
        """Those that a secret campaign has or had, outside the present cohort. No option gives them out."""
        related = (name for name in self._secret if not self._only_coincides(name))
        cohorts = {revision.record.cohort for name in related for revision in self.ledger.history.revisions(name)}
        secret = {subject for cohort in cohorts for subject in self._data(cohort).order}
        return secret and secret.difference(self._data(self._cohorts[0]).order)

    def without(self, subjects: Iterable[str]) -> list[str]:
        return [subject for subject in subjects if subject not in self.subjects]

    def _named(self, record: Cohort | Run, id: str) -> Iterator[tuple[str, Iterable[str]]]:
        """Each blob that can name subjects outside the cohort, with its ids."""
        read = self.ledger.blobs.read
        if isinstance(record, Cohort):
            yield record.details, self._data(id).details.left_out
            return
        for blob in filter(None, (record.replies, record.other_replies)):
            yield blob, decode_columns(read(blob), Reply)["subject"].to_list()
        if record.asked_later:
            yield record.asked_later, (each for _, ids in decode_asked_later(read(record.asked_later)) for each in ids)

    @cached_property
    def naming(self) -> set[str]:
        """Its blobs that name one of those subjects, though they are no table of a cohort."""
        events = self.ledger.history.by_campaign[self.campaign] if self.subjects else []
        records = {event.id: event.record for event in events if isinstance(event.record, Cohort | Run)}
        named = (each for id, record in records.items() for each in self._named(record, id))
        return {blob for blob, ids in named if not self.subjects.isdisjoint(ids)}

    def _tells(self, cohort: str) -> bool:
        """Is it an earlier one, with a secret subject or a secret reference?"""
        if self._data(cohort).record.scored_tables == self._data(self._cohorts[0]).record.scored_tables:
            return False
        has_subject = not self.subjects.isdisjoint(self._data(cohort).order)
        return has_subject or any(self._has_key(cohort, secret) for secret in self._secret)

    @cached_property
    def blobs(self) -> set[str]:
        """Those, the files that they came from, and all that was made of an earlier cohort that tells a secret."""
        found, tells = set(self.naming), cache(self._tells)
        for event in self.ledger.history.by_campaign[self.campaign]:
            match record := event.record:
                case Run() if not self.naming.isdisjoint([record.replies, record.other_replies]):
                    found.update(record.files, record.attachments)
                case Cohort() | Baselines() | Scores() | Acceptance() if tells(getattr(record, "cohort", event.id)):
                    found.update(blob for _, blob, target in record.pointers() if target is Target.DATA)
        return found


def hides_subjects(ledger: Ledger, campaign: str) -> bool:
    """Is it secret, or has it the answer key of a campaign that is? Then what has no --widen names no subject."""
    revision = next(ledger.history.revisions(campaign), None)
    return revision is not None and (revision.record.secret or bool(Secrets(ledger, campaign).shared_keys))
