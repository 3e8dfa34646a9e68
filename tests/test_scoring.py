import random
from fractions import Fraction

import numpy as np
import pytest
from definition import Campaign
from support import LENIENT, SOAK, as_csv, as_jsonl, exact

from zooaudit.scoring.scorers import matching


@pytest.mark.parametrize("seed", range(200 if SOAK else 8))
@pytest.mark.parametrize("scorer", ["counts", "category", "geometry", "boxes", "survey"])
def test_figures_equal_the_slow_definition(project, monkeypatch, scorer, seed):
    if seed % 2:  # small campaigns then take the paths of large ones
        monkeypatch.setattr("zooaudit.scoring.scorers.counts.BATCH", 0)
        monkeypatch.setattr("zooaudit.scoring.scorers.survey.BATCH", 1)
        monkeypatch.setattr(matching, "BATCH", 1)
    rng = random.Random(f"{scorer} {seed}")
    (campaign := Campaign.random(rng, scorer)).write(project, rng)
    while "none of its labels" in project.cli("record", "campaign", ".").output:  # rightly refused, and rare
        (campaign := Campaign.random(rng, scorer)).write(project, rng)
    project.record()
    project.record_run("run.jsonl")
    found = project.figures()
    figures = found["baselines"] | found["runs"]
    assert exact(figures) == campaign.figures()
    assert {name: figure["exact_match"] for name, figure in figures.items()} == campaign.figures(
        lambda score: score == 1
    )
    project.ok("verify", "--deep")


def test_the_small_campaign_by_hand(birds):
    birds.append("campaign.toml", LENIENT)
    found = birds.revise()
    assert exact(found["baselines"]) == {"average_volunteer": "3/4", "majority_volunteer": "2/3", "permutation": "1/3"}
    assert found["baselines"]["average_volunteer"]["stored"] == "11/18"
    assert found["runs"]["first"]["exact"] == "1/2"
    assert found["runs"]["first"]["answers"] == {"valid": 2, "invalid": 0, "failed": 1, "missing": 0}


@pytest.mark.parametrize("credit", ["0.8999999999999999999", "0.89999999999999999999999999999"])
def test_fractions_stay_exact_past_64_bits(birds, credit):
    birds.append("campaign.toml", f"{LENIENT}partial_credit = {credit}\n")
    birds.revise()
    assert birds.figures("--accept")["baselines"]["average_volunteer"]["exact"] == str((11 + 5 * Fraction(credit)) / 18)
    birds.ok("verify", "--deep")


def test_permutation_with_thousands_of_distinct_references(birds):
    counts = np.random.default_rng(1).integers(0, 60, (2000, 2))
    birds.write("gold.csv", as_csv([["image", "adults", "all"], *([n, a, a + c] for n, (a, c) in enumerate(counts))]))
    toml = birds.read("campaign.toml")
    birds.write("campaign.toml", toml[: toml.index("[volunteers]")].replace("birds", "many") + LENIENT)
    worst = np.abs(counts[:, None] - counts[None]).max(axis=2)
    expected = Fraction(int((worst == 0).sum() + (worst <= 1).sum()), 2 * 2000**2)
    assert birds.ok("record", "campaign", ".")["baselines"] == {"permutation": str(expected)}
    birds.ok("verify", "--deep")


def explained(project, scorer, reference, reply, channels=False):
    """One reply against one reference."""
    fields = ", ".join(f'{field} = "{field}"' for field in reference)
    project.write("gold.jsonl", as_jsonl({"id": "s", "c": name} | reference for name in "gm"))
    project.write(
        "campaign.toml",
        f'name = "birds"\n{"channels = [" + repr("g") + ", " + repr("m") + "]" if channels else ""}\n'
        f'[reference]\nfile = "gold.jsonl"\nsubject = "id"\norigin = "expert"\nanswer = {{ {fields} }}\n'
        + 'channel = "c"\n' * channels
        + f'[[rules]]\nname = "r"\ndate = 2026-10-01\n{scorer}\n',
    )
    project.write("run.jsonl", as_jsonl([{"subject": "s", "text": reply}]))
    project.record()
    run = project.record_run("run.jsonl")
    (answer,) = project.ok("explain", "run", "s")["answers"]
    assert answer["score"] == run["exact"]
    project.ok("verify", "--deep")
    return answer


