"""A folder of runs: each file is one, and so is each subfolder. In an eval set of Inspect's, each task is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from zooaudit.errors import AuditError, os_errors
from zooaudit.files import File, is_clutter
from zooaudit.readers.io.json_values import dig
from zooaudit.readers.results.inspect_ai import INDEXES, header_of, is_index
from zooaudit.records import check_name
from zooaudit.spelling.exact_json import well_formed

_NO_RESULT = re.compile(r"\..*|~\$.*|__MACOSX|readme(\.(md|txt|rst|markdown|html|pdf))?", re.IGNORECASE)
# Only these, since the 1 of `gpt-4.1` is part of the name.
_SUFFIXES = re.compile(r"(\.(jsonl?|ndjson|[ct]sv|txt|xlsx|eval))?(\.(gz|zst|bz2|xz))?$", re.IGNORECASE)


@dataclass
class RunFolder:
    path: Path
    attached: set[Path]
    runs: dict[str, list[Path]] = field(default_factory=dict)  # by name
    passed_over: list[str] = field(default_factory=list)

    @classmethod
    def among(cls, paths: list[Path], attached: list[Path]) -> RunFolder | None:
        """None if all are files."""
        with os_errors(paths[0]):
            path = next((path for path in paths if path.is_dir()), None)
            if path is None:
                return None
            if paths[1:]:
                raise AuditError(f"{path} is a folder. Name one folder of runs alone, or the files of one run.")
            folder = cls(path, {Path(each).resolve() for each in attached})
            folder._find_runs()
        return folder

    def _pass_over(self, path: Path) -> None:
        self.passed_over.append(well_formed(path.relative_to(self.path).as_posix()))

    def _files(self, path: Path) -> list[Path]:
        if is_clutter(path) or _NO_RESULT.fullmatch(path.name) or path.resolve() in self.attached:
            self._pass_over(path)
            return []
        if not path.is_dir():
            return [path]
        if not (inside := sorted(path.iterdir())):
            self._pass_over(path)
        return [file for each in inside for file in self._files(each)]

    def _indexes(self, folder: Path) -> list[Path]:
        found = (path for name in INDEXES if (path := folder / name).is_file() and path.resolve() not in self.attached)
        return [path for path in found if is_index(File.at(path))]

    def _runs_in(self, folder: Path) -> Iterator[tuple[str, Path, list[Path]]]:
        """Each one's name, the path that gives it that name, and its files."""
        indexes, tasks = self._indexes(folder), dict[str, tuple[str, list[Path]]]()
        for path in sorted(folder.iterdir()):
            if path in indexes:
                self._pass_over(path)
            elif path.is_dir() and not _NO_RESULT.fullmatch(path.name) and self._indexes(path):
                yield from ((f"{path.name}-{name}", first, logs) for name, first, logs in self._runs_in(path))
            elif files := self._files(path):
                header = header_of(File.at(path)) if indexes and path.is_file() else None
                if task := dig(header, "task_id"):  # which a retry shares with the log that failed
                    name = f"{dig(header, 'model')}-{dig(header, 'task')}".replace("/", "-")
                    tasks.setdefault(str(task), (name, []))[1].append(path)
                else:
                    yield path.name if path.is_dir() else _SUFFIXES.sub("", path.name), path, files
        # Always with the task's id, so that no name changes when the set gains a task.
        yield from ((f"{name}-{task[:6]}", logs[0], logs) for task, (name, logs) in tasks.items())

    def _find_runs(self) -> None:
        named: dict[str, Path] = {}
        for given, path, files in self._runs_in(self.path):
            name = check_name(given, str(path))
            if named.setdefault(name, path) != path:
                raise AuditError(
                    f"{named[name]} and {path} would both be the run {name!r}. Rename one or, if they are one "
                    "run, put both in a subfolder."
                )
            self.runs[name] = files
        if not self.runs:
            raise AuditError(f"{self.path} holds no result file. Name a folder that has one for each run.")
