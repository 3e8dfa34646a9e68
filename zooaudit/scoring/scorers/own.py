"""A user's own scoring function. Its source runs when it first has to score, and not before."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Real
from types import ModuleType

import numpy as np

from zooaudit.answers import Part
from zooaudit.answers.kinds import implied_by
from zooaudit.errors import AuditError
from zooaudit.scoring.scorers.pair import PairScorer
from zooaudit.scoring.scorers.scorer import PairScores
from zooaudit.spelling import canonical, exact_json
from zooaudit.spelling.exact_json import Json
from zooaudit.support.ragged import Integers


def _plain(value: Json) -> Json:
    """A fresh copy for each call, so that the function cannot change the data, with exact Fractions."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return Fraction(value) if isinstance(value, Decimal) else value


@cache
def _load(source: bytes, function: str) -> Callable[..., object]:
    module = ModuleType(f"zooaudit_scorer_{canonical.digest(source)[:12]}")
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(source, "scorer", "exec"), module.__dict__)
    loaded: Callable[..., object] = getattr(module, function)
    return loaded


def _exact(result: object) -> tuple[Fraction, str]:
    value, explanation = result if isinstance(result, tuple) and len(result) == 2 else (result, "")
    if isinstance(value, bool | np.bool_):
        value = int(value)
    if isinstance(value, Real | Decimal) and 0 <= float(value) <= 1:
        # Through text, so that the float 0.1 means 1/10.
        score = value if isinstance(value, Fraction) else Fraction(str(value))
        if 0 <= score <= 1:
            return score, exact_json.well_formed(str(explanation))
    raise ValueError(f"it returned {result!r}, not a number from 0 to 1")


class Own(PairScorer, frozen=True):
    function: str
    source: bytes
    parameters: frozendict[str, Json]

    def reads(self, fields: list[str]) -> dict[str, str]:
        return {field: implied_by(field) for field in fields}

    def describe(self, fields: list[str]) -> str:
        given = f", with the parameters {exact_json.dumps(dict(self.parameters))}" if self.parameters else ""
        return f"Answers are scored by the maintainers' own function, {self.function}{given}."

    def score_pair(self, reference: Part, answer: Part) -> tuple[Fraction, str]:
        try:
            function = _load(self.source, self.function)
            return _exact(function(_plain(reference), _plain(answer), **_plain(dict(self.parameters))))
        except (Exception, SystemExit) as error:
            raise AuditError(
                f"The scorer {self.function} failed on the reference {exact_json.dumps(reference):.200} and "
                f"the answer {exact_json.dumps(answer):.200}: {type(error).__name__}: {error}. Mend it."
            ) from error

    def score(self, references: list[Part], answers: list[Part], left: Integers, right: Integers) -> PairScores:
        with redirect_stdout(sys.stderr):  # a stray print must not break --json
            return super().score(references, answers, left, right)
