"""zooaudit against the tools that a user would pick instead. Arguments choose among the comparisons."""

import math
import shutil
import sys
from fractions import Fraction
from pathlib import Path

import inputs
from measure import HERE, ZOOAUDIT, Timing, made, row, shell, timed

FRESH = "rm -rf archive"


def report(work: str, ours: Timing, peer: str, theirs: Timing, note: str = "") -> None:
    cost = [f"{timing.seconds:.2f} s, {timing.megabytes:,.0f} MB" for timing in (ours, theirs)]
    row(work, cost[0], peer, cost[1], f"{theirs.seconds / ours.seconds:.1f}x{note}")


def agree(ours: dict[str, str], theirs: dict[str, float]) -> None:
    for name, value in theirs.items():
        if not math.isclose(Fraction(ours[name]), value, rel_tol=1e-9):
            raise SystemExit(f"{name} is {float(Fraction(ours[name]))} for zooaudit and {value} for the peer")


def campaign(work: str, folder: Path, peer: str, script: str) -> Timing:
    ours = timed(f"{ZOOAUDIT} record campaign . --json", folder, before=FRESH)
    theirs = timed(f"python '{HERE}/peers/{script}'", folder)
    agree(ours.json["baselines"], theirs.json)
    report(work, ours, peer, theirs)
    return theirs


def recomputation(work: str, folder: Path, peer: str, theirs: Timing) -> Timing:
    ours = timed(f"{ZOOAUDIT} recompute --json", folder)
    agree(
        {name: figure and figure["exact"] for name, figure in ours.json["campaigns"][0]["baselines"].items()},
        theirs.json,
    )
    report(work, ours, peer, theirs)
    return ours


def counts() -> None:
    folder = made("counts", lambda folder: inputs.counts(folder, 1_000_000))
    theirs = campaign("`record campaign`, 1M subjects, 13M responses", folder, "pandas", "pandas_baselines.py")
    recomputation("`recompute` of it", folder, "pandas", theirs)


def geometry() -> None:
    folder = made("geometry", lambda folder: inputs.geometry(folder, 2000))
    theirs = campaign(
        "`record campaign`, geometry, 2,000 subjects",
        folder,
        "SciPy loop that skips distant pairs",
        "scipy_geometry.py",
    )
    ours = recomputation("`recompute` of it", folder, "SciPy loop that skips distant pairs", theirs)
    plain = timed(f"python '{HERE}/peers/scipy_geometry.py' --match-every-pair", folder, repeats=1)
    agree(theirs.json, plain.json)
    report("", ours, "SciPy loop over every gated pair", plain)


def zooniverse() -> None:
    folder = made("zooniverse", lambda folder: inputs.zooniverse(folder, 10**9))
    campaign("`record campaign`, 1 GB Zooniverse export", folder, "`csv` and `json`", "stdlib_zooniverse.py")


def inspect() -> None:
    def make(folder: Path) -> None:
        inputs.gold(folder, 2000)
        shell("python inspect_task.py", Path(shutil.copy(HERE / "peers" / "inspect_task.py", folder)).parent)

    folder = made("inspect", make)
    rescore = "inspect score log.eval --scorer inspect_task.py@counts --action overwrite --output-file new.eval"
    theirs = timed(f"{rescore} --display none", folder, before="rm -f new.eval")
    mean = shell("inspect log dump --header-only new.eval", folder).json["results"]["scores"][0]["metrics"]["mean"]
    (folder / "campaign.toml").write_text(inputs.REFERENCE + inputs.EXACT)
    ours = timed(
        f"{ZOOAUDIT} record run bench log.eval --name run", folder, before=f"{FRESH}; {ZOOAUDIT} record campaign ."
    )
    report("`record run`, 2,000-sample Inspect log", ours, "`inspect score`", theirs)
    (folder / "campaign.toml").write_text(inputs.REFERENCE + inputs.EXACT + inputs.WITHIN_ONE)
    ours = timed(f"{ZOOAUDIT} recompute --json", folder, before=f"{ZOOAUDIT} record campaign .", expect=1)
    agree(ours.json["campaigns"][0]["runs"]["run"], {"exact": mean["value"]})
    report("`recompute` of it under a new rule", ours, "`inspect score`", theirs)


def _archive(what: str, folder: Path) -> None:
    def megabytes(path: str) -> str:
        return f"{sum(file.stat().st_size for file in (folder / path).rglob('*') if file.is_file()) / 1e6:.0f} MB"

    # Like the peers' repositories, the ledger exists before the clock starts.
    ledger_init = f"{FRESH}; {ZOOAUDIT} record archive .made --date 2026-10-01"
    ours = timed(f"{ZOOAUDIT} record archive results --date 2026-10-15 --name a", folder, before=ledger_init)
    restic = timed("restic -r restic backup results", folder, before="rm -rf restic; restic -r restic init")
    dvc_init = "rm -rf .dvc* results.dvc; dvc init --no-scm; dvc config core.check_update false"
    dvc = timed("dvc add results", folder, before=f"{dvc_init}; dvc config core.site_cache_dir $PWD/.dvc/site")
    git = timed("git add results", folder, before="rm -rf .git; git init")
    for copy in (
        f"{ZOOAUDIT} cat a run-0.jsonl",
        "restic -r restic dump latest /results/run-0.jsonl",
        "git show :results/run-0.jsonl",
    ):
        shell(f"{copy} | cmp - results/run-0.jsonl", folder)
    report(f"`record archive`, {what}", ours, "`restic backup`", restic)
    report("", ours, "`git add`", git, f"; stores {megabytes('archive')} to its {megabytes('.git/objects')}")
    report("", ours, "`dvc add`", dvc)
    ours = timed(f"{ZOOAUDIT} verify", folder)
    report("`verify` of it", ours, "`restic check --read-data`", timed("restic -r restic check --read-data", folder))
    report("", ours, "`git fsck`", timed("git fsck", folder))


def archives() -> None:
    large = made("large", lambda folder: inputs.replies(folder, 1, 430 * 10**6))
    _archive("430 MB of replies", large)
    _archive("2,000 files of 40 kB", made("small", lambda folder: inputs.replies(folder, 2000, 40_000)))
    shell("[ -f a.zip ] || python -m zipfile -c a.zip results", large)
    ours = timed(f"{ZOOAUDIT} check a.zip results/run-0.jsonl", large)
    theirs = timed("unzip -p a.zip results/run-0.jsonl | cmp - results/run-0.jsonl", large)
    report("`check`, 430 MB in a zip", ours, "`unzip -p` into `cmp`", theirs)


def startup() -> None:
    folder = made("demo", lambda folder: None)
    shell(f"{FRESH}; {ZOOAUDIT} demo archive", folder)
    theirs = timed(f"'{sys.executable}' -c 'import sqlite_utils, typer'", folder, repeats=15)
    for command in ("log", "show synaptic", "verify", "check archive-2026-10-15 penguinwatch-2026-10-01"):
        ours = timed(f"{ZOOAUDIT} {command}", folder, repeats=15)
        report(f"`{command.split()[0]}` on the demo", ours, "`import sqlite_utils, typer`", theirs)


if __name__ == "__main__":
    row("Work", "zooaudit", "Peer", "Its cost", "Speed")
    row(*["---"] * 5)
    for comparison in (counts, geometry, zooniverse, inspect, archives, startup):
        if comparison.__name__ in sys.argv or not sys.argv[1:]:
            comparison()
