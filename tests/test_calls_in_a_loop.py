"""With a handle, a call takes over the history that the last one checked. It must give what a new process would."""

import sqlite3
from contextlib import closing

import msgspec
import pytest
from support import LENIENT, TOML, tampering

import zooaudit
from zooaudit.ledger import open_ledger


@pytest.fixture
def record(tmp_path):
    (tmp_path / "results.txt").write_text("Synthetic results.")
    handle = zooaudit.Handle(db := tmp_path / "ledger.db")
    return db, lambda name: zooaudit.record_archive(tmp_path / "results.txt", date="2026-01-01", name=name, db=handle)


def test_it_sees_what_other_commands_did(record):
    db, archive = record
    assert [archive(name).added for name in "aba"] == [True, True, False]
    zooaudit.retract("a", reason="a mistake", db=db)
    assert [archive(name).added for name in "ab"] == [True, False]
    assert zooaudit.verify(deep=True, db=db).ok
    db.unlink()
    assert archive("b").added


@pytest.mark.parametrize(
    ("table", "edit"),
    [("entries", "time = 'then'"), ("records", "body = body || ' '"), ("records", "body = CAST(x'ff' AS TEXT)")],
)
def test_it_sees_damage(record, table, edit):
    db, archive = record
    archive("a")
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(f"DROP TRIGGER {table}_no_update; UPDATE {table} SET {edit}")
    with pytest.raises(zooaudit.DamageError, match="does not match its hash"):
        archive("b")


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM entries WHERE position = (SELECT max(position) FROM entries)",
        "DELETE FROM records WHERE body LIKE '%retraction%'",
        "UPDATE records SET body = CAST(body AS BLOB) WHERE body LIKE '%retraction%'",
        "UPDATE entries SET record = (SELECT record FROM entries WHERE position = 1) WHERE position > 1",
        "INSERT INTO records VALUES ('z', '{}')",
    ],
)
def test_an_edited_row_cannot_hide_a_retraction(birds, sql):
    zooaudit.retract("first", reason="a mistake", db=(handle := zooaudit.Handle()))
    with tampering(birds.db) as connection:
        connection.execute(sql)
    with pytest.raises(zooaudit.DamageError):
        zooaudit.log(db=handle)


def state(db):
    with open_ledger(db) as ledger:
        history = ledger.history
        groups = [history.by_campaign, history.runs, history.checks, history.baselines, history.scores]
        records = [sorted(history.records.items()), [event.record for event in history.events]]
        return msgspec.json.encode([records, *map(list, groups)])


def test_nothing_depends_on_the_calls_before(project):
    db, stated = zooaudit.Handle(), {"model": "m", "date": "2026-10-01"}
    zooaudit.record_campaign(project.write_birds().folder, db=db)
    project.write("campaign.toml", TOML.replace("birds", "later"))
    zooaudit.record_run(zooaudit.record_campaign(".", db=db).name, "run.jsonl", **stated, db=db)
    zooaudit.record_run("birds", "run.jsonl", **stated, db=db)
    zooaudit.record_archive("run.jsonl", date="2026-10-15", db=db)
    project.append("campaign.toml", LENIENT)
    zooaudit.record_campaign(".", db=db)
    zooaudit.recompute(accept=True, db=db)
    zooaudit.leaderboard(db=db)
    assert state(db) == state(None)


def empty_all(value):
    for part in msgspec.structs.astuple(value) if isinstance(value, msgspec.Struct) else [value]:
        if isinstance(part, list | dict):
            for inner in list(part.values() if isinstance(part, dict) else part):
                empty_all(inner)
            part.clear()
        elif isinstance(part, msgspec.Struct):
            empty_all(part)


def test_a_caller_who_changes_a_result_changes_no_record(birds):
    db = zooaudit.Handle()
    empty_all(zooaudit.record_campaign(".", db=db))
    empty_all(zooaudit.record_campaign(".", dry_run=True, db=db))
    empty_all(zooaudit.record_run("birds", "run.jsonl", model="m", date="2026-10-01", name="first", db=db))
    for command in (zooaudit.recompute, zooaudit.leaderboard, zooaudit.log):
        empty_all(command(db=db))
    empty_all(zooaudit.show("first", db=db))
    assert state(db) == state(None)
