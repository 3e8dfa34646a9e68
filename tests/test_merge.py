"""Two laptops, one history."""

import random
import shutil
from contextlib import suppress

import pytest
from support import GOLD, LENIENT, RUN, SOAK, TOML, as_zip, exact, forge, killed_at_each_statement, tampering

import zooaudit

THEIRS = ["--db", "theirs.db"]


def record_run(project, name, content=RUN, db=()):
    stated = ["--model", name, "--date", "2026-10-02", "--name", name]
    return project.ok(*db, "record", "run", "birds", project.write(f"{name}.jsonl", content), *stated)


def ids(db=None):
    return {entry.id for entry in zooaudit.log(db=db).entries}


def figures(db=None):
    found = zooaudit.recompute(db=db).campaigns
    return {c.name: (c.rule, {name: f and f.exact for name, f in (c.baselines | c.runs).items()}) for c in found}


@pytest.fixture
def two(birds):
    shutil.copy(birds.db, "theirs.db")
    return birds


def test_each_records_a_run_and_both_checkpoints_hold(two):
    record_run(two, "ours", RUN + "\n")
    record_run(two, "theirs", RUN.replace(": 3", ": 4"), THEIRS)
    two.ok("checkpoint", "-o", "ours.txt")
    two.ok(*THEIRS, "checkpoint", "-o", "theirs.txt")
    assert "merge it" in two.finding("verify", "--checkpoint", "theirs.txt")["findings"][0]["remedy"]
    source = (two.folder / "theirs.db").read_bytes()
    merged = two.ok("merge", "theirs.db")
    assert (merged["changes"], merged["stale"]) == (["run birds/theirs"], [])
    assert (two.folder / "theirs.db").read_bytes() == source
    assert exact(two.figures()["runs"]) == {"first": "1/3", "ours": "1/3", "theirs": "0"}

    once = two.db.read_bytes()
    for again in ("theirs.db", two.db):
        assert not two.ok("merge", again)["added"]
    assert two.db.read_bytes() == once
    two.ok("publish", "site", "--summary-only")
    for db in ([], ["--db", "site/zooaudit.db"]):
        for pin in ("ours.txt", "theirs.txt"):
            two.ok(*db, "verify", "--deep", "--checkpoint", pin)


def test_a_ledger_that_only_went_on_is_followed_entry_by_entry(two):
    record_run(two, "theirs", db=THEIRS)
    two.ok("merge", "theirs.db")
    assert two.ok("log") == two.ok(*THEIRS, "log")
    assert two.ok("checkpoint") == two.ok(*THEIRS, "checkpoint")


def test_a_private_bag_restores_the_ledger(birds):
    birds.write("folder/run.jsonl", RUN)
    birds.ok("record", "archive", "folder", "--date", "2026-10-15")
    birds.ok("export", "bag", "--private")
    birds.ok("--db", "new/restored.db", "merge", "bag")
    for command in (["checkpoint"], ["report", "birds"], ["verify", "--deep"]):
        assert birds.ok("--db", "new/restored.db", *command) == birds.ok(*command)
    assert birds.cli("--db", "new/restored.db", "cat", "birds", "gold.csv").stdout == GOLD


def test_figures_that_no_longer_fit_are_stale_and_a_run_keeps_what_it_was_asked(two):
    record_run(two, "theirs", db=THEIRS)
    two.append("campaign.toml", LENIENT)
    two.append("gold.csv", "late,1,1,1,0\n")
    two.append("responses.csv", "late,v1,1,0\n")
    two.revise()
    two.figures("--accept")
    assert two.ok("merge", "theirs.db")["stale"] == ["birds"]
    run = two.figures("--accept")["runs"]["theirs"]
    assert (run["stored"], run["exact"], run["answers"]["not_asked"]) == ("1/3", "1/2", 1)
    two.ok("verify", "--deep")


def test_one_sides_archive_is_checked_against_the_others_run(two):
    record_run(two, "ours", RUN + "\n")
    two.ok(*THEIRS, "record", "archive", two.write("a.zip", as_zip({"run.jsonl": RUN + "\n"})), "--date", "2026-10-15")
    two.ok("merge", "theirs.db")
    report = two.ok("report", "birds")["text"]
    assert "holds the identical result file of ours" in report
    assert "does not hold the result file of first: absent" in report
    two.ok("verify", "--deep")


