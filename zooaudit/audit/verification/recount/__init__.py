"""The figures once more, by arithmetic that shares no code with the scorers. The duplication is the point."""

import json
from fractions import Fraction

from zooaudit.audit.verification.recount.counts import Category, Counts
from zooaudit.audit.verification.recount.marks import Boxes, Geometry
from zooaudit.audit.verification.recount.pairs import Counted, Recount, Rows, averaged
from zooaudit.audit.verification.recount.species import Survey

__all__ = ["BASELINES", "RECOUNTS", "Counted", "Recount", "Rows", "averaged", "recount_of"]

BASELINES = ("average_volunteer", "majority_volunteer", "permutation")
RECOUNTS: dict[str, type[Recount]] = {
    "counts": Counts,
    "category": Category,
    "geometry": Geometry,
    "boxes": Boxes,
    "survey": Survey,
}


def recount_of(scorer: str, parameters: str, channels: list[str], references: Rows) -> Recount | None:
    recount = RECOUNTS.get(scorer)
    return recount(json.loads(parameters, parse_float=Fraction), channels, references) if recount else None
