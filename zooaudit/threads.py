"""Work on threads, which pays where it is done by a library that releases the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """The work is done when the block ends."""
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work)
        yield
        done.result()


def in_threads[In, Out](work: Callable[[In], Out], jobs: Iterable[In], workers: int, ahead: int = 0) -> Iterator[Out]:
    """`map`, with at most `ahead` jobs waiting. The caller's thread makes the jobs, so that may use SQLite."""
    if workers == 1:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(workers) as pool:
        yield from in_order(pool, work, jobs, workers + ahead)


def in_order[In, Out](pool: Executor, work: Callable[[In], Out], jobs: Iterable[In], at_once: int) -> Iterator[Out]:
    """The pool's own `map` would take every job at the start, and hold every result."""
    pending: deque[Future[Out]] = deque()
    for job in jobs:
        pending.append(pool.submit(work, job))
        if len(pending) >= at_once:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
