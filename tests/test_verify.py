"""Is the history whole?"""

import random
import shutil
import sqlite3
from compression import zstd
from contextlib import closing

import numpy as np
import pytest
from msgspec import structs
from support import RUN, SOAK, as_zip, canonical, digest, forge, tampering

import zooaudit
from zooaudit.audit.figures import stored


def codes(project, *options):
    findings = project.finding("verify", *options)["findings"]
    assert all(finding["message"] and finding["remedy"] for finding in findings)
    return {finding["code"] for finding in findings}


def altered(rng, value):
    if isinstance(value, bytes) and value:
        at = rng.randrange(len(value)) if rng.random() < 0.7 else rng.randrange(min(len(value), 8))
        return rng.choice(
            [value[:at] + bytes([value[at] ^ 1 << rng.randrange(8)]) + value[at + 1 :], value + b"\0", value[:-1]]
        )
    if isinstance(value, str) and value:
        at = rng.randrange(len(value))
        return rng.choice(
            [value[:at] + chr(ord(value[at]) ^ 1) + value[at + 1 :], value + " ", value[:-1], value.encode()]
        )
    return rng.choice([value + 1, value - 1, "x"]) if isinstance(value, int | float) else "x"


def edit_one_row(rng, connection, table):
    """Change, remove, add or swap. Raises IntegrityError where SQLite itself refuses."""
    columns = [(f'"{name}"', is_key) for _, name, _, _, _, is_key in connection.execute(f"PRAGMA table_info({table})")]
    names = [name for name, _ in columns]
    rows = connection.execute(f"SELECT * FROM {table}").fetchall()
    row, other, at = rng.choice(rows), rng.choice(rows), rng.randrange(len(names))
    where = " AND ".join(f"{name} IS ?" for name in names)
    action = rng.choice(["change", "change", "change", "remove", "add", "swap"])
    if action == "remove":
        connection.execute(f"DELETE FROM {table} WHERE {where}", row)
    elif action == "add":
        new = [altered(rng, value) if is_key else value for value, (_, is_key) in zip(row, columns, strict=True)]
        connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", new)
    elif action == "swap" and row[at] != other[at]:
        connection.execute(f"UPDATE {table} SET {names[at]} = ? WHERE {where}", [other[at], *row])
        connection.execute(f"UPDATE {table} SET {names[at]} = ? WHERE {where}", [row[at], *other])
    else:
        connection.execute(f"UPDATE {table} SET {names[at]} = ? WHERE {where}", [altered(rng, row[at]), *row])


LEDGER = ["blobs", "chunks", "chunks", "records", "entries", "entries", "_sqlite_migrations"]
BROWSING = [
    "campaigns",
    "rules",
    "runs",
    "figures",
    "subjects",
    "responses",
    "answers",
    "timeline",
    "campaign_entries",
    "links",
    "publication",
]


@pytest.mark.parametrize(
    ("tables", "edits"), [(LEDGER, 1000), (BROWSING + LEDGER[:2], 300)], ids=["ledger", "published"]
)
def test_every_random_edit_to_a_row_is_caught(birds, tables, edits):
    birds.write("folder/run.jsonl", RUN)
    birds.write("folder/notes.txt", "Only the folder's list points to this.")
    birds.ok("record", "archive", "folder", "--date", "2026-10-15")
    birds.ok("publish", "site")
    whole = (birds.db if tables is LEDGER else birds.folder / "site" / "zooaudit.db").read_bytes()
    rng, done = random.Random(edits), 0
    while done < (edits if SOAK else edits // 5):
        copy, table = birds.write("copy.db", whole), rng.choice(tables)
        try:
            with tampering(copy) as connection:
                edit_one_row(rng, connection, table)
        except sqlite3.IntegrityError:
            continue
        assert not zooaudit.verify(db=copy).ok, f"edit {done} to {table} passed"
        done += 1


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            "UPDATE records SET body = replace(body, '2026-10-01', '2026-09-01') WHERE body LIKE '%\"model\"%'",
            "record-altered",
        ),
        ("UPDATE entries SET time = '2020-01-01T00:00:00Z' WHERE position = 2", "entry-altered"),
        ("DELETE FROM entries WHERE position = 2", "chain-broken"),
        ("DELETE FROM entries WHERE position = 6", "record-unchained"),
        ('DELETE FROM records WHERE body LIKE \'%"kind":"rule"%\'', "record-missing"),
        ('DELETE FROM records WHERE body LIKE \'%"kind":"rule"%\'', "link-broken"),
        ("UPDATE blobs SET size = size + 1", "blob-altered"),
        ("DELETE FROM blobs; DELETE FROM chunks", "blob-missing"),
        (f"INSERT INTO blobs VALUES ('{digest('')}', 0)", "blob-unexpected"),
        ("CREATE TABLE notes (text)", "schema-altered"),
        ("ALTER TABLE blobs ADD COLUMN note", "schema-altered"),
        ("CREATE TABLE publication (scope, seal)", "publication-altered"),
    ],
)
def test_each_finding_has_its_code(birds, sql, expected):
    with tampering(birds.db) as connection:
        connection.executescript(sql)
    assert expected in codes(birds)
    assert "damaged" in birds.refused("publish", "site")


