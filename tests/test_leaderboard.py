"""Entrants, overall scores and ranks, on synthetic campaigns and on real ones."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from support import as_csv, exact
from test_compare_real import record

import zooaudit

TOML = """\
name = "{name}"
[reference]
file = "gold.csv"
subject = "id"
answer = {{ category = "label" }}
[volunteers]
file = "gold.csv"
subject = "id"
answer = {{ category = "crowd" }}
[[rules]]
name = "exact"
date = 2026-10-01
scorer = "category"
"""


def campaign(project, name, subjects=40):
    project.write(f"{name}/campaign.toml", TOML.format(name=name))
    project.write(
        f"{name}/gold.csv", as_csv([["id", "label", "crowd"], *([n, "a", "ab"[n % 2]] for n in range(subjects))])
    )
    project.ok("record", "campaign", name)


def run(project, name, model, right, *options, subjects=40):
    """`right` holds the subjects that it answers rightly."""
    number = len(project.ok("log")["entries"])
    rows = [["subject", "answer"], *([n, "ba"[n in right]] for n in range(subjects))]
    project.write("run.csv", as_csv(rows) + "\n" * number)  # so that no two runs are one file
    stated = ["--model", model, "--date", "2026-10-01", "--name", f"run {number:03}"]
    project.ok("record", "run", name, "run.csv", *stated, *options)


def overall(board):
    return {each["name"]: each["overall"] and each["overall"]["exact"] for each in board["entrants"]}


@pytest.fixture
def two(project):
    campaign(project, "one")
    campaign(project, "two")
    return project


def test_a_setting_splits_a_model_everywhere_once_it_differs_within_a_campaign(two):
    run(two, "one", "Model", range(10), "--set", "effort=low", "--set", "seed=1", "--set", "prompt=one")
    run(two, "one", "MODEL", range(20), "--set", "effort=Low", "--set", "seed=2", "--set", "prompt=one")
    run(two, "two", "model", range(40), "--set", "effort=low", "--set", "prompt=two")
    assert overall(two.ok("leaderboard")) == {"Model": "11/16"}
    run(two, "one", "model", range(40), "--set", "effort=high", "--set", "prompt=one")
    run(two, "one", "model", range(4), "--set", "prompt=other", "--entrant", "Tuned")
    board = two.ok("leaderboard")
    assert overall(board) == {"Model (effort=low)": "11/16", "Model (effort=high)": None, "Tuned": None}
    assert [(each["rank"], exact(each["campaigns"])) for each in board["entrants"]] == [
        ([1, 1], {"one": "3/8", "two": "1"}),
        (None, {"one": "1", "two": None}),
        (None, {"one": "1/10", "two": None}),
    ]
    assert overall(two.ok("leaderboard", "two")) == {"Model (effort=low)": "1"}
    two.ok("verify", "--deep")


def test_a_paired_difference_is_clear_where_the_intervals_overlap(two):
    for name in ("one", "two"):
        for model, right in (("best", range(26)), ("near", range(1, 26)), ("behind", range(17))):
            run(two, name, model, right)
    board = two.ok("leaderboard")
    best, _, behind = board["entrants"]
    assert best["overall"]["interval"][0] < behind["overall"]["interval"][1]
    assert [each["rank"] for each in board["entrants"]] == [[1, 2], [1, 2], [3, 3]]
    assert board["sentence"] == (
        "best leads with 65.00%, 2.50 points ahead of near, but the lead may be chance: "
        "these subjects do not tell it apart from near."
    )
    two.ok("publish", "site")
    assert two.ok("--db", "site/zooaudit.db", "leaderboard") == board
    two.ok("publish", "summary", "--summary-only")
    assert overall(two.ok("--db", "summary/zooaudit.db", "leaderboard")) == overall(board)


@pytest.mark.parametrize("seed", range(3))
def test_p_values_agree_with_the_intervals_and_with_holm(two, seed):
    rng, scores = random.Random(seed), {}
    for name in ("one", "two"):
        for model, skill in enumerate((0.3, 0.45, 0.5, 0.7)):
            scores[str(model), name] = right = np.array([rng.random() < skill for _ in range(40)], float)
            run(two, name, str(model), np.flatnonzero(right))
    pairs, is_open = two.ok("leaderboard")["pairs"], True
    for place, pair in enumerate(sorted(pairs, key=lambda pair: pair["p"])):
        assert pair["value"] == pytest.approx(
            np.mean([scores[pair["first"], n] - scores[pair["second"], n] for n in ("one", "two")])
        )
        assert (pair["p"] < 0.05) == (pair["interval"][0] > 0)
        is_open &= pair["p"] < 0.05 / (len(pairs) - place)
        assert pair["significant"] == is_open


def test_an_entrant_that_was_not_asked_all_that_counts_is_not_ranked(project):
    campaign(project, "one", 20)
    run(project, "one", "early", range(20), subjects=20)
    campaign(project, "one", 40)
    assert "stale" in project.refused("leaderboard")
    project.ok("recompute", "--accept")
    run(project, "one", "late", range(10))
    assert overall(project.ok("leaderboard")) == {"early": "1", "late": "1/2"}
    board = project.ok("leaderboard", "--count-all")
    assert [(each["name"], each["rank"], each["campaigns"]["one"]["not_asked"]) for each in board["entrants"]] == [
        ("late", [1, 1], 0),
        ("early", None, 20),
    ]
    assert "100.00%*" in project.cli("leaderboard", "--count-all").stdout
    run(project, "one", "early", range(4))
    assert overall(project.ok("leaderboard")) == {"late": "1/4", "early": "3/10"}


def test_too_few_subjects_prove_no_lead(project):
    campaign(project, "one", 4)
    assert project.ok("leaderboard")["sentence"] == "No model has a score yet."
    run(project, "one", "a", range(4), subjects=4)
    run(project, "one", "b", [], subjects=4)
    board = project.ok("leaderboard")
    assert [each["rank"] for each in board["entrants"]] == [[1, 2], [1, 2]]
    assert "too few subjects" in board["sentence"]


def test_real_campaigns_give_the_expected_leaderboard(project, real_data):
    expected = json.loads((real_data / "expected-comparisons.json").read_text())["leaderboard"]
    for name in expected["campaigns"]:
        record(project, real_data / name)
    board = project.ok("leaderboard")
    assert (
        overall(board) | {"average_volunteer": board["baselines"]["average_volunteer"]["overall"]["exact"]}
        == expected["overall"]
    )
    assert [each["rank"] for each in board["entrants"]] == [[1, 2], [1, 2], [3, 3]]
    assert Fraction(board["pairs"][0]["exact"]) == Fraction(1, 80)


def test_two_equal_runs_of_an_entrant_have_the_interval_of_one(project):
    campaign(project, "one")
    for model in ("once", "twice", "twice"):
        run(project, "one", model, range(25))
    once, twice = project.ok("leaderboard")["entrants"]
    assert (once["overall"], len(twice["campaigns"]["one"]["runs"])) == (twice["overall"], 2)


def test_every_form_has_the_same_notes(demo):
    notes = {note for row in zooaudit.leaderboard().rows if (note := row.note)}
    assert notes == {
        "not independent of the reference in synaptic",
        "no score on synaptic",
        "2 answers failed or missing",
    }
    demo.ok("publish", "site", "--static")
    demo.ok("table", "leaderboard", "-o", "t.tex")
    files = ["t.tex", "site/index.html", *(f"site/leaderboard.{suffix}" for suffix in ("csv", "json", "svg"))]
    for form in (demo.cli("leaderboard").stdout, *map(demo.read, files)):
        words = " ".join(re.sub("<[^>]*>", " ", form).split())
        assert all(note in words for note in notes), form


def test_a_new_campaign_counts_once_most_models_have_it_and_from_then_on(two):
    for model in "abc":
        run(two, "one", model, range(20))
    run(two, "two", "a", range(40), "--date", "2026-10-02")
    board = two.ok("leaderboard")
    assert (board["counted"], overall(board)) == ({"one": 40}, dict.fromkeys("abc", "1/2"))
    assert board["left_out"] == {"two": {"subjects": 40, "is_whole": True, "waits_for": ["b", "c"]}}
    assert "two. That waits for b and c." in two.cli("leaderboard").stdout
    for name in ("t.tex", "t.csv"):
        two.ok("table", "leaderboard", "-o", name)
        assert "two. That waits for b and c." in two.read(name)
    for named in (["one", "two"], ["--count-all"]):
        assert overall(two.ok("leaderboard", *named)) == {"a": "3/4", "b": None, "c": None}
    run(two, "two", "b", range(20), "--date", "2026-10-03")
    for model in "def":
        run(two, "one", model, range(20), "--date", "2026-10-04")
    assert two.ok("leaderboard")["counted"] == {"one": 40, "two": 40}


def test_a_campaign_that_does_not_split_a_model_serves_each_of_its_entrants(two):
    run(two, "one", "m", range(40), "--set", "effort=high")
    run(two, "one", "m", range(20), "--set", "effort=low")
    run(two, "two", "m", range(10))
    board = two.ok("leaderboard")
    assert overall(board) == {"m (effort=high)": "5/8", "m (effort=low)": "3/8"}
    assert board["entrants"][0]["notes"] == ["joins different settings: effort (high and not stated)"]
    assert overall(two.ok("leaderboard", "two")) == {"m": "1/4"}


def test_a_later_prompt_is_an_entrant_of_its_campaign_alone(two):
    run(two, "one", "m", range(10), "--attach", two.write("p1", "Which?"))
    run(two, "one", "m", range(40), "--attach", two.write("p2", "A or B?"), "--date", "2026-10-02")
    run(two, "one", "m", range(30), "--date", "2026-10-03")
    run(two, "two", "m", range(40), "--attach", "p2")
    assert overall(two.ok("leaderboard")) == {"m": "3/4", "m (prompt 2 on one)": None}
    run(two, "one", "m", range(20), "--attach", two.write("p3", "B or A?"), "--entrant", "M")
    assert two.ok("leaderboard")["entrants"][0]["notes"] == ["mean of 3 runs on one"]


@pytest.mark.parametrize(
    ("first", "second", "entrants"),
    [
        (["--model", "/home/me/vit/best.pt"], ["--model", "/home/me/resnet/best.pt"], 2),
        (["--model", "/home/me/vit/best.pt"], ["--model", "/home/me/vit/best.pt"], 1),
        (["--set", "prompt=/home/me/v1/p.txt"], ["--set", "prompt=/home/me/v2/p.txt"], 2),
        (["--set", "train_epochs=1"], ["--set", "train_epochs=50"], 2),
        (["--set", "checkpoint_date=May"], ["--set", "checkpoint_date=June"], 2),
        (["--set", "sampling seed=1"], ["--set", "sampling seed=2"], 1),
    ],
)
def test_whole_values_are_compared_though_they_are_not_shown(project, first, second, entrants):
    campaign(project, "one")
    run(project, "one", "m", range(10), *first)
    run(project, "one", "m", range(30), *second)
    assert len(overall(project.ok("leaderboard"))) == entrants
    assert "/me/" not in project.cli("leaderboard").stdout + project.cli("log").stdout


@pytest.mark.parametrize("option", ["--static", "--summary-only"])
@pytest.mark.parametrize("count_all", [False, True])
def test_a_site_has_the_same_leaderboard_after_growth(two, option, count_all):
    for name, model, right in (("one", "a", 30), ("one", "b", 20), ("two", "a", 5), ("two", "b", 20), ("two", "c", 9)):
        run(two, name, model, range(right))
    campaign(two, "one", 50)
    two.ok("recompute", "--accept")
    run(two, "one", "c", range(45), "--date", "2026-10-02", subjects=50)
    two.ok("publish", "site", option, *["--count-all"] * count_all)
    table = zooaudit.table("leaderboard", count_all=count_all).to_dicts()
    assert [row["exact"] for row in table[:3]] == (["9/16", None, None] if count_all else ["49/80", "1/2", "7/16"])
    for row, published in zip(table, json.loads(two.read("site/leaderboard.json")), strict=True):
        assert published == pytest.approx(row, abs=1e-6)
    two.ok("verify", "site", "--deep")
    if option == "--summary-only" and not count_all:
        assert "asked different subjects" in two.refused("--db", "site/zooaudit.db", "leaderboard")
