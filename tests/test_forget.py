"""A volunteer asks for their name to be removed."""

import gzip
import random
import shutil
import sqlite3
from compression import zstd
from contextlib import closing

import pytest
from support import GOLD, RESPONSES, RUN, TOML, as_zip, digest, killed_at_each_statement
from test_rereading import FAULTS, older_readers
from test_rivals import COMPRESSED

import zooaudit

NAME = "volunteer-who-left"
NAMED = RESPONSES.replace("v2", NAME)
WHY = ["--reason", "A volunteer asked", "--yes"]


def traces_in(db, frames=()):
    """The name in the raw bytes, free pages included, or in any chunk; and any piece of a frame that held it."""
    raw = db.read_bytes()
    with closing(sqlite3.connect(db)) as connection:
        chunks = [
            zstd.ZstdDecompressor().decompress(frame) for (frame,) in connection.execute("SELECT data FROM chunks")
        ]
    pieces = [frame[at : at + 24] for frame in frames for at in range(12, len(frame) - 24, max(24, len(frame) // 200))]
    return sum(NAME.encode() in data for data in [raw, *chunks]) + sum(piece in raw for piece in pieces)


def frames_of(db, content):
    with closing(sqlite3.connect(db)) as connection:
        return [frame for (frame,) in connection.execute("SELECT data FROM chunks WHERE blob = ?", [digest(content)])]


@pytest.fixture
def corrected(project):
    """Recorded with the name, in a file of that name too, and again without."""
    project.write_birds().write("campaign.toml", TOML.replace("responses.csv", "people/*.csv"))
    named = project.write(f"people/{NAME}.csv", NAMED)
    project.record()
    project.record_run("run.jsonl", name="first")
    shutil.copy(project.db, "colleague.db")
    named.unlink()
    project.write("people/all.csv", RESPONSES)
    project.record()
    return project


def test_no_byte_stays_and_nothing_else_goes(corrected):
    corrected.ok("checkpoint", "-o", "pin.txt")
    frames, figures, log = frames_of(corrected.db, NAMED), corrected.figures(), corrected.ok("log")["entries"]
    assert traces_in(corrected.db, frames) > 2
    done = corrected.ok("forget", "birds", *WHY)
    assert [file["name"] for file in done["erased"]] == [f"{NAME}.csv", "the list of its files"]
    assert {file["name"] for file in done["kept"]} == {"campaign.toml", "gold.csv"}
    assert "the present campaign birds" in done["kept"][0]["held_by"][0]
    assert traces_in(corrected.db, frames) == 0
    assert [path.name for path in corrected.db.parent.iterdir()] == ["zooaudit.db"]

    assert (corrected.figures(), corrected.ok("log")["entries"][:-1]) == (figures, log)
    assert "Not read again" in " ".join(corrected.ok("verify", "--deep", "--checkpoint", "pin.txt")["notes"])
    assert "erased" in corrected.cli("cat", log[2]["id"]).stderr
    assert (
        "2 original files of earlier revisions of birds erased: A volunteer asked"
        in corrected.ok("report", "birds")["text"]
    )
    assert not corrected.ok("forget", "birds", *WHY)["added"]
    for command in (
        ["show", log[2]["id"]],
        ["publish", "site"],
        ["export", "bag", "--private"],
        ["--db", "new.db", "merge", "bag"],
    ):
        corrected.ok(*command)
    corrected.ok("--db", "new.db", "verify", "--deep")


@pytest.mark.parametrize("rows", [3, 60_000])
def test_also_from_a_ledger_of_the_first_release(project, first_release, rows):
    rng = random.Random(rows)
    named = NAMED + "".join(f"elsewhere,{NAME}-{rng.randbytes(16).hex()},1,1\n" for _ in range(rows))
    for content in (named, RESPONSES):
        project.write_birds().write("responses.csv", content)
        first_release("record", "campaign", ".")
    frames = frames_of(project.db, named)
    project.ok("forget", "birds", *WHY)
    assert traces_in(project.db, frames) == 0
    project.ok("verify", "--deep")


@pytest.mark.parametrize(("typed", "status"), [("", 2), ("n\n", 2), ("y\n", 0)])
def test_it_lists_the_files_and_asks_first(corrected, typed, status):
    result = corrected.cli("forget", "birds", "--reason", "Asked", input=typed)
    assert (result.exit_code, f"{NAME}.csv" in result.stderr, traces_in(corrected.db) == 0) == (
        status,
        True,
        status == 0,
    )


def test_from_python_it_needs_a_yes(corrected):
    with pytest.raises(zooaudit.AuditError, match="--yes"):
        zooaudit.forget("birds", reason="Asked")


def test_only_what_was_shown_is_erased(corrected):
    def revise_meanwhile(shown):
        corrected.append("people/all.csv", "c,v9,1,1\n")
        return zooaudit.record_campaign(".").added

    with pytest.raises(zooaudit.AuditError, match="changed in the meantime"):
        zooaudit.forget("birds", reason="Asked", confirm=revise_meanwhile)
    assert traces_in(corrected.db) > 0


def test_a_run_that_was_read_again_is_forgotten_in_every_reading(project, monkeypatch):
    with older_readers(monkeypatch, FAULTS["run"]):
        project.write_birds().record()
        project.record_run("run.jsonl", options=["--attach", project.write("people.csv", NAMED)])
    project.figures("--accept")
    assert [entry["kind"] for entry in project.ok("log")["entries"]].count("run") == 2
    assert (project.ok("forget", "run", *WHY)["kept"], traces_in(project.db)) == ([], 0)


@pytest.mark.parametrize("command", [["forget", "birds", *WHY], ["merge", "colleague.db"]])
def test_the_file_is_written_anew_so_that_no_free_page_keeps_anything(corrected, command):
    corrected.append("people/all.csv", f"elsewhere,{random.Random(0).randbytes(50_000).hex()},1,1\n")
    corrected.record()
    corrected.write("people/all.csv", RESPONSES)
    corrected.record()
    shutil.copy(corrected.db, "colleague.db")
    corrected.ok("--db", "colleague.db", "forget", "birds", *WHY)
    size = corrected.db.stat().st_size
    corrected.ok(*command)
    assert corrected.db.stat().st_size < size - 30_000


def test_the_present_files_go_only_with_all_and_do_not_slip_back(project):
    project.write_birds().write("responses.csv", NAMED)
    figures = project.record()
    assert "--all" in project.refused("forget", "birds", *WHY)
    project.ok("forget", "birds", "--all", *WHY)
    assert not project.ok("record", "campaign", ".")["added"]
    assert (traces_in(project.db), project.figures()) == (0, figures)
    project.write("responses.csv", RESPONSES)
    assert "gold.csv was erased from this ledger" in project.cli("record", "campaign", ".").stderr
    assert project.cli("cat", "birds").stdout == TOML
    assert traces_in(project.db) == 0
    project.ok("verify", "--deep")


@pytest.mark.parametrize("packed", [True, False])
def test_what_another_record_needs_stays_until_that_is_forgotten_too(corrected, packed):
    corrected.record_run("run.jsonl", options=["--attach", corrected.write("folder/people.csv", NAMED)])
    corrected.write("folder/run.jsonl", RUN)
    archive = corrected.write("a.zip", as_zip({"people.csv": NAMED, "run.jsonl": RUN}, 0)) if packed else "folder"
    corrected.ok("record", "archive", archive, "--date", "2026-10-15", "--name", "a")
    kept = {file["name"]: file["held_by"] for file in corrected.ok("forget", "birds", *WHY)["kept"]}
    assert "run birds/run" in " ".join(kept[f"{NAME}.csv"])
    done = corrected.ok("forget", "run", *WHY)
    assert any("archive a" in " ".join(file["held_by"]) for file in done["copies" if packed else "kept"])
    assert traces_in(corrected.db) > 0
    corrected.ok("forget", "a", *WHY)
    assert traces_in(corrected.db) == 0
    assert corrected.cli("cat", "first").stdout == RUN

    corrected.record_run("run.jsonl", name="later")
    report = corrected.ok("report", "birds")["text"]
    assert "holds the identical result file of first" in report
    assert "No recorded result archive is known to have the result file of later" in report
    corrected.ok("publish", "site", "--with-results")
    for db in ([], ["--db", "site/zooaudit.db"]):
        corrected.ok(*db, "verify", "--deep")


def test_a_forgotten_run_keeps_its_figure_and_can_still_be_found_in_an_archive(birds):
    birds.ok("forget", "first", *WHY)
    assert birds.figures()["runs"]["first"]["exact"] == "1/3"
    birds.ok("check", birds.write("a.zip", as_zip({"r": RUN})), "first")
    birds.ok("record", "archive", birds.write("b.zip", as_zip({"run.jsonl": RUN + "\n"})), "--date", "2026-10-15")
    birds.ok("publish", "site", "--with-results")
    birds.ok("verify", "--deep")


@pytest.mark.parametrize("works_on", [False, True])
def test_a_merge_does_not_bring_it_back_and_carries_the_erasure_on(corrected, works_on):
    theirs = ["--db", "colleague.db"]
    if works_on:
        corrected.ok(*theirs, "record", "run", "birds", "run.jsonl", "--model", "x", "--date", "2026-10-02")
    frames = frames_of(corrected.db, NAMED)
    corrected.ok("forget", "birds", *WHY)
    corrected.ok("merge", "colleague.db")
    assert corrected.ok(*theirs, "merge", corrected.db)["erased"] == 2
    for db in (corrected.db, corrected.folder / "colleague.db"):
        assert traces_in(db, frames) == 0
        corrected.ok("--db", db, "verify", "--deep")


def test_a_colleagues_own_record_of_the_file_does_not_bring_it_back(corrected):
    stated = ["--model", "x", "--date", "2026-10-02", "--attach", corrected.write("people.csv", NAMED)]
    corrected.ok("--db", "colleague.db", "record", "run", "birds", "run.jsonl", *stated)
    corrected.ok("forget", "birds", *WHY)
    refusal = corrected.refused("merge", "colleague.db")
    assert "people.csv was erased here" in refusal
    (holder,) = corrected.ok("--db", "colleague.db", "merge", corrected.db)["not_erased"]
    assert holder.startswith("run birds/x-2026-10-02")
    corrected.ok(*refusal.split("`")[1].split()[1:], "--yes")
    corrected.ok("merge", "colleague.db")
    assert traces_in(corrected.db) == 0
    corrected.ok("verify", "--deep")


def merged_both_ways(project):
    """What the first merge says, and then both ledgers."""
    said = project.cli("merge", "colleague.db")
    assert said.exit_code == 0, said.output
    project.ok("--db", "colleague.db", "merge", project.db)
    for db in (project.db, "colleague.db"):
        project.ok("--db", db, "verify", "--deep")
    return said.stdout, [project.db, "colleague.db"]


def test_a_merge_keeps_an_attachment_that_a_forgotten_run_had_too(birds):
    shutil.copy(birds.db, "colleague.db")
    stated = ["--date", "2026-10-02", "--attach", birds.write("prompt.txt", "Count them")]
    for db, name in ((birds.db, "ours"), ("colleague.db", "theirs")):
        birds.ok("--db", db, "record", "run", "birds", "run.jsonl", "--model", name, "--name", name, *stated)
    birds.ok("forget", "ours", *WHY)
    said, ledgers = merged_both_ways(birds)
    assert "prompt.txt, of run birds/theirs" in said
    assert [birds.cli("--db", db, "cat", "theirs", "prompt.txt").stdout for db in ledgers] == ["Count them"] * 2


@pytest.mark.parametrize("has_the_name", [False, True])
def test_a_merge_keeps_another_campaigns_present_source_unless_that_has_the_name(corrected, has_the_name):
    corrected.write("other/campaign.toml", TOML.replace('"birds"', '"other"'))
    corrected.write("other/gold.csv", GOLD)
    corrected.write("other/responses.csv", NAMED if has_the_name else RESPONSES)
    corrected.ok("--db", "colleague.db", "record", "campaign", "other")
    corrected.append("gold.csv", "\n")
    corrected.record()
    corrected.ok("forget", "birds", *WHY)
    if has_the_name:
        assert "responses.csv was erased here" in corrected.refused("merge", "colleague.db")
        corrected.write("other/responses.csv", RESPONSES)
        corrected.ok("--db", "colleague.db", "record", "campaign", "other")
        corrected.ok("--db", "colleague.db", "forget", "other", *WHY)
    said, ledgers = merged_both_ways(corrected)
    assert "gold.csv, of the present campaign other" in said
    assert [corrected.cli("--db", db, "cat", "other", "gold.csv").stdout for db in ledgers] == [GOLD] * 2
    assert traces_in(corrected.db) == traces_in(corrected.folder / "colleague.db") == 0


def test_a_merge_does_not_erase_a_revision_to_which_this_side_went_back(birds):
    birds.append("gold.csv", "\n")
    birds.record()
    shutil.copy(birds.db, "colleague.db")
    birds.ok("--db", "colleague.db", "forget", "birds", *WHY)
    birds.write("gold.csv", GOLD)
    birds.record()
    assert "an earlier revision there" in birds.refused("merge", "colleague.db")
    birds.append("campaign.toml", "# again\n")
    birds.record()
    _, ledgers = merged_both_ways(birds)
    assert [birds.cli("--db", db, "cat", "birds", "gold.csv").stdout for db in ledgers] == [GOLD] * 2


@pytest.mark.parametrize("suffix", COMPRESSED)
def test_it_names_every_record_with_a_compressed_copy(corrected, suffix):
    packed = COMPRESSED[suffix](NAMED.encode())
    holders = {
        "loose": corrected.write(f"folder/people.csv{suffix}", packed).parent,
        "whole": corrected.write(f"people.csv{suffix}", packed),
        "packed": corrected.write("a.zip", as_zip({f"people.csv{suffix}": packed})),
        "nested": corrected.write("b.zip", as_zip({"a.zip": as_zip({f"people.csv{suffix}": packed})})),
    }
    for name, path in holders.items():
        for db in (corrected.db, "colleague.db"):
            corrected.ok(
                "--db", db, "record", "archive", path, "--date", "2026-10-15", "--name", f"{name}-{len(str(db))}"
            )
    corrected.record_run("run.jsonl", name="attached", options=["--attach", holders["whole"]])
    for _ in range(2):  # also once the file itself is gone
        (copy,) = corrected.ok("forget", "birds", *WHY)["copies"]
        assert [title.split()[1].split("-")[0] for title in copy["held_by"]] == [*holders, "birds/attached"]
    assert "was erased here" in corrected.refused("merge", "colleague.db")
    for path in holders.values():
        assert "not stored again" in corrected.refused("record", "archive", path, "--date", "2026-10-16")


def test_it_names_a_plain_copy_of_a_compressed_source(project):
    project.write_birds().write("campaign.toml", TOML.replace("responses.csv", "responses.csv.gz"))
    for content in (NAMED, RESPONSES):
        project.write("responses.csv.gz", gzip.compress(content.encode()))
        project.record()
    project.ok("record", "archive", project.write("folder/people.csv", NAMED).parent, "--date", "2026-10-15")
    (copy,) = project.ok("forget", "birds", *WHY)["copies"]
    assert (copy["name"], len(copy["held_by"])) == ("responses.csv.gz", 1)


def test_a_name_that_was_erased_before_the_correction_does_not_return_either(project):
    project.write_birds().write("responses.csv", NAMED)
    project.record()
    project.ok("forget", "birds", "--all", *WHY)
    project.write("responses.csv", RESPONSES)
    project.record()
    project.write("responses.csv", NAMED)
    assert "responses.csv was replaced and then erased" in project.refused("record", "campaign", ".")
    assert traces_in(project.db) == 0


def test_a_colleagues_archive_of_the_file_is_not_merged_until_it_is_forgotten(corrected):
    theirs, archive = ["--db", "colleague.db"], corrected.write("a.zip", as_zip({"people.csv": NAMED}, 0))
    corrected.ok(*theirs, "record", "archive", archive, "--date", "2026-10-15", "--name", "a")
    corrected.ok("forget", "birds", *WHY)
    assert "people.csv was erased here" in corrected.refused("merge", "colleague.db")
    assert "did not reach these" in corrected.cli(*theirs, "merge", corrected.db).stdout
    assert "people.csv was erased here" in corrected.refused("merge", "colleague.db")
    corrected.ok(*theirs, "forget", "a", *WHY)
    assert corrected.ok("merge", "colleague.db")["not_erased"] == []
    assert traces_in(corrected.db) == 0


def test_a_merge_names_a_colleagues_revision_with_another_export(corrected):
    corrected.ok("forget", "birds", *WHY)
    for content in (NAMED + "c,v9,1,1\n", RESPONSES):
        corrected.write("people/all.csv", content)
        corrected.ok("--db", "colleague.db", "record", "campaign", ".")
    (holder,) = corrected.ok("merge", "colleague.db")["not_erased"]
    assert holder.startswith("campaign birds")
    corrected.ok("forget", "birds", *WHY)
    assert corrected.ok("--db", "colleague.db", "merge", corrected.db)["not_erased"] == []
    assert traces_in(corrected.db) == traces_in(corrected.folder / "colleague.db") == 0


def test_a_folder_that_still_has_the_old_file_cannot_bring_it_back(corrected):
    corrected.ok("forget", "birds", *WHY)
    corrected.write("people/all.csv", NAMED)
    attach = ["run", "birds", "run.jsonl", "--model", "x", "--date", "2026-10-02", "--attach", "people/all.csv"]
    for command in (["campaign", "."], attach):
        for options in ([], ["--dry-run"]):
            assert "all.csv was replaced and then erased" in corrected.refused("record", *command, *options)
    assert traces_in(corrected.db) == 0
    corrected.append("people/all.csv", "\n")
    assert corrected.ok("record", "campaign", ".")["added"]


def test_a_kill_at_any_point_loses_nothing_else(corrected):
    figures, frames = corrected.figures(), frames_of(corrected.db, NAMED)
    for _ in killed_at_each_statement("zooaudit.forget('birds', reason='Asked', yes=True)", "zooaudit.db", 8):
        assert zooaudit.verify(deep=True).ok
        assert (corrected.figures(), corrected.cli("cat", "birds", "all.csv").stdout) == (figures, RESPONSES)
    assert traces_in(corrected.db, frames) == 0


def test_it_says_what_stays_and_gives_a_nameless_files_digest_once(corrected):
    first, again = (corrected.cli("forget", "birds", *WHY).stdout for _ in range(2))
    assert "The frozen tables stay" in first and "The frozen tables stay" in again
    assert "a file whose name is erased" in again and again.count(digest(GOLD)[:12]) == 1
    assert "frozen tables" not in corrected.cli("forget", "first", *WHY).stdout
