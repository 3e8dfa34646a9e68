"""A multiple-choice question of Inspect's: the model answers with a letter, which stands for a sample's own choice."""

import re
from dataclasses import dataclass

from zooaudit.answers import fold, from_reply
from zooaudit.answers.kinds.category import JOINER
from zooaudit.readers.results import rows
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.rows import Content, Row

_LETTER = re.compile(r"\(?([a-z]|[0-9]{1,4})(?:\)|[).:]\s.*)?", re.DOTALL)  # C, (C) and "C) cat"
_BETWEEN_LETTERS = re.compile(r" and |[,/&;+|]")
_AROUND_LETTERS = re.compile(r"[ ()*$]")


def _letter(position: int) -> str:
    """Inspect goes on from z with 1."""
    return chr(ord("a") + position) if position < 26 else str(position - 25)


def is_letter(label: object) -> bool:
    return isinstance(label, str) and len(label) == 1 and label.isascii() and label.isalpha()


def offered(sample: Row) -> tuple[str, ...]:
    texts = sample.get("choices")
    return tuple(texts) if isinstance(texts, list) and all(isinstance(text, str) for text in texts) else ()


def keep_their_letters(texts: tuple[str, ...], options: Options) -> bool:
    return bool(options.letters) and not all(map(is_letter, texts))


@dataclass(frozen=True)
class Choices:
    by_letter: dict[str, str]
    takes_several: bool

    @classmethod
    def of(cls, texts: tuple[str, ...], options: Options, were_lettered: bool, takes_several: bool) -> Choices | None:
        """None if a letter stands for itself. `were_lettered` if the log says that the model saw them so."""
        if not texts or (not were_lettered and any(map(is_letter, texts))):
            return None
        by_letter = {_letter(position): text for position, text in enumerate(texts)}
        if keep_their_letters(texts, options):
            return cls({letter: letter.upper() for letter in by_letter}, takes_several) if takes_several else None
        return cls(by_letter, takes_several)

    def _letters_in(self, label: str) -> set[str]:
        """Inspect takes "A, C", "A and C", "A C" and "AC" for several, and none if one of them is no choice."""
        if self.takes_several:
            listed = _AROUND_LETTERS.sub("", _BETWEEN_LETTERS.sub(",", label.partition(".")[0]))
            for letters in (set(listed.split(",")) - {""}, set(listed)):
                if letters <= self.by_letter.keys():
                    return letters
        return {match[1]} if (match := _LETTER.fullmatch(label)) else set()

    def behind(self, answer: object) -> str | None:
        if not isinstance(answer, str) or not (letters := self._letters_in(label := fold(answer))):
            return None
        if not is_letter(label) and label in map(fold, self.by_letter.values()):  # such as "A. alba"
            return None
        chosen = JOINER.join(text for letter, text in self.by_letter.items() if letter in letters)
        return chosen if chosen and fold(chosen) != label else None

    def meant_by(self, said: Content) -> Content:
        answer = from_reply(said[1]) if said[0] != "failed" else None
        if type(answer) is dict and len(answer) == 1:
            (answer,) = answer.values()
        return said if (choice := self.behind(answer)) is None else rows.answer(choice)
