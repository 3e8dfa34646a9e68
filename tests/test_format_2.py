"""A ledger of format 2 opens, whole and with the same ids, in every release."""

import json
import typing

import pytest
from support import ROOT, RUN, exact, load_dump

from zooaudit import records

FOLDER = ROOT / "tests" / "format-2"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def assert_whole(project):
    assert project.ok("verify", "--deep")["findings"] == []
    found = [f"{entry['kind']} {entry['id']}" for entry in project.ok("log")["entries"]]
    assert found[: len(EXPECTED["records"])] == EXPECTED["records"]
    campaigns = project.ok("recompute")["campaigns"]
    assert {campaign["name"] for campaign in campaigns} >= EXPECTED["figures"].keys() - {"hidden"}
    for campaign in campaigns:
        assert campaign["status"] == "current"
        assert exact(campaign["baselines"] | campaign["runs"]).items() >= EXPECTED["figures"][campaign["name"]].items()


def test_the_dump_has_every_kind_of_record_that_the_format_had():
    kinds = [kind.__name__.lower() for kind in typing.get_args(records.AnyRecord)]
    assert {record.split()[0] for record in EXPECTED["records"]} == set(kinds[: kinds.index("erasure") + 1])


@pytest.mark.parametrize("dump", ["ledger.sql", "published.sql"])
def test_it_verifies_and_gives_the_same_ids_and_figures(project, dump):
    load_dump(project, FOLDER / dump)
    before = project.db.read_bytes()
    assert_whole(project)
    assert project.ok("checkpoint")["head"] == EXPECTED["head"]
    assert "Dropped for a tied vote: b" in project.ok("report", "labels")["text"]
    assert project.db.read_bytes() == before


def test_unchanged_files_record_as_unchanged_and_new_ones_are_added(project):
    load_dump(project, FOLDER / "ledger.sql")
    project.ok("checkpoint", "-o", "pin.txt")
    for name in ("labels", "dots", "frames", "hidden", "herds"):
        for file in ("campaign.toml", "crowd.jsonl"):
            project.write(f"{name}/{file}", project.cli("cat", name, file).stdout_bytes)
        assert not project.ok("record", "campaign", f"./{name}")["added"]
        (project.folder / name).rename(f"{name} files")
    project.record_run(project.write("new.jsonl", RUN), model="new")
    assert_whole(project)
    project.ok("publish", "site")
    project.ok("verify", "site", "--deep", "--checkpoint", "pin.txt")
