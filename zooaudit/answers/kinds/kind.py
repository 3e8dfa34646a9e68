"""What every kind of answer provides. The defaults suit one that a table holds as JSON in a cell."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, Literal

from zooaudit.answers import cells
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json

# A "tally" is an object of labels and their counts. The last three are lists of marks, in the image's pixels: each
# [x, y], [x, y, width, height] or [x, y, x, y, ...].
type Form = Literal["text", "tally", "point", "rectangle", "polygon"]


class Kind[Valid = Json]:
    """What one field of an answer holds. `Valid` is the type of its one spelling."""

    valid: ClassVar[str] = "valid"  # ends the explanation "FIELD is VALUE, which is not ..."

    # The field name that implies this kind in a run's table, and for a user's own scorer. Claiming a name
    # changes how earlier campaigns with such a field are read there.
    field: ClassVar[str | None] = None
    expected: ClassVar[str] = "a valid answer as JSON"  # ends the message "'CELL' is not ..."
    can_be_summed: ClassVar[bool] = False  # may a source give it as "all - adults"?
    can_stand_bare: ClassVar[bool] = False  # as the only field, may a reply give it with no object around it?
    allows_extra_keys: ClassVar[bool] = True  # may an answer that holds it have keys besides its fields?
    is_scalar: ClassVar[bool] = False  # is it a number or text, which can be read as a plain value too?
    has_labels: ClassVar[bool] = False  # then it provides `labels` and `renamed`
    has_majority: ClassVar[bool] = True  # do volunteers who agree give just the same value?
    divides_report: ClassVar[bool] = True  # does a report gain by scores for each value that the reference has?

    shown_as: ClassVar[Form] = "text"  # on the site
    nouns: ClassVar[tuple[str, str]] = ("value", "values")  # for one, and several, of what a tally or a drawing holds

    @property
    def is_drawn(self) -> bool:
        return self.shown_as not in ("text", "tally")

    def normalise(self, value: object) -> Valid | None:
        """The one spelling of a JSON value, or None if it is invalid. A spelling normalises to itself."""
        raise NotImplementedError

    def nothing(self, words: str) -> Json:
        """The answer to suggest for a volunteer who said in these words that there is nothing to see."""
        return 0

    def labels(self, value: Valid) -> list[str]:
        """Those that a valid value names."""
        return []

    def renamed(self, value: Valid, rename: Callable[[str], str]) -> Valid:
        """A valid value with other labels. Raises ValueError with the fix."""
        return value

    def in_brief(self, value: Valid) -> str:
        """Names the slice of a cohort that has this valid value as its reference."""
        return str(value) if self.is_scalar else exact_json.dumps(value)

    def is_blank(self, cell: str) -> bool:
        """Does this cell of a source leave the response incomplete? R writes NA for an empty one."""
        return cell in ("", "NA", "na", "Na")

    def from_source_cell(self, cell: str, dot_is_decimal: bool) -> Json:
        """The value in a reference's or a volunteer's cell that is not blank. Raises ValueError with the fix."""
        with suppress(ValueError):
            if (value := self.normalise(exact_json.loads(cell))) is not None:
                return value
        raise ValueError(f"{cell[:80]!r} is not {self.expected}")

    def from_run_cell(self, cell: str, dot_is_decimal: bool) -> Json:
        """The JSON value in a model's cell. What is no number or list stays text, for `normalise` to judge."""
        if cell.startswith("["):
            with suppress(ValueError):
                return exact_json.loads(cell)
        number = cells.to_number(cell, dot_is_decimal)
        return (cell or None) if number is None else number
