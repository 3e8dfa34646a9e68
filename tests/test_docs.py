"""The docs' examples, run as they stand: `sh` and `python` blocks are run, and titled blocks are files."""

import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support import ROOT, as_xlsx, needs, tampering, working_in

PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def follow(project, page, heading, **environment):
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    environment = os.environ | environment | {"PATH": PATH}
    printed = ""
    for language, title, body in re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', section, re.M | re.S):
        if title:
            project.write(title, body)
        elif program := {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}.get(language):
            printed += subprocess.run(
                [*program, body], env=environment, stdout=subprocess.PIPE, text=True, check=True
            ).stdout
    return printed


def assert_the_gate_catches_an_edited_label(project):
    def gate(db):
        environment = os.environ | {"ZOOAUDIT_DB": db, "PATH": PATH}
        return subprocess.run(["sh", "gate.sh"], env=environment, capture_output=True, text=True)

    project.edit("birds/gold.csv", "img2,0,0", "img2,1,0")
    assert [gate(db).returncode for db in ("archive/zooaudit.db", "site/zooaudit.db")] == [1, 1]
    private = Path("birds/responses.csv").rename("private.csv")
    failed = gate("site/zooaudit.db")
    assert failed.returncode == 1
    assert (ROOT / "docs/tutorial.md").read_text().split("```text\n")[-1].split("```")[0] in failed.stdout
    project.edit("birds/gold.csv", "img2,1,0", "img2,0,0")
    assert gate("site/zooaudit.db").returncode == 0
    private.rename("birds/responses.csv")


@pytest.fixture(scope="session")
def tutorial(tmp_path_factory):
    """The folder that its first section leaves, and what that printed."""
    with working_in(tmp_path_factory.mktemp("tutorial")) as project:
        return project.folder, follow(project, "tutorial.md", "From files to a site")


def test_the_first_campaign_the_gate_and_an_own_scorer(project, tutorial):
    folder, printed = tutorial
    project.copy_from(folder)
    for words in ("exit status 1: stale", "1 subject from 0 to 1/2", "identical", "browsing tables match"):
        assert words in printed
    assert "1 subject with another reference: img2" in follow(project, "tutorial.md", "Reviewing a change")
    follow(project, "tutorial.md", "A gate in CI")
    assert_the_gate_catches_an_edited_label(project)
    assert "Accepted" in follow(project, "scoring.md", "Your own scorer")


def test_working_as_a_team(project, tutorial):
    project.copy_from(tutorial[0])
    sections = ("Recording", "Review", "Backup and restoring", "Erasure")
    printed = "".join(follow(project, "team.md", section) for section in sections)
    for words in ("run birds/model-b", "extends the checkpoint", "Erased from campaign birds", "Erased here too"):
        assert words in printed
    assert not any(b",u2," in path.read_bytes() for path in (project.folder / "backup").rglob("*") if path.is_file())


def test_the_audit_of_penguin_watch_on_the_synthetic_sample(project):
    sample = ROOT / "campaigns" / "penguinwatch"
    gold = [line.split(",") for line in (sample / "gold.csv").read_text().splitlines()]
    project.write("penguinwatch/gold.xlsx", as_xlsx(Gold=gold))
    project.write("penguinwatch/cohort.txt", "\n".join(row[0] for row in gold[1:]))
    copies = {
        "penguinwatch/responses.csv": "responses.csv",
        "results.jsonl": "run/penguinwatch-results.jsonl",
        "results.zip": "archive-2026-10-15.zip",
        "tutorial.txt": "run/prompt.txt",
    }
    for name, source in copies.items():
        shutil.copy(sample / source, name)
    printed = follow(project, "tutorial.md", "Auditing Penguin Watch")
    assert printed.count("DOES NOT HOLD") == 3
    assert "it is 44.78%" in printed


def test_the_python_example(project):
    follow(project, "commands.md", "From Python")
    assert (project.folder / "demo" / "penguinwatch.html").exists()


def test_the_readme_shows_what_the_demo_prints(project):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert project.cli("demo").stdout.startswith(shown)


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings], (
                page,
                anchor,
            )


def test_every_finding_code_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "zooaudit").rglob("*.py"))
    documented = (ROOT / "docs" / "commands.md").read_text().split("## Findings")[1].split("## Help")[0]
    assert set(re.findall(r'(?:Finding|_found)\(\s*"([a-z-]+)"', source)) == set(
        re.findall(r"`([a-z]+-[a-z-]+)`", documented)
    )


@needs("sqlite3", "zstd", "b3sum")
@pytest.mark.parametrize(
    "sql",
    [
        None,
        "UPDATE records SET body = replace(body, '2026-10-04', '2026-09-04')",
        "DELETE FROM entries WHERE position = 3",
        "UPDATE entries SET time = 'then'",
        "DELETE FROM chunks WHERE rowid = 2",
    ],
)
def test_a_ledger_can_be_checked_by_hand(demo, sql):
    demo.ok("record", "archive", demo.write("big", os.urandom(3 << 20)), "--date", "2026-10-16")
    with tampering(shutil.copy(demo.db, "zooaudit.db")) as connection:
        connection.execute(sql or "SELECT 1")
    if sql:
        with pytest.raises(subprocess.CalledProcessError):
            follow(demo, "format.md", "Checking without zooaudit")
    else:
        assert follow(demo, "format.md", "Checking without zooaudit") == f"head {demo.ok('checkpoint')['head']}\n"


AUTHORITY = """
[tsa]
default_tsa = test
[test]
serial = serial
signer_cert = authority.pem
signer_key = authority.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
"""


class Authority(BaseHTTPRequestHandler):
    def do_POST(self):
        Path("query").write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        reply = subprocess.check_output(["openssl", "ts", "-reply", "-config", "tsa.cnf", "-queryfile", "query"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(reply)


@needs("ssh-keygen", "openssl", "curl")
def test_a_checkpoint_can_be_signed_and_dated(birds):
    birds.write("tsa.cnf", AUTHORITY)
    subprocess.run(
        "ssh-keygen -q -t ed25519 -N '' -C test -f key && openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
        " -keyout authority.key -out authority.pem -addext extendedKeyUsage=critical,timeStamping",
        shell=True,
        check=True,
    )
    with HTTPServer(("127.0.0.1", 0), Authority) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        printed = follow(birds, "publishing.md", "Checkpoints", TSA_URL=f"http://127.0.0.1:{server.server_port}/")
    for words in ('Good "zooaudit" signature', "Verification: OK", "Time stamp:"):
        assert words in printed
