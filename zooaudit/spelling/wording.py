"""Figures and names as people read them, the same in the terminal, the reports and the site."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction

from zooaudit.spelling.fraction_text import parse, spell

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# An underscore inside a word and a number's own sign or point are harmless, and read better as they are.
_MARKDOWN = re.compile(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?![\d.])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SLIPS = {
    "pooled": "the mean over all answers pooled, not within each subject first",
    "exact_match": "the exact-match share",
    "without_self_pairs": "the permutation baseline without self-pairs",
    "answered_only": "the mean over answered subjects only",
}


def slip(name: str) -> str:
    return _SLIPS.get(name) or f"the figure under the rule {name.removeprefix('rule:')}"


def _exact(share: Fraction | str | float) -> Fraction:
    return parse(share) if isinstance(share, str) else Fraction(share)


def fraction(exact: Fraction | str) -> str:
    """An exact figure, unless it would fill the page."""
    text = exact if isinstance(exact, str) else spell(exact)
    return text if len(text) <= 400 else f"a fraction of {len(text) - 1:,} digits"


def _hundredths(share: Fraction | str | float) -> str:
    """Rounded half up from the exact value: a float would round 0.125% and 0.375% differently."""
    rounded = int(abs(_exact(share)) * 10_000 + Fraction(1, 2))
    return f"{rounded // 100}.{rounded % 100:02}"


def percent(share: Fraction | str | float | None) -> str:
    return "not defined" if share is None else f"{_hundredths(share)}%"


def points(difference: Fraction | str | float) -> str:
    """A difference in percentage points, with its sign."""
    exact = _exact(difference)
    return ("-" if exact < 0 else "+" if exact else "") + _hundredths(exact)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def not_asked[K: str](answers: Mapping[K, int] | None) -> str:
    """What must follow a run's figure wherever it appears, if it does not cover the whole cohort."""
    count = next((count for status, count in (answers or {}).items() if status == "not_asked"), 0)
    return f" (not asked {plural(count, 'subject')})" if count else ""


def series(words: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def long_date(iso: str) -> str:
    """In English, whatever the locale, so that a report has the same bytes everywhere."""
    year, month, day = map(int, iso[:10].split("-"))
    return f"{day} {_MONTHS[month - 1]} {year}"


def short(digest: str) -> str:
    return digest[:12]


def printable(text: str) -> str:
    """Spell out what would steer a terminal, break a line or reverse the reading order."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """JSON is TOML and YAML for text, numbers and lists. What they or a terminal would not keep is escaped."""
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(value, ensure_ascii=False))


def markdown_text(text: str) -> str:
    """One line that Markdown shows as it is."""
    line = printable(" ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", line)).translate(_ENTITIES)
