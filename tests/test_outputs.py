"""What a command may replace, who can read what it writes, and what it leaves behind."""

import os
import random
import re
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, LENIENT, as_zip, needs

from zooaudit import AuditError, cat, files

OUTPUTS = {"report": ["report", "birds"], "baselines": ["baselines", "birds"], "checkpoint": ["checkpoint"]}


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def hidden(project):
    return sorted(path.name for path in project.folder.glob(".*"))


@pytest.mark.parametrize("kind", OUTPUTS)
def test_an_output_replaces_only_an_empty_file_or_its_own_kind(birds, kind):
    for other, command in OUTPUTS.items():
        birds.ok(*command, "-o", other)
    birds.write("paper", "# Birds: methodology\n\nOur own words.\n")
    birds.write("noise", random.Random(0).randbytes(999))
    for name in {"run.jsonl", "campaign.toml", "paper", "noise", *OUTPUTS} - {kind}:
        before = Path(name).read_bytes()
        assert "left alone" in birds.refused(*OUTPUTS[kind], "-o", name)
        assert Path(name).read_bytes() == before
    earlier = birds.read(kind)
    birds.append("campaign.toml", LENIENT)
    birds.revise()
    birds.figures("--accept")
    for path in (birds.write("empty", ""), Path(kind)):
        path.chmod(0o440)
        assert "read-only" in birds.refused(*OUTPUTS[kind], "-o", path)
        path.chmod(0o640)
        birds.ok(*OUTPUTS[kind], "-o", path)
        assert mode(path) == 0o640
    assert birds.read("empty") == birds.read(kind) != earlier
    assert hidden(birds) == []


@pytest.mark.parametrize("name", ["r.md", "r.html"])
def test_a_report_from_own_templates_is_replaced(birds, name):
    birds.write("mine/report/page.html", "<p>{{ body }}</p>")
    for words in ("First", "Second"):
        birds.write("mine/report/report.md", words)
        birds.ok("report", "birds", "--template", "mine", "-o", name)
        assert words in birds.read(name)
    birds.ok("report", "birds", "-o", name)


@pytest.mark.parametrize("name", ["r.md", "r.html"])
def test_a_report_is_replaced_only_while_it_is_as_written(birds, name):
    birds.ok("report", "birds", "-o", name)
    written = Path(name).read_bytes()
    unmarked = written.rpartition(b"<!--")[0]
    for own in (b"Our paper\n" + written, written + b"Our notes", written.replace(b"checked", b"tested"), unmarked):
        birds.write(name, own)
        assert "Name another file, or delete this one first" in birds.refused("report", "birds", "-o", name)
        assert Path(name).read_bytes() == own
    birds.write(name, written.replace(b"\n", b"\r\n"))
    birds.ok("report", "birds", "-o", name)
    assert Path(name).read_bytes() == written


def test_what_the_first_release_wrote_is_replaced_but_for_its_unmarked_reports(project, first_release):
    project.write_birds().write("mine/report/report.md", "All about {{ campaign.name }}")
    first_release("record", "campaign", ".")
    commands = [[*command, "-o", name] for name, command in OUTPUTS.items()]
    commands += [["report", "birds", "-o", "r.html"], ["report", "birds", "--template", "mine", "-o", "own.md"]]
    commands += [["publish", "site", "--template", "mine"], ["export", "bag"]]
    for command in commands:
        first_release(*command)
    assert mode(project.db) == 0o644
    project.record_run("run.jsonl")
    assert mode(project.db) == 0o640
    assert "published copy" in project.refused("--db", "site/zooaudit.db", "record", "campaign", ".")
    assert mode("site/zooaudit.db") == 0o644
    for command in commands:
        if command[0] == "report":
            assert "0.2.0 or earlier, so it is left alone" in project.refused(*command)
            Path(command[-1]).unlink()
        project.ok(*command)


def test_a_checkpoint_that_the_ledger_fails_is_kept(birds):
    pinned = birds.ok("checkpoint", "-o", "pin.txt")
    for old, new in ((f"entries {pinned['entries']}", "entries 99"), (pinned["head"], "0" * 64)):
        birds.edit("pin.txt", old, new)
        assert "this ledger fails" in birds.refused("checkpoint", "-o", "pin.txt")
        birds.edit("pin.txt", new, old)


@pytest.mark.parametrize(
    ("kind", "name", "advice"),
    [("report", "r.PDF", "browser"), ("report", "r.docx", "pandoc"), ("baselines", "b.csv", ".json")],
)
def test_a_name_that_promises_another_format_is_refused(birds, kind, name, advice):
    assert advice in birds.refused(*OUTPUTS[kind], "-o", f"out/{name}")
    assert not Path("out").exists()
    birds.ok(*OUTPUTS[kind], "-o", "version-1.2")


def test_a_file_managers_clutter_is_passed_over_by_every_command(birds):
    def litter(*folders):
        for folder in folders:
            for name in (".DS_Store", "Thumbs.db", "ehthumbs.db", "._site.json", "desktop.ini", "Icon\r", ".directory"):
                birds.write(f"{folder}/{name}", b"\0\5\x16\7")

    litter("site")
    birds.ok("publish", "site")
    birds.ok("export", "bag", "--private")
    birds.write("runs/second.jsonl", birds.read("run.jsonl"))
    litter("site", "site/static", "bag/data/blobs", "bag/data/records", "runs")
    birds.ok("verify", "site")
    birds.ok("--db", "restored.db", "merge", "bag")
    assert len(birds.ok("record", "run", "birds", "runs", "--date", "2026-10-02")["runs"]) == 1
    birds.ok("publish", "site")


