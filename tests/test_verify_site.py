"""`verify SITE`: every file of a published folder, and its search index."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import LENIENT, ROOT, canonical, digest, run_copy_of_source, tampering

import zooaudit

COPY = ("--db", "site/zooaudit.db")


def found(project, *options):
    return [(each["code"], each["message"]) for each in project.finding("verify", "site", *options)["findings"]]


def codes(project, *options):
    return {code for code, _ in found(project, *options)}


def edit_json(project, name, change):
    value = json.loads(project.read(name))
    change(value)
    project.write(name, json.dumps(value, indent=1) + "\n")


@pytest.fixture
def site(birds):
    birds.ok("publish", "site")
    return birds


def test_a_site_passes_wherever_it_is_and_its_database_alone_says_what_was_left(demo):
    demo.ok("checkpoint", "-o", "pin.txt")
    demo.ok("publish", "site", "--with-results")
    assert "`zooaudit verify SITE`" in demo.ok(*COPY, "verify")["notes"][-1]
    shutil.move("site", "elsewhere")
    demo.db.unlink()
    demo.write("elsewhere/plugins/.DS_Store", "Bud1")
    demo.write("elsewhere/._site.json", b"\0\5\x16\7\0\2\0\0")
    result = zooaudit.verify("elsewhere", deep=True, checkpoint="pin.txt")
    assert result.ok
    assert "built again" in result.notes[-1]


def test_any_file_that_is_edited_or_missing_is_found(site):
    """One of each kind in each folder, but all the JSON, of which each file has a job of its own."""
    paths = sorted(path for path in (site.folder / "site").rglob("*") if path.is_file())
    for path in {(path.parent, path.name if path.suffix == ".json" else path.suffix): path for path in paths}.values():
        content, name = path.read_bytes(), path.relative_to(site.folder / "site").as_posix()
        if name != "zooaudit.db":
            path.write_bytes(content + b" ")
            assert found(site) == [("page-altered", f"the file {name!r} is not what the database gives")]
        path.unlink()
        assert found(site) == [("page-missing", f"the file {name!r} is missing")]
        path.write_bytes(content)


@pytest.mark.parametrize("name", ["plugins/more.py", "templates/index.html", "._more.db", "zooaudit.db-journal"])
def test_an_added_file_is_found_and_neither_run_nor_touched(site, name):
    site.write(f"site/{name}", "open('ran', 'w')")
    assert found(site) == [("page-unexpected", f"the file {name!r} is no part of the site")]
    assert (site.folder / "site" / name).exists()
    assert not (site.folder / "ran").exists()


def test_a_link_is_no_file(site):
    shutil.move("site/site.json", "site.json")
    (site.folder / "site" / "site.json").symlink_to(site.folder / "site.json")
    assert codes(site) == {"page-altered"}


def test_the_inventory_proves_nothing(site):
    before = site.read("site/site.json")
    site.edit("site/site.json", "33.33%", "93.33%")
    site.edit("site/.zooaudit-inventory", digest(before), digest(site.read("site/site.json")))
    assert ("page-altered", "the file 'site.json' is not what the database gives") in found(site)


def test_an_original_ledger_in_its_place_is_found(site):
    shutil.copy(site.db, "site/zooaudit.db")
    assert codes(site) == {"publication-altered"}


def test_a_summary_only_site_is_held_to_its_records(birds):
    birds.append("campaign.toml", LENIENT + '[[claims]]\nfigure = "first"\nvalue = "99%"\n')
    birds.revise()
    birds.finding("recompute", "--accept")
    birds.ok("publish", "site", "--summary-only")
    assert "taken as given from build.json: intervals" in birds.ok("verify", "site")["notes"][-1]
    pages, stamp = birds.read("site/site.json"), birds.read("site/build.json")
    birds.edit("site/site.json", "Does not hold", "Holds")
    assert codes(birds) == {"page-altered"}
    birds.write("site/site.json", pages)
    for change in (
        lambda given: given["runs"]["first"]["figure"]["under_other_rules"].update(lenient="99/100"),
        lambda given: given["newer_baselines"].update(average_volunteer=["1", "1"]),
        lambda given: given["runs"].clear(),
        lambda given: given.update(groups="{{ 7 * 7 }}"),
    ):
        edit_json(birds, "site/build.json", lambda value, change=change: change(value["measures"]["birds"]))
        assert codes(birds) == {"page-altered"}
        birds.write("site/build.json", stamp)


def test_a_template_and_an_own_scorer_are_used_only_when_asked_for(birds):
    birds.write("mine/report/caveats.md", "## Ours\n")
    birds.write("s.py", "def score(reference, answer):\n    open('ran', 'w').close()\n    return 1\n")
    birds.append("campaign.toml", '[[rules]]\nname = "own"\ndate = 2026-10-04\nscorer = "s.py:score"\n')
    birds.ok("record", "campaign", ".")
    birds.ok("recompute", "--accept", "--run-code")
    birds.ok("publish", "site", "--template", "mine", "--run-code")
    birds.ok("publish", "plain")
    (birds.folder / "ran").unlink()
    assert "made with --template DIR and --run-code" in birds.refused("verify", "site")
    assert "made with --run-code" in birds.refused("verify", "site", "--template", "mine")
    assert "your own copy" in birds.refused("verify", "site", "--template", "site/templates")
    birds.ok("verify", "plain", "--run-code", "--template", "mine")
    assert not (birds.folder / "ran").exists()
    birds.ok("verify", "site", "--template", "mine", "--run-code")


def test_other_files_of_another_build_are_neither_damage_nor_a_pass(site):
    stamp = site.read("site/build.json")
    site.edit("site/build.json", f'"{json.loads(stamp)["maker"]["version"]}"', '"9.1"')
    site.edit("site/.zooaudit-inventory", digest(stamp), digest(site.read("site/build.json")))
    site.ok("verify", "site")
    site.append("site/static/style.css", "p {}")
    assert "zooaudit 9.1 (build" in site.refused("verify", "site")
    edit_json(site, "site/build.json", lambda value: value.update(unheard_of=1))
    assert "zooaudit 9.1 (build" in site.refused("verify", "site")


@pytest.mark.parametrize("name", ["templates/notes.txt", "templates/site/logo.png"])
def test_a_checkout_with_another_file_to_hand_out_is_another_build(birds, name):
    for folder in ("zooaudit", "templates", "archive/datasette"):
        shutil.copytree(ROOT / folder, birds.folder / "other" / folder)
    birds.write(f"other/{name}", "more")
    run_copy_of_source(birds.folder / "other", "publish", "site")
    assert "Verify it with that one" in birds.refused("verify", "site")


def test_rows_past_those_of_one_statement_are_written_and_checked(project):
    names = [f"s{n:04}" for n in range(2100)]
    project.write_birds().append("gold.csv", "".join(f"{name},1,2,1,1\n" for name in names))
    project.append("responses.csv", "".join(f"{name},v1,1,1\n" for name in names))
    project.record()
    lines = [json.dumps({"subject": name, "text": f"reply-{name}"}) for name in names]
    project.record_run(project.write("r", "\n".join(lines)))
    project.ok("publish", "site")
    project.ok(*COPY, "verify")
    with tampering("site/zooaudit.db") as db:
        named = "SELECT name, a.reply FROM answers a JOIN subjects s ON s.id = subject"
        assert db.execute(f"{named} WHERE reply NOT NULL ORDER BY a.id").fetchall() == [
            (n, f"reply-{n}") for n in names
        ]
        searched = db.execute(f"{named} JOIN answers_fts(?) f ON f.rowid = a.rowid ORDER BY rank", ['"reply-s2099"'])
        assert searched.fetchall() == [("s2099", "reply-s2099")]
        db.execute("UPDATE answers SET score = 1 WHERE reply = 'reply-s2099'")
    assert [each["code"] for each in project.finding(*COPY, "verify")["findings"]] == ["table-altered"]


def test_what_is_no_site_is_refused(site):
    site.ok("export", "bag")
    assert "is a bag" in site.refused("verify", "bag")
    assert "--db FILE" in site.refused("verify", "site/zooaudit.db")
    assert "not a site" in site.refused("verify", "nowhere")
    assert "Leave out --db" in site.refused(*COPY, "verify", "site")
    assert "Name its folder" in site.refused("verify", "--run-code")


def test_a_site_of_the_first_release_has_its_database_checked_and_never_passes(project, first_release):
    first_release("demo", "archive")
    first_release("publish", "site")
    assert "is whole, but its pages could not be checked: zooaudit 0.1.0" in project.refused("verify", "site", "--deep")
    with tampering("site/zooaudit.db") as db:
        db.execute("UPDATE runs SET score = 1")
    assert codes(project) == {"table-altered"}


def test_a_copy_of_later_records_cannot_claim_the_first_layout(site):
    head = site.ok("verify")["head"]
    with tampering("site/zooaudit.db") as db:
        db.execute("UPDATE publication SET layout = 1, seal = ?", [digest(canonical(["standard", 1, head]))])
    assert "publication-altered" in codes(site)


@pytest.fixture
def wordy(project):
    """Enough words for an index of several pages."""
    project.write_birds().record()
    rng = random.Random(1)
    words = " ".join("".join(rng.choices("abcdefgh", k=7)) for _ in range(4000))
    project.record_run(project.write("r", json.dumps({"subject": "c", "text": words})))
    project.ok("publish", "site")
    return project


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM answers_fts_idx",
        "DELETE FROM answers_fts_idx WHERE pgno = (SELECT max(pgno) FROM answers_fts_idx)",
        "UPDATE answers_fts_idx SET pgno = pgno + 2 WHERE length(term) = 0",
        "INSERT INTO answers_fts_idx SELECT segid, x'3062', max(pgno) FROM answers_fts_idx",
        "UPDATE answers_fts_config SET v = 3",
        "INSERT INTO answers_fts_config VALUES ('rank', 'bm25(0)')",
        "UPDATE answers_fts_data SET block = x'7f01' WHERE id = 1",
        "DELETE FROM answers_fts_data WHERE id = 1",
    ],
)
def test_an_edit_of_the_search_index_is_found(wordy, sql):
    with tampering("site/zooaudit.db") as db:
        assert db.execute(sql).rowcount
    assert {each["code"] for each in wordy.finding(*COPY, "verify")["findings"]} <= {"table-altered", "file-corrupt"}


def test_the_same_index_on_other_pages_passes(wordy):
    """As another version of SQLite might lay it out."""
    with closing(sqlite3.connect("site/zooaudit.db")) as db, db:
        before = db.execute("SELECT count(*) FROM answers_fts_data").fetchone()
        db.execute("INSERT INTO answers_fts (answers_fts, rank) VALUES ('pgsz', 500)")
        db.execute("INSERT INTO answers_fts (answers_fts) VALUES ('rebuild')")
        db.commit()
        db.execute("DELETE FROM answers_fts_config WHERE k = 'pgsz'")
        assert db.execute("SELECT count(*) FROM answers_fts_data").fetchone() > before
    wordy.ok(*COPY, "verify")
