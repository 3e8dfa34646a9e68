"""A call takes over the history that the last one checked. It must give what a new process would."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import msgspec
import pytest
from support import LENIENT, TOML, tampering

import zooaudit
from zooaudit.ledger import open_ledger


@pytest.fixture
def record(tmp_path):
    (tmp_path / "results.txt").write_text("Synthetic results.")
    db = tmp_path / "ledger.db"
    return db, lambda name: zooaudit.record_archive(tmp_path / "results.txt", date="2026-01-01", name=name, db=db)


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
    zooaudit.retract("first", reason="a mistake")
    with tampering(birds.db) as connection:
        connection.execute(sql)
    with pytest.raises(zooaudit.DamageError):
        zooaudit.log()


def state():
    with open_ledger(None) as ledger:
        history = ledger.history
        groups = [history.by_campaign, history.runs, history.checks, history.baselines, history.scores]
        records = [sorted(history.records.items()), [event.record for event in history.events]]
        return msgspec.json.encode([records, *map(list, groups)])


def afresh(function):
    with ThreadPoolExecutor(1) as new_thread:
        return new_thread.submit(function).result()


def test_nothing_depends_on_the_calls_before(project):
    project.write_birds().record()
    project.write("campaign.toml", TOML.replace("birds", "later"))
    project.record_run("run.jsonl", campaign=project.ok("record", "campaign", ".")["name"])
    project.record_run("run.jsonl")
    project.ok("record", "archive", "run.jsonl", "--date", "2026-10-15")
    project.append("campaign.toml", LENIENT)
    project.ok("record", "campaign", ".")
    project.ok("recompute", "--accept")
    project.ok("leaderboard")
    assert state() == afresh(state)


@pytest.mark.parametrize("value", ["An edit", object()])
def test_a_record_that_the_caller_changed_is_read_again(birds, value):
    with open_ledger(None) as ledger:
        caveats = ledger.history.campaigns["birds"].record.caveats
    caveats.append(value)
    assert state() == afresh(state)
