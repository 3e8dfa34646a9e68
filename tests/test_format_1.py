"""A ledger of format 1 opens, whole and with the same ids, in every release."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import (
    ROOT,
    RUN,
    Site,
    exact,
    forge,
    format_of,
    killed_at_each_statement,
    load_dump,
    run_copy_of_source,
    tampering,
)

FOLDER = ROOT / "tests" / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def load(project, dump):
    load_dump(project, FOLDER / dump)


def assert_whole(command):
    assert command("verify", "--deep")["findings"] == []
    records = [f"{entry['kind']} {entry['id']}" for entry in command("log")["entries"]]
    assert records[: len(EXPECTED["records"])] == EXPECTED["records"]
    for campaign in command("recompute")["campaigns"]:
        assert campaign["status"] == "current"
        assert exact(campaign["baselines"] | campaign["runs"]).items() >= EXPECTED["figures"][campaign["name"]].items()


def restore_sources(project):
    for name in ("campaign.toml", "gold.csv", "responses.csv"):
        project.write(name, project.cli("cat", "birds", name).stdout_bytes)


@pytest.mark.parametrize("dump", ["ledger.sql", "published.sql"])
def test_it_verifies_and_gives_the_same_ids_and_figures(project, dump):
    load(project, dump)
    before = project.db.read_bytes()
    assert_whole(project.ok)
    assert "(folder) holds the identical result file of first" in project.ok("report", "birds")["text"]
    assert project.db.read_bytes() == before


def test_the_first_command_that_adds_to_it_migrates_it(project):
    load(project, "ledger.sql")
    assert project.ok("checkpoint", "-o", "pin.txt")["head"] == EXPECTED["head"]
    restore_sources(project)
    assert not project.ok("record", "campaign", ".")["added"]
    assert not project.record_run(project.write("t.csv", project.cli("cat", "table").stdout), name="table")["added"]
    project.refused("retract", "nothing", "--reason", "No such record")
    assert format_of(project.db) == 1

    project.record_run(project.write("new.jsonl", RUN), model="new")
    assert format_of(project.db) == 2
    assert_whole(project.ok)
    project.ok("verify", "--checkpoint", "pin.txt")
    project.ok("publish", "site")
    project.ok("--db", "site/zooaudit.db", "verify", "--deep", "--checkpoint", "pin.txt")
    assert EXPECTED["head"] in Site("site").get("/zooaudit/entries").text


def test_a_migration_does_not_cover_up_an_edit(project):
    load(project, "ledger.sql")
    with closing(sqlite3.connect(project.db)) as connection:
        connection.execute("DROP TRIGGER entries_no_delete")
    assert "entries_no_delete" in project.refused("retract", "first", "--reason", "Any")


def test_a_kill_at_any_point_of_the_migration_leaves_format_1_whole(project):
    load(project, "ledger.sql")
    before, journals = project.db.read_bytes(), 0
    for _ in killed_at_each_statement("zooaudit.retract('table', reason='A mistake')", "zooaudit.db", 5):
        journals += project.db.read_bytes() != before
        assert project.ok("verify")["head"] == EXPECTED["head"]
        assert format_of(project.db) == 1
        before = project.db.read_bytes()
    assert journals > 1
    assert (format_of(project.db), project.ok("verify", "--deep")["entries"]) == (2, len(EXPECTED["records"]) + 1)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE figures SET value = 0.95",
        "UPDATE answers SET trace = NULL WHERE id = 3",
        "UPDATE answers_fts_docsize SET sz = x'01'",
        "UPDATE subjects_fts_docsize SET id = id + 10",
    ],
)
def test_an_older_copy_says_who_made_it_and_its_tables_are_still_checked(project, sql):
    load(project, "published.sql")
    assert "An earlier zooaudit published this copy" in project.ok("verify")["notes"][0]
    with tampering(project.db) as connection:
        connection.execute(sql)
    assert [finding["code"] for finding in project.finding("verify")["findings"]] == ["table-altered"]


@pytest.mark.parametrize("change", [{"synthetic": False, "title": "Real"}, {"caveats": ["Another"]}])
def test_what_campaign_toml_states_is_compared_whoever_read_it(project, change):
    load(project, "ledger.sql")
    forge(project.db, "campaign", lambda record: change)
    assert [finding["code"] for finding in project.finding("verify", "--deep")["findings"]] == ["original-disagrees"]


LATER_RELEASE = [
    ("records.py", "    attachments: list[str]\n    manifest: str\n", "    cost: int | None = None\n"),
    ("scoring/scorers/counts.py", '    partial_credit: Decimal = Decimal("0.5")\n', "    is_relative: bool = False\n"),
    ("scoring/baselines.py", "BASELINES = {\n", '    "expert": Baseline("Expert", lambda grader, _: grader.mean(grader.references), lambda _: "the references."),\n'),
    ("audit/browsing/layout-3.sql", "", "CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT);\n"),
]  # fmt: skip


@pytest.mark.parametrize("dump", ["ledger.sql", "published.sql"])
def test_a_new_field_parameter_baseline_and_table_disturb_nothing(project, dump):
    load(project, dump)
    project.ok("baselines", "birds", "-o", "baselines.json")
    for folder in ("zooaudit", "templates"):
        shutil.copytree(ROOT / folder, project.folder / "later" / folder)
    for file, after, addition in LATER_RELEASE:
        project.edit(f"later/zooaudit/{file}", after, after + addition)
    project.edit("later/zooaudit/audit/browsing/layout-3.sql", "exact TEXT, exact_match TEXT", "exact TEXT")

    def later(*arguments):
        return run_copy_of_source(project.folder / "later", *arguments)

    assert_whole(later)
    assert later("recompute", "--against", "baselines.json")["ok"]
    report = later("report", "birds")["text"]
    for words in (
        "| Expert | 100.00% |",
        "**Expert:** the references.",
        "**Permutation baseline:** every",
        "except expert",
    ):
        assert words in report
    if dump == "published.sql":
        assert "cannot check figures" in later("verify")["notes"][0]
    else:
        restore_sources(project)
        assert not later("record", "campaign", ".")["added"]
        assert later("recompute", "--accept")["ok"]
        assert_whole(later)


@pytest.mark.parametrize("change", [{"secret": True, "unheard_of": 1}, {"kind": "unheard_of"}])
def test_a_record_of_a_later_release_is_no_damage(birds, change):
    forge(birds.db, "campaign", lambda record: change)
    for command in ("verify", "log"):
        assert "Upgrade zooaudit" in birds.refused(command)
