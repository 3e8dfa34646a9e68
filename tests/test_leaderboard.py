"""Entrants, overall scores and ranks, on synthetic campaigns and on real ones."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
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
    project.write("run.csv", as_csv([["subject", "answer"], *([n, "ba"[n in right]] for n in range(subjects))]))
    number = len(project.ok("log")["entries"])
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
        for model, right in (("best", range(26)), ("near", range(1, 26)), ("behind", range(18))):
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
        gaps = [scores[pair["first"], name] - scores[pair["second"], name] for name in ("one", "two")]
        welch = stats.ttest_ind(gaps[0], -gaps[1], equal_var=False)  # the variances of two campaigns add
        # The score test takes the variance as it would be with no difference.
        assert pair["p"] == pytest.approx(2 * stats.t.sf(welch.statistic * (1 - pair["value"] ** 2) ** 0.5, welch.df))
        assert (pair["p"] < 0.05) == (pair["interval"][0] > 0)
        is_open &= pair["p"] < 0.05 / (len(pairs) - place)
        assert pair["significant"] == is_open


def test_a_run_that_was_not_asked_every_subject_is_not_ranked(project):
    campaign(project, "one", 20)
    run(project, "one", "early", range(20), subjects=20)
    campaign(project, "one", 40)
    assert "stale" in project.refused("leaderboard")
    project.ok("recompute", "--accept")
    run(project, "one", "late", range(10))
    board = project.ok("leaderboard")
    assert [(each["name"], each["rank"], each["campaigns"]["one"]["not_asked"]) for each in board["entrants"]] == [
        ("late", [1, 1], 0),
        ("early", None, 20),
    ]
    assert "100.00%*" in project.cli("leaderboard").stdout
    run(project, "one", "early", range(4))
    assert overall(project.ok("leaderboard")) == {"late": "1/4", "early": "1/10"}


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
    assert notes == {"not independent of the reference in synaptic", "no score on synaptic"}
    demo.ok("publish", "site", "--static")
    demo.ok("table", "leaderboard", "-o", "t.tex")
    files = ["t.tex", "site/index.html", *(f"site/leaderboard.{suffix}" for suffix in ("csv", "json", "svg"))]
    for form in (demo.cli("leaderboard").stdout, *map(demo.read, files)):
        words = " ".join(re.sub("<[^>]*>", " ", form).split())
        assert all(note in words for note in notes), form
