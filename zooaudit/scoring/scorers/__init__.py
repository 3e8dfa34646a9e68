"""The scorers by name, and the way from a rule to its scorer."""

import re
from collections.abc import Mapping
from decimal import Decimal

import msgspec

from zooaudit.answers import Shape, extract
from zooaudit.answers.kinds import PLAIN, implied_by
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.records import OWN_SCORER, Cohort, Rule
from zooaudit.scoring.scorers.boxes import Boxes
from zooaudit.scoring.scorers.category import Category
from zooaudit.scoring.scorers.counts import Counts
from zooaudit.scoring.scorers.geometry import Geometry
from zooaudit.scoring.scorers.own import Own
from zooaudit.scoring.scorers.scorer import Scorer
from zooaudit.scoring.scorers.survey import Survey
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json

SCORERS: dict[str, type[Scorer]] = {
    "counts": Counts,
    "category": Category,
    "geometry": Geometry,
    "boxes": Boxes,
    "survey": Survey,
}
_EXTRACT = "extract"  # a parameter of every rule, which acts before the scorer


def extract_of(rule: Rule) -> str | None:
    pattern = exact_json.loads(rule.parameters).get(_EXTRACT)
    try:
        return pattern and _checked(pattern)
    except ValueError as error:  # only from an earlier release, where an own scorer could have a parameter of that name
        raise AuditError(f"The rule {rule.name!r}: {error}, in a rule with a new name.") from None


def _checked(pattern: object) -> str:
    if not (pattern and isinstance(pattern, str)):
        raise ValueError("extract must be a regular expression in quotes, like 'Label: (.+)'")
    extract.check(pattern)
    return pattern


def describe(rule: Rule, fields: list[str]) -> str:
    """The rule in words."""
    pattern = extract_of(rule)
    before = f"In a reply's text, the answer is the last match of the pattern {pattern}. " if pattern else ""
    return before + scorer_of(rule).describe(fields)


def scorer_of(rule: Rule, source: bytes = b"") -> Scorer:
    """Without its `source`, a user's own scorer can describe itself but has nothing to run."""
    parameters = exact_json.loads(rule.parameters)
    parameters.pop(_EXTRACT, None)
    if rule.scorer == OWN_SCORER:
        return Own(rule.function or "", source, frozendict(parameters))
    if rule.scorer not in SCORERS:
        raise AuditError(
            f"The rule {rule.name!r} uses the scorer {rule.scorer!r}, which is unknown here. Upgrade zooaudit."
        )
    scorer: Scorer = msgspec.convert(parameters, SCORERS[rule.scorer])
    return scorer


def frozen_kinds(rules: list[Rule], fields: list[str]) -> dict[str, str]:
    """The kind that each field is frozen as, in sorted order. Raises ValueError if the rules disagree.

    A plain value gives way to any other kind, and a field that a rule leaves unread is what its name implies.
    """
    fields = sorted(fields)
    readings = [scorer_of(rule).reads(fields) for rule in rules]
    frozen = {}
    for field in fields:
        kinds = {reading.get(field, implied_by(field)) for reading in readings}
        if len(kinds - {PLAIN}) > 1:
            raise ValueError(f"the rules read {field!r} as {listed(sorted(kinds))}. Make two campaigns.")
        frozen[field] = min(kinds - {PLAIN}, default=PLAIN)
    return frozen


def frozen_shape(cohort: Cohort) -> Shape:
    return Shape(dict(zip(cohort.fields, cohort.kinds, strict=True)), tuple(cohort.channels))


def shape_of(cohort: Cohort, rule: Rule) -> Shape | None:
    """None if the rule was written for other fields than the cohort now has."""
    frozen = frozen_shape(cohort)
    try:
        fields = scorer_of(rule).reads(cohort.fields)
    except ValueError:
        return None
    # An own scorer cannot take another rule's boxes or species for a number or text, so it gets them as they are.
    fields |= {f: frozen.fields[f] for f, kind in fields.items() if kind == PLAIN and not frozen.kinds[f].is_scalar}
    fits = all(kind in (frozen.fields[field], PLAIN) for field, kind in fields.items())
    return Shape(fields, frozen.channels) if fits else None


def spell_parameters(scorer: str, given: dict[str, Json]) -> str:
    """One spelling, so that equal rules have equal digests. Raises ValueError."""
    pattern = {_EXTRACT: _checked(given[_EXTRACT])} if _EXTRACT in given else {}
    given = {key: value for key, value in given.items() if key != _EXTRACT}
    if scorer != OWN_SCORER:
        if scorer not in SCORERS:
            raise ValueError(f"no scorer {scorer!r}. {nearest(scorer, [*SCORERS, 'FILE.py:FUNCTION'])}")
        known = [*SCORERS[scorer].__struct_fields__, "name", "date", "scorer", "note", _EXTRACT]
        for key in sorted(given.keys() - known):
            raise ValueError(f"unknown key {key!r}. {nearest(key, known)}")
        try:
            given = _stated(msgspec.convert(given, SCORERS[scorer]))
        except msgspec.ValidationError as error:
            raise ValueError(re.sub(r"`\$\.", "`", str(error))) from None
    return exact_json.dumps(_shortest(given) | pattern)


def _stated(scorer: Scorer) -> dict[str, object]:
    """Defaults are left out, so that a new parameter changes no earlier rule's id."""
    defaults = {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(scorer)
    }
    values = msgspec.structs.asdict(scorer)
    return {key: value for key, value in values.items() if value != defaults[key] or key in scorer.always_spelled}


def _shortest(value: object) -> Json:
    if isinstance(value, Mapping):
        return {key: _shortest(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_shortest(item) for item in value]
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 100:
        return exact_json.shortest(value)
    if not isinstance(value, str | int):
        raise ValueError(f"the parameter {value} is not text, a list, a table or a number of ordinary size")
    return value
