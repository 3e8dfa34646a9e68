"""What `init` may copy into campaign.toml, the file that people commit.

No cell is copied, since nothing tells a label from a name. Files, sheets and columns can be named after
people too, so a name is copied only where there is a reason to think that it is not.
"""

import re
from collections import Counter
from fnmatch import fnmatchcase
from glob import escape
from typing import NamedTuple

from zooaudit.answers import fold
from zooaudit.readers.campaign.guessing.preview import REFERENCE, SUBJECT, VOLUNTEER, Preview, Suggestion, kind_of

_PLAIN_WORDS = (
    "aggregated all annotation annotator answer batch benchmark by category citizen class classification clean click "
    "cohort consensus count crowd csv data dataset expert export file final full gold ground gz human id image input "
    "item jsonl key label list main marks meta metadata name note observation observer of old original output part "
    "participant people photo rater rating raw readme reference response result run sample set sheet source species "
    "standard subject survey table target task test train truth tsv txt user v value volunteer vote worker workflow "
    "xlsx zooniverse"
)
_WORD = re.compile(r"[^\W\d_]+|\d{5,}")  # a long number may be someone's id
_HEADING = re.compile(r"[^\W\d_]+([ _-][^\W\d_]+){0,2}")


class Listing(NamedTuple):
    """A table as campaign.toml may describe it. None stands for what the user has to fill in."""

    table: Preview
    label: str
    file: str | None
    sheet: str | None
    columns: set[str]


class SafeNames:
    def __init__(self, campaign: str, tables: list[Preview], unread: list[str], guess: Suggestion) -> None:
        self.tables, self.guess = tables, guess
        self.files = {file for table in tables for file in table.files}.union(unread)
        self.people = {fold(name) for table in tables for name in table.volunteers}
        self.plain = {word + end for word in _PLAIN_WORDS.split() for end in ("", "s")}
        self.plain |= set(_WORD.findall(fold(campaign))) - set(_WORD.findall(" ".join(self.people)))
        # Files that are alike count once, and names that only such files share prove nothing.
        self.uses = Counter(name for names in {frozenset(table.columns) for table in tables} for name in names)

    def masked(self, name: str) -> str:
        """As a pattern, with * for each word that could be a person's."""
        pattern = _WORD.sub(lambda word: word[0] if fold(word[0]) in self.plain else "\0", escape(name))
        return re.sub(r"\0([^/]*\0)?", "*", pattern)

    def _is_plain(self, name: str) -> bool:
        return all(fold(word) in self.plain for word in _WORD.findall(name))

    def _pattern(self, files: list[str]) -> str:
        if len(files) == 1 and self._is_plain(files[0]):
            return files[0]
        patterns = sorted({self.masked(file) for file in files})
        if len(patterns) == 1:
            return patterns[0]
        folder, slash, _ = patterns[0].rpartition("/")
        endings = {pattern[pattern.rfind(".") :] for pattern in patterns}
        return f"{folder}{slash}*{endings.pop() if len(endings) == 1 else ''}"

    def _matches_others(self, pattern: str, files: list[str]) -> bool:
        others = (file for file in self.files.difference(files) if file.count("/") == pattern.count("/"))
        return any(fnmatchcase(file, pattern) for file in others)

    def _columns(self, table: Preview) -> set[str]:
        """A first row may be data or prose, and a table may have a column for each volunteer."""
        if not table.has_header:
            return set(table.columns)
        names = {name for name in table.columns if fold(name) not in self.people and kind_of([name]) == "text"}
        plain = set(filter(self._is_plain, names))
        recurring = {name for name in names if name in table.columns[name].values}
        headings = set(filter(_HEADING.fullmatch, names - recurring))
        shared = {name for name in headings if self.uses[name] > 1}
        is_likely = len(shared) > 1 or any(SUBJECT.search(name) or VOLUNTEER.search(name) for name in headings)
        is_header = headings & plain or (is_likely and len(names) == len(table.columns) and not recurring)
        if len(table.columns) < 2 or not is_header:
            return plain
        is_reference = table is self.guess.reference and (self.guess.volunteers or REFERENCE.search(table.files[0]))
        return names if is_reference or table is self.guess.volunteers else plain | shared

    def listing(self, table: Preview) -> Listing:
        pattern = self._pattern(table.files)
        file = None if self._matches_others(pattern, table.files) or pattern.endswith("*") else pattern
        sheet = table.sheet if table.sheet and self._is_plain(table.sheet) else None
        return Listing(table, pattern, file, sheet, self._columns(table))
