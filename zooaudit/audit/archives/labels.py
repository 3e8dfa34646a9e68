"""Whose result file does a member's path say that it is?

A recorded file goes by some labels: the names that it was recorded under, and its runs' names, models and entrants.
A path has labels too: each part, and the runs that its words name. That tells `a/results.jsonl` beside
`b/results.jsonl` from the two swapped.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import cache, cached_property

from zooaudit.answers import fold
from zooaudit.records import STATED_MODEL, Member, Run

_PUNCTUATION = re.compile(r"[\W_]+")


def labels_of(names: Iterable[str]) -> set[str]:
    """Harnesses write the model `org/model` as the folder `org__model`, or as `org-model`."""
    return {_PUNCTUATION.sub("-", fold(name)).strip("-") for name in names} - {""}


class RecordedFiles:
    """The result files of some runs. `names_in` gives a run's files under each name that they go by."""

    def __init__(self, runs: Iterable[Run] = (), names_in: Callable[[Run], list[Member]] = lambda run: []) -> None:
        self._runs: defaultdict[str, list[Run]] = defaultdict(list)
        for run in runs:
            for file in run.filled_files:
                self._runs[file].append(run)
        self.digests: Set[str] = set(self._runs)
        self._names_in, self.labels = names_in, cache(self._labels)

    def run_labels(self, digest: str) -> Set[str]:
        """Those that say whose it is. A file's own name may be as common as `results.jsonl`."""
        names: list[str] = []
        for run in self._runs.get(digest, []):
            models = [run.model, dict(run.settings).get(STATED_MODEL, "")]
            names += [run.name, run.entrant or "", *models, *(model.rpartition("/")[2] for model in models)]
        return labels_of(names)

    def _labels(self, digest: str) -> Set[str]:
        members = (member for run in self._runs.get(digest, []) for member in self._names_in(run))
        return self.run_labels(digest) | labels_of(member.name for member in members if member.digest == digest)

    @cached_property
    def by_label(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for digest in self._runs:
            for label in self.labels(digest):
                found[label].append(digest)
        return dict(found)

    @cached_property
    def _run_labels(self) -> set[str]:
        return {label for digest in self._runs for label in self.run_labels(digest)}

    @cached_property
    def _most_words(self) -> int:
        return max((label.count("-") + 1 for label in self._run_labels), default=0)

    def named_in(self, label: str) -> set[str]:
        """The runs' labels among its words. The longest wins, so `gpt-5-mini-final` does not name `gpt-5`."""
        words = label.split("-")
        ends = {start: range(start + 1, min(start + self._most_words, len(words)) + 1) for start in range(len(words))}
        spans = {(start, end): "-".join(words[start:end]) for start in ends for end in ends[start]}
        spans = {span: name for span, name in spans.items() if name in self._run_labels}
        longest = {
            (start, end): name
            for (start, end), name in spans.items()
            if sum(before <= start and end <= after for before, after in spans) == 1
        }
        # A letter or a number may be there by chance. It yields to a real name, and is no piece of a date or version.
        return {name for name in longest.values() if len(name) > 1 and any(map(str.isalpha, name))} or {
            name
            for (start, end), name in longest.items()
            if name.isalpha() or not any(map(str.isdigit, words[:start][-1:] + words[end:][:1]))
        }

    def is_name(self, name: str) -> bool:
        return not self.by_label.keys().isdisjoint(labels_of([name]))

    def compete(self, first: str, second: str) -> bool:
        """Are these files of one campaign, and of no one run?"""
        ours, theirs = self._runs.get(first, []), self._runs.get(second, [])
        is_shared = any(second in run.files for run in ours)
        return not is_shared and any(a.campaign == b.campaign for a in ours for b in theirs)
