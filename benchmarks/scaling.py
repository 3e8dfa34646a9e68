"""Every other command and page as the input grows, and a file too large for SQLite or for memory.

Name `growth`, `archives` or `huge` to run only that part. On a busy machine, `--cpu` gives processor time.
"""

import os
import re
import shlex
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import inputs
from measure import WORK, ZOOAUDIT, made, row, shell

import zooaudit
from zooaudit.ledger import schema

CLOCK = (lambda: sum(os.times()[:4])) if "--cpu" in sys.argv else time.perf_counter
FORMATS = ["CSV", *inputs.RESULT_ROWS, "Inspect"]
SUBJECT = "image-0000007"
PAGES = [
    *(
        "",
        "campaign/bench",
        "campaign/bench/timeline",
        "campaign/bench/subjects",
        "campaign/bench/subjects?sort=items&page=9",
    ),
    *(f"campaign/bench/subject?id={SUBJECT}", "record/{id}", "lookup?digest={id}"),
]
TABLES = ["zooaudit", "zooaudit/subjects", "zooaudit/answers", "zooaudit/responses", "zooaudit/answers?_search=0000007"]


def seconds(work: Callable[[], object]) -> float:
    began = CLOCK()
    work()
    return CLOCK() - began


def make(subjects: int, runs: int, folder: Path) -> None:
    inputs.counts(folder, subjects)
    inputs.batches(folder, subjects, runs)
    inputs.results(folder)


