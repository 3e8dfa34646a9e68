"""What an export holds besides plain answers: other paths, tools, frames, shapes, copies and experts. All synthetic."""

import json
import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from support import as_csv
from test_zooniverse import HEADER, marks, row, write

CHOICE, COUNT, POINTS = '{ choice = "T0" }', '{ count = "T0" }', '{ points = "T0" }'


def path(user, **tasks):
    return row(user, None, annotations=json.dumps([{"task": task, "value": value} for task, value in tasks.items()]))


def block(when, meaning, source="volunteers"):
    return f"\n[[{source}.otherwise]]\n" + (f"when = {{ {when} }}\n" if when else "") + f"{meaning}\n"


def account(project):
    found = project.ok("record", "campaign", ".")
    for rows in found["rows"].values():
        assert rows["read"] == rows["used"] + sum(rows["left_out"].values())
    return found["baselines"]["average_volunteer"], found["rows"]["volunteers"]["left_out"]


def refusal(project):
    return project.refused("record", "campaign", ".")


def paste(project, message):
    project.append("campaign.toml", "\n" + re.search(r"\[\[.*(leave_out = true)", message, re.S)[0] + "\n")


def drawn(label, tool, x, frame=0):
    return {"tool": tool, "tool_label": label, "x": x, "y": 1, "frame": frame}


SKIPPED = [path("a", T1="Yes", T0=marks(0, 0)), path("b", T1="No"), path("c", T1="No"), path("d", T1="Too dark")]


def test_another_path_is_refused_until_a_block_says_what_it_means(project):
    message = refusal(write(project, [*SKIPPED, path("e", T1=None)], COUNT))
    assert all(words in message for words in ("export.csv, row 3", "T1 = 'No': 2", "T1 = 'Too dark': 1"))
    project.append("campaign.toml", block('t1 = ["no", "Yes"]', "answer = { n = 0 }") + block("", "leave_out = true"))
    assert account(project) == ("1/3", {"leave_out": 1, "incomplete": 1})
    project.ok("verify", "--deep")


@pytest.mark.parametrize(("task", "given", "reference"), [(CHOICE, "Fox", "fox"), (POINTS, marks(0), "[[1.5, 2]]")])
def test_the_offered_blocks_work_when_pasted(project, task, given, reference):
    odd = ['Say "no"', "two\nlines", "back\\slash", "\x1b[2J\u202e", "é 🦊", *map(str, range(9))]
    rows = [path("a", T0=given), *(path(f"v{n}", **{"T 1.0": [answer]}) for n, answer in enumerate(odd))]
    paste(project, write(project, rows, task, reference).cli("record", "campaign", ".").stderr)
    assert account(project) == ("1/9", {"leave_out": 6})


def test_a_shortcut_past_a_drawing_is_no_marks_unless_a_block_names_it(project):
    rows = [path("a", T0=marks(0, 0), T5=[]), path("b", T0=[], T5=["Nothing"]), path("c", T0=[], T5=["Blurred"])]
    write(project, rows, COUNT, extra=block('T5 = "Blurred"', "leave_out = true") + block("", "answer = { n = 2 }"))
    assert account(project) == ("1/2", {"leave_out": 1})


def test_a_block_fills_in_only_the_fields_that_it_gives(project):
    write(project, [path("a", T0=marks(0, 0), T1=marks(0)), path("b", T0=marks(0, 0), T2="No chicks")], COUNT)
    project.edit("campaign.toml", '"value" }', '"value", m = "value - value" }')
    project.edit("campaign.toml", COUNT, f'{COUNT}, m = {{ count = "T1" }}')
    project.append("campaign.toml", block("", "answer = { n = 2 }"))
    assert "row 3: otherwise number 1 applies, but its answer lacks 'm'" in refusal(project)
    project.edit("campaign.toml", "{ n = 2 }", "{ m = 0 }")
    assert account(project) == ("1/2", {})


@pytest.mark.parametrize(
    ("blocks", "message"),
    [
        (block('T1 = "Noo"', "leave_out = true"), "Did you mean 'No'"),
        (block('T7 = "No"', "leave_out = true"), "the task 'T7' occurs nowhere"),
        (block("", "answer = { m = 0 }"), "there is no field 'm'"),
        (block("", 'answer = { n = "none" }'), "answer.n is no valid count"),
        (block('T1 = "No"', ""), "either answer or leave_out"),
        (block("", "leave_out = true") * 2, "number 2 can never apply"),
        (block("", "leaveout = true"), "Did you mean 'leave_out'"),
        ("[volunteers.otherwise]\nleave_out = true", "double brackets"),
    ],
)
def test_a_wrong_block_is_refused(project, blocks, message):
    assert message in refusal(write(project, SKIPPED, COUNT, extra=blocks))