@pytest.mark.parametrize("change", [{"previous": None}, {"position": 7}])
def test_a_rehashed_entry_must_still_follow_the_one_before(birds, change):
    with tampering(birds.db) as connection:
        connection.row_factory = sqlite3.Row
        entry = (
            dict(
                connection.execute("SELECT position, previous, record, time FROM entries WHERE position = 6").fetchone()
            )
            | change
        )
        connection.execute(
            "UPDATE entries SET id = :id, position = :position, previous = :previous WHERE position = 6",
            entry | {"id": digest(canonical(entry))},
        )
    assert codes(birds) == {"chain-broken"}


def test_nothing_can_hide_in_a_record_or_behind_a_frame(birds, monkeypatch):
    with tampering(birds.db) as connection:
        (frame,) = connection.execute("SELECT data FROM chunks WHERE rowid = 1").fetchone()
        connection.execute(
            "UPDATE chunks SET data = ?, digest = ? WHERE rowid = 1", [frame + b"x", digest(frame + b"x")]
        )
    # A reader that takes the first of two equal keys would see another figure.
    monkeypatch.setattr("support.canonical", lambda value: canonical(value).replace('"exact":', '"exact":"1","exact":'))
    forge(birds.db, "scores", lambda record: {})
    assert codes(birds) == {"blob-altered", "record-malformed"}


