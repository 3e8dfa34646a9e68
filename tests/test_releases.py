"""What each earlier release itself writes opens with the same ids and figures, before and after a migration."""

import json
import shutil
from typing import get_args

import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields
from support import exact, format_of
from test_real_data import CAMPAIGNS

from zooaudit.records import AnyRecord


@pytest.fixture(params=["first_release", "second_release"])
def release(request):
    return request.getfixturevalue(request.param)


def evidence(command, *db):
    figures = {each["name"]: exact(each["baselines"] | each["runs"]) for each in command(*db, "recompute")["campaigns"]}
    return [entry["id"] for entry in command(*db, "log")["entries"]], figures


def assert_it_outlives_the_release(project, release):
    release("checkpoint", "-o", "pin.txt")
    release("publish", "site")
    ids, figures = evidence(release)
    for db in ([], ["--db", "site/zooaudit.db"]):
        assert not any(
            "differently" in note for note in project.ok(*db, "verify", "--deep", "--checkpoint", "pin.txt")["notes"]
        )
        assert evidence(project.ok, *db) == (ids, figures)
    project.ok("recompute", "--accept")
    assert format_of(project.db) == 2
    project.ok("publish", "new-site")
    for db in ([], ["--db", "new-site/zooaudit.db"]):
        project.ok(*db, "verify", "--deep", "--checkpoint", "pin.txt")
        later_ids, later_figures = evidence(project.ok, *db)
        assert (later_ids[: len(ids)], later_figures) == (ids, figures)


def test_its_demo(project, release):
    release("demo", "archive")
    assert_it_outlives_the_release(project, release)


def test_real_campaigns(project, release, real_data):
    expected = json.loads((real_data / "expected.json").read_text())
    for name in CAMPAIGNS:
        release("record", "campaign", real_data / name)
        for run in next(iter(expected[name]["rules"].values()))["runs"]:
            stated = ["--model", run, "--date", "2026-10-01"] if run.endswith(".csv") else []
            release("record", "run", name, real_data / name / run, "--name", run, *stated)
    for name in CAMPAIGNS:
        assert not project.ok("record", "campaign", real_data / name)["added"]
    assert_it_outlives_the_release(project, release)


def test_no_record_spells_out_a_default(demo):
    """Or it would have another id than the same record from before the field."""
    kinds = {kind.__name__.lower(): kind for kind in get_args(AnyRecord)}
    for entry in demo.ok("log")["entries"]:
        stored = demo.ok("show", entry["id"])["record"]
        for field in (field for field in fields(kinds[entry["kind"]]) if not field.required and field.name in stored):
            default = field.default_factory() if field.default is NODEFAULT else field.default
            assert stored[field.name] != default, (entry["kind"], field.name)


def test_what_two_releases_recorded_of_the_same_files_merges(project, second_release):
    run = ["record", "run", "birds", "run.jsonl", "--model", "m", "--date", "2026-10-01"]
    project.write_birds()
    for command, db in ((second_release, "old.db"), (project.ok, "new.db")):
        command("--db", db, "record", "campaign", ".")
        command("--db", db, *run)
    shutil.copy("old.db", "old too.db")
    for ours, theirs in (("old.db", "new.db"), ("new.db", "old too.db")):
        project.ok("--db", ours, "merge", theirs)
        project.ok("--db", ours, "verify", "--deep")
    assert project.ok("--db", "old.db", "leaderboard") == project.ok("--db", "new.db", "leaderboard")
