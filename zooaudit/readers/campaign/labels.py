"""A source's labels: their aliases, and those that no reference has."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from zooaudit.answers import Shape, fold
from zooaudit.answers.kinds.category import JOINER, labels_in
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Tally
from zooaudit.spelling import exact_json


def _spelled(category: str) -> str:
    return JOINER.join(labels_in(category))


class Aliases:
    """Each label is renamed once, so two can change places."""

    def __init__(self, aliases: dict[str, str]) -> None:
        self._new = {_spelled(old): _spelled(new) for old, new in aliases.items()}

    def label(self, label: str) -> str:
        return self._new.get(_spelled(label), fold(label))

    def of(self, category: str) -> str:
        """Renamed as a whole, or else label by label."""
        if not self._new or category in self._new:
            return self._new.get(category, category)
        labels = labels_in(category)
        renamed = [self._new.get(label, label) for label in labels]
        return category if renamed == labels else _spelled(JOINER.join(set(renamed)))


def single_labels(categories: Iterable[str]) -> set[str]:
    return {label for category in categories for label in labels_in(category)}


def unknown_labels(tally: Tally, shape: Shape, known: Collection[str], place: str) -> Counter[str]:
    """With the number of answers that give each. A source that shares no label with the reference is misread."""
    given = Counter[str]()
    if not shape.has_labels:
        return given
    uses = np.bincount(tally.answer, tally.count).astype(np.int64).tolist()
    for text, count in zip(tally.answers, uses, strict=True):
        answer = exact_json.loads(text)
        for part in answer.values() if shape.channels else [answer]:
            for label in single_labels(shape.labels(part)):
                given[label] += count
    unknown = Counter({label: count for label, count in given.items() if label not in known})
    if known and given and len(unknown) == len(given):
        raise AuditError(
            f"{place}: none of its labels, {listed(dict(given.most_common()))}, is one of the reference's, "
            f"{listed(sorted(known))}. Check which column or task answer maps. If they are other names for the "
            'same things, add aliases = { "THIS LABEL" = "THE REFERENCE\'S" }.'
        )
    return unknown
