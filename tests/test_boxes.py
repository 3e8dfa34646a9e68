"""The boxes scorer, the matches that it shares with geometry, and boxes from an export. All data here is synthetic."""

import json
import random
import re
from ast import literal_eval
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support import as_csv
from test_scoring import explained
from test_zooniverse import HEADER, TOML, row

from zooaudit.scoring.scorers.boxes import Boxes
from zooaudit.scoring.scorers.geometry import Geometry

HUGE = [0, 0, 1_000_000, 1_000_000]


@pytest.mark.parametrize(
    ("overlap", "reference", "answer", "score"),
    [
        ("0.5", [[0, 0, 10, 10]], [[0, 0, 10, 5]], "1"),
        ("0.5", [[0, 0, 10, 10]], [[0, 0, 10, 4.999]], "0"),
        ("0.5", [[5, 0, 5, 10]], [{"x": 0, "y": 0, "width": 10, "height": 10}], "1"),
        ("0.1", [[0.1, 0, 0.1, 0.3]], [[0.1, 0, 1, 0.3]], "1"),
        ("0.5", [[0, 0, 1, 1]], [[2, 2, 1, 1]], "0"),
        ("0.5", [[0, 0, 10, 1], [3, 0, 10, 1]], [[1, 0, 10, 1], [-3, 0, 10, 1]], "1"),  # the best first would match one
        ("0.999999998000000001", [HUGE], [[0, 0, 999_999.999, 999_999.999]], "1"),
        ("0.999999998000000002", [HUGE], [[0, 0, 999_999.999, 999_999.999]], "0"),
        ("1e-18", [[999_999, 5, 0.001, 0.001]], [HUGE], "1"),
        ("0.5", [[1, 1, 0, 0]], [[1, 1, 0, 0], [1, 1, 0, 1]], "2/3"),
        ("0.5", [], [], "1"),
        ("0.5", [[0, 0, 1, 1]], [[0, 0, 1, 1], [1, 1, -1, 1]], "0"),
        ("0.5", [[0, 0, 1, 1]], [[0, 0]], "0"),
    ],
)
def test_a_reply(project, overlap, reference, answer, score):
    rule = f'scorer = "boxes"\noverlap = {overlap}'
    assert explained(project, rule, {"boxes": reference}, json.dumps({"boxes": answer}))["score"] == score


def test_the_trace_names_the_gate_and_the_boxes(project):
    part = {"category": "cat", "boxes": [[0, 0, 4, 4]]}
    reply = {"g": part | {"boxes": [[9, 9, 1, 1], [0, 0, 4, 2.5]]}, "m": part | {"category": "dog"}}
    assert explained(project, 'scorer = "boxes"', part, json.dumps(reply), True)["explanation"].split("\n") == [
        'g scores 2/3: category: "cat" matches; 1 matched: (0, 0, 4, 2.5) to (0, 0, 4, 4); '
        "1 unmatched in the answer: (9, 9, 1, 1)",
        'm scores 0: category: "dog" is not "cat", so the gate fails and the boxes do not count',
    ]


@pytest.mark.parametrize("scorer", [Geometry(Decimal(3)), Boxes(Decimal("0.3"))])
def test_a_trace_names_as_many_matches_as_the_score_counts(scorer):
    rng = random.Random(1)

    def part():
        marks = {tuple(rng.randint(1, 9) for _ in range(scorer.width)) for _ in range(rng.randrange(14))}
        return {"category": rng.choice("aaaab"), scorer.field: sorted(map(list, marks))}

    parts, left, right = [part() for _ in range(20)], *np.divmod(np.arange(400), 20)
    scored = scorer.score(scorer.columns(parts), scorer.columns(parts), left, right)
    for pair, (i, j) in enumerate(zip(left, right, strict=True)):
        ours, theirs = parts[i][scorer.field], parts[j][scorer.field]
        named = [
            tuple(map(literal_eval, both)) for both in re.findall(r"(\([^)]*\)) to (\([^)]*\))", scored.explain(pair))
        ]
        given, expected = {a for a, _ in named}, {b for _, b in named}
        assert len(given) == len(expected) == len(named)
        assert given <= set(map(tuple, theirs))
        assert expected <= set(map(tuple, ours))
        if ours or theirs:
            assert scored.levels[scored.level[pair]] == Fraction(2 * len(named), len(ours) + len(theirs))


def drawn(project, *marks, shape=""):
    project.write(
        "export.csv", as_csv([HEADER.split(), *(row(n, [each | {"tool": 0}]) for n, each in enumerate(marks))])
    )
    project.write("gold.csv", 'id,value\n55,"[[10, 20, 6, 6]]"\n')
    toml = TOML.replace("FIELD", "boxes").replace("SCORER", '"boxes"\noverlap = 1')
    project.write("campaign.toml", toml + f'answer = {{ boxes = {{ boxes = "T0"{shape} }} }}\n')
    return project


def test_shapes_from_either_front_end(project):
    outline = [{"x": 13, "y": 20}, {"x": 16, "y": 26}, {"x": 10, "y": 22.5}]
    found = drawn(
        project,
        {"x": 10, "y": 20, "width": 6, "height": 6},
        {"x": 16, "y": 26, "width": -6, "height": -6},
        {"x_center": 13, "y_center": 23, "width": 6, "height": 6, "angle": 0},
        {"x": 13, "y": 23, "r": 3, "angle": -8.7},
        {"x_center": 13, "y_center": 23, "r": 3},
        {"points": outline, "closed": True},
        {"points": outline, "guideLineX": 90, "guideLineY": 90},
        {"x": 10, "y": 20, "width": None, "height": 6},
        {"points": [*outline, {"x": None, "y": 1}]},
        shape=', shape = "circle"',
    ).record()
    assert (found["baselines"]["average_volunteer"]["exact"], found["items"]) == ("1", 7)
    project.write("run.csv", 'subject,boxes\n55,"[[10, 20, 6, 6], [0, 0, 1, 1]]"\n')
    assert project.record_run("run.csv", campaign="z")["exact"] == "2/3"
    project.ok("verify", "--deep")


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ({"x": 1, "y": 2}, "no rectangle, circle or polygon"),
        ({"x": 1, "y": 2, "rx": 3, "ry": 4}, "no rectangle, circle or polygon"),
        ({"x": 1, "width": 2}, "no rectangle, circle or polygon"),
        ({"x": 1, "y": 2, "width": 3, "height": 4, "angle": 30}, "rotated"),
        ({"x": 1, "y": 2, "width": "wide", "height": 4}, "no number"),
        ({"points": [1, 2]}, "no number"),
        ({"x": 1, "y": 2, "width": 1e7, "height": 4}, "within 1,000,000 pixels"),
    ],
)
def test_other_shapes_are_refused(project, mark, message):
    assert message in drawn(project, mark).refused("record", "campaign", ".")


def test_init_suggests_boxes(project):
    drawn(project, {"x": 10, "y": 20, "width": 6, "height": 5}).edit("gold.csv", "value", "boxes")
    (project.folder / "campaign.toml").unlink()
    project.ok("init", ".")
    assert '{ boxes = "T0" }' in project.read("campaign.toml")
    project.edit("campaign.toml", 'boxes = "CHOOSE"', 'boxes = "T0"')
    assert project.record()["baselines"]["average_volunteer"]["exact"] == "1"
