"""Readers before the third froze any label and any address. What of that do a cohort's own tables show?"""

import re
from collections import Counter

import polars as pl

from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.originals.rereading import last_reader
from zooaudit.frozen import Tally
from zooaudit.ledger import Ledger
from zooaudit.ledger.erasure import lacks_originals
from zooaudit.ledger.publication import may_have_stray_labels
from zooaudit.readers.campaign.addresses import without_secrets
from zooaudit.readers.campaign.labels import labels_of, unknown_labels
from zooaudit.readers.campaign.stray_labels import EMAIL, NO_ONES_NAME, REMARK
from zooaudit.scoring.scorers import frozen_shape

_SELDOM = 2


def unscreened_cohort(ledger: Ledger, campaign: str) -> FrozenCohort | None:
    """The present one, if today's readers have not seen its source files and no longer can. A copy is already out."""
    revision = ledger.history.campaigns[campaign]
    data = FrozenCohort(ledger, revision.record.cohort)
    is_unread = last_reader(ledger.history, revision.id, data.record.reader) < 3
    return data if is_unread and not ledger.scope and lacks_originals(ledger, revision.record) else None


def labels_given(data: FrozenCohort, *tables: Tally | None) -> Counter[str]:
    """With the most answers that give each in one table."""
    given, shape = Counter[str](), frozen_shape(data.record)
    for tally in filter(None, tables):
        given |= unknown_labels(tally, labels_of(tally.answers, shape), (), data.record.campaign)
    return given


def doubtful_labels(data: FrozenCohort) -> list[str]:
    """The volunteers' names are gone with the files, so any label that is rare could be one."""
    if not may_have_stray_labels(data.record):
        return []
    known, is_voted = labels_given(data, data.references), "references" in data.record.aggregated
    return sorted(
        label
        for label, times in labels_given(data, data.responses, data.consensus).items()
        if (EMAIL.search(label) and (is_voted or label not in known))
        or (label not in known and not re.match(NO_ONES_NAME, label) and (times <= _SELDOM or REMARK.search(label)))
    )


def secret_addresses(data: FrozenCohort) -> int:
    """How many images' addresses and subjects' ids have a password or a token."""
    texts = pl.Series([*(data.details.images or ()), *data.order], dtype=pl.String)
    return int((without_secrets(texts) != texts).sum())
