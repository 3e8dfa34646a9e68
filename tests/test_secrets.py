"""Secret campaigns and earlier cohorts stay in the ledger, and a copy without them is still of use."""

import json

import pytest
from support import GOLD, LENIENT, RESPONSES, RUN, TOML, Site
from test_publishing import everything_in, report

COPY = ("--db", "site/zooaudit.db")
SECRET = "secret = true\n" + TOML.replace("birds", "hidden")
both = pytest.mark.parametrize("command", ["publish", "export"])


@pytest.fixture
def mixed(birds):
    """Beside the open campaign, one that had another cohort before it was made secret."""
    birds.write("h/campaign.toml", SECRET.removeprefix("secret = true\n"))
    birds.write("h/gold.csv", GOLD.replace("007", "KEY-id").replace("5,7", "6,9") + "KEY-early,1,1,1,0\n")
    birds.write("h/responses.csv", RESPONSES.replace("007", "KEY-id") + "KEY-early,v1,1,0\n")
    birds.ok("record", "campaign", "h")
    birds.record_run(birds.write("h/run", RUN.replace("007", "KEY-id")), name="blind", campaign="hidden")
    birds.write("h/campaign.toml", SECRET + LENIENT)
    birds.edit("h/gold.csv", "KEY-early,1,1,1,0\n", "")
    birds.edit("h/gold.csv", "KEY-id,0,0", "KEY-id,0,1")
    birds.ok("record", "campaign", "h")
    birds.ok("recompute", "--accept")
    return birds


@both
@pytest.mark.parametrize("options", [[], ["--with-results", "--with-history", "--widen"]])
def test_a_secret_campaign_is_summary_only_whatever_the_options(mixed, command, options):
    assert mixed.ok(command, "out", *options)["secret"] == ["hidden"]
    content = everything_in(mixed.folder / "out")
    assert b"KEY-" not in content
    assert b"I see" in content
    mixed.ok("retract", "hidden", "--reason", "Retired")
    mixed.ok(command, "out", *options)
    assert b"KEY-" not in everything_in(mixed.folder / "out")


def test_its_report_and_baselines_name_no_subject_but_a_private_bag_does(mixed):
    assert report(mixed, campaign="hidden") == report(mixed, "--summary-only", campaign="hidden")
    assert "KEY-" not in report(mixed, "-o", "r.html", campaign="hidden")
    assert mixed.ok("baselines", "hidden", "-o", "b.json")["per_subject"] == []
    mixed.ok("recompute", "--against", "b.json")
    mixed.ok("export", "bag", "--private")
    full = "bag/data/campaigns/2-hidden/baselines.json"
    assert len(json.loads(mixed.read(full))["per_subject"]) == 3
    mixed.ok("recompute", "--against", full)


def test_a_result_file_that_it_shares_with_an_open_campaign_stays_in(mixed):
    mixed.record_run("run.jsonl", name="attaching", options=["--attach", "h/run"])
    mixed.ok("publish", "site", "--with-results")
    assert b"KEY-" not in everything_in(mixed.folder / "site")


def test_a_mixed_copy_does_the_open_campaigns_and_names_the_others(mixed):
    mixed.ok("publish", "site")
    recomputed = mixed.ok(*COPY, "recompute")
    assert recomputed["campaigns"] == mixed.ok("recompute", "birds")["campaigns"]
    assert "hidden was not recomputed" in recomputed["notes"][0]
    for command in ("recompute", "report", "baselines"):
        assert "withheld" in mixed.refused(*COPY, command, "hidden")
    assert "The figures of hidden were not recounted" in " ".join(mixed.ok("verify", "site", "--deep")["notes"])
    site = Site("site")
    assert "withheld" in site.get("/campaign/hidden/subjects").text
    assert "007" in site.get("/campaign/birds/subjects").text
    site.get("/campaign/hidden/subject?id=c", status=404)


@both
def test_what_was_summary_only_needs_widen(birds, command):
    birds.ok(command, "out", "--summary-only")
    before = everything_in(birds.folder / "out")
    for options in ([], ["--with-results"], ["--with-history"]):
        assert "--widen" in birds.refused(command, "out", *options)
    assert everything_in(birds.folder / "out") == before
    birds.ok(command, "out", "--summary-only")
    birds.ok(command, "out", "--widen")
    birds.ok(command, "out", "--with-results")


@both
@pytest.mark.parametrize("name", ["hidden", "renamed"])
def test_so_does_a_campaign_that_is_no_longer_secret(mixed, command, name):
    mixed.ok(command, "out")
    mixed.ok(command, "out", "--with-results")
    mixed.write("h/campaign.toml", "secret = false\n" + TOML.replace("birds", name) + LENIENT)
    mixed.ok("record", "campaign", "h")
    assert f"answer key of {name}," in mixed.refused(command, "out")
    mixed.ok(command, "out", "--widen")
    assert b"KEY-id" in everything_in(mixed.folder / "out")