@pytest.mark.parametrize("yields", [[], THEIRS])
def test_two_runs_under_one_name_and_the_way_out(two, yields):
    record_run(two, "second")
    record_run(two, "second", RUN.replace(": 3", ": 4"), THEIRS)
    assert "`zooaudit retract birds/second" in two.refused("merge", "theirs.db")
    two.ok(*yields, "retract", "birds/second", "--reason", "The name is taken")
    two.ok("merge", "theirs.db")
    assert two.figures()["runs"]["second"]["exact"] == ("1/3" if yields else "0")
    assert "withdraws second: The name is taken" in two.ok("report", "birds")["text"]


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_campaign_revised_on_both_sides_and_the_way_out(two, goes_on):
    two.write("campaign.toml", 'title = "Theirs"\n' + TOML)
    two.ok(*THEIRS, "record", "campaign", ".")
    two.write("campaign.toml", 'title = "Ours"\n' + TOML)
    two.ok("record", "campaign", ".")
    assert "revised on both sides" in two.refused("merge", "theirs.db")
    two.ok(*THEIRS, "record", "campaign", ".")
    if goes_on:
        two.write("campaign.toml", 'title = "Later"\n' + TOML)
        two.ok(*THEIRS, "record", "campaign", ".")
    two.ok("merge", "theirs.db")
    assert two.ok("show", "birds")["record"]["title"] == ("Later" if goes_on else "Ours")


def test_a_run_in_a_campaign_that_the_other_side_withdrew_is_a_conflict(two):
    record_run(two, "ours")
    two.ok(*THEIRS, "retract", "birds", "--reason", "Misnamed")
    assert "withdrawn on one side" in two.refused("merge", "theirs.db")


def test_merging_back_does_not_bring_back_what_was_since_withdrawn(two):
    record_run(two, "ours")
    record_run(two, "theirs", db=THEIRS)
    two.ok(*THEIRS, "merge", two.db)
    two.ok("retract", "ours", "--reason", "A mistake")
    two.ok("merge", "theirs.db")
    two.ok(*THEIRS, "merge", two.db)
    assert figures() == figures("theirs.db")
    assert list(two.figures()["runs"]) == ["first", "theirs"]


def test_nothing_of_the_other_side_is_run(two):
    two.write("s.py", "open('ran', 'w').close()\ndef score(reference, answer):\n    return 1\n")
    two.append("campaign.toml", '[[rules]]\nname = "own"\ndate = 2026-10-04\nscorer = "s.py:score"\n')
    two.ok(*THEIRS, "record", "campaign", ".")
    record_run(two, "ours")
    assert two.ok("merge", "theirs.db")["stale"] == ["birds"]
    assert not (two.folder / "ran").exists()


def test_what_the_first_release_read_otherwise_is_said_to_be_stale(project, first_release):
    project.write_birds().write("gold.csv", GOLD + "Total,8,11,9,4\n")
    project.append("responses.csv", "Total,v1,8,3\n")
    first_release(*THEIRS, "record", "campaign", ".")
    assert project.ok("merge", "theirs.db")["stale"] == ["birds"]
    assert project.figures(status=1)["status"] == "stale"


def test_nothing_is_taken_from_what_does_not_verify(two):
    record_run(two, "ours")
    record_run(two, "theirs", db=THEIRS)
    two.ok(*THEIRS, "export", "private", "--private")
    two.ok(*THEIRS, "export", "public")
    two.ok(*THEIRS, "publish", "site")
    for name in ("edited.db", "forged.db"):
        shutil.copy("theirs.db", name)
    with tampering("edited.db") as connection:
        connection.execute("DELETE FROM chunks WHERE rowid = 1")
    forge("forged.db", "scores", lambda record: {"exact": "1"})
    for name, damage in {
        "blob": lambda data: next((data / "blobs").iterdir()).write_text("x"),
        "record": lambda data: next((data / "records").iterdir()).unlink(),
        "cut": lambda data: (data / "entries.tsv").write_text((data / "entries.tsv").read_text()[:-200]),
        "pin": lambda data: (data / "checkpoint.txt").write_text(two.cli("checkpoint").stdout),
    }.items():
        damage(shutil.copytree(two.folder / "private", two.folder / name) / "data")
    causes = dict.fromkeys(["edited.db", "forged.db", "blob", "record", "cut", "pin"], "does not verify")
    causes |= {
        "public": "no private bag",
        "site/zooaudit.db": "published copy",
        "gold.csv": "not a zooaudit",
        "x": "no x",
    }
    for source, cause in causes.items():
        assert cause in two.refused("merge", source)
        assert cause in two.refused("--db", "new.db", "merge", source)
    assert not (two.folder / "new.db").exists()


def test_a_forged_merge_cannot_vouch_for_a_checkpoint(two, monkeypatch):
    record_run(two, "ours")
    record_run(two, "theirs", db=THEIRS)
    with monkeypatch.context() as patch:
        from zooaudit.audit.team import merge

        patch.setattr(
            merge,
            "MergedEntries",
            lambda entries, origins, real=merge.MergedEntries: real(
                [e._replace(record=entries[0].record) for e in entries], origins
            ),
        )
        two.ok("merge", "theirs.db")
    assert "entry-altered" in {finding["code"] for finding in two.finding("verify")["findings"]}


