"""Work in other processes, which pays where much of it is done by Python itself."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

import loky  # unlike the standard library's pool, it does not run the caller's script again in each process

from zooaudit.errors import AuditError

_MOST_PROCESSES = 8
_worker: Any = None  # of this process


def cores() -> int:
    """That `in_processes` can use. A process of the caller's own pool may not start others."""
    return 1 if multiprocessing.current_process().daemon else min(int(loky.cpu_count()), _MOST_PROCESSES)


@contextmanager
def _ignoring_the_working_folder() -> Iterator[None]:
    """A new Python imports from there first, and that may be somebody else's site."""
    is_ours = not os.environ.get("PYTHONSAFEPATH")
    if is_ours:
        os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if is_ours:
            os.environ.pop("PYTHONSAFEPATH", None)


def _end_with(parent: int) -> None:
    """A command that is killed cannot end its processes."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _start(make: Callable[[], object], parent: int) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which ends its processes
    if os.name == "posix":  # elsewhere, a launcher may stand between the two
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    _worker = make()


def _do[Out](job: Callable[[Any], Out]) -> Out:
    return job(_worker)


def in_processes[Worker, Out](
    make: Callable[[], Worker], jobs: Iterable[Callable[[Worker], Out]], processes: int
) -> Generator[Out]:
    """Each process makes one worker, and gives it to its jobs. Their results come in order."""
    with _ignoring_the_working_folder():
        pool = loky.ProcessPoolExecutor(processes, initializer=_start, initargs=[make, os.getpid()])
        try:
            yield from Executor.map(pool, _do, jobs, buffersize=4 * processes)  # loky's own takes all jobs at once
        except BrokenProcessPool as error:
            raise AuditError("A process of this command was ended, perhaps for lack of memory. Try again.") from error
        finally:
            pool.shutdown(kill_workers=True)
