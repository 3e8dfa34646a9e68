"""A survey task of a Zooniverse export: its choices, and the question that counts them."""

import re
from collections import Counter, defaultdict
from decimal import Decimal

import msgspec

from zooaudit.answers import as_text, clean, fold
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.readers.campaign.config import Task
from zooaudit.readers.campaign.workflow_branches import toml_key
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.spelling import exact_json

# The platform strips punctuation, so "3-5" arrives as 35, and "0-5" as 05.
PLAIN_COUNT = re.compile(r"[0-9]|10")


class Choice(msgspec.Struct):
    choice: str | int
    answers: JsonObject | None = None


decode_choices = msgspec.json.Decoder(list[Choice] | None, float_hook=Decimal).decode


def _texts(given: object) -> list[str]:
    """A question may allow several answers."""
    each = given if isinstance(given, list) else [given]
    return [clean(as_text(item) or str(item)) for item in each if item not in (None, "")]


class Survey:
    """One field, through all the batches of a source."""

    def __init__(self, task: Task) -> None:
        self._task, self._questions = task, set(map(fold, task.questions))
        self._ranges = {fold(value): count for value, count in task.ranges.items()}
        self._nothing = set(map(fold, task.nothing))
        self._asked: set[str] = set()
        self.chosen: set[str] = set()
        self._counted: set[str] = set()  # choices
        self._unclear: set[str] = set()  # counts
        self._numeric: defaultdict[str, set[str]] = defaultdict(set)  # questions, by the workflow versions in use

    def read(self, choices: list[Choice], version: str | None) -> tuple[str | None, int]:
        """A row's cell, None if a count is unclear, and how many choices are copies. A row in use has a `version`."""
        distinct = [choice for n, choice in enumerate(choices) if choice not in choices[:n]]
        counts: Counter[str] = Counter()
        is_clear = True
        for each in distinct:
            self.chosen.add(name := str(each.choice))
            answers = {question: _texts(given) for question, given in (each.answers or {}).items()}
            self._asked.update(answers)
            if version is not None:
                self._numeric[version].update(q for q, texts in answers.items() if any(map(str.isdigit, texts)))
            if fold(name) in self._nothing:
                continue
            given = [" and ".join(texts) for q, texts in answers.items() if texts and fold(q) in self._questions]
            self._counted.update([name] if given else [])
            counts[fold(name)] += not given
            for value in given:
                if fold(value) in self._ranges:
                    counts[fold(name)] += self._ranges[fold(value)]
                elif PLAIN_COUNT.fullmatch(value):
                    counts[fold(name)] += int(value)
                else:
                    is_clear = False
                    self._unclear.update([] if version is None else [value])
        return exact_json.dumps(counts) if is_clear else None, len(choices) - len(distinct)

    def unclear(self) -> str:
        values = sorted(self._unclear)
        return (
            f"in {self._task.key}, a count is not a number from 0 to 10. The export has {listed(values)}, and the "
            'platform saves a range such as "3-5" as 35. Look them up in the workflow, and give the lower edge of '
            f"each in ranges = {{ {', '.join(f'{toml_key(value[:80])} = N' for value in values[:12])} }}"
        )

    def check(self, place: str) -> None:
        """A name that misses its question or its choice would turn into counts of 1."""
        if not self.chosen:
            return
        uncounted = {name for name in self.chosen - self._counted if fold(name) not in self._nothing}
        named = [("question", self._task.questions, self._asked)]
        named += [("choice", self._task.nothing, self.chosen)] if uncounted else []
        for what, names, seen in named:
            for name in (name for name in names if fold(name) not in map(fold, seen)):
                raise AuditError(
                    f"{place}: the {what} {name!r} occurs nowhere in {self._task.key}. {nearest(name, sorted(seen))}"
                )
        counting = {version for version, asked in self._numeric.items() if self._questions & set(map(fold, asked))}
        others = set().union(*self._numeric.values()).difference(*(self._numeric[version] for version in counting))
        if self._questions and others:
            versions = sorted(version for version, asked in self._numeric.items() if asked & others)
            raise AuditError(
                f"{place}: the workflow versions {listed(versions)} have no {listed(self._task.questions)}, but "
                f"have numbers under {listed(sorted(others))}. If the question was renamed, list all its names, like "
                'count = ["HOWMANY", "HWMN"]. Otherwise name the versions to use with `where`.'
            )
