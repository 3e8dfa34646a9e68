"""`compare` on synthetic campaigns, against the plainest reading of docs/comparing.md."""

import json
import random
from fractions import Fraction
from itertools import combinations
from math import comb

import definition
import pytest
from definition import aggregates, is_valid, mean
from support import as_csv, as_jsonl, exact

LABELS = """\
name = "birds"
[reference]
file = "gold.csv"
subject = "id"
origin = "expert"
group = "site"
answer = { category = "label" }
[volunteers]
file = "crowd.csv"
subject = "id"
answer = { category = "label" }
[[rules]]
name = "exact"
date = 2026-10-01
scorer = "category"
"""
COUNTS = LABELS.replace('category = "label"', 'n = "label"').replace('"category"', '"counts"')


def write(project, toml, references, items, run=None):
    project.write("campaign.toml", toml)
    project.write(
        "gold.csv", as_csv([["id", "label", "site"], *([s, r, f"site {s % 6}"] for s, r in enumerate(references))])
    )
    project.write("crowd.csv", as_csv([["id", "label"], *([s, item] for s, each in enumerate(items) for item in each)]))
    project.ok("record", "campaign", ".")
    if run:
        project.write("run.jsonl", as_jsonl({"subject": s, "answer": answer} for s, answer in enumerate(run)))
        project.record_run("run.jsonl")