def test_rows_outside_the_cohort_refuse_nothing(project):
    others = [path("b", T1="No"), row("c", "text"), row("d", [drawn("Egg", 0, 1, frame=4), {"tool": 0, "points": []}])]
    rows = [row("a", [drawn("Adult", 0, 1)]), *([*each[:-1], 56] for each in others)]
    assert account(write(project, rows, '{ points = "T0", tools = [0] }', "[[1, 1]]")) == ("1", {"outside_cohort": 3})


def test_an_export_as_the_reference_takes_blocks_and_its_author_is_no_volunteer(project):
    rows = [
        path("x", T0=[], T5=["Nothing"]),
        path("x", T0="Fox"),
        path("a", T0=[], T5=["Nothing"]),
        path("b", T0="Fox"),
    ]
    rows[0][5] = "true"
    meaning = 'answer = { category = "empty" }'
    write(project, rows, CHOICE, extra=block("", meaning))
    reference = '"export.csv"\nlayout = "zooniverse"\nwhere = { gold_standard = "true" }'
    project.edit("campaign.toml", '"gold.csv"\nsubject = "id"', reference)
    project.edit("campaign.toml", '"value"', CHOICE)
    assert "[[reference.otherwise]]" in refusal(project)
    project.append("campaign.toml", block('T5 = "Nothing"', meaning, "reference"))
    assert account(project) == ("1/2", {"gold_standard": 1, "expert": 1})


@pytest.mark.parametrize("later", [[drawn("Chick", 0, 3)], []])
def test_renumbered_tools_are_refused_by_number_and_read_by_label(project, later):
    rows = [row("a", [drawn("Adult", 0, 1)]), row("b", [drawn("Adult", 1, 1), *later], version="2.2")]
    assert "tool 1 is 'Adult' in '2.2'" in refusal(write(project, rows, reference="1"))
    project.edit("campaign.toml", "[0]", '["Adults"]')
    assert "Did you mean 'Adult'" in refusal(project)
    project.edit("campaign.toml", "Adults", "adult")
    assert account(project) == ("1", {})


def test_a_mark_with_no_label_is_not_taken_for_another_tools(project):
    rows = [row("a", [drawn("Adult", 0, 1)]), row("b", marks(0, key="toolIndex"))]
    assert "have no tool_label" in refusal(write(project, rows, '{ count = "T0", tools = ["Adult"] }'))


@pytest.mark.parametrize(("frame", "score"), [("0", "1"), ("1", "1/2"), ('"all"', "1/2")])
def test_frames_are_chosen_or_pooled(project, frame, score):
    rows = [row("a", [drawn("Adult", 0, 1, frame) for frame in (0, 1)]), row("b", [drawn("Adult", 0, 1)])]
    assert "on the frames '0', '1'" in refusal(write(project, rows, COUNT, "1"))
    assert "frame '2' occurs nowhere" in refusal(write(project, rows, '{ count = "T0", frame = 2 }'))
    assert account(write(project, rows, f'{{ count = "T0", frame = {frame} }}', "1")) == (score, {})


def test_each_shape_gives_its_centre(project):
    shapes = [
        {"x": 50, "y": 40.5},
        {"x": 50, "y": 40.5, "r": 9, "angle": 3},
        {"x": 50, "y": 40.5, "rx": 9, "ry": 2, "angle": 3},
        {"x": 20, "y": 30, "width": 60, "height": 21},
        {"x": 20, "y": 30, "width": 60, "height": 21, "angle": 45},
        {"x1": 0, "y1": 1, "x2": 100, "y2": 80},
        {"x_center": 50, "y_center": 40.5, "r": 9, "toolType": "circle"},
        {"x_center": 50, "y_center": 40.5, "width": 9, "height": 9, "angle": 1, "displayTime": 0.5},
    ]
    rows = [row(f"v{n}", [shape | {"tool": 0}]) for n, shape in enumerate(shapes)]
    assert account(write(project, rows, POINTS, "[[50, 40.5]]")) == ("1", {})


