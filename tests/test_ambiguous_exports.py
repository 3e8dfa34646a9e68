"""What an export saves alike: a dropdown's selects, circles and triangles, polygons and curves. All synthetic."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_boxes import drawn
from test_workflows import account, path, refusal
from test_zooniverse import row, write

from zooaudit.readers.campaign.zooniverse.shapes import box

ROUND = {"x": 100, "y": 100, "r": 50, "angle": 0}


def dropdown(user, *labels, titles=("Adults", "Chicks")):
    chosen = ({"option": True, "value": "9f", "label": label} if label else {} for label in labels)
    return row(user, [{"select_label": title} | each for title, each in zip(titles, chosen, strict=True)])


def outline(*points, **keys):
    return {"closed": True, "points": [{"x": x, "y": y} for x, y in points]} | keys


CURVE = outline((0, 50), (50, -50), (100, 50), (50, 150))


def boxed(project, reference, *marks, shape=""):
    drawn(project, *marks, shape=shape and f", shape = {shape}").write("gold.csv", f'id,value\n55,"[{reference}]"\n')
    return project


@pytest.mark.parametrize("rows", [[("3", "4")], [("some", "none"), ("none", "many")], [("some", ""), ("", "Some")]])
def test_selects_that_can_be_confused_are_refused(project, rows):
    write(project, [dropdown(n, *labels) for n, labels in enumerate(rows)], '{ choice = "T0" }', "some")
    assert 'select = "Adults" in the field, or several with select = ["Adults", "Chicks"]' in refusal(project)


@pytest.mark.parametrize(
    ("select", "reference"), [('"adults"', "3"), ("1", "4"), ('["Chicks", "Adults"]', "Adults: 3 + Chicks: 4")]
)
def test_select_says_which_to_take(project, select, reference):
    rows = [dropdown("a", "3", "4"), dropdown("b", "4", "3")]
    assert account(write(project, rows, f'{{ choice = "T0", select = {select} }}', reference)) == ("1/2", {})


def test_selects_with_labels_of_their_own_need_no_key(project):
    rows = [dropdown("a", "Gull", "Flying"), dropdown("b", "Gull", "Nesting")]
    assert account(write(project, rows, '{ choice = "T0" }', "gull + flying")) == ("1/2", {})


@pytest.mark.parametrize(
    ("field", "titles", "words"),
    [
        ('choice = "T0", select = "Adult"', ("Adults", "Chicks"), "Did you mean 'Adults'"),
        ('choice = "T0", select = 2', ("Adults", "Chicks"), "select '2' occurs nowhere"),
        ('choice = "T0"', ("Menu", "Menu"), "select = 0"),
        ('choice = "T0", select = "Menu"', ("Menu", "Menu"), "give its number"),
        ('count = "T0", select = 0', ("Adults", "Chicks"), "select goes with choice"),
        ('count = "T0", shape = "circle"', ("Adults", "Chicks"), "shape makes no difference to count"),
    ],
)
def test_a_wrong_key_is_refused(project, field, titles, words):
    assert words in refusal(write(project, [dropdown("a", "3", "4", titles=titles)], f"{{ {field} }}", "3"))


def test_a_dropdown_that_is_a_sub_task_gives_its_options_number(project):
    rows = [path(n, **{"T0.0.0": {"selection": option, "option": True}}) for n, option in enumerate([0, 0, 1])]
    assert account(write(project, rows, '{ choice = "T0.0.0" }', "gull", 'aliases = { 0 = "gull" }')) == ("2/3", {})


@pytest.mark.parametrize(
    ("mark", "shape", "reference"),
    [
        (ROUND, '"circle"', [50, 50, 100, 100]),
        (ROUND, '"triangle"', [56.699, 50, 86.603, 75]),
        (ROUND | {"angle": 90}, '{ 0 = "triangle" }', [50, 56.699, 75, 86.603]),
        (CURVE, '"polygon"', [0, -50, 100, 200]),
        (CURVE | {"tool_label": "Nest"}, '{ nest = "bezier" }', [0, 0, 100, 100]),
        (outline((0, 50), (50, -50), (100, 50), auto_closed=True), '"bezier"', [0, 0, 100, 50]),
    ],
)
def test_shape_is_asked_for_and_decides_the_box(project, mark, shape, reference):
    assert "row 2: in T0, tool 0 may be a" in refusal(boxed(project, reference, mark))
    assert account(boxed(project, reference, mark, shape=shape)) == ("1", {})


@pytest.mark.parametrize(
    "marks",
    [
        [outline((0, 0), (10, 0), (10, 10), (0, 10))],
        [outline((0, 5), (5, 0), (10, 5), (5, 10)), outline((0, 0), (10, 5), (0, 10))],
        [{"x_center": 5, "y_center": 5, "r": 5, "toolType": "circle"}],
    ],
    ids=["either tool gives this box", "no curve has three points", "the new front end"],
)
def test_shape_is_not_asked_for_where_the_export_tells(project, marks):
    assert account(boxed(project, [0, 0, 10, 10], *marks)) == ("1", {})


def test_a_shape_of_another_kind_or_tool_settles_nothing(project):
    assert "a polygon or a bezier tool" in refusal(boxed(project, [0, 0, 1, 1], CURVE, shape='"circle"'))
    assert "tool '1' occurs nowhere" in refusal(boxed(project, [0, 0, 1, 1], CURVE, shape='{ 1 = "bezier" }'))


@given(st.lists(st.tuples(st.integers(-99, 99), st.integers(-99, 99)), min_size=1, max_size=7))
def test_the_box_of_a_curve_is_that_of_many_points_along_it(points):
    along, closed = [points[0]], [*points, points[0]]
    for start, control, end in zip(closed[::2], points[1::2], closed[2::2], strict=False):
        for t in (step / 200 for step in range(201)):
            along.append(
                [
                    (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c
                    for a, b, c in zip(start, control, end, strict=True)
                ]
            )
    xs, ys = zip(*along, strict=True)
    expected = [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    assert list(map(float, box(outline(*points, toolType="bezier")))) == pytest.approx(expected, abs=0.01)


def test_what_the_second_release_guessed_is_stale_until_it_is_said(project, second_release):
    boxed(project, [0, 0, 100, 100], CURVE)
    assert second_release("record", "campaign", ".")["baselines"]["average_volunteer"] == "0"
    assert 'shape = "bezier"' in json.dumps(project.figures(status=1)).replace('\\"', '"')
    boxed(project, [0, 0, 100, 100], CURVE, shape='"bezier"').revise()
    assert project.figures("--accept")["baselines"]["average_volunteer"]["exact"] == "1"


def test_init_lists_selects_and_shapes(project):
    write(project, [dropdown("a", "3", "4"), path("b", T1=[ROUND | {"tool": 0}])])
    (project.folder / "campaign.toml").unlink()
    project.ok("init", ".")
    assert 'select = "Chicks"' in project.read("campaign.toml")
    assert 'shape = "circle" or shape = "triangle"' in project.read("campaign.toml")