def by_definition(campaign, is_held_out):
    def agreement(targets, answers):
        scorer = getattr(definition, campaign.scorer)
        scores = [is_valid(campaign, t) and scorer(t, a, **campaign.parameters) for t in targets for a in answers]
        return mean(scores) if scores else 0

    def over(subjects, figure):
        channels = range(len(campaign.channels) or 1)
        run = {s: campaign.run.get(s, [None] * len(channels)) for s in subjects}
        values = (
            figure(campaign.references[s][c], [item[c] for item in campaign.items[s]], list(filter(None, [run[s][c]])))
            for s in subjects
            for c in channels
        )
        return str(mean(values))

    def without(items, *drawn):
        return [item for n, item in enumerate(items) if n not in drawn]

    def left_out(items, answers):
        return mean(agreement(aggregates(campaign, without(items, n)), answers(n)) for n in range(len(items)))

    def crowd(k):
        return lambda reference, items, _: mean(
            agreement(
                without(items, *drawn) if is_held_out else [reference], aggregates(campaign, [items[n] for n in drawn])
            )
            for drawn in combinations(range(len(items)), min(k, len(items) - is_held_out))
        )

    several = [s for s, items in campaign.items.items() if len(items) > 1]
    subjects = several if is_held_out else list(campaign.items)
    sizes = sorted(len(campaign.items[s]) for s in subjects)
    median = (sizes[len(sizes) // 2] + sizes[(len(sizes) - 1) // 2]) // 2
    return {
        "volunteers": over(several, lambda _, items, __: left_out(items, lambda n: [items[n]])),
        "with_own_vote": over(several, lambda _, items, __: agreement(aggregates(campaign, items), items)),
        "left_out_run": over(several, lambda _, items, run: left_out(items, lambda n: run)),
        "curve": [over(subjects, crowd(k)) for k in range(1, median + 1 - is_held_out)],
        "run": over(subjects, lambda reference, items, run: agreement(items if is_held_out else [reference], run)),
    }


@pytest.mark.parametrize("scorer", ["category", "counts", "geometry", "boxes", "survey"])
@pytest.mark.parametrize("seed", range(6))
def test_every_figure_is_its_definition(project, scorer, seed):
    rng, is_held_out = random.Random(seed), bool(seed % 2)
    campaign = definition.Campaign.random(rng, scorer)
    first = next(iter(campaign.items))
    campaign.items[first].append(campaign.references[first])
    campaign.write(project, rng)
    if is_held_out:
        project.edit("campaign.toml", '"expert"', '"volunteers"')
    project.ok("record", "campaign", ".")
    project.record_run("run.jsonl")
    found = project.ok("compare", "birds")
    left_out, crowd = found["leave_one_out"], found["crowd"]
    assert by_definition(campaign, is_held_out) == {
        **exact({name: left_out[name] for name in ("volunteers", "with_own_vote")}),
        "left_out_run": left_out["runs"]["run"]["exact"],
        "curve": [point["exact"] for point in crowd["curve"]],
        "run": crowd["runs"]["run"]["exact"],
    }
    assert (
        project.cli("compare", "birds", "--by", "reference").exit_code
        == project.cli("report", "birds", "-o", "r.html").exit_code
        == 0
    )


def test_a_category_curve_is_exact_for_hundreds_of_items(project):
    write(project, LABELS, ["a"], [["a"] * 160 + ["b"] * 140])
    last = project.ok("compare", "birds")["crowd"]["curve"][-1]
    assert (last["k"], Fraction(last["exact"])) == (
        25,
        Fraction(sum(comb(160, j) * comb(140, 25 - j) for j in range(13, 26)), comb(300, 25)),
    )


def test_too_many_subsets_are_sampled_to_within_the_stated_error(project):
    write(project, COUNTS, [10], [range(21)])  # the median is 10 if as many are drawn below it as above
    curve = project.ok("compare", "birds")["crowd"]["curve"]
    assert [point["k"] for point in curve if point["exact"] is None] == list(range(7, 17))
    for point in curve[::2]:
        truth = comb(10, point["k"] // 2) ** 2 / comb(21, point["k"])
        assert abs(point["value"] - truth) <= (point["error"] or 1e-15) < 0.002


@pytest.mark.parametrize(
    ("right", "worth", "bound", "said"),
    [
        (7, None, "below", "less accurate than a single volunteer"),
        (8, 2, None, "it matches or beats 2, but not 3"),
        (11, 2.75, None, "as accurate as 2 to 3 volunteers together"),
        (11, 2.75, None, "these subjects cannot settle it: the 95% interval passes both ends"),
        (12, None, "above", "3 volunteers together (the whole 95% interval is 3 or more)"),
    ],
)
def test_worth_is_a_number_only_on_the_curve(project, right, worth, bound, said):
    write(project, LABELS, "a" * 12, ["aab"] * 12, "a" * right + "b" * (12 - right))
    found = project.ok("compare", "birds")["crowd"]["runs"]["run"]
    assert (found["worth"], found["bound"]) == (worth, bound)
    assert said in project.cli("compare", "birds").stdout
    assert said in project.cli("report", "birds").stdout


@pytest.mark.parametrize(
    ("items", "right", "said"),
    [
        ("a", 12, "at least as accurate as a single volunteer (these subjects cannot settle it"),
        ("a" * 30, 12, "passes both ends of the curve). Larger crowds are not tried"),
        ("abb", 3, "The curve dips, so it also matches or beats 3 volunteers together."),
        ("abb", 4, "at least as accurate as 3 volunteers together (these subjects cannot settle it"),
    ],
)
def test_the_sentence_is_true_of_an_odd_curve(project, items, right, said):
    write(project, LABELS, "a" * 12, [items] * 12, "a" * right + "b" * (12 - right))
    assert said in " ".join(project.cli("compare", "birds").stdout.split())


def test_a_worth_is_not_rounded_up_to_the_crowd_that_wins(project):
    write(project, LABELS, "a" * 100, ["aab"] * 100, "a" * 99 + "b")
    assert "but not 3. Its worth is 2.9 " in " ".join(project.cli("compare", "birds").stdout.split())


def test_a_worth_from_another_curve_says_so(project):
    write(project, LABELS, "a" * 12, ["aab"] * 12, "a" * 9 + "bbb")
    assert "whose curve" not in project.cli("compare", "birds").stdout
    write(project, LABELS, "a" * 24, ["aab"] * 12 + ["aaa"] * 12)
    assert "whose curve is not the one shown" in " ".join(project.cli("compare", "birds", "--count-all").stdout.split())


@pytest.mark.parametrize("scorer", ["geometry", "boxes"])
@pytest.mark.parametrize("seed", range(8))
def test_a_large_crowd_is_left_out_in_turn_like_a_small_one(project, monkeypatch, scorer, seed):
    rng, field = random.Random(seed), "marks" if scorer == "geometry" else "boxes"
    sides = [[rng.randrange(8, 14), 10] * (scorer == "boxes") for _ in range(3)]

    def item():
        marks = [[rng.randrange(25), rng.randrange(8), *rng.choice(sides)] for _ in range(rng.randrange(5))]
        return [rng.choice("aab" if seed % 2 else "ab"), json.dumps(marks)]

    toml = LABELS.replace('"label"', f'"label", {field} = "drawn"').replace('group = "site"\n', "")
    toml = toml.replace('scorer = "category"', f'scorer = "{scorer}"' + "\ntolerance = 2" * (scorer == "geometry"))
    project.write("campaign.toml", toml)
    project.write("gold.csv", as_csv([["id", "label", "drawn"], *([s, *item()] for s in range(9))]))
    crowd = [[s, *item()] for s in range(9) for _ in range(60 if s == 0 else 12 if s < 3 else 2)]
    project.write("crowd.csv", as_csv([["id", "label", "drawn"], *crowd, *crowd[:9]]))
    project.ok("record", "campaign", ".")
    found = []
    for many in (0, 1000):
        monkeypatch.setattr("zooaudit.audit.comparison.leave_one_out._MANY", many)
        found.append(project.ok("compare", "birds")["leave_one_out"]["volunteers"]["exact"])
    assert found[0] == found[1] != "0"


def test_a_sample_of_the_others_stands_for_all_of_a_large_crowd(project):
    write(project, COUNTS.replace('"expert"', '"volunteers"') + "tolerance = 5\n", [0], [range(60)])
    third = project.ok("compare", "birds")["crowd"]["curve"][2]
    near = (sum(abs(n - drawn[1]) <= 5 for n in range(60) if n not in drawn) for drawn in combinations(range(60), 3))
    assert third["exact"] is None
    assert abs(third["value"] - sum(near) / 2 / 57 / comb(60, 3)) <= third["error"] < 0.002


def test_slices_and_confusions(project):
    write(project, LABELS, "aaab", ["aa", "ab", ["a", "Stray Name"], "b"], ["a", "b", "b", {}])
    found = project.ok("compare", "birds", "--by", "reference")
    assert [(s["name"], s["subjects"], s["average_volunteer"]["exact"], exact(s["runs"])) for s in found["slices"]] == [
        ("a", 3, "2/3", {"run": "1/3"}),
        ("b", 1, "1", {"run": "0"}),
    ]
    assert [(c["reference"], c["answer"], c["subjects"]) for c in found["volunteer_confusions"]] == [
        ("a", "b", 0.5),
        ("a", "(another label)", 0.5),
    ]
    assert [(c["answer"], round(c["share"], 3)) for c in found["run_confusions"]["run"]] == [
        ("b", 0.667),
        ("(no valid answer)", 1),
    ]
    assert len(project.ok("compare", "birds", "--by", "group")["slices"]) == 4
    assert "'group'" in project.refused("compare", "birds", "--by", "gruop")


def test_a_run_is_compared_only_on_the_subjects_that_it_was_asked(project):
    write(project, LABELS, "a" * 12, ["aab"] * 12, "a" * 11 + "b")
    before = project.ok("compare", "birds", "--by", "reference")
    write(project, LABELS, "a" * 20, ["aab"] * 12 + ["aaa"] * 8)
    counted = project.ok("compare", "birds", "--by", "reference")
    assert counted | {"notes": []} == before
    assert "on the 12 subjects that count" in counted["notes"][0]
    after = project.ok("compare", "birds", "--by", "reference", "--count-all")
    assert after["crowd"]["runs"]["run"]["worth"] == pytest.approx(before["crowd"]["runs"]["run"]["worth"])
    assert after["differences"] == before["differences"]
    assert after["leave_one_out"]["runs"] == after["slices"][0]["runs"] == {"run": None}
    assert (after["not_asked"], "stale" in after["notes"][0]) == ({"run": 8}, True)


def test_a_crowd_with_no_valid_item_scores_nothing(project):
    write(project, COUNTS, [1, 2], [[-1, -1], [2.5, -1]])
    found = project.ok("compare", "birds")
    assert [found["leave_one_out"]["volunteers"]["exact"], *(p["exact"] for p in found["crowd"]["curve"])] == ["0"] * 3


def test_without_a_crowd_it_says_so(project):
    write(project, LABELS, "ab", ["a", "a"], "ab")
    assert "none can be left out" in project.ok("compare", "birds")["notes"][0]
    project.write("campaign.toml", LABELS[: LABELS.index("[volunteers]")] + LABELS[LABELS.index("[[rules]]") :])
    project.ok("record", "campaign", ".")
    found = project.ok("compare", "birds", "--by", "reference")
    assert (found["crowd"], exact(found["slices"][0]["runs"])) == (None, {"run": "1"})


def test_every_interval_is_wider_where_the_subjects_of_a_group_go_together(project):
    def intervals(toml):
        write(project, toml, "a" * 60, ["aaaab", "aaabb", "aabbb"] * 20, "aab" * 20)
        project.ok("recompute", "--accept")
        found = project.ok("compare", "birds", "--by", "reference")
        figures = [
            found["leave_one_out"]["volunteers"],
            found["crowd"]["curve"][0],
            found["differences"]["run"]["average_volunteer"],
            found["slices"][0]["runs"]["run"],
            project.ok("leaderboard")["entrants"][0]["overall"],
        ]
        return [figure["interval"] for figure in figures]

    alone, grouped = intervals(LABELS.replace('group = "site"\n', "")), intervals(LABELS)
    assert all(high - low > 1.5 * (b - a) for (a, b), (low, high) in zip(alone, grouped, strict=True))


def test_a_worth_is_not_settled_by_a_few_groups(project):
    def bounds(toml):
        write(project, toml, "a" * 120, ["aab"] * 120, "aaaaab" * 20)
        return project.ok("compare", "birds")["crowd"]["runs"]["run"]["interval_bounds"]

    assert (bounds(LABELS.replace('group = "site"\n', "")), bounds(LABELS)) == ([None, None], ["below", "above"])


@pytest.mark.parametrize("right", [18, 22, 24, 25, 26, 28, 30])
def test_the_worth_and_the_difference_agree_on_whether_a_run_trails_one_volunteer(project, right):
    write(
        project,
        LABELS.replace('group = "site"\n', ""),
        "a" * 30,
        ["aaa"] * 28 + ["aab"] * 2,
        "b" * (30 - right) + "a" * right,
    )
    found = project.ok("compare", "birds")
    worth, gap = found["crowd"]["runs"]["run"], found["differences"]["run"]["average_volunteer"]
    assert [bound == "below" for bound in worth["interval_bounds"]] == [end < 0 for end in gap["interval"]]
    is_unsettled = gap["value"] < 0 <= gap["interval"][1]
    assert ("though that may be chance" in " ".join(project.cli("compare", "birds").stdout.split())) == is_unsettled


def test_a_run_that_clearly_beats_every_crowd_is_said_to(project):
    write(project, LABELS.replace('group = "site"\n', ""), "a" * 40, ["abb", "aab"] * 20, "a" * 40)
    said = "3 volunteers together (the whole 95% interval is 3 or more). There are too few items"
    assert said in " ".join(project.cli("compare", "birds").stdout.split())
