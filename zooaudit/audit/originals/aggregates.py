"""The settings under which a campaign's items are aggregated."""

from collections.abc import Mapping
from copy import replace
from decimal import Decimal

import msgspec

from zooaudit.aggregation.merger import Settings
from zooaudit.answers.kinds.marks import MAX_COORDINATE
from zooaudit.records import Rule
from zooaudit.scoring.scorers import scorer_of


def aggregate_settings(stated: Mapping[str, str], rules: list[Rule]) -> Settings:
    """Two marks that both match one spot can be twice the tolerance apart, so that is the radius if none is stated.

    It is the first rule's that has one, so that a new rule moves no aggregate.
    """
    settings = msgspec.convert(dict(stated), Settings)
    tolerances = (getattr(scorer_of(rule), "tolerances", {}).get("default") for rule in rules)
    radii = (min(2 * tolerance, Decimal(MAX_COORDINATE)) for tolerance in tolerances if tolerance is not None)
    return settings if settings.radius is not None else replace(settings, radius=next(radii, None))
