"""A run is not scored on subjects that joined the cohort after it."""

import sqlite3
from contextlib import closing

import pytest
from support import RUN, forge

from zooaudit.scoring.grader import Grader

LATE = '{"subject": "late", "answer": {"adults": 1, "chicks": 0}}\n'


@pytest.fixture
def grown(birds):
    birds.append("gold.csv", "late,1,1,1,0\n")
    birds.append("responses.csv", "late,v1,1,0\n")
    birds.revise()
    birds.figures("--accept")
    return birds


def test_its_figure_covers_the_others_and_says_so_everywhere(grown):
    run = grown.figures()["runs"]["first"]
    assert (run["exact"], run["answers"]["not_asked"], run["answers"]["missing"]) == ("1/3", 1, 0)
    report = grown.ok("report", "birds")["text"]
    for text in (report, grown.cli("recompute").stdout, grown.cli("log").stdout):
        assert "(not asked 1 subject)" in text
    assert "**27.78 points below** the average volunteer on the 3 subjects that count" in report
    assert "on the 3 subjects that it was asked" in grown.ok("report", "birds", "--count-all")["text"]
    assert "On those subjects: Average volunteer 61.11%; Published aggregate 33.33%." in report
    assert "was not asked late" in grown.cli("explain", "first", "late").stdout
    assert not grown.record_run("run.jsonl", name="first")["added"]
    grown.ok("publish", "site")
    with closing(sqlite3.connect("site/zooaudit.db")) as site:
        assert site.execute("SELECT exact, not_asked FROM figures WHERE kind = 'run'").fetchall() == [("1/3", 1)]
        assert site.execute("SELECT model_score FROM subjects WHERE name = 'late'").fetchall() == [(None,)]
    for db in ([], ["--db", "site/zooaudit.db"]):
        grown.ok(*db, "verify", "--deep")


def test_a_later_run_that_lacks_the_subject_has_missed_it(grown):
    assert grown.record_run(grown.write("later", RUN + "\n"))["answers"] == {
        "valid": 2,
        "invalid": 0,
        "failed": 1,
        "missing": 1,
    }
    grown.record_run(grown.write("all", RUN + LATE), name="all")
    (change,) = grown.ok("diff", "first", "all")["figures"].values()
    assert (change["difference"], change["not_asked"]) == ("0", 1)


def test_a_subject_that_it_happened_to_answer_counts(birds):
    birds.record_run(birds.write("all", RUN + LATE))
    birds.append("gold.csv", "late,1,1,1,0\n")
    birds.append("responses.csv", "late,v1,1,0\n")
    assert birds.revise()["runs"]["run"]["exact"] == "1/2"


def test_a_run_that_was_asked_no_subject_has_no_figure(birds):
    birds.write("gold.csv", "image,adults,all,crowd adults,crowd chicks\nlate,1,1,1,0\n")
    birds.append("responses.csv", "late,v1,1,0\n")
    birds.append("campaign.toml", '[[claims]]\nfigure = "first"\nvalue = "0%"\n')
    assert birds.revise()["runs"]["first"]["exact"] is None
    assert not birds.figures("--accept", status=1)["claims"][0]["holds"]
    report = birds.ok("report", "birds", "-o", "r.html")["text"]
    assert "It has no score on this cohort" in report
    assert "points below" not in report
    birds.ok("publish", "site")
    birds.ok("--db", "site/zooaudit.db", "verify", "--deep")
    forge(birds.db, "scores", lambda record: {"exact": "1", "exact_match": "1"})
    assert [finding["code"] for finding in birds.finding("verify", "--deep")["findings"]] == ["figure-wrong"]


def test_a_copy_that_withholds_the_earlier_cohort_gives_the_same(grown):
    earlier = next(entry["id"] for entry in grown.ok("log")["entries"] if entry["kind"] == "cohort")
    grown.ok("retract", earlier, "--reason", "Private")
    grown.ok("publish", "site")
    assert grown.ok("--db", "site/zooaudit.db", "recompute") == grown.ok("recompute")
    grown.ok("--db", "site/zooaudit.db", "verify", "--deep")


def test_a_miss_cannot_pass_for_a_subject_not_asked(grown, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Grader, "run", lambda *given, run=Grader.run: run(*given[:3], {"late"}))
        grown.record_run(grown.write("later", RUN + "\n"))
    assert [finding["code"] for finding in grown.finding("verify", "--deep")["findings"]] == ["figure-wrong"]


def test_what_the_first_release_scored_as_missing_is_stale(project, first_release):
    project.write_birds()
    first_release("record", "campaign", ".")
    first_release("record", "run", "birds", "run.jsonl", "--model", "m", "--date", "2026-10-01", "--name", "first")
    project.append("gold.csv", "late,1,1,1,0\n")
    project.append("responses.csv", "late,v1,1,0\n")
    first_release("record", "campaign", ".")
    first_release("recompute", "--accept")
    project.ok("verify", "--deep")
    run = project.figures(status=1)["runs"]["first"]
    assert (run["stored"], run["exact"]) == ("1/4", "1/3")
