"""The pages as plain files.

A file for each subject would be too many, so their pages go into packs of a few hundred, which site.js opens.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import jinja2

from zooaudit.errors import AuditError
from zooaudit.publishing.site.packs import pack
from zooaudit.publishing.site.pages import PAGES, addresses, downloads, records
from zooaudit.publishing.site.pages.subject import SubjectPages
from zooaudit.publishing.site.pages.subjects import listed, subjects
from zooaudit.publishing.site.pages.visit import Cell, Page, Site, Visit, connect, environment
from zooaudit.support import processes, progress

_PACK_CHARACTERS = 2_000_000  # about a tenth of that is what a reader downloads for one subject
_ANSWERS_IN_A_JOB = 20_000
_RECORDS_IN_A_JOB = 100
_BY_RUN = ["model_score", "difference", "disagreement"]
_SHARED = ["name", "position", "reference", "items", "volunteer_score"]
_path = partial(addresses.static, "")


class Written(NamedTuple):
    path: str
    data: bytes
    starts_at: tuple[str, str] | None = None  # a pack of subjects' pages: their campaign, and the first one's name


def _paged(visit: Visit, function: Callable[[Visit], Page], *address: str) -> Iterator[Written]:
    for number in count(1):
        each, path = replace(visit, arguments={"page": str(number)}), _path(*address, page=number)
        if "?" in path:  # the later pages of a list of subjects are its script's
            return
        yield Written(path, each.render(page := function(each)).encode())
        if not page.context.get("has_more"):
            return


def _downloads(visit: Visit, name: str) -> Iterator[Written]:
    table, run = downloads.TABLES[name](visit), visit.argument("run")
    for suffix, format in downloads.FORMATS.items():
        yield Written(_path("campaign", visit.name or "", f"{name}.{suffix}", run=run), format.encode(table))


class _Writer:
    """Each public method is a job. No job depends on another, so several processes can share them."""

    def __init__(self, site: Site, database: Path, templates: dict[str, bytes], earlier: Path | None) -> None:
        loader = jinja2.FunctionLoader(lambda name: templates[name].decode() if name in templates else None)
        self.root, self.earlier = Visit(site, connect(database), environment(loader), _path), earlier
        self._subject_pages = lru_cache(1)(lambda name: SubjectPages(self._in_campaign(name)))

    def _in_campaign(self, name: str, **arguments: str) -> Visit:
        return replace(self.root, link=partial(addresses.static, "../../"), name=name, arguments=arguments)

    def _pack(self, name: str, stem: str, value: object) -> Written:
        path = f"campaign/{addresses.slug(name)}/packs/{stem}.js"
        return Written(path, pack(value, self.earlier and self.earlier / path))

    def front(self) -> Iterator[Written]:
        for address in ("", "lookup"):
            yield from _paged(self.root, PAGES[address], address)

    def records(self, ids: Sequence[str]) -> Iterator[Written]:
        for id in ids:
            visit = replace(self.root, link=partial(addresses.static, "../"), record=id)
            yield from _paged(visit, records.record, "record", id)

    def campaign(self, name: str) -> Iterator[Written]:
        visit = self._in_campaign(name)
        for address, function in PAGES.items():
            if address.startswith("campaign/") and (visit.is_withdrawn or not address.endswith("/subject")):
                yield from _paged(visit, function, "campaign", name, *address.split("/")[2:])
        if not visit.is_withdrawn:
            yield from _downloads(visit, "figures")

    def scores(self, name: str, number: int, run: str) -> Iterator[Written]:
        """Of a run, or of all. The list of all has every column, and a run's has those that differ."""
        visit, names = self._in_campaign(name, run=run), _BY_RUN if run else _BY_RUN + _SHARED
        yield from _downloads(visit, "scores")
        first, last = visit.campaign["subject_ids"]
        rows: list[list[Cell]] = [[None] * len(names)] * (last - first + 1)
        for id, *row in visit.execute(f"SELECT id, {', '.join(names)} FROM {listed(visit)}"):
            rows[id - first] = row
        columns = dict(zip(names, zip(*rows, strict=True), strict=True))
        if not run:
            columns["reference"] = tuple(map(visit.answers.in_words, columns["reference"]))
        yield self._pack(name, f"list-{number}", {"page": visit.render(subjects(visit), bare=True), "columns": columns})

    def subjects(self, name: str, ids: range) -> Iterator[Written]:
        made, pages, size = self._subject_pages(name), [], 0
        rows = made.visit.rows("SELECT * FROM subjects WHERE id BETWEEN :first AND :last", first=ids[0], last=ids[-1])
        for row, page in zip(rows, made.of(rows), strict=True):
            pages.append((row["name"], html := made.visit.render(page, bare=True)))
            size += len(html)
            if size > _PACK_CHARACTERS or row is rows[-1]:
                rank = row["id"] + 1 - len(pages) - made.visit.campaign["subject_ids"][0]
                yield self._pack(name, f"subjects-{rank}", pages)._replace(starts_at=(name, pages[0][0]))
                pages, size = [], 0

    def subject_shell(self, name: str, packs: list[tuple[str, str]]) -> Iterator[Written]:
        shell = self._in_campaign(name).render(Page("subject_shell", {"packs": packs}))
        yield Written(_path("campaign", name, "subject"), shell.encode())


