"""Several names in one `retract`: all or none."""

import pytest

import zooaudit


@pytest.fixture
def runs(birds):
    for name in ("second", "third"):
        birds.record_run("run.jsonl", name=name)
    return birds


def test_each_is_withdrawn_once(runs):
    assert runs.ok("retract", "third", "--reason", "Early")["added"]
    printed = runs.ok("retract", "first", "birds/first", "third", "--reason", "Wrong prompt")["records"]
    assert [(each["name"], each["added"]) for each in printed] == [("birds/first", True), ("birds/third", False)]
    assert list(runs.figures()["runs"]) == ["second"]
    assert [entry.kind for entry in zooaudit.log().entries].count("retraction") == 2
    assert runs.cli("retract", "first", "second", "--reason", "Too").stdout.count("stays in the history") == 2


def test_one_refusal_stops_them_all(runs):
    cohort = zooaudit.show("birds").record["cohort"]
    assert "Did you mean 'second'" in runs.refused("retract", "first", "secnod", "--reason", "Wrong")
    assert "present cohort" in runs.refused("retract", "first", cohort, "--reason", "Wrong")
    with pytest.raises(zooaudit.AuditError, match="No name"):
        zooaudit.retract([], reason="Wrong")


@pytest.mark.parametrize("names", [["birds", "first", "exact"], ["exact", "first", "birds"]])
def test_the_order_does_not_matter(runs, names):
    assert [each.added for each in zooaudit.retract(names, reason="Wrong").records] == [True] * 3
    withdrawn = sorted(entry.kind for entry in zooaudit.log().entries if entry.withdrawn)
    assert withdrawn == ["campaign", "cohort", "rule", "run", "run", "run"]
    runs.ok("verify", "--deep")
