"""A source's labels: their aliases, and those that no reference has."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache

import msgspec
import numpy as np

from zooaudit.answers import Shape, fold
from zooaudit.answers.kinds.category import JOINER, labels_in
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Tally
from zooaudit.spelling import exact_json

_members = msgspec.json.Decoder(dict[str, msgspec.Raw] | None).decode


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


def labels_of(answers: list[str], shape: Shape) -> list[set[str]]:
    """The single labels of each answer. Its marks, which are most of it, are not parsed."""
    fields = [field for field, kind in shape.kinds.items() if kind.has_labels]

    @cache
    def of_field(field: str, value: bytes) -> set[str]:
        return single_labels(shape.kinds[field].labels(exact_json.loads(value.decode())))

    def of_answer(text: str) -> set[str]:
        members = _members(text) or {}
        parts = map(_members, members.values()) if shape.channels else [members]
        return set[str]().union(*(of_field(field, bytes(part[field])) for part in parts if part for field in fields))

    return list(map(of_answer, answers))


def unknown_labels(tally: Tally, labels: list[set[str]], known: Collection[str], place: str) -> Counter[str]:
    """With the number of answers that give each. A source that shares no label with the reference is misread."""
    given = Counter[str]()
    for own, count in zip(labels, np.bincount(tally.answer, tally.count).astype(np.int64).tolist(), strict=True):
        for label in sorted(own):
            given[label] += count
    unknown = Counter({label: count for label, count in given.items() if label not in known})
    if known and given and len(unknown) == len(given):
        raise AuditError(
            f"{place}: none of its labels, {listed(dict(given.most_common()))}, is one of the reference's, "
            f"{listed(sorted(known))}. Check which column or task answer maps. If they are other names for the "
            'same things, add aliases = { "THIS LABEL" = "THE REFERENCE\'S" }.'
        )
    return unknown
