"""Work on threads, which pays where it is done by a library that releases the GIL."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager


def started[Out](work: Callable[[], Out]) -> Future[Out]:
    """Its thread ends with the work. That of a generator's pool would live as long as any traceback that holds it."""
    done = (pool := ThreadPoolExecutor(1)).submit(work)
    pool.shutdown(wait=False)
    return done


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
        yield from pool.map(work, jobs, buffersize=workers + ahead)