@pytest.mark.parametrize(
    "shape", [{"points": [{"x": 1, "y": 1}]}, {"x": 1, "width": 5}, {"x": 1, "y": 1, "radius": 5, "spread": 9}]
)
def test_a_shape_with_no_known_centre_is_refused(project, shape):
    write(project, [row("a", [*marks(0), shape | {"tool": 1}])], POINTS, "[[1.5, 2]]")
    assert "row 2: in T0, a mark with" in refusal(project)
    project.edit("campaign.toml", POINTS, '{ points = "T0", tools = [0] }')
    assert account(project) == ("1", {})


def test_only_an_exact_copy_of_a_mark_counts_once(project):
    (mark,) = marks(0)
    rows = [row("a", [mark, dict(reversed(mark.items())), *marks(0, 0)]), row("b", [mark, mark | {"details": [1]}])]
    found = write(project, rows).ok("record", "campaign", ".")
    assert (found["baselines"]["average_volunteer"], found["copied_marks"]) == ("1", 2)


def test_one_classification_counts_once_across_exports(project):
    rows = [row("a", marks(0, 0)), row("not-logged-in-1", [])]
    write(project, rows).edit("campaign.toml", "export.csv", "export*.csv")
    again = [rows[1][0], "not-logged-in-2", *rows[1][2:]]
    project.write("export2.csv", as_csv([HEADER.split(), again]))
    assert account(project) == ("1/2", {"copy": 1})
    project.write("export2.csv", as_csv([HEADER.split(), [again[0], *row("b", marks(0))[1:]]]))
    assert "export.csv, row 3 and export2.csv, row 2 have one classification_id" in refusal(project)


def test_rounded_classification_ids_are_no_copies(project):
    rows = [["6.14E+08", *row(user, marks(0, 0))[1:]] for user in "ab"]
    assert account(write(project, rows)) == ("1", {})


def test_a_row_about_several_subjects_is_refused(project):
    assert "row 2: it is about several subjects" in refusal(write(project, [[*row("a", marks(0))[:-1], "55;56"]]))


def test_a_few_strays_are_left_out_and_more_are_refused(project):
    rows = [row(f"v{n}", [{"select_label": "Kind", "label": "Fox", "value": "9f"}]) for n in range(20)]
    rows += [row("a", marks(0)), row("b", "unknown answer label"), row("c", [{"select_label": "Kind"}])]
    assert account(write(project, rows, CHOICE, "fox")) == ("1", {"other_annotation": 2, "incomplete": 1})
    rows += [row(f"w{n}", marks(0), version="0.9") for n in range(4)]
    assert "6 hold another kind of annotation" in refusal(write(project, rows, CHOICE, "fox"))


@pytest.mark.parametrize("seed", range(8))
def test_every_row_ends_in_one_place(project, monkeypatch, seed):
    monkeypatch.setattr("zooaudit.readers.io.delimited._BLOCK", 900)
    rng, rows, expected = random.Random(seed), [row("first", marks(0, 0))], Counter()
    rows += [path("no", T1="No"), path("dark", T1="Dark")]
    makers = {
        "used": lambda user: row(user, marks(0, 0) * rng.randint(1, 2)),
        "empty": lambda _: [""] * 9,
        "header": lambda _: HEADER.split(),
        "other_workflow": lambda user: row(user, "Yes", workflow=8),
        "where": lambda user: row(user, [], version="0.1"),
        "gold_standard": lambda user: row(user, [], gold="true"),
        "outside_cohort": lambda user: [*row(user, [])[:-1], 9],
        "copy": lambda _: rows[0],
        "leave_out": lambda user: path(user, T1="Dark"),
        "incomplete": lambda user: row(user, None),
        "repeated": lambda _: row("first", [], day=9),
    }
    for number, fate in enumerate(rng.choices(list(makers), k=40)):
        rows.append(makers[fate](f"v{number}"))
        expected[fate] += 1
    blocks = block('T1 = "No"', "answer = { n = 0 }") + block('T1 = "Dark"', "leave_out = true")
    write(project, rng.sample(rows, len(rows)), extra=f'workflow = 7\nwhere = {{ workflow_version = "1.1" }}{blocks}')
    right = expected.pop("used", 0) + 1
    assert account(project) == (str(Fraction(right, right + 1)), expected + Counter(leave_out=1))