@both
def test_so_does_a_folder_of_the_first_release(project, first_release, command):
    project.write_birds()
    first_release("record", "campaign", ".")
    first_release(command, "out", "--summary-only")
    assert "--widen" in project.refused(command, "out")
    project.ok(command, "out", "--summary-only")


@pytest.fixture
def corrected(project):
    """The first cohort had a private id and another reference. Its figures under `exact` were never replaced."""
    project.write_birds().append("gold.csv", "EARLY-id,1,1,1,0\n")
    project.append("responses.csv", "EARLY-id,v1,1,0\n")
    project.record()
    project.record_run("run.jsonl", name="first")
    project.write("gold.csv", GOLD.replace("c,5,7", "c,5,8") + "NEW-id,2,2,2,0\n")
    project.write("responses.csv", RESPONSES + "NEW-id,v1,2,0\n")
    project.append("campaign.toml", LENIENT)
    project.revise()
    project.figures("--accept")
    return project


def cohorts(project):
    return [entry["id"] for entry in project.ok("log")["entries"] if entry["kind"] == "cohort"]


@both
def test_earlier_cohorts_go_out_only_with_history(corrected, command):
    corrected.ok(command, "out", "--with-results")
    assert b"EARLY" not in everything_in(corrected.folder / "out")
    assert corrected.ok(command, "out", "--with-history")["with_history"]
    assert b"EARLY" in everything_in(corrected.folder / "out")
    assert "Use one of the two" in corrected.refused(command, "out", "--with-history", "--summary-only")


def test_a_copy_without_history_does_what_it_can_and_says_the_rest(corrected):
    corrected.ok("publish", "site")
    notes = " ".join(corrected.ok("verify", "site", "--deep")["notes"])
    assert "2 earlier sets of figures" in notes
    assert "That first could not have been asked" in notes
    assert corrected.ok(*COPY, "recompute") == corrected.ok("recompute")
    ours, theirs = (corrected.finding(*db, "recompute", "--rule", "exact") for db in ((), COPY))
    assert "which subjects moved" in theirs["notes"][0]
    for kind, name in (("runs", "first"), ("baselines", "average_volunteer")):
        a, b = (side["campaigns"][0][kind][name] for side in (ours, theirs))
        assert (a["exact"], a["stored"], b["parts"]) == (b["exact"], b["stored"], None)
    ours, theirs = (corrected.ok(*db, "diff", *cohorts(corrected)) for db in ((), COPY))
    assert (theirs["changed"], theirs["subjects"]) == (ours["changed"], {})
    assert "--with-history" in theirs["notes"][0]
    assert corrected.ok(*COPY, "diff", "exact", "lenient") == corrected.ok("diff", "exact", "lenient")


def test_a_copy_with_history_does_it_all(corrected):
    corrected.ok("publish", "site", "--with-history")
    assert "Not recounted" not in " ".join(corrected.ok("verify", "site", "--deep")["notes"])
    assert corrected.ok(*COPY, "diff", *cohorts(corrected)) == corrected.ok("diff", *cohorts(corrected))
    assert corrected.finding(*COPY, "recompute", "--rule", "exact") == corrected.finding("recompute", "--rule", "exact")


def test_a_report_names_subjects_only_of_the_present_cohort(corrected):
    def same_in_the_copy():
        corrected.ok("publish", "site")
        assert corrected.ok(*COPY, "report", "birds")["text"] == report(corrected)
        return report(corrected)

    assert "1 subject added (NEW-id); 1 subject with another reference (c); 1 subject removed" in same_in_the_copy()
    assert "EARLY" not in report(corrected)
    corrected.edit("gold.csv", "NEW-id,2,2,2,0\n", "")
    corrected.revise()
    corrected.figures("--accept")
    assert "1 subject added; 1 subject with another reference;" in same_in_the_copy()
    assert b"NEW-id" not in everything_in(corrected.folder / "site")


def test_figures_outlive_a_correction_of_the_groups_and_the_groups_do_not(project):
    project.write_birds().write("gold.csv", GOLD.replace("\n", ",EARLY\n"))
    project.edit("campaign.toml", "[volunteers]", 'group = "EARLY"\n[volunteers]')
    project.record()
    project.record_run("run.jsonl")
    project.write("campaign.toml", TOML)
    assert project.record()["status"] == "current"
    project.ok("publish", "site")
    assert b"EARLY" not in everything_in(project.folder / "site")
    assert "Not recounted" not in " ".join(project.ok("verify", "site", "--deep")["notes"])
    assert project.ok(*COPY, "recompute") == project.ok("recompute")
    assert project.ok(*COPY, "report", "birds") == project.ok("report", "birds")
