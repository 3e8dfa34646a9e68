"""A reference or a consensus that the volunteers' own items give."""

import json
import random
import re
import sqlite3
from contextlib import closing
from fractions import Fraction

import definition
import pytest
from support import ROOT, as_csv, exact, forge

import zooaudit
from zooaudit.audit.figures.view import CampaignView
from zooaudit.ledger import open_ledger

TOML = """\
name = "birds"
[reference]
method = "aggregate"
[volunteers]
file = "crowd.csv"
subject = "id"
volunteer = "user"
answer = { category = "label" }
[[rules]]
name = "exact"
date = 2026-10-01
scorer = "category"
"""
COUNTS = TOML.replace('category = "label"', 'n = "label"').replace('"category"', '"counts"')


def write(project, toml, **items):
    rows = [[id, f"user {n}", item, f"side {id}"] for id, each in items.items() for n, item in enumerate(each)]
    project.write("crowd.csv", as_csv([["id", "user", "label", "Île"], *rows]))
    project.write("campaign.toml", toml)


def references(project):
    project.ok("publish", "site")
    with closing(sqlite3.connect("site/zooaudit.db")) as db:
        return {name: json.loads(text) for name, text in db.execute("SELECT name, reference FROM subjects")}


def test_a_tie_is_refused_or_listed(project):
    write(project, TOML, a="xxy", b="xy", c="y")
    assert re.search(r"tied on the subjects 'b'.*ties = \"drop\"", project.refused("record", "campaign", "."))
    project.append("campaign.toml", '[cohort]\nties = "drop"\n')
    recorded = project.ok("record", "campaign", ".")
    assert (recorded["tied"], recorded["dropped"], recorded["baselines"]["average_volunteer"]) == (["b"], [], "5/6")
    assert recorded["rows"] == {"volunteers": {"read": 6, "used": 4, "left_out": {"tied": 2}}}
    assert references(project) == {"a": {"category": "x"}, "c": {"category": "y"}}
    report = project.cli("report", "birds").stdout
    assert "Dropped for a tied vote: b." in report
    assert "inflates their score by 33.33 points" in report
    project.ok("verify", "--deep")
    project.ok("verify", "site", "--deep")


def test_counts_take_the_lower_median_of_the_valid_items(project):
    write(project, COUNTS, a=[1, 9, 4, 2], b=[-1, -1, 5])
    project.ok("record", "campaign", ".")
    assert references(project) == {"a": {"n": 2}, "b": {"n": 5}}
    write(project, COUNTS, a=[1], b=[-1])
    assert "no volunteer gave a valid answer for the subjects 'b'" in project.refused("record", "campaign", ".")


def test_attributes_must_be_about_the_subject(project):
    write(project, TOML.replace("[volunteers]", 'attributes = ["Île"]\n[volunteers]'), a="xxy", b="y")
    project.ok("record", "campaign", ".")
    assert [each["name"] for each in project.ok("compare", "birds", "--by", "île")["slices"]] == ["side a", "side b"]
    project.edit("campaign.toml", '["Île"]', '["label"]')
    assert "row 4, column 'label'" in project.refused("record", "campaign", ".")
    for key in ('attributes = ["user"]', 'group = "USER"'):
        write(project, TOML.replace("[volunteers]", f"{key}\n[volunteers]"), a="x")
        assert "says who the volunteers are" in project.refused("record", "campaign", ".")


def test_volunteers_cannot_become_the_subjects(project):
    write(project, TOML.replace('subject = "id"', 'subject = "User"'), a="xy")
    assert "subject maps 'User', which says who the volunteers are" in project.refused("record", "campaign", ".")


def test_a_reader_can_tell_that_a_reference_is_not_the_aggregate(project):
    write(project, COUNTS + '[consensus]\nmethod = "aggregate"\n', a=[1, 2], b=[3])
    assert project.ok("record", "campaign", ".")["baselines"]["majority_volunteer"] == "3/4"
    forge(project.db, "cohort", lambda cohort: {"consensus": cohort["references"]})
    assert any(
        "not the frozen consensus" in each["message"] for each in project.finding("verify", "--deep")["findings"]
    )


@pytest.mark.parametrize("scorer", ["category", "counts", "geometry", "boxes", "survey"])
@pytest.mark.parametrize("seed", range(3))
def test_the_consensus_is_its_definition_in_any_order(project, scorer, seed):
    campaign, cohorts = definition.Campaign.random(random.Random(seed), scorer), set()
    for shuffle in range(2):
        campaign.write(project, random.Random(shuffle))
        project.write("campaign.toml", project.read("campaign.toml").replace('"majority"', '"aggregate"'))
        cohorts.add(project.ok("record", "campaign", ".")["fingerprint"])
    score = getattr(definition, scorer)
    expected = definition.mean(
        definition.mean(
            [score(reference, a, **campaign.parameters) for a in definition.aggregates(campaign, parts)] or [0]
        )
        for subject, items in campaign.items.items()
        for reference, parts in zip(campaign.references[subject], zip(*items, strict=True), strict=True)
    )
    assert (len(cohorts), Fraction(exact(project.figures()["baselines"])["majority_volunteer"])) == (1, expected)
    project.ok("verify", "--deep")


