"""Timing whole processes."""

import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent.resolve()
WORK = HERE / ".work"
PEERS = HERE.parent / ".venv-peers" / "bin"
ZOOAUDIT = shlex.quote(str(Path(sys.executable).with_name("zooaudit")))

# Both sides run from compiled bytecode, and no peer reports its use over the network.
ENVIRONMENT = {
    key: value for key, value in os.environ.items() if key not in ("PYTHONDONTWRITEBYTECODE", "ZOOAUDIT_DB")
} | {
    "PATH": f"{PEERS}{os.pathsep}{os.environ['PATH']}",
    "DVC_NO_ANALYTICS": "1",
    "RESTIC_PASSWORD": "benchmark",
    "RESTIC_CACHE_DIR": str(WORK / "restic-cache"),
}


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def json(self) -> dict:
        return json.loads(self.output)


def shell(command: str, folder: Path, expect: int = 0) -> Timing:
    peak = WORK / "peak"
    began = time.perf_counter()
    done = subprocess.run(
        ["time", "-q", "-f%M", "-o", peak, "sh", "-c", command],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - began
    if done.returncode != expect:
        raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return Timing(seconds, int(peak.read_text()) * 1024 / 1e6, done.stdout)


def timed(command: str, folder: Path, *, before: str = "true", repeats: int = 3, expect: int = 0) -> Timing:
    """The median time and the highest peak of memory. `before` resets the state, and is not timed."""
    timings = []
    for _ in range(repeats):
        shell(f"{before}; sync", folder)
        timings.append(shell(command, folder, expect))
    seconds, megabytes, outputs = zip(*timings, strict=True)
    return Timing(statistics.median(seconds), max(megabytes), outputs[-1])


def made(name: str, make: Callable[[Path], None]) -> Path:
    """A folder of inputs, made once."""
    folder = WORK / name
    if not (folder / ".made").exists():
        folder.mkdir(parents=True, exist_ok=True)
        make(folder)
        (folder / ".made").touch()
    return folder


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