def test_a_page_that_belongs_to_no_table_is_a_finding(birds):
    whole = bytearray(birds.db.read_bytes() + bytes(4096))
    whole[28:32] = (len(whole) // 4096).to_bytes(4)
    birds.write(birds.db, whole)
    assert codes(birds) == {"file-corrupt"}


def test_a_cut_file_and_a_lost_table_are_findings(birds):
    whole = birds.db.read_bytes()
    birds.write(birds.db, whole[: len(whole) // 2])
    assert codes(birds) == {"file-corrupt"}
    with closing(sqlite3.connect(birds.write(birds.db, whole))) as connection:
        connection.execute("DROP TABLE chunks")
    assert codes(birds) == {"file-corrupt", "schema-altered"}


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM subjects_fts_config",
        "DELETE FROM answers_fts_data WHERE id > 10",
        "INSERT INTO subjects_fts (rowid, name) VALUES (1, 'planted')",
    ],
)
def test_the_search_index_of_a_published_copy_is_checked(birds, sql):
    birds.ok("publish", "site")
    with tampering("site/zooaudit.db") as connection:
        connection.execute(sql)
    assert {finding.code for finding in zooaudit.verify(db="site/zooaudit.db").findings} & {
        "table-altered",
        "file-corrupt",
    }


def test_no_command_uses_a_blob_or_record_whose_hash_is_wrong(birds):
    birds.ok(
        "record", "archive", birds.write("a.zip", as_zip({"run.jsonl": RUN})), "--date", "2026-10-15", "--name", "a"
    )
    whole, run = birds.db.read_bytes(), birds.ok("show", "first")["record"]
    uses = {
        digest(RUN): [
            ["cat", "first"],
            ["record", "run", "birds", "run.jsonl", "--model", "x", "--date", "2026-10-01"],
        ],
        run["replies"]: [["recompute"], ["report", "birds"], ["explain", "first", "c"]],
        digest((birds.folder / "a.zip").read_bytes()): [["check", "a", "first"]],
    }
    for blob, commands in uses.items():
        with tampering(birds.write(birds.db, whole)) as connection:
            (frame,) = connection.execute("SELECT data FROM chunks WHERE blob = ?", [blob]).fetchone()
            frame = zstd.compress(zstd.ZstdDecompressor().decompress(frame).replace(b"u", b"v"))
            connection.execute("UPDATE chunks SET data = ?, digest = ? WHERE blob = ?", [frame, digest(frame), blob])
        for command in commands:
            result = birds.cli(*command)
            assert (result.exit_code, result.stdout, "damaged" in result.stderr) == (2, "", True)
    with tampering(birds.write(birds.db, whole)) as connection:
        connection.execute("UPDATE records SET body = replace(body, '\"m\"', '\"better\"')")
    assert "damaged" in birds.refused("log")


@pytest.mark.parametrize(
    ("kind", "change", "expected"),
    [
        ("baselines", lambda r: {"exact": r["exact"] | {"average_volunteer": "2/3"}}, "figure-wrong"),
        ("baselines", lambda r: {"exact": r["exact"] | {"permutation": "2/3"}}, "figure-wrong"),
        ("baselines", lambda r: {"exact_match": r["exact_match"] | {"permutation": "2/3"}}, "figure-wrong"),
        (
            "baselines",
            lambda r: {"means": dict(zip(r["means"], reversed(r["means"].values()), strict=True))},
            "figure-wrong",
        ),
        ("scores", lambda r: {"exact": "1"}, "figure-wrong"),
        ("scores", lambda r: {"answers": r["answers"] | {"failed": 0}}, "figure-wrong"),
        ("scores", lambda r: {"other_replies": r["traces"]}, "figure-wrong"),
        ("cohort", lambda r: {"items": 60}, "original-disagrees"),
        ("run", lambda r: {"files": [], "attachments": r["files"]}, "original-disagrees"),
        ("campaign", lambda r: {"synthetic": True}, "original-disagrees"),
        ("campaign", lambda r: {"caveats": ["Another"]}, "original-disagrees"),
        ("campaign", lambda r: {"origin": "volunteers"}, "original-disagrees"),
        ("rule", lambda r: {"date": "2026-01-01"}, "original-disagrees"),
        ("run", lambda r: {"format": "OpenAI Batch"}, "original-disagrees"),
        ("archive", lambda r: {"members": 2}, "original-disagrees"),
        ("check", lambda r: {"verdict": "identical"}, "original-disagrees"),
    ],
)
def test_deep_catches_what_was_forged_with_good_hashes(birds, kind, change, expected):
    birds.ok("record", "archive", birds.write("old/run.jsonl", RUN + "\n"), "--date", "2026-10-15")
    forge(birds.db, kind, change)
    birds.ok("verify")
    assert codes(birds, "--deep") == {expected}


@pytest.mark.parametrize("change", [{"model": "better"}, {"date": "2026-09-01"}, {"settings": [["temperature", "1"]]}])
def test_deep_compares_what_a_result_file_states_of_its_run(birds, change):
    body = {
        "model": "n",
        "created": 1790856000,
        "temperature": 0,
        "choices": [{"message": {"content": '{"adults":1,"chicks":1}'}}],
    }
    birds.record_run(birds.write("r", canonical({"subject": "c", "response": body})), model="n")
    birds.ok("verify", "--deep")
    forge(birds.db, "run", lambda record: change)
    (finding,) = birds.finding("verify", "--deep")["findings"]
    assert finding["message"].endswith(f"do not give its {next(iter(change))}")


@pytest.mark.parametrize("label", ["type 1.0", "2.00", " É "])
def test_the_recount_knows_a_tolerance_by_its_label(project, label):
    project.write("g.csv", f'id,label,marks\na,{label},"[[0,0]]"\nb,{label},"[[0,20]]"\n')
    project.write(
        "campaign.toml",
        'name = "c"\n[reference]\nfile = "g.csv"\nsubject = "id"\nanswer = { category = "label", marks = "marks" }\n'
        f'[[rules]]\nname = "r"\ndate = 2026-10-01\nscorer = "geometry"\ntolerance = {{ default = 5, "{label}" = 50 }}\n',
    )
    assert project.record()["baselines"]["permutation"]["exact"] == "1"
    project.ok("verify", "--deep")


def test_deep_catches_a_fault_in_the_scorer(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("zooaudit.scoring.scorers.counts.np.abs", lambda error, out: error)
        project.write_birds().record()
    assert codes(project, "--deep") == {"figure-wrong"}


def test_deep_catches_a_runs_score_that_only_its_own_traces_bear_out(birds, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("zooaudit.scoring.scorers.counts.np.abs", lambda error, out: np.multiply(error, 0, out=out))
        assert birds.record_run("run.jsonl")["exact"] == "2/3"
    assert codes(birds, "--deep") == {"figure-wrong"}


@pytest.mark.parametrize("change", [{"score": "1/2"}, {"repeat": 1}, {"status": "invalid"}, {"answer": "null"}])
def test_deep_catches_a_trace_that_says_something_else_than_the_figure(birds, monkeypatch, change):
    def encode(traces, real=stored.encode_lines):
        return real(structs.replace(trace, **change) if trace.subject == "007" else trace for trace in traces)

    with monkeypatch.context() as patch:
        patch.setattr(stored, "encode_lines", encode)
        birds.record_run("run.jsonl")
    assert codes(birds, "--deep") == {"figure-wrong"}


def test_deep_catches_a_fault_in_the_reader(birds, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("zooaudit.readers.results.rows.text", lambda text: ("text", "misread"))
        birds.record_run("run.jsonl")
    assert codes(birds, "--deep") == {"original-disagrees"}


def test_deep_catches_a_fault_in_reading_a_reply_or_listing_an_archive(birds, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("zooaudit.scoring.answer_reader.answer_in", lambda *_: {"adults": 0, "chicks": 0})
        birds.record_run("run.jsonl")
    assert codes(birds, "--deep") == {"figure-wrong"}
    birds.ok("retract", "run", "--reason", "Misread")
    birds.ok("verify", "--deep")
    with monkeypatch.context() as patch:
        patch.setattr("zooaudit.readers.io.containers._normal", str.upper)
        birds.ok("record", "archive", birds.write("a.zip", as_zip({"notes": "x"})), "--date", "2026-10-15")
    assert codes(birds, "--deep") == {"original-disagrees"}


def test_a_checkpoint_catches_a_cut_a_fork_and_a_rewrite(birds):
    shutil.copy(birds.db, "earlier.db")
    birds.record_run("run.jsonl", name="second")
    birds.ok("checkpoint", "-o", "pin.txt")
    assert birds.cli("checkpoint").stdout == birds.read("pin.txt")
    birds.write("pin.txt", birds.read("pin.txt").replace("\n", "\r\n"))
    birds.ok("verify", "--checkpoint", "pin.txt")
    birds.record_run("run.jsonl", name="third")
    birds.ok("verify", "--checkpoint", "pin.txt")

    forge(birds.db, "rule", lambda rule: {"date": "2026-01-01"})
    birds.ok("verify")
    assert codes(birds, "--checkpoint", "pin.txt") == {"checkpoint-mismatch"}
    shutil.copy("earlier.db", birds.db)
    assert codes(birds, "--checkpoint", "pin.txt") == {"checkpoint-cut-off"}
    birds.record_run("run.jsonl", name="fork")
    assert codes(birds, "--checkpoint", "pin.txt") == {"checkpoint-mismatch"}
    assert "not a checkpoint" in birds.refused("verify", "--checkpoint", "run.jsonl")


def test_what_is_no_ledger_or_a_newer_one_is_refused_untouched(birds):
    with closing(sqlite3.connect(birds.db)) as connection:
        connection.execute("PRAGMA user_version = 3")
    assert "Upgrade zooaudit" in birds.refused("record", "campaign", ".")
    birds.db.unlink()
    assert "no ledger" in birds.refused("verify")
    with closing(sqlite3.connect(birds.db)) as connection:
        connection.execute("CREATE TABLE other (data)")
    for content in (birds.db.read_bytes(), b"x", b"Some notes\n" * 100):
        birds.write(birds.db, content)
        assert "not a zooaudit ledger" in birds.refused("record", "campaign", ".")
        assert "not a zooaudit ledger" in birds.refused("verify")


def test_a_blob_of_many_chunks_comes_back_and_keeps_its_order(birds):
    content = random.Random(0).randbytes(3 << 20)
    birds.ok("record", "archive", birds.write("big.bin", content), "--date", "2026-10-15", "--name", "big")
    assert birds.cli("cat", "big").stdout_bytes == content
    with tampering(birds.db) as connection:
        connection.execute("UPDATE chunks SET position = 7 WHERE position = 2")
    assert codes(birds) == {"blob-altered"}
