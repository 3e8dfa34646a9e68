"""A multiple-choice question of Inspect's: the model answers with a letter, which stands for a sample's own choice."""

import re
from dataclasses import dataclass

from zooaudit.answers import fold, from_reply
from zooaudit.readers.results import rows
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.rows import Content, Row

_LETTER = re.compile(r"\(?([a-z]|[0-9]{1,4})(?:\)|[).:]\s.*)?", re.DOTALL)  # C, (C) and "C) cat"


def _letter(position: int) -> str:
    """Inspect goes on from z with 1."""
    return chr(ord("a") + position) if position < 26 else str(position - 25)


def is_letter(label: object) -> bool:
    return isinstance(label, str) and len(label) == 1 and label.isascii() and label.isalpha()


@dataclass(frozen=True)
class Choices:
    by_letter: dict[str, str]

    @classmethod
    def of(cls, sample: Row, options: Options, were_lettered: bool) -> Choices | None:
        """None if a letter stands for itself. `were_lettered` if the log says that the model saw them so."""
        texts = sample.get("choices")
        if not texts or not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            return None
        if options.letters and not all(map(is_letter, texts)):
            return None
        if not were_lettered and any(map(is_letter, texts)):
            return None
        return cls({_letter(position): text for position, text in enumerate(texts)})

    def behind(self, answer: object) -> str | None:
        if not isinstance(answer, str) or not (match := _LETTER.fullmatch(label := fold(answer))):
            return None
        if not is_letter(label) and label in map(fold, self.by_letter.values()):  # such as "A. alba"
            return None
        choice = self.by_letter.get(match[1])
        return None if choice is None or fold(choice) == label else choice

    def meant_by(self, said: Content) -> Content:
        answer = from_reply(said[1]) if said[0] != "failed" else None
        if type(answer) is dict and len(answer) == 1:
            (answer,) = answer.values()
        return said if (choice := self.behind(answer)) is None else rows.answer(choice)
