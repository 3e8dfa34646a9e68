"""Crashes, full disks, locks and crowds."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from support import COMMAND, LENIENT, SOAK, needs

import zooaudit
from zooaudit.ledger import connection as ledger_connection
from zooaudit.readers.campaign import cohort

RUN = ["record", "run", "birds", "run.jsonl", "--model", "m", "--date", "2026-10-02"]
ARCHIVE = ["record", "archive", "big.bin", "--date", "2026-10-15"]
WRITERS = {
    "first campaign": ["record", "campaign", "."],
    "run": [*RUN, "--attach", "big.bin"],
    "archive": ARCHIVE,
    "accept": ["recompute", "--accept"],
    "retract": ["retract", "first", "--reason", "Mistaken"],
}


def start(*arguments, **options):
    return subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def history(project):
    if not project.db.exists():
        return []
    try:
        assert zooaudit.verify().ok
    except zooaudit.AuditError:
        assert project.db.stat().st_size == 0
        return []
    return [entry.id for entry in zooaudit.log().entries]


def until_writing(project, process):
    while process.poll() is None and not os.path.exists(f"{project.db}-journal"):  # noqa: PTH110 (a tight loop)
        pass


@pytest.fixture
def big(birds):
    birds.write("big.bin", random.Random(0).randbytes(12 << 20))  # more than SQLite's cache, so it spills
    return birds


@pytest.mark.timeout(3600 if SOAK else 120)
@pytest.mark.parametrize("writer", WRITERS)
def test_a_killed_command_leaves_all_or_nothing_and_can_be_repeated(big, writer):
    big.append("campaign.toml", LENIENT)
    big.revise()
    original, rng = big.db.read_bytes(), random.Random(writer)

    def begin():
        shutil.rmtree(big.db.parent)
        if writer != "first campaign":
            big.write(big.db, original)
        before, process = history(big), start(*WRITERS[writer])
        return before, process, time.monotonic()

    before, process, began = begin()
    until_writing(big, process)
    wrote = time.monotonic()
    process.communicate()
    starting, writing, after = wrote - began, time.monotonic() - wrote, history(big)
    assert len(after) > len(before)
    for attempt in range(200 if SOAK else 2):
        _, process, _ = begin()
        if attempt % 4:  # most of a command's time is imports, so most kills aim at its writes
            until_writing(big, process)
        time.sleep(writing * rng.random() ** 3 if attempt % 4 else rng.uniform(0, starting + writing))
        process.kill()
        process.communicate()
        assert history(big) in (before, after)
        big.ok(*WRITERS[writer])
        assert history(big) == after


@pytest.mark.timeout(3600 if SOAK else 120)
@pytest.mark.parametrize("command", ["publish", "export"])
def test_a_killed_publication_leaves_a_whole_folder(birds, command):
    def content():
        return {path: path.read_bytes() for path in (birds.folder / "out").rglob("*") if path.is_file()}

    birds.ok(command, "out")
    whole, rng = content(), random.Random(command)
    for _ in range(20 if SOAK else 1):
        process = start(command, "out")
        while process.poll() is None and not any(birds.folder.glob(".zooaudit-draft-*/new")):
            pass
        time.sleep(rng.uniform(0, 0.4))
        process.kill()
        process.communicate()
        assert content() == whole
    birds.ok(command, "out")
    assert not any(birds.folder.glob(".*"))


def test_ctrl_c_says_so_and_loses_nothing(big):
    big.write("big.bin", random.Random(0).randbytes(1 << 20) * 200)
    before = big.db.read_bytes()
    process = start(*ARCHIVE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))  # a CI job may ignore it
    until_writing(big, process)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert (process.returncode, "Interrupted" in errors, "Traceback" in errors) == (130, True, False)
    assert big.db.read_bytes() == before


def test_a_full_disk_says_so_and_loses_nothing(big, monkeypatch):
    before = history(big)
    process = start(*ARCHIVE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)))
    _, errors = process.communicate()
    assert (process.returncode, "free space" in errors, history(big)) == (2, True, before)

    begin = ledger_connection._begin  # a page limit gives the very error that a full disk gives
    monkeypatch.setattr(
        ledger_connection, "_begin", lambda db, *rest: (begin(db, *rest), db.execute("PRAGMA max_page_count = 100"))
    )
    assert "the disk is full" in big.refused(*ARCHIVE)


def test_a_read_only_ledger_can_be_read_and_says_why_it_cannot_be_written(birds):
    birds.db.chmod(0o444)
    assert "read-only" in birds.refused(*RUN)
    birds.ok("verify", "--deep")


def test_a_source_that_changes_while_it_is_read_is_refused(birds, monkeypatch):
    read = cohort.tally_volunteers
    monkeypatch.setattr(
        cohort, "tally_volunteers", lambda *arguments: (birds.edit("responses.csv", "9,1", "3,1"), read(*arguments))[1]
    )
    assert "responses.csv changed while it was read" in birds.refused("record", "campaign", ".")


def test_eight_processes_record_on_one_chain(project):
    project.write_birds()
    for arguments in (lambda n: ["record", "campaign", "."], lambda n: [*RUN, "--name", f"run-{n}"]):
        processes = [start(*arguments(n)) for n in range(8)]
        assert [(process.communicate(), process.returncode)[1] for process in processes] == [0] * 8
    assert len(history(project)) == 4 + 8 * 2
    assert len(project.figures()["runs"]) == 8


@pytest.mark.parametrize("command", [["log"], RUN])
def test_a_command_that_meets_a_lock_waits_and_says_so(birds, command):
    with closing(sqlite3.connect(birds.db, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        process = start(*command)
        assert "Waiting" in process.stderr.readline()
        assert process.poll() is None
    process.communicate()
    assert process.returncode == 0


def test_the_one_file_holds_everything_once_a_command_returns(birds):
    with closing(sqlite3.connect(birds.db)) as reader:
        reader.execute("SELECT * FROM entries").fetchall()
        birds.ok(*RUN)
        assert [path.name for path in birds.db.parent.iterdir()] == ["zooaudit.db"]
        shutil.copy(birds.db, "copy.db")
    assert zooaudit.log(db="copy.db") == zooaudit.log()
    assert zooaudit.verify(db="copy.db", deep=True).ok


def test_slow_work_shows_progress_on_a_terminal_only(birds):
    streams, environment = [os.openpty(), os.pipe()], os.environ | {"TERM": "xterm"}
    with closing(sqlite3.connect(birds.db, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        processes = [
            subprocess.Popen([*COMMAND, "log"], stdout=subprocess.DEVNULL, stderr=end, env=environment)
            for _, end in streams
        ]
        on_terminal, in_pipe = (os.read(end, 9999) for end, _ in streams)
        while b"Working" not in on_terminal:
            on_terminal += os.read(streams[0][0], 9999)
        time.sleep(0.5)  # so that the other is past the same wait
    assert [process.wait() for process in processes] == [0, 0]
    os.close(streams[1][1])
    assert (in_pipe + os.read(streams[1][0], 99999)).count(b"\n") == 1
    for end in (*streams[0], streams[1][0]):
        os.close(end)


ON_A_SMALL_DISK = """
mount -t tmpfs -o size=4m none disk || exit
cp archive/zooaudit.db disk
"$@"
echo "status $?"
cp disk/* copy
"""


@needs("unshare")
def test_after_a_really_full_disk_the_file_alone_is_whole(big):
    for name in ("disk", "copy"):
        (big.folder / name).mkdir()
    command = ["unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK, "sh", *COMMAND, "--db", "disk/zooaudit.db", *ARCHIVE]
    done = subprocess.run(command, capture_output=True, text=True)
    if not done.stdout:
        pytest.skip("a small disk cannot be mounted here")
    assert (done.stdout, "Nothing was changed" in done.stderr) == ("status 2\n", True)
    assert {path.name: path.read_bytes() for path in (big.folder / "copy").iterdir()} == {
        "zooaudit.db": big.db.read_bytes()
    }


CHANGE_THE_LAST_PAGES = """
from zooaudit.ledger import transaction

with transaction(None, "write") as connection:
    connection.execute("INSERT INTO records VALUES ('a', 'b')")
    connection.execute("UPDATE last SET x = 2")
"""


def test_a_command_that_cannot_be_undone_says_what_to_keep(big):
    big.ok(*ARCHIVE)
    with closing(sqlite3.connect(big.db)) as connection:
        connection.executescript("CREATE TABLE last (x); INSERT INTO last VALUES (1)")
    before = big.db.read_bytes()
    errors = subprocess.run(  # pages past the limit can be neither written nor put back
        [sys.executable, "-c", CHANGE_THE_LAST_PAGES],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)),
        capture_output=True,
        text=True,
    ).stderr
    assert "not whole by itself" in errors and "zooaudit.db-journal" in errors
    assert (big.db.parent / "zooaudit.db-journal").stat().st_mode & 0o777 == 0o600
    assert big.db.read_bytes() != before
    big.ok("log")
    assert big.db.read_bytes() == before


@pytest.mark.parametrize("command", [["log"], RUN])
def test_a_write_ahead_log_is_switched_back_or_refused(birds, command):
    earlier = birds.db.read_bytes()
    birds.record_run("run.jsonl", name="second")
    later = birds.db.rename("later.db")
    birds.write(birds.db, earlier)
    with closing(sqlite3.connect(birds.db)) as viewer, closing(sqlite3.connect(later)) as source:
        viewer.execute("PRAGMA journal_mode = WAL")
        source.backup(viewer)  # so the second run is only in the log
        viewer.execute("SELECT * FROM entries").fetchall()
        assert "zooaudit.db-wal" in start(*command).communicate()[1]
        shutil.copytree(birds.db.parent, "crashed")
    birds.ok("--db", "crashed/zooaudit.db", *command)
    assert [path.name for path in (birds.folder / "crashed").iterdir()] == ["zooaudit.db"]
    assert "second" in birds.ok("--db", "crashed/zooaudit.db", "recompute")["campaigns"][0]["runs"]


def test_another_programs_database_keeps_its_write_ahead_log(project):
    with closing(sqlite3.connect(project.write(project.db, b""))) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x)")
    assert "not a zooaudit ledger" in project.refused("log")


def test_a_windows_share_has_no_host_in_its_uri(birds):
    assert ledger_connection.uri_of(PureWindowsPath(r"\\lab\share\a b.db")) == "file:////lab/share/a%20b.db"
    assert ledger_connection.uri_of(PureWindowsPath(r"C:\a#.db")) == "file:///C:/a%23.db"
    assert zooaudit.verify(db=f"/{birds.db}").ok  # SQLite gets the same four slashes