@pytest.mark.parametrize(
    ("reply", "status", "score"),
    [
        ('{"a": 3, "b": 1}', "valid", "1"),
        ('{"b": 1.0, "a": 3e0}', "valid", "1"),
        ('{"a": 4, "b": 0}', "valid", "1/10"),
        ('{"a": 5, "b": 1}', "valid", "0"),
        ('{"a": 1, "b": 3}', "valid", "0"),
        ('First {"a": 9, "b": 9}, then\n```json\n{"a": 3, "b": 1}\n```', "valid", "1"),
        ('{oops} and {"a": 3, "b": 1} and {', "valid", "1"),
        ('{"a": 3, "b": 1} and {"', "invalid", "0"),
        ('{"a": 3, "b": 1} or rather {"note": {"a": 3, "b": 1}}', "invalid", "0"),
        ('{"note": {"a": 3, "b": 1}, cut', "invalid", "0"),
        ('{"a": 3}', "invalid", "0"),
        ('{"a": 3, "b": 1, "c": 0}', "invalid", "0"),
        ('{"a": 3, "b": true}', "invalid", "0"),
        ('{"a": 3, "b": "1"}', "invalid", "0"),
        ('{"a": 3, "b": null}', "invalid", "0"),
        ('{"a": 3, "b": -1}', "invalid", "0"),
        ('{"a": 3, "b": NaN}', "invalid", "0"),
        ('{"a": 3, "b": 1e999999999}', "invalid", "0"),
        ('{"a": 3, "b": 1.00000000000000000001}', "invalid", "0"),
        ('{"a": 3, "b": 1, "b": 1}', "invalid", "0"),
        pytest.param('{"a":' * 100_000, "invalid", "0", id="deep"),
        pytest.param('{"x ' * 100_000 + '\n{"a": 3, "b": 1}', "valid", "1", id="many false starts"),
        ("", "invalid", "0"),
    ],
)
def test_counts(project, reply, status, score):
    answer = explained(project, 'scorer = "counts"\ntolerance = 1\npartial_credit = 0.1', {"a": 3, "b": 1}, reply)
    assert (answer["status"], answer["score"]) == (status, score)


@pytest.mark.parametrize(
    ("reference", "reply", "score"),
    [
        ("Straße", " STRASSE\n", "1"),
        ("caf\u00e9", "cafe\u0301", "1"),
        ("2", "2", "1"),
        (2, '{"category": 2.0}', "1"),
        ("cat", '"Cat"', "1"),
        ("cat", 'It is {"category": "cat", "sure": true}', "1"),
        ("true", "true", "1"),
        ("NA", "na", "1"),
        ("1e3", "1e3", "1"),
        ("2", "2.0", "1"),
        ("cat", "a cat", "0"),
        ("007", "7", "0"),
        ("cat", '["cat"]', "0"),
    ],
)
def test_category(project, reference, reply, score):
    assert explained(project, 'scorer = "category"', {"category": reference}, reply)["score"] == score


@pytest.mark.parametrize(
    ("marks", "answer", "score"),
    [
        ([[6.1, 0]], '"marks": [[16.1, 0]]', "1"),
        ([[6.1, 0]], '"marks": [{"x": 16.1004, "y": 0}]', "1"),
        ([[6.1, 0]], '"marks": [[16.101, 0]]', "0"),
        ([[6.1, 0]], '"marks": [[16.1005, 0]]', "1"),  # half to even
        ([[0, 0]], '"marks": [[-6, -8]]', "1"),
        ([[0, 0]], '"marks": [[8, 8]]', "0"),
        ([[0, 0], [10, 0]], '"marks": [[9, 0], [19, 0]]', "1"),  # the nearest first would match only one
        ([[0, 0]], '"marks": [[1, 0], [1, 0]]', "2/3"),
        ([], '"marks": []', "1"),
        ([], '"marks": [[1, 1]]', "0"),
        ([[0, 0]], '"marks": []', "0"),
        ([[0, 0]], '"marks": [[0, 0, 0]]', "0"),
        ([[0, 0]], '"marks": [[0, 0], [1e7, 0]]', "0"),
    ],
)
def test_geometry(project, marks, answer, score):
    reply = f'{{"category": "cat", {answer}}}'
    assert (
        explained(project, 'scorer = "geometry"\ntolerance = 10', {"category": "cat", "marks": marks}, reply)["score"]
        == score
    )


def test_the_geometry_trace_names_the_gate_and_the_marks(project):
    reply = '{"g": {"category": "cat", "marks": [[50, 50], [1, 0]]}, "m": {"category": "dog", "marks": [[0, 0]]}}'
    answer = explained(
        project, 'scorer = "geometry"\ntolerance = 2', {"category": "cat", "marks": [[0, 0], [9, 9]]}, reply, True
    )
    assert answer["explanation"].split("\n") == [
        'g scores 1/2: category: "cat" matches; 1 matched: (1, 0) to (0, 0); 1 unmatched in the reference: (9, 9); '
        "1 unmatched in the answer: (50, 50)",
        'm scores 0: category: "dog" is not "cat", so the gate fails and the marks do not count',
    ]


def test_the_counts_trace_names_each_error(project):
    answer = explained(
        project, 'scorer = "counts"\ntolerance = 1', {"a": 3, "b": 1, "c": 5}, '{"a": 3, "b": 2, "c": 3}'
    )
    assert (
        answer["explanation"]
        == "a: 3 for 3, exact; b: 2 for 1, error +1, within tolerance; c: 3 for 5, error -2, outside tolerance"
    )


def test_an_absent_channel_is_invalid_and_the_other_keeps_its_credit(project):
    answer = explained(project, 'scorer = "category"', {"category": "cat"}, '{"g": "cat"}', channels=True)
    assert (answer["status"], answer["score"]) == ("invalid", "1/2")
