"""What the tests share: a folder to work in, a small synthetic campaign, and ways to tamper."""

import csv
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest
import typer.testing
from blake3 import blake3
from typer.testing import CliRunner

from zooaudit.cli import app

typer.testing._get_command = cache(typer.testing._get_command)  # or each call builds every command again

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "zooaudit"]
SOAK = bool(os.environ.get("ZOOAUDIT_SOAK"))

TOML = """\
name = "birds"

[reference]
file = "gold.csv"
subject = "image"
origin = "expert"
answer = { adults = "adults", chicks = "all - adults" }

[volunteers]
file = "responses.csv"
subject = "image"
volunteer = "user"
answer = { adults = "adults", chicks = "chicks" }

[consensus]
file = "gold.csv"
subject = "image"
answer = { adults = "crowd adults", chicks = "crowd chicks" }

[[rules]]
name = "exact"
date = 2026-10-01
scorer = "counts"
"""
LENIENT = '\n[[rules]]\nname = "lenient"\ndate = 2026-10-04\nscorer = "counts"\ntolerance = 1\n'
GOLD = "image,adults,all,crowd adults,crowd chicks\né1,3,4,3,1\n007,0,0,1,0\nc,5,7,5,3\n"
RESPONSES = "image,user,adults,chicks\né1,v1,3,1\né1,v2,3,2\né1,v3,9,1\n007,v1,0,0\nc,v1,5,2\nc,v2,4,2\n"
RUN = (
    '{"subject": "é1", "answer": {"adults": 3, "chicks": 1}}\n'
    '{"subject": "007", "text": "I see {\\"adults\\": 1, \\"chicks\\": 0}"}\n'
    '{"subject": "c", "error": "timeout"}\n'
)


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "archive" / "zooaudit.db"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def copy_from(self, folder):
        shutil.copytree(folder, self.folder, dirs_exist_ok=True)
        return self

    def write_birds(self):
        files = {"campaign.toml": TOML, "gold.csv": GOLD, "responses.csv": RESPONSES, "run.jsonl": RUN}
        for name, content in files.items():
            self.write(name, content)
        return self

    def cli(self, *arguments, input=None):
        return CliRunner().invoke(app, [str(argument) for argument in arguments], input, catch_exceptions=False)

    def json(self, *arguments, status):
        result = self.cli(*arguments, "--json")
        assert result.exit_code == status, result.output
        printed = json.loads(result.stdout)
        assert printed["ok"] is (status == 0)
        return printed

    def ok(self, *arguments):
        return self.json(*arguments, status=0)

    def finding(self, *arguments):
        return self.json(*arguments, status=1)

    def refused(self, *arguments):
        """The message of a command that exits with 2 and leaves the ledger as it was."""
        before = self.db.read_bytes() if self.db.exists() else None
        message = self.json(*arguments, status=2)["error"]
        assert (self.db.read_bytes() if self.db.exists() else None) == before
        return message

    def record_run(self, *files, name="run", campaign="birds", model="m", options=()):
        """As it is, since many a test's only reply is invalid on purpose."""
        stated = ["--model", model, "--date", "2026-10-01", "--name", name]
        return self.ok("record", "run", campaign, *files, *stated, "--as-is", *options)

    def figures(self, *arguments, status=0):
        (campaign,) = self.json("recompute", *arguments, status=status)["campaigns"]
        return campaign

    def record(self):
        """Record the campaign, and recompute it."""
        self.ok("record", "campaign", ".")
        return self.figures()

    def revise(self, *options):
        """Record the changed campaign, and give its stale figures."""
        self.ok("record", "campaign", ".", *options)
        return self.figures(*options, status=1)


@contextmanager
def working_in(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("ZOOAUDIT_DB", raising=False)
        yield Project(folder)


def exact(figures):
    return {name: figure and figure["exact"] for name, figure in figures.items()}


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_zip(members, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return packed.getvalue()


def as_xlsx(**sheets):
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def run_copy_of_source(folder, *arguments):
    """The command line of the zooaudit whose source is in `folder`."""
    environment = os.environ | {"PYTHONPATH": str(folder)}
    command = [sys.executable, "-P", "-m", "zooaudit", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


DIE_AT_A_STATEMENT = """
import os, sqlite3, sys, zooaudit
left, connect = int(sys.argv[1]), sqlite3.connect

def count(statement):
    global left
    left -= 1
    if left < 0:
        os._exit(9)

def traced(database, *arguments, **options):
    connection = connect(database, *arguments, **options)
    if sys.argv[2] in database:
        connection.execute("PRAGMA cache_size = 1")  # so that the file itself is written before the commit
        connection.set_trace_callback(count)
    return connection

sqlite3.connect = traced
"""


def killed_at_each_statement(call, db, step):
    """Yields after each kill, at ever later statements on `db`, until the call gets to its end."""
    for statements in range(8, 10_000, 1 if SOAK else step):
        status = subprocess.run([sys.executable, "-c", DIE_AT_A_STATEMENT + call, str(statements), db]).returncode
        if status == 0:
            return
        assert status == 9
        yield


def load_dump(project, dump):
    with closing(sqlite3.connect(project.write(project.db, b""))) as connection:
        connection.executescript(f"BEGIN; {dump.read_text('utf-8')} COMMIT;")


def format_of(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def digest(content):
    return blake3(content.encode() if isinstance(content, str) else content).hexdigest()


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"install {' and '.join(missing)} to run this test")


@contextmanager
def tampering(db):
    """Edit a ledger as someone would who puts the triggers back afterwards."""
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("PRAGMA synchronous = OFF")
        triggers = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in triggers:
            connection.execute(f"DROP TRIGGER {name}")
        yield connection
        for _, sql in triggers:
            connection.execute(sql)


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def forge(db, kind, change):
    """Change the last record of a kind and rehash all that follows, so that every hash holds."""
    with tampering(db) as connection:
        rows = connection.execute(
            "SELECT position, time, body FROM entries JOIN records ON records.id = record ORDER BY 1"
        ).fetchall()
        target = max(position for position, _, body in rows if json.loads(body)["kind"] == kind)
        connection.execute("DELETE FROM entries")
        connection.execute("DELETE FROM records")
        previous, renamed = None, {}
        for position, time, original in rows:
            body = original
            for old, new in renamed.items():
                body = body.replace(old, new)
            if position == target:
                body = canonical(json.loads(body) | change(json.loads(body)))
            record = renamed[digest(original)] = digest(body)
            id = digest(canonical({"position": position, "previous": previous, "record": record, "time": time}))
            connection.execute("INSERT OR IGNORE INTO records VALUES (?, ?)", [record, body])
            connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", [position, id, previous, record, time])
            previous = id


@contextmanager
def serving(db, command=COMMAND):
    """`zooaudit serve` in a process of its own; gives the URL."""
    with subprocess.Popen([*command, "--db", db, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
        finally:
            server.terminate()
    assert server.returncode == 0


class Site:
    """A published folder in stock Datasette, without a socket."""

    def __init__(self, folder):
        from datasette.app import Datasette

        self.datasette = Datasette(
            [], config_dir=Path(folder).resolve(), settings={"num_sql_threads": 0}
        )  # which would outlive the test

    def get(self, path, status=200):
        import asyncio

        response = asyncio.run(self.datasette.client.get(path))
        assert response.status_code == status, response.text
        return response
