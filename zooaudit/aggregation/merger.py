"""What it takes to aggregate one kind of answer."""

from decimal import Decimal
from typing import ClassVar

from msgspec import Struct

from zooaudit.aggregation.bags import Bags
from zooaudit.answers import Shape
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.kinds.marks import MAX_COORDINATE
from zooaudit.spelling.exact_json import Json

Values = list[Json]  # an answer's values in the fields that are merged


class Settings(Struct, frozen=True):
    """The [aggregate] table of campaign.toml. Frozen aggregates depend on the defaults, which can never change."""

    radius: Decimal | None = None
    overlap: Decimal = Decimal("0.3")
    support: Decimal = Decimal("0.3")

    def __post_init__(self) -> None:
        if self.radius is not None and not (self.radius.is_finite() and 0 <= self.radius <= MAX_COORDINATE):
            raise ValueError(f"radius must be from 0 to {MAX_COORDINATE:,} pixels")
        for name, share in (("overlap", self.overlap), ("support", self.support)):
            if not (share.is_finite() and 0 < share <= 1 and share == round(share, 3)):
                raise ValueError(f"{name} must be above 0 and at most 1, with at most three decimals")

    def suffice_for(self, shape: Shape) -> bool:
        return self.radius is not None or "marks" not in shape.fields.values()

    def spelled(self) -> dict[str, str]:
        """Those that are not the defaults, as a record holds them."""
        stated = (key for key in self.__struct_fields__ if getattr(self, key) != getattr(Settings(), key))
        return {key: f"{getattr(self, key).normalize():f}" for key in stated}


class Merger:
    is_slow: ClassVar[bool] = True  # then fewer subsets of a crowd are worth listing
    leaves_one_out: ClassVar[bool] = False  # of an even number of items, which are then no better than one fewer

    def __init__(self, answers: list[Values], settings: Settings, is_reference: bool) -> None:
        """For a reference, it should settle on one answer where it fairly can."""
        raise NotImplementedError

    def __call__(self, bags: Bags) -> tuple[list[Values] | Drawings, Bags]:
        """Each bag of answers as its aggregates, which it holds in proportion to their weights."""
        raise NotImplementedError

    def describe(self) -> str:
        """Ends the sentence "The aggregate takes ..."."""
        raise NotImplementedError
