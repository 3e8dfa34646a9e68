"""Answers and scores as a page shows them. site.js repeats the three functions, for a static site's lists."""

import json
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

type Json = Any
Part = dict[str, Json] | None  # the answer to one channel, if it is valid


class Kind(NamedTuple):
    """What site.json says of a field's kind."""

    shown_as: str
    noun: str
    plural: str

    @property
    def is_drawn(self) -> bool:
        return self.shown_as not in ("text", "tally")


def folded(text: str) -> str:
    """Without case and accents."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.category(c).startswith("M"))
    return text.lower().upper()


def score(value: float | None) -> str:
    return "" if value is None else f"{int(abs(value) * 100 + 0.5) / 100:.2f}"


def signed(value: float | None) -> str:
    return ("" if not value else "+" if value > 0 else "\u2212") + score(value)


class Answers:
    """Reads the answers of one campaign. Numbers stay as they are spelled."""

    def __init__(self, channels: list[str], kinds: dict[str, Kind]) -> None:
        self.channels, self.kinds = channels, kinds
        self.drawn = [field for field, kind in kinds.items() if kind.is_drawn]
        self.tallied = [field for field, kind in kinds.items() if kind.shown_as == "tally"]
        self.in_words = lru_cache(1 << 16)(self._in_words)

    def parts(self, answer: str) -> dict[str, Part]:
        """By channel. Where there are none, the one part is under ""."""
        value = json.loads(answer, parse_float=str, parse_int=str)
        return {channel: value[channel] for channel in self.channels} if self.channels else {"": value}

    def _field(self, field: str, value: Json) -> str:
        if field in self.drawn:
            return f"{len(value)} {self.kinds[field].noun if len(value) == 1 else self.kinds[field].plural}"
        if field in self.tallied:
            return ", ".join(f"{name} {count}" for name, count in value.items()) or f"no {self.kinds[field].plural}"
        return str(value) if field == "category" else f"{field} {value}"

    def _part(self, part: Part) -> str:
        if part is None:
            return "no valid answer"
        return ", ".join(self._field(field, part[field]) for field in sorted(part, key="category".__ne__))

    def _in_words(self, answer: str) -> str:
        parts = self.parts(answer).items()
        return "; ".join(f"{channel}: " * bool(channel) + self._part(part) for channel, part in parts)
