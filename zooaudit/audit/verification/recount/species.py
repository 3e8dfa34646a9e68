"""The survey scorer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property

from zooaudit.audit.verification.recount.pairs import Recount, Score, Totals


class Survey(Recount[dict[str, int]]):
    @cached_property
    def _credit(self) -> Fraction:
        return Fraction(self.parameters.get("partial_credit", "1/2"))

    def read(self, part: dict[str, dict[str, int]]) -> dict[str, int]:
        edges = self.parameters.get("bins", [])
        return {name: max((e for e in edges if e <= n), default=n) for name, n in part["species"].items()}

    def score(self, reference: dict[str, int], answer: dict[str, int]) -> Score:
        earned = sum(1 if reference[name] == answer[name] else self._credit for name in reference if name in answer)
        return Fraction(earned, len(reference | answer)) if reference or answer else 1

    def all_pairs(self) -> Totals:
        total = sum(term for channel in range(self.channels) for term in self._terms(channel))
        alike: Counter[tuple[frozenset[Hashable], ...]] = Counter()
        for parts, times in zip(self.references, self.weights, strict=True):
            alike[tuple(frozenset(part if self._credit == 1 else part.items()) for part in parts)] += times
        return Fraction(total, self.channels), sum(times**2 for times in alike.values())

    def _terms(self, channel: int) -> Iterator[Fraction]:
        """Each pair of references that name a species earns the credit for it, and the rest if their bins agree."""
        holders: defaultdict[tuple[str, int | None], Counter[frozenset[str]]] = defaultdict(Counter)
        empty, credit = 0, self._credit
        for parts, times in zip(self.references, self.weights, strict=True):
            part = parts[channel]
            empty += 0 if part else times
            for name, edge in part.items():
                holders[name, None][frozenset(part)] += times
                holders[name, edge][frozenset(part)] += times
        yield Fraction(empty**2)
        for (_, shared_bin), lists in holders.items():
            by_union: defaultdict[int, int] = defaultdict(int)
            for ours, times in lists.items():
                for theirs, others in lists.items():
                    by_union[len(ours | theirs)] += times * others
            worth = credit if shared_bin is None else 1 - credit
            yield from (worth * Fraction(n, union) for union, n in by_union.items())
