"""A ledger of format 1 opens, whole and with the same ids, in every release."""

import json
import sqlite3
from contextlib import closing

import pytest
from support import ROOT, RUN, exact

FOLDER = ROOT / "tests" / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def load(project, dump):
    with closing(sqlite3.connect(project.write(project.db, b""))) as connection:
        connection.executescript(f"BEGIN; {(FOLDER / dump).read_text('utf-8')} COMMIT;")


@pytest.mark.parametrize("dump", ["ledger.sql", "published.sql"])
def test_it_verifies_and_gives_the_same_ids_and_figures(project, dump):
    load(project, dump)
    assert project.ok("verify", "--deep")["head"] == EXPECTED["head"]
    assert [f"{entry['kind']} {entry['id']}" for entry in project.ok("log")["entries"]] == EXPECTED["records"]
    campaigns = project.ok("recompute")["campaigns"]
    assert {each["name"]: exact(each["baselines"] | each["runs"]) for each in campaigns} == EXPECTED["figures"]
    assert "(folder) holds the identical result file of first" in project.ok("report", "birds")["text"]


def test_it_can_be_extended_and_published(project):
    load(project, "ledger.sql")
    project.ok("checkpoint", "-o", "pin.txt")
    assert project.cli("cat", "first").stdout == RUN
    for name in ("campaign.toml", "gold.csv", "responses.csv"):
        project.write(name, project.cli("cat", "birds", name).stdout_bytes)
    assert not project.ok("record", "campaign", ".")["added"]
    project.record_run(project.write("new.jsonl", RUN))
    project.ok("publish", "site")
    project.ok("--db", "site/zooaudit.db", "verify", "--deep", "--checkpoint", "pin.txt")