Job = Callable[[_Writer], Iterator[Written]]


def _done(job: Job, writer: _Writer) -> list[Written]:
    try:
        return list(job(writer))
    except (jinja2.TemplateError, UnicodeError, TypeError, ArithmeticError) as error:
        place = f"{error.name}, line {error.lineno}: " if isinstance(error, jinja2.TemplateSyntaxError) else ""
        advice = "Mend it in your --template folder."
        raise AuditError(f"A template under site/ failed: {place}{str(error).rstrip('.')}. {advice}") from error


def _jobs(visit: Visit) -> Iterator[Job]:
    yield _Writer.front
    ids = list(visit.site["summaries"])
    for start in range(0, len(ids), _RECORDS_IN_A_JOB):
        yield partial(_Writer.records, ids=ids[start : start + _RECORDS_IN_A_JOB])
    for name, campaign in (visit.site["campaigns"] | visit.site["withdrawn"]).items():
        yield partial(_Writer.campaign, name=name)
        if name in visit.site["withdrawn"] or campaign["summary_only"]:
            continue
        runs = [run for (run,) in visit.execute("SELECT name FROM runs WHERE campaign = :name ORDER BY id", name=name)]
        for number, run in enumerate(["", *runs]):
            yield partial(_Writer.scores, name=name, number=number, run=run)
        (first, last), step = campaign["subject_ids"], 1 + _ANSWERS_IN_A_JOB // (5 + len(runs))
        for start in range(first, last + 1, step):
            yield partial(_Writer.subjects, name=name, ids=range(start, min(last + 1, start + step)))


def static_files(
    site: Site, database: Path, templates: dict[str, bytes], earlier: Path | None
) -> Iterator[tuple[str, bytes]]:
    make, packs = partial(_Writer, site, database, templates, earlier), defaultdict(list)
    with closing((writer := make()).root.connection):
        jobs = [partial(_done, job) for job in _jobs(writer.root)]
        (answers,) = writer.root.execute("SELECT count(*) FROM answers").fetchone()
        cores = processes.cores() if answers > 2 * _ANSWERS_IN_A_JOB else 1
        results = processes.in_processes(make, jobs, cores) if cores > 1 else (job(writer) for job in jobs)
        with progress.step("Writing the pages", len(jobs)) as step, closing(results):
            for files in results:
                for path, data, starts_at in files:
                    if starts_at:
                        packs[starts_at[0]].append((starts_at[1], Path(path).stem))
                    yield path, data
                step.done += 1
        for name, firsts in packs.items():
            yield from (file[:2] for file in _done(partial(_Writer.subject_shell, name=name, packs=firsts), writer))
