"""A category: a label, whatever its letter case and the spaces around it. Several have no order."""

from collections.abc import Callable

from zooaudit.answers import cells
from zooaudit.answers.kinds.kind import Kind
from zooaudit.answers.scalars import as_text, fold

JOINER = " + "


def labels_in(category: str) -> list[str]:
    """Folded and sorted. Text with a dangling + is one label, since joining its pieces would give others."""
    whole = fold(category)
    if JOINER not in whole:
        return [whole]
    labels = sorted(map(fold, whole.split(JOINER)))
    return labels if all(label and "+" not in label.split() for label in labels) else [whole]


class Category(Kind[str]):
    valid = "a label"
    field = "category"
    can_stand_bare = True
    is_scalar = True
    has_labels = True

    def normalise(self, value: object) -> str | None:
        return JOINER.join(labels_in(as_text(value) or "")) or None

    def nothing(self, words: str) -> str:
        return words

    def labels(self, value: str) -> list[str]:
        return [value]

    def renamed(self, value: str, rename: Callable[[str], str]) -> str:
        return rename(value)

    def is_blank(self, cell: str) -> bool:
        """NA can be a label."""
        return not cell.strip()

    def from_source_cell(self, cell: str, dot_is_decimal: bool) -> str:
        return JOINER.join(labels_in(cells.require_text(cell)))

    def from_run_cell(self, cell: str, dot_is_decimal: bool) -> str:
        """A label such as 007 keeps its spelling."""
        return cell