def test_the_manual_goes_from_an_export_to_a_campaign(project):
    def row(number, image, channel, label, *marks):
        drawn = [{"x": x, "y": y, "tool": 0, "frame": 0} for x, y in marks]
        annotations = json.dumps([{"task": "T0", "value": label}, {"task": "T1", "value": drawn}])
        data = json.dumps({f"{image}{channel}": {"image": image, "channel": channel}})
        return [f"user {number}", annotations, data, f"{image}{channel}"]

    rows = [["user_name", "annotations", "subject_data", "subject_ids"]]
    for image in ("kept", "rejected"):
        rows += [row(n, image, "green", "cluster", (10 + n, 20), *[(90, 90)] * (n == 0)) for n in range(3)]
        rows += [row(n, image, "magenta", "diffuse" if n else "cluster", *[(5, 5)] * (n == 0)) for n in range(3)]
    project.write("classifications.csv", as_csv(rows))
    project.write("accepted.txt", "kept\n")
    manual = (ROOT / "docs/comparing.md").read_text("utf-8")
    project.write("campaign.toml", re.search(r'(?s)```toml\n(name = "synapses".*?)```', manual)[1])
    project.ok("record", "campaign", ".")
    assert references(project) == {
        "kept": {"green": {"category": "cluster", "marks": [[11, 20]]}, "magenta": {"category": "diffuse", "marks": []}}
    }
    assert zooaudit.compare("synapses").crowd.against == "held_out"
    project.append("campaign.toml", '[consensus]\nmethod = "majority"\n')
    assert 'Write method = "aggregate"' in project.refused("record", "campaign", ".")


def test_clusters_of_iguana_clicks_come_closer_to_the_experts_than_hdbscan(project, real_data):
    import polars as pl

    clicks = (
        f'file = "{real_data}/iguanas/clicks.csv"\nlayout = "clicks"\nsubject = "subject_id"\nvolunteer = "user_name"'
    )
    project.write(
        "campaign.toml",
        f'name = "iguanas"\n[reference]\nmethod = "aggregate"\n[aggregate]\nradius = 40\nsupport = 0.25\n'
        f'[volunteers]\n{clicks}\nanswer = {{ marks = {{ x = "x", y = "y" }} }}\n'
        '[[rules]]\nname = "near"\ndate = 2026-10-01\nscorer = "geometry"\ntolerance = 20\n',
    )
    project.ok("record", "campaign", ".")
    with open_ledger(None) as ledger:
        data = CampaignView.of(ledger, "iguanas").data
        found = [len(json.loads(text)["marks"]) for _, text, _ in data.references.rows()]
    experts = pl.read_csv(real_data / "iguanas/expert.csv").sort("subject_id")
    misses = (
        experts["count_male-lek"] + experts["count_male-no-lek"] + experts["count_others"] - pl.Series(found)
    ).abs()
    assert (misses[::2].sum(), misses[1::2].sum()) == (52, 43)


def test_a_tie_on_every_subject_is_refused_though_ties_may_be_dropped(project):
    write(project, TOML + '[cohort]\nties = "drop"\n', a="xy")
    assert "No subject is left" in project.refused("record", "campaign", ".")


def test_one_channel_without_a_valid_item_leaves_no_reference(project):
    project.write("campaign.toml", 'channels = ["x", "y"]\n' + COUNTS.replace("answer =", 'channel = "c"\nanswer ='))
    project.write("crowd.csv", "id,user,c,label\na,u,x,1\na,u,y,-1\n")
    assert "no volunteer gave a valid answer" in project.refused("record", "campaign", ".")


def test_an_attribute_is_that_of_the_rows_that_have_one(project):
    project.write("campaign.toml", TOML.replace("[volunteers]", 'attributes = ["site"]\n[volunteers]'))
    project.write("crowd.csv", "id,user,label,site\na,u,x,\na,v,x,North\na,w,x,\nb,u,y,\n")
    project.ok("record", "campaign", ".")
    assert [each["name"] for each in project.ok("compare", "birds", "--by", "site")["slices"]] == ["(none)", "North"]


def test_an_image_is_that_of_the_first_row_and_begins_as_a_web_address(project):
    project.write("campaign.toml", TOML.replace("[volunteers]", 'image = "url"\n[volunteers]'))
    project.write("crowd.csv", "id,user,label,url\na,u,x,see https://example.org/1\na,v,x,https://example.org/2\n")
    assert "not an http or https URL" in project.refused("record", "campaign", ".")
