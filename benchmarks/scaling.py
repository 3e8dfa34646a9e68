"""Every other command and page as the input grows, and a file too large for SQLite or for memory."""

import re
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
from measure import WORK, ZOOAUDIT, made, row, shell

import zooaudit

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
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def make(subjects: int, folder: Path) -> None:
    inputs.counts(folder, subjects)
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


def column(subjects: int, earlier_runs: int) -> dict[str, str]:
    folder, cells = made(f"scale-{subjects}", partial(make, subjects)), {}
    db = folder / "archive" / "zooaudit.db"

    def command(label: str, arguments: str) -> None:
        cells[label] = f"{shell(f'{ZOOAUDIT} {arguments}', folder).seconds:.2f}"

    def record(name: str, file: str = "native") -> None:
        zooaudit.record_run("bench", folder / file, model=name, date="2026-10-01", name=name, db=db)

    for leftover in ("archive", "site", "bag"):
        shutil.rmtree(folder / leftover, ignore_errors=True)
    command("`record campaign`", "record campaign .")
    for number in range(earlier_runs):
        (folder / "next").write_text((folder / "native").read_text().replace("I count", f"I count ({number})"))
        record(f"run-{number}", "next")
    for name in FORMATS:
        command(f"`record run`, {name}", f"record run bench {name} --model m --date 2026-10-01 --name {name}")
    record("warm-up")
    cells["`zooaudit.record_run()`"] = f"{seconds(partial(record, 'api')):.3f}"
    command("`recompute`", "recompute")
    command("`diff` of runs", "diff CSV native")
    command("`diff` of rules", "diff exact within_one")
    command("`explain`", f"explain native {SUBJECT}")
    command("`report`", "report bench -o report.html")
    cells["The report's size, kB"] = f"{(folder / 'report.html').stat().st_size / 1000:.0f}"
    command("`publish`", "publish site")
    command("`export`", "export bag")
    command("`verify`", "verify")
    command("`verify --deep`", "verify --deep")
    return cells | pages(folder)


def growth() -> None:
    columns = [column(100, 0), column(10_000, 0), column(100_000, 0), column(100, 1000)]
    row("Seconds", "100 subjects", "10,000", "100,000", "100, after 1,000 runs")
    row("---", *["--:"] * 4)
    for label in columns[0]:
        row(label, *(cells[label] for cells in columns))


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
    for part in (growth, huge):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            print()
            part()