@pytest.mark.parametrize(("name", "content"), [("Thumbs.db", "SQLite format 3\0"), ("static/._a.html", "<p>95%")])
def test_what_a_host_would_serve_is_no_clutter(birds, name, content):
    birds.ok("publish", "site")
    birds.write(f"site/{name}", content)
    assert [finding["code"] for finding in birds.finding("verify", "site")["findings"]] == ["page-unexpected"]
    assert "left alone" in birds.refused("publish", "site")


def test_private_things_are_the_owners_and_public_ones_keep_their_modes(birds, demo_folder):
    assert mode(birds.db) == mode(demo_folder / "zooaudit.db") == 0o600
    Path("private").mkdir(0o755)
    birds.ok("export", "private", "--private")
    assert {mode(path) for path in [Path("private"), *Path("private").rglob("*")]} == {0o600, 0o700}
    birds.ok("publish", "site")
    assert {mode(path) for path in [Path("site"), *Path("site").rglob("*")]} == {0o644, 0o755}
    Path("site").chmod(0o2750)
    birds.ok("publish", "site")
    assert mode("site") == 0o2750


STALLED_EXPORT = """
import sys, time
from zooaudit import cli
from zooaudit.files import folders

folders.sync_tree = lambda draft: (print(flush=True), time.sleep(60))
sys.argv[1:] = ["export", "bag", "--private"]
cli.main()
"""


def stalled_export(on_hang_up=signal.SIG_DFL, **options):
    process = subprocess.Popen(
        [sys.executable, "-c", STALLED_EXPORT],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, on_hang_up),
        **options,
    )
    assert process.stdout.readline()
    return process


def test_a_file_that_arrives_while_a_folder_is_built_is_kept(project):
    with files.building("out", "bag") as draft:
        (draft / "old").write_text("1")
    with pytest.raises(AuditError, match="left alone"), files.building("out", "bag"):
        project.write("out/notes.txt", "Mine")
    assert (project.read("out/notes.txt"), project.read("out/old"), hidden(project)) == ("Mine", "1", [])


@pytest.mark.parametrize("command", ["checkpoint -o", "export", "record archive --date 2026-10-15"])
def test_a_link_to_itself_is_refused(birds, command):
    Path("loop").symlink_to("loop")
    assert birds.refused(*command.split(), "loop").startswith("loop")


def test_a_command_runs_with_its_streams_closed(birds):
    closed = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *COMMAND, "retract", "first", "--reason", "Wrong"]
    assert subprocess.run(closed).returncode == 0
    assert birds.ok("show", "first")["withdrawn"] == "Wrong"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_a_full_disk_under_cat_is_no_damage_to_the_archive(project):
    project.ok("record", "archive", project.write("a.zip", as_zip({"x": "y"})), "--date", "2026-10-15", "--name", "a")
    with Path("/dev/full").open("wb", buffering=0) as full, pytest.raises(AuditError, match=r"^The output: No space"):
        cat("a", "x", out=full)


def test_a_closed_terminal_cleans_up(birds):
    window, terminal = os.openpty()
    with stalled_export(stderr=terminal, env=os.environ | {"PYTHONUNBUFFERED": "1"}) as process:
        os.close(window)
        os.close(terminal)
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, hidden(birds)) == (130, [])


def test_a_draft_is_private_and_is_removed_once_its_command_is_dead(birds):
    with stalled_export(on_hang_up=signal.SIG_IGN) as process:  # as under nohup
        process.send_signal(signal.SIGHUP)
        birds.ok("checkpoint", "-o", "pin.txt")
        (draft,) = hidden(birds)
        assert (mode(draft), process.poll()) == (0o700, None)
        assert any(b"v1" in path.read_bytes() for path in Path(draft).glob("new/data/blobs/*"))
        process.kill()
    birds.ok("checkpoint", "-o", "pin.txt")
    assert hidden(birds) == []


def test_hidden_files_that_are_no_drafts_stay(project):
    project.write("mine/notes.txt", "Mine")
    Path(".zooaudit-draft-link").symlink_to("mine")
    for name in (".out.new-1", ".zooaudit-draft-file"):
        project.write(name, "Mine")
    files.write("out", b"x")
    assert hidden(project) == [".out.new-1", ".zooaudit-draft-file", ".zooaudit-draft-link"]
    assert [path.name for path in Path("mine").iterdir()] == ["notes.txt"]


@needs("strace")
@pytest.mark.parametrize(
    ("command", "order"),
    [
        (["retract", "first", "--reason", "Any"], r"sync\(\d+<\S+db>.*unlink\S+-journal.*sync\(\d+<\S+/archive>"),
        (["checkpoint", "-o", "out/pin.txt"], r"sync\(\d+<\S+/new>.*rename.*sync\(\d+<\S+/out>"),
        (["export", "out/bag"], r"(syncfs|sync\(\d+<\S+/bagit.txt>).*rename.*sync\(\d+<\S+/out>"),
    ],
)
def test_what_is_finished_is_on_the_disk(birds, command, order):
    trace = ["strace", "-y", "-o", "trace", "-e", "trace=/sync|rename|unlink"]
    if subprocess.run([*trace, "true"]).returncode:
        pytest.skip("tracing is not allowed here")
    subprocess.run([*trace, *COMMAND, *command], check=True)
    assert re.search(order, birds.read("trace").replace("unlinkat(AT_FDCWD", "unlink(").replace(">, ", ">,"), re.DOTALL)
