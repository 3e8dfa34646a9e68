"""What the history, `diff` and a published copy make of a campaign's revisions."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from support import TOML, forge

SECRET = TOML.replace("\n", "\nsecret = true\n", 1)


def merge_a_colleagues_detour(birds, detour, ours):
    """They revised the campaign and took that back, so their revisions come last, and as history only."""
    shutil.copy(birds.db, "theirs.db")
    for toml in (detour, birds.read("campaign.toml")):
        birds.write("campaign.toml", toml)
        birds.ok("--db", "theirs.db", "record", "campaign", ".")
    birds.write("campaign.toml", ours)
    birds.ok("record", "campaign", ".")
    birds.ok("merge", "theirs.db")
    assert birds.ok("log")["entries"][-1]["summary"].endswith("(merged, and here already)")


def published_subjects(birds):
    birds.ok("publish", "site")
    (copy,) = (birds.folder / "site").rglob("*.db")
    birds.ok("--db", copy, "verify")
    with closing(sqlite3.connect(copy)) as connection:
        return {name for (name,) in connection.execute("SELECT name FROM subjects")}


def test_a_merged_revision_that_is_history_only_does_not_end_a_secret(birds):
    merge_a_colleagues_detour(birds, TOML.replace("\n", '\ntitle = "Birds"\n', 1), SECRET)
    assert published_subjects(birds) == set()
    assert "é1" not in birds.ok("report", "birds")["text"]
    assert birds.ok("record", "campaign", ".", "--dry-run")["campaigns"][0]["secret"] is None


def test_nor_does_it_keep_one(birds):
    birds.write("campaign.toml", SECRET)
    birds.ok("record", "campaign", ".")
    merge_a_colleagues_detour(birds, SECRET.replace("\n", '\ntitle = "Birds"\n', 1), f"secret = false\n{TOML}")
    assert published_subjects(birds) == {"é1", "007", "c"}


def test_nor_does_it_name_later_figures(birds):
    ours = TOML.replace("[consensus]\n", '[consensus]\nlabel = "Our crowd"\n').replace('"crowd adults"', '"adults"')
    merge_a_colleagues_detour(birds, TOML.replace("\n", '\ntitle = "Birds"\n', 1), ours)
    birds.ok("recompute", "--accept")
    (accepted,) = (line for line in birds.ok("report", "birds")["text"].splitlines() if "Cause:" in line)
    assert "Our crowd" in accepted


def revise(birds, old, new):
    """Gives the log's line for the revision, and what `diff` finds changed."""
    before = birds.ok("show", "birds")["id"]
    birds.edit("campaign.toml", old, new)
    preview = birds.finding("record", "campaign", ".", "--dry-run")["records"][-1]["summary"]
    after = birds.ok("record", "campaign", ".")["id"]
    assert birds.ok("log")["entries"][-1]["summary"] == preview
    return preview, birds.ok("diff", before, after)["changed"]


def test_an_edit_to_the_aggregates_settings_is_named(birds):
    said, changed = revise(birds, "[[rules]]", "[aggregate]\nsupport = 0.5\n\n[[rules]]")
    assert said.endswith("the aggregate's support goes from “the default” to “0.5”")
    assert changed == {"aggregate's support": [None, "0.5"]}


def test_a_new_attribute_is_not_taken_for_other_answers(birds):
    said, changed = revise(birds, 'origin = "expert"', 'origin = "expert"\nattributes = ["all"]')
    assert said.endswith("with other groups, images, attributes or subjects left out, and the same answers")
    assert list(changed) == ["details"]


def test_diff_says_when_a_table_becomes_an_aggregate(birds):
    published = TOML[TOML.index("[consensus]") : TOML.index("[[rules]]")]
    _, changed = revise(birds, published, '[consensus]\nmethod = "aggregate"\n\n')
    assert changed["aggregated tables"] == [None, "consensus"]


def test_diff_shows_an_entrant(birds):
    birds.record_run("run.jsonl", name="second", options=["--entrant", "Tuned"])
    assert birds.ok("diff", "first", "second")["changed"] == {"entrant": [None, "Tuned"]}


@pytest.mark.parametrize(
    "change",
    [
        {"aggregated": ["consensus"]},
        {"aggregated": ["weather"]},
        {"aggregated": ["consensus"], "aggregate": {"support": "most"}},
    ],
)
def test_a_false_account_of_the_aggregates_is_a_finding(birds, change):
    forge(birds.db, "cohort", lambda _: change)
    codes = {finding["code"] for finding in birds.finding("verify", "--deep")["findings"]}
    assert codes == {"original-disagrees", "figure-wrong"}
