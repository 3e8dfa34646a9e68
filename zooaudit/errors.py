"""An exception means that the audit could not run. What was checked and does not hold is a value."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
lazy from difflib import get_close_matches


class AuditError(Exception):
    """The command could not run and wrote nothing. The message names the place and the fix."""


class DamageError(AuditError):
    """Something in the ledger does not match its hash."""

    def __init__(self, what: str) -> None:
        self.what = what
        super().__init__(f"The ledger is damaged: {what}. Run `zooaudit verify` for every finding, and restore a copy.")


@contextmanager
def os_errors(place: object) -> Iterator[None]:
    """Report what the operating system refuses as an AuditError about `place`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AuditError(
            f"{place}: {error.strerror or error}. Check the path, its permissions and the free space."
        ) from error


def listed(values: Iterable[object], most: int = 12) -> str:
    """Some of `values` for a message, quoted so that spaces and leading zeros show."""
    quoted = [repr(str(value)[:120]) for value in values]
    more = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return (", ".join(quoted[:most]) or "none") + more


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint for a mistyped name: the closest known one, then all of them."""
    names = list(known)
    close = get_close_matches(word, names, n=1, cutoff=0.5)
    return (f"Did you mean {close[0]!r}? " if close else "") + f"Choose from: {listed(names, 30)}."
