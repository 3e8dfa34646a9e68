"""Scorers and baselines: pure functions of frozen tables. The fingerprint covers this code."""

from functools import cache

from zooaudit.support.bundled import PACKAGE

_FINGERPRINTED = (
    *("answers/**/*.py", "scoring/**/*.py", "frozen.py"),
    *("spelling/exact_json.py", "spelling/fraction_text.py", "support/ragged.py"),
)


@cache
def code() -> bytes:
    """The source of everything that can move a figure, each file under a line that names it."""
    names = sorted(path.relative_to(PACKAGE).as_posix() for pattern in _FINGERPRINTED for path in PACKAGE.glob(pattern))
    return "".join(f"# ==> {name}\n{(PACKAGE / name).read_text('utf-8')}" for name in names).encode()