def test_init_lists_a_surveys_choices_and_the_paths_past_it(project):
    seen = [{"choice": "FOX", "answers": {"HOWMANY": "2", "DOING": ["EATING"]}}]
    rows = [path("a", T1="Day", T3=seen, T5=[]), path("b", T1="Day", T3=[], T5=["Nothing Here"])]
    project.write("export.csv", as_csv([HEADER.split(), *rows]))
    project.write("gold.csv", "id,label\n55,fox\n")
    project.ok("init", ".")
    written = project.read("campaign.toml")
    assert all(words in written for words in ('choices: "FOX"', 'question "HOWMANY": "2"', '"DOING": "EATING"'))
    assert re.findall(r"# when = (.*)", written) == ['{ T5 = "Nothing Here" }']
    written = re.sub(r"# (\[\[volunteers.otherwise.*\n)# (.*\n)# ", r"\1\2", written)
    for old, new in {
        'CHOOSE = "CHOOSE"': 'category = "label"',
        '"CHOOSE" }': '"T3" }',
        '"CHOOSE"': '"category"',
    }.items():
        written = written.replace(old, new)
    project.write("campaign.toml", written)
    assert account(project) == ("1/2", {})


def test_the_shortcut_is_offered_before_a_question_that_every_path_has(project):
    rows = [path("a", T1="Day", T0="Fox", T5=[]), path("b", T1="Day", T0=[], T5=["Nothing Here"])]
    assert re.findall(r"when = (.*)", refusal(write(project, rows, CHOICE, "fox"))) == ['{ T5 = "Nothing Here" }']


@pytest.mark.parametrize(
    ("rows", "task", "reference", "before", "after"),
    [
        ([row("a", marks(0, 0) * 2), row("b", marks(0, 0))], COUNT, "2", "1/2", "1"),
        ([row("a", [{"tool": 0, "x": 0, "y": 0, "width": 4, "height": 6}])], POINTS, "[[2, 3]]", "0", "1"),
        ([row("a", ["Fox", "Deer"])], CHOICE, "fox + deer", "0", "1"),
    ],
)
def test_what_the_first_release_misread_is_corrected_by_accept(
    project, first_release, rows, task, reference, before, after
):
    write(project, rows, task, reference)
    assert first_release("record", "campaign", ".")["baselines"]["average_volunteer"] == before
    project.ok("verify", "--deep")
    found = project.figures(status=1)
    figure = found["baselines"]["average_volunteer"]
    assert ("reading" in found["changed"], figure["stored"], figure["exact"]) == (True, before, after)
    project.figures("--accept")
    assert project.figures()["baselines"]["average_volunteer"]["exact"] == after
    project.ok("verify", "--deep")


def test_what_the_first_release_dropped_is_corrected_by_the_offered_block(project, first_release):
    write(project, SKIPPED, COUNT)
    assert first_release("record", "campaign", ".")["baselines"]["average_volunteer"] == "1"
    found = project.figures(status=1)
    assert (found["status"], found["changed"][-1]) == ("stale", "reading")
    project.ok("verify", "--deep")
    paste(project, found["message"])
    project.ok("record", "campaign", ".")
    project.figures("--accept")
    assert project.figures()["baselines"]["average_volunteer"]["exact"] == "1/4"


def test_a_cohort_of_the_first_release_is_reported_without_the_new_counts(project, first_release):
    write(project, [row("a", marks(0, 0)), row("b", None)])
    first_release("record", "campaign", ".")
    report = project.ok("report", "z")["text"]
    assert "1 incomplete" in report
    assert "Rows read" not in report


def test_a_reference_from_the_subjects_own_data_has_no_author(project):
    write(project, [path("a", T0="a.jpg"), path("b", T0="other")], CHOICE)
    project.edit("campaign.toml", '"gold.csv"\nsubject = "id"', '"export.csv"\nlayout = "zooniverse"')
    project.edit("campaign.toml", '"value"', '"subject_data.File"')
    assert account(project) == ("1/2", {})


def test_init_offers_no_marks_for_a_path_past_a_drawing_of_points(project):
    rows = [path("a", T0=marks(0, 0), T5=[]), path("b", T5=["Nothing Here"])]
    project.write("export.csv", as_csv([HEADER.split(), *rows]))
    project.write("gold.csv", 'id,marks\n55,"[[1, 2]]"\n')
    project.ok("init", ".")
    assert re.findall(r"# answer = (.*)  # or", project.read("campaign.toml")) == ["{ marks = [] }"]
