"""Telling an earlier report from a user's own file, so that `-o` replaces only the first."""

from pathlib import Path

from zooaudit.files import OutputKind
from zooaudit.spelling import canonical

_MARK = b"\n<!-- A report by zooaudit, which replaces this file when it reports again, unless it was edited. "


def _ending(content: bytes) -> bytes:
    """With a digest, because a paper that ends in a pasted report is no report. Git may change the line ends."""
    return b"%s -->" % canonical.digest(content.replace(b"\r", b""))[:16].encode()


def marked(text: str) -> str:
    return f"{text}{(_MARK + _ending(text.encode())).decode()}\n"


def _is_report(path: Path) -> bool:
    content, mark, ending = path.read_bytes().rpartition(_MARK)
    return bool(mark) and ending.rstrip() == _ending(content)


REPORT = OutputKind(
    "a report",
    ("md", "markdown", "html", "htm"),
    "Name a .md or .html file. For a PDF, print the .html from a browser; for other documents, "
    "convert the .md with pandoc; for the figures as data, use `zooaudit recompute --json`.",
    _is_report,
    unrecognised="is not a report, or was edited, or is from zooaudit 0.2.0 or earlier",
)