def test_a_kill_at_any_point_leaves_all_or_nothing(two):
    record_run(two, "ours")
    record_run(two, "theirs", RUN + "\n", THEIRS)
    before, union = ids(), ids() | ids("theirs.db")
    for _ in killed_at_each_statement("zooaudit.merge('theirs.db')", "zooaudit.db", 6):
        assert zooaudit.verify().ok
        assert ids() == before
    assert ids() > union


def do_something(project, rng, db):
    """Refusals, such as of a name that is taken, are part of life."""
    name, variant = rng.choice("abc"), rng.choice([0, 0, 0, 1])

    def revise():
        project.write("campaign.toml", TOML + LENIENT * rng.randrange(2) + "# again\n" * variant)
        project.write("gold.csv", GOLD.replace("c,5,7", "c,5,8") if variant else GOLD)
        zooaudit.record_campaign(".", db=db)

    run = project.write(f"{name}.jsonl", RUN.replace(": 3", f": {3 + variant}") + "\n" * ord(name))
    steps = {
        lambda: zooaudit.record_run("birds", run, model=name, date="2026-10-02", name=name, db=db): 12,
        lambda: zooaudit.record_archive(run, date="2026-10-15", name=f"of-{name}", db=db): 3,
        lambda: zooaudit.retract(rng.choice([name, name, "first", "lenient", f"of-{name}"]), reason="No", db=db): 6,
        lambda: zooaudit.retract("birds", reason="No", db=db): 0.3,
        lambda: zooaudit.recompute(accept=True, db=db): 5,
        lambda: zooaudit.forget(rng.choice([name, "birds"]), reason="Asked", yes=True, db=db): 1,
        revise: 3,
    }
    with suppress(zooaudit.AuditError):
        rng.choices(list(steps), list(steps.values()))[0]()


def in_force(db):
    """What a user would see as standing, by kind and name."""
    log = [entry for entry in zooaudit.log(db=db).entries if entry.kind in ("campaign", "run", "archive", "rule")]
    found = {(entry.kind, entry.name): zooaudit.show(entry.name, db=db) for entry in log}
    return {key: shown.id for key, shown in found.items() if not shown.withdrawn}


@pytest.mark.parametrize("seed", range(300) if SOAK else [0, 1, 2, 260])
def test_ledgers_that_diverge_at_random_merge_to_their_union_either_way(two, seed):
    rng, dbs, pins = random.Random(seed), ["ours.db", "theirs.db"], []
    shutil.copy(two.db, "ours.db")
    for round in range(3):
        base = [in_force(db) for db in dbs]
        for db in dbs:
            for _ in range(rng.randrange(5)):
                do_something(two, rng, db)
            pins.append(f"{db}-{round}.txt")
            zooaudit.checkpoint(pins[-1], db=db)
        union, sides, refusals = ids(dbs[0]) | ids(dbs[1]), [in_force(db) for db in dbs], []
        common = ids(dbs[0]) & ids(dbs[1])
        for db in dbs:
            shutil.copy(db, f"before-{db}")
        for db, other in zip(dbs, reversed(dbs), strict=True):
            try:
                zooaudit.merge(f"before-{other}", db=db)
            except zooaudit.AuditError as error:
                refusals.append(str(error))
                assert (two.folder / db).read_bytes() == (two.folder / f"before-{db}").read_bytes()
        if refusals:
            assert ["conflicts with" in refusal for refusal in refusals] == [True, True]
            assert sides[0] != sides[1]
            assert base[0] not in sides or any("withdrawn" in refusal for refusal in refusals)
            return
        assert in_force(dbs[0]) == in_force(dbs[1])
        for key in base[0] | sides[0] | sides[1]:  # what one side alone changed is as that side left it
            changed = {side.get(key) for side in sides} - {base[0].get(key)}
            if len(changed) == 1 and changed.isdisjoint(common):  # else one side may have done it too, and undone it
                assert in_force(dbs[0]).get(key) in changed
        for db in dbs:
            assert ids(db) >= union
            assert zooaudit.verify(deep=True, db=db).findings == []
            assert all(zooaudit.verify(checkpoint=pin, db=db).ok for pin in pins)
        if ("campaign", "birds") in in_force(dbs[0]):
            assert figures(dbs[0]) == figures(dbs[1])
    if ("campaign", "birds") in in_force(dbs[0]):
        zooaudit.recompute(accept=True, db=dbs[0])
        zooaudit.publish("site", db=dbs[0])
        assert zooaudit.verify(deep=True, checkpoint=pins[1], db="site/zooaudit.db").findings == []


def test_a_backup_does_not_wait_for_stale_figures_to_be_accepted(birds):
    birds.edit("gold.csv", "c,5,7", "c,6,7")
    birds.revise()
    birds.ok("export", "backup", "--private")
    birds.cli("--db", "restored.db", "merge", "backup")
    assert birds.ok("--db", "restored.db", "checkpoint") == birds.ok("checkpoint")
    assert not (birds.folder / "backup/data/campaigns").exists()