def pages(folder: Path) -> dict[str, str]:
    def fetch(path: str) -> None:
        urllib.request.urlopen(url + path.format(id=cohort)).read()

    def slowest(paths: list[str]) -> str:
        return f"{max(statistics.median(seconds(partial(fetch, path)) for _ in range(5)) for path in paths):.3f}"

    cohort = zooaudit.show("bench", db=folder / "archive" / "zooaudit.db").record["cohort"]
    command = [sys.executable, "-m", "datasette", "site", "-p", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://127.0.0.1:\d+", line))) + "/"
            return {"The site's slowest page": slowest(PAGES), "Datasette's slowest table page": slowest(TABLES)}
        finally:
            server.terminate()


def as_format_1(source: Path, target: Path) -> None:
    """The same rows in the first format's tables. Release 0.1.0 would take minutes to record them."""
    with closing(sqlite3.connect(shutil.copy(source, target))) as ledger, ledger:
        ledger.execute("PRAGMA writable_schema = ON")
        for name, sql in schema.definitions(1).items():
            ledger.execute("UPDATE sqlite_master SET sql = ? WHERE name = ?", [sql, name])
        ledger.execute(f"DELETE FROM {schema.MIGRATIONS_TABLE} WHERE id > 1")
        ledger.execute("PRAGMA user_version = 1")


class Column:
    """One ledger, and the cells that were measured on it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.db, self.cells = folder, folder / "archive" / "zooaudit.db", dict[str, str]()
        self.scratch = folder / "scratch"
        for leftover in ("archive", "site", "scratch"):
            shutil.rmtree(folder / leftover, ignore_errors=True)
        self.scratch.mkdir()

    def command(self, label: str, arguments: str) -> float:
        """Gives its peak of memory."""
        began = CLOCK()
        megabytes = shell(f"{ZOOAUDIT} {arguments}", self.folder).megabytes
        self.cells[label] = f"{CLOCK() - began:.2f}"
        return megabytes

    def both(self, label: str, arguments: str, function: Callable[..., object], db: Path | None = None) -> float:
        """The command, and its function in a process that has loaded it. With `db`, each gets a copy of that."""
        ledger = shutil.copy(db, self.scratch / "copy.db") if db else self.db
        megabytes = self.command(label, f"--db {shlex.quote(str(ledger))} {arguments}")
        ledger = shutil.copy(db, self.scratch / "copy.db") if db else self.db
        self.cells[label] += f" ({seconds(partial(function, db=ledger)):.2f})"
        return megabytes

    def record(self, name: str | None, file: str) -> None:
        zooaudit.record_run("bench", self.folder / file, model=name, date="2026-10-01", name=name, db=self.db)

    def record_every_format(self) -> None:
        for name in FORMATS:
            self.command(f"`record run`, {name}", f"record run bench {name} --model m --date 2026-10-01 --name {name}")
        self.record("warm-up", "native")
        self.cells["`zooaudit.record_run()`"] = f"{seconds(partial(self.record, 'api', 'native')):.3f}"

    def look(self) -> None:
        self.command("`log`", "log")
        self.command("`diff` of runs", "diff CSV native")
        self.command("`diff` of rules", "diff bench/exact bench/within_one")
        self.command("`explain`", f"explain native {SUBJECT}")
        self.both("`compare`", "compare bench", partial(zooaudit.compare, "bench"))
        megabytes = self.both("`leaderboard`", "leaderboard", zooaudit.leaderboard)
        self.cells["Its memory, MB"] = f"{megabytes:.0f}"
        table = partial(zooaudit.table, "figures", output=self.scratch / "figures.csv")
        self.both("`table figures`", "table figures -o scratch/figures.csv", table)
        self.command("`report`", "report bench -o scratch/report.html")
        self.cells["The report's size, kB"] = f"{(self.scratch / 'report.html').stat().st_size / 1000:.0f}"
        self.command("`verify`", "verify")

    def go_through_everything(self) -> None:
        self.command("`recompute`", "recompute")
        self.command("`verify --deep`", "verify --deep")
        self.command("`export`", "export scratch/bag")
        self.command("`publish`", "publish site")
        self.cells |= pages(self.folder)

    def publish_static(self) -> None:
        publish = partial(zooaudit.publish, self.scratch / "static-too", static=True)
        self.both("`publish --static`", "publish scratch/static --static", publish)

    def change(self, parted: Path) -> None:
        """`parted` is the ledger before the runs in every format, which a colleague's copy then lacks."""
        archive = partial(zooaudit.record_archive, self.folder / "gold.csv", date="2026-09-01")
        archive(name="colleague", db=parted)
        self.both("`merge` of nine runs", "merge archive/zooaudit.db", partial(zooaudit.merge, self.db), parted)
        forget = partial(zooaudit.forget, "bench", reason="asked", all=True, yes=True)
        self.both("`forget`", "forget bench --reason asked --all --yes", forget, self.db)
        as_format_1(self.db, old := self.scratch / "format-1.db")
        self.both("A migration, by `record archive`", "record archive gold.csv --date 2026-09-01", archive, old)


def column(subjects: int, campaigns: int = 1, earlier_runs: int = 0) -> dict[str, str]:
    bench = Column(made(f"scale-{subjects}-{earlier_runs}", partial(make, subjects, earlier_runs)))
    settings = (bench.folder / "campaign.toml").read_text()
    for name in (f"other-{number}" for number in range(1, campaigns)):
        (other := bench.scratch / name).mkdir()
        for file in ("gold.csv", "responses.csv"):
            shutil.copy(bench.folder / file, other)
        (other / "campaign.toml").write_text(settings.replace('"bench"', f'"{name}"'))
        zooaudit.record_campaign(other, db=bench.db)
        zooaudit.record_run(name, bench.folder / "runs", date="2026-10-01", db=bench.db)
    bench.command("`record campaign`", "record campaign .")
    if earlier_runs:
        bench.record(None, "runs")
    parted = Path(shutil.copy(bench.db, bench.scratch / "parted.db"))
    bench.record_every_format()
    bench.look()
    bench.change(parted)
    # Each of the two largest ledgers leaves out some slow rows, so that the whole script takes minutes.
    if campaigns == 1:
        bench.go_through_everything()
    if campaigns > 1 or not earlier_runs:
        bench.publish_static()
    shutil.rmtree(bench.scratch)
    return bench.cells


def growth() -> None:
    columns = {
        "100 subjects": column(100),
        "10,000": column(10_000),
        "100,000": column(100_000),
        "100, after 1,000 runs": column(100, earlier_runs=1000),
        "100, in 50 campaigns by 100 models": column(100, campaigns=50, earlier_runs=100),
    }
    row("Seconds (as a Python function)", *columns)
    row("---", *["--:"] * len(columns))
    for label in columns["100 subjects"]:
        row(label, *(cells.get(label, "") for cells in columns.values()))


def archives() -> None:
    """Each archive holds all of ten runs, so it adds eleven entries to the chain."""
    bench, taken = Column(made("scale-100-10", partial(make, 100, 10))), []
    zooaudit.record_campaign(bench.folder, db=bench.db)
    bench.record(None, "runs")
    handle = zooaudit.Handle(bench.db)
    for number in range(300):
        record = partial(zooaudit.record_archive, bench.folder / "runs", date="2026-10-15", name=f"archive-{number}")
        taken.append(seconds(partial(record, db=handle)))
    print(f"`zooaudit.record_archive()`: {sum(taken[:30]):.2f} s for 30 archives, and {sum(taken):.2f} s for 300")


def huge() -> None:
    """Random bytes do not compress, so the stored form is past SQLite's limit on a value too."""
    folder, limit = WORK / "huge", "ulimit -d 500000"
    folder.mkdir(parents=True, exist_ok=True)
    shell("rm -rf archive; head -c 3000000000 /dev/urandom > huge.bin", folder)
    for arguments in ("record archive huge.bin --date 2026-10-15 --name a", "verify", "cat a | cmp - huge.bin"):
        timing = shell(f"{limit}; {ZOOAUDIT} {arguments}", folder)
        print(f"3 GB in 0.5 GB of memory, {arguments.split()[0]}: {timing.seconds:.1f} s, {timing.megabytes:.0f} MB")
    shutil.rmtree(folder)


if __name__ == "__main__":
    for part in (growth, archives, huge):
        if part.__name__ in sys.argv or not set(sys.argv[1:]) - {"--cpu"}:
            print()
            part()
