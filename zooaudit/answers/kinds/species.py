"""Species: how many there are of each, by folded label, in sorted order. One with a count of 0 is not there."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from zooaudit.answers.kinds.kind import Kind
from zooaudit.answers.scalars import fold, number
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json


class Species(Kind[dict[str, int]]):
    valid = "an object that gives each species once, with a whole number"
    expected = 'a JSON object of species and their counts. Write it like {"zebra": 3}, or {} for none'
    has_labels = True
    shown_as = "tally"
    nouns = ("species", "species")

    def in_brief(self, value: dict[str, int]) -> str:
        return " + ".join(value) or "nothing"

    def nothing(self, words: str) -> dict[str, int]:
        return {}

    def normalise(self, value: object) -> dict[str, int] | None:
        if type(value) is dict and value.keys() == {"species"} and isinstance(value["species"], dict):
            value = value["species"]  # a table's cell may hold the whole answer
        if type(value) is not dict:
            return None
        counts: dict[str, int] = {}
        for name, given in value.items():
            label, count = fold(exact_json.well_formed(name)), number(given)
            if not label or label in counts or not isinstance(count, int) or count < 0:
                return None
            counts[label] = count
        return {label: count for label, count in sorted(counts.items()) if count}

    def labels(self, value: dict[str, int]) -> list[str]:
        return list(value)

    def renamed(self, value: dict[str, int], rename: Callable[[str], str]) -> dict[str, int]:
        """Species that get one name are added up."""
        counts: Counter[str] = Counter()
        for label, count in value.items():
            counts[rename(label)] += count
        if (merged := self.normalise(dict(counts))) is None:
            raise ValueError("its counts add up to more than 10^15. Correct them")
        return merged

    def from_run_cell(self, cell: str, dot_is_decimal: bool) -> Json:
        with suppress(ValueError):
            return exact_json.loads(cell)
        return cell or None
