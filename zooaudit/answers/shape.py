"""The fields and channels of an answer, and what makes one valid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from zooaudit.answers.kinds import kinds_of
from zooaudit.answers.kinds.category import Category
from zooaudit.answers.replies import NoAnswer
from zooaudit.errors import listed
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json

Part = dict[str, Json]  # the valid answer to one channel


@dataclass
class Shape:
    """The fields that an answer must have, each with the name of its kind, and its channels."""

    fields: dict[str, str]
    channels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.kinds = kinds_of(self.fields)
        self._can_be_bare = len(self.fields) == 1 and all(kind.can_stand_bare for kind in self.kinds.values())
        self.label_fields = [field for field, kind in self.kinds.items() if isinstance(kind, Category)]
        self.has_labels = any(kind.has_labels for kind in self.kinds.values())
        self.takes_bare_label = self._can_be_bare and not self.channels
        self._allows_extra_keys = all(kind.allows_extra_keys for kind in self.kinds.values())

    def split(self, answer: Json | NoAnswer) -> list[Part | None]:
        """One part for each channel, or a single part without channels; None where it is invalid."""
        if not self.channels:
            return [self.part(answer)]
        by_channel = answer if type(answer) is dict else {}
        return [self.part(by_channel.get(channel)) for channel in self.channels]

    def labels(self, part: Part) -> list[str]:
        """Its category, or its species."""
        return [label for field, kind in self.kinds.items() for label in kind.labels(part[field])]

    def spell(self, parts: list[Part | None]) -> str:
        return exact_json.dumps(dict(zip(self.channels, parts, strict=True)) if self.channels else parts[0])

    def joined(self, parts: Sequence[str]) -> str:
        """The same, from parts that are spelled already."""
        return exact_json.object_of(dict(zip(self.channels, parts, strict=True))) if self.channels else parts[0]

    def part(self, answer: Json | NoAnswer) -> Part | None:
        if self._can_be_bare and not isinstance(answer, dict | NoAnswer):
            answer = dict.fromkeys(self.fields, answer)
        if type(answer) is not dict:  # so a key given twice is invalid too
            return None
        if not self._allows_extra_keys and len(answer) != len(self.fields):
            return None
        part = {field: kind.normalise(answer.get(field)) for field, kind in self.kinds.items()}
        return None if None in part.values() else part

    def fault(self, answer: Json | NoAnswer, channel: int) -> str:
        """Why `split` finds that part invalid."""
        if isinstance(answer, NoAnswer):
            return answer.reason
        if self.channels:
            if type(answer) is not dict:
                return _not_an_object(answer, self.channels)
            if self.channels[channel] not in answer:
                return f"it lacks this channel, and has the keys {listed(answer)}"
            answer = answer[self.channels[channel]]
        if self._can_be_bare and not isinstance(answer, dict):
            answer = dict.fromkeys(self.fields, answer)
        if type(answer) is not dict:
            return _not_an_object(answer, self.fields)
        if lacking := [field for field in self.fields if field not in answer]:
            return f"it lacks {listed(lacking)}, and has the keys {listed(answer)}"
        for field, kind in self.kinds.items():
            if kind.normalise(answer[field]) is None:
                return f"{field} is {_shown(answer[field])}, which is not {kind.valid}"
        return f"it has keys beside the fields: {listed(key for key in answer if key not in self.fields)}"


def _shown(value: object) -> str:
    try:
        return f"{exact_json.well_formed(exact_json.dumps(value)):.80}"
    except ValueError as error:
        return str(error)


def _not_an_object(answer: object, keys: Iterable[str]) -> str:
    if isinstance(answer, exact_json.RepeatedKeys):
        return "it gives a key twice"
    return f"{_shown(answer)} is not one object with the keys {listed(keys)}"
