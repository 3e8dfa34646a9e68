"""Marks and boxes as arrays give what their definitions give one at a time."""

import json
import random
from decimal import Decimal

import numpy as np
import polars as pl
import pytest
from test_zooniverse import row, write

from zooaudit.answers import Shape
from zooaudit.answers.drawings import Drawings
from zooaudit.answers.drawn import Drawn, read_by_channel
from zooaudit.answers.kinds import KINDS
from zooaudit.scoring.scorers.boxes import Boxes
from zooaudit.scoring.scorers.geometry import Geometry
from zooaudit.scoring.scorers.scorer import Scorer
from zooaudit.spelling import exact_json

NUMBERS = ["0", "-0", "-0.0004", "0.001", "0.0005", "0.0015", "2.0625", "2.06250000000000000001", "7", "7.000", "100"]
NUMBERS += ["-3.25", "10.01", "999999.9995", "999999.001", "123456.78949999999999", "1e2", "1000001", "01", "null"]


@pytest.mark.parametrize(("name", "width"), [("marks", 2), ("boxes", 4)])
def test_cells_are_rounded_sorted_and_spelled_as_one_at_a_time(name, width):
    rng, kind = random.Random(1), KINDS[name]

    def cell():
        marks = (rng.choice([",", ", "]).join(rng.choices(NUMBERS, k=width)) for _ in range(rng.randrange(5)))
        return f"[{','.join(f'[{mark}]' for mark in marks)}]"

    cells = [cell() for _ in range(2000)] + ["", "NA", "[[]]", "[1,2]", "[[1,2,3]]", "[[1,2]]\n[[3,4]]"]
    drawings, is_read = Drawings.read(pl.Series(cells), kind)
    assert len(drawings.marks) > 100
    expected = [exact_json.dumps(kind.from_source_cell(each, True)) for each in pl.Series(cells).filter(is_read)]
    assert drawings.spelled() == expected


@pytest.mark.parametrize(("field", "marks"), [("marks", [[1, 2], [3, 4]]), ("boxes", [[1, 2, 3, 4]])])
def test_frozen_answers_are_split_as_one_at_a_time(field, marks):
    shape = Shape(dict(sorted({"category": "category", field: field}.items())), ("a", "b"))
    labels = ["é", f'"{field}":[[5,6]]}}', "\\", "a + b"]
    parts = [None, *({"category": label, field: each} for label in labels for each in ([], marks))]
    answers = [shape.spell([first, second]) for first in parts for second in parts]
    found = read_by_channel(shape, answers)
    assert all(isinstance(each, Drawn) for each in found)
    assert list(map(list, zip(*found, strict=True))) == [shape.split(exact_json.loads(text)) for text in answers]
    assert list(map(list, read_by_channel(shape, [shape.spell([None, None])]))) == [[None], [None]]


@pytest.mark.parametrize("span", [4, 40, 4000])
@pytest.mark.parametrize(
    "scorer", [Geometry(Decimal(0)), Geometry(frozendict(default=Decimal(3), b=Decimal(900))), Boxes(Decimal("0.1"))]
)
def test_the_permutation_baseline_is_that_of_every_pair(scorer, span):
    rng = random.Random(span)

    def part():
        marks = [[rng.randrange(-span, span) for _ in "xy"] for _ in range(rng.randrange(6))]
        sized = [mark + [rng.randrange(span) for _ in range(scorer.width - 2)] for mark in marks]
        return {"category": rng.choice("aab"), scorer.field: sorted(sized)}

    channels = [scorer.columns([part() for _ in range(60)]) for _ in range(2)]
    weights = np.array([rng.randint(1, 3) for _ in range(60)])
    for some in (channels[:1], channels):
        assert scorer.all_pairs(some, weights) == Scorer.all_pairs(scorer, some, weights)


def test_points_are_alike_however_an_export_spells_them(project):
    point, other = {"x": 2.0625, "y": 7, "tool": 0}, {"x": 9, "y": 9, "tool": 1}
    spellings = [[point], [other, point, point], [point | {"x": "2.0625"}], [point | {"r": 3}], [point | {"a": "b"}]]
    rows = [row(n, each) for n, each in enumerate([*spellings, [point | {"y": None}]])]
    write(project, rows, '{ points = "T0", tools = [0] }', json.dumps([[2.062, 7]]))
    recorded = project.ok("record", "campaign", ".")
    assert (recorded["baselines"]["average_volunteer"], recorded["items"]) == ("1", 5)
