"""The public site: plain files or a folder for stock Datasette, around a database built afresh from what may go out."""

import shutil
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import replace
from itertools import chain
from pathlib import Path

lazy import uvicorn
lazy from datasette.app import Datasette

from zooaudit import files
from zooaudit.audit.browsing import tables
from zooaudit.audit.figures.staleness import current_view
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.leaderboard.column import Sheet
from zooaudit.audit.leaderboard.leaderboard import Ranking, contested
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Ledger, open_ledger, transaction
from zooaudit.ledger.publication import Publication
from zooaudit.publishing.release import blobs_to_release, publication_of, refuse_widening, reviews, secret_campaigns
from zooaudit.publishing.report.measures import measure
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.site.content import Content, content_of
from zooaudit.publishing.site.digests import sha256_of
from zooaudit.publishing.site.served import served_files
from zooaudit.publishing.site.static import static_files
from zooaudit.publishing.stamp import STAMP, Stamp, this_build
from zooaudit.records import Scope
from zooaudit.support import bundled, progress

DATABASE = "zooaudit.db"
_PAGE_BYTES = 16_384  # replies leave less of such a page empty than of SQLite's usual 4,096
_STEPS_BETWEEN_LOOKS = 2_000_000  # of SQLite's, at whether to give up


class Published(Outcome, frozen=True):
    directory: str
    scope: Scope
    campaigns: list[str]
    not_recomputed: list[str]
    checkpoint: Checkpoint
    secret: list[str]  # summary-only, whatever the scope
    with_history: bool
    static: bool


def _copy_public(source: Ledger, path: Path, publication: Publication, blobs: set[str]) -> None:
    with transaction(path, "create") as connection:
        connection.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; VACUUM; BEGIN EXCLUSIVE")
        source.copy_public(connection, publication, blobs)


@contextmanager
def _adding_tables(database: Path) -> Iterator[Ledger]:
    """On another core. That locks the file, so this gives a twin of it as it was, to read meanwhile."""
    is_abandoned = threading.Event()

    def add() -> None:
        with transaction(database, "write") as connection:
            connection.set_progress_handler(is_abandoned.is_set, _STEPS_BETWEEN_LOOKS)
            tables.build(Ledger(connection))

    with tempfile.TemporaryDirectory(dir=database.parent) as scratch, ThreadPoolExecutor(1) as pool:
        twin = shutil.copyfile(database, Path(scratch, DATABASE))
        try:
            added = pool.submit(add)
            with open_ledger(twin) as copy:
                yield copy
            added.result()
        finally:
            is_abandoned.set()


def current_views(copy: Ledger, run_code: bool) -> list[CampaignView]:
    return [current_view(copy, name, run_code) for name in copy.history.campaigns]


def write_pages(
    folder: Path, copy: Ledger, views: list[CampaignView], renderer: Renderer, stamp: Stamp, earlier: Path | None = None
) -> None:
    """Every file but the database. They depend on the arguments alone, so `verify` can write them again.

    `earlier` is the site that is being verified.
    """
    _write(folder, content_of(copy, views, renderer, stamp), renderer, stamp, earlier)


def _write(folder: Path, content: Content, renderer: Renderer, stamp: Stamp, earlier: Path | None) -> None:
    with progress.step("Writing the site"):
        site, handouts = content
        templates = _templates(renderer.overrides)
        assets = {f"static/{name}": templates.pop(name) for name in list(templates) if not name.endswith(".html")}
        shared = handouts | assets | {"static/style.css": renderer.style().encode(), STAMP: stamp.encode()}
        parts = site, folder / DATABASE, templates
        own = static_files(*parts, earlier) if stamp.static else served_files(*parts)
        for name, data in chain(shared.items(), own):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


def _templates(overrides: StrPath | None) -> dict[str, bytes]:
    folders = [Path(root, "site") for root in (bundled.TEMPLATES, overrides) if root is not None]
    return {path.name: path.read_bytes() for folder in folders for path in folder.glob("[!.]*.*") if path.is_file()}


def _stamp(ledger: Ledger, publication: Publication, stamp: Stamp) -> Stamp:
    """Also makes the checks that need the original. An open campaign is scored from the copy."""
    measures, views, has_code = {}, {}, False
    for review in reviews(ledger, stamp.run_code):
        view = views[review.view.name] = review.view
        if publication.is_summary_only(ledger.history, view.name):
            measures[view.name] = measure(Sheet(review.current(), stamp.count_all))
        elif review.is_plainly_stale:
            review.current()  # which refuses, and says why
        has_code |= any(rule.record.source for rule in ledger.history.rules(view.campaign))
    ranked, spread = [views[name] for name in contested(ledger.history)], None
    if ranked[1:] and any(view.name in measures for view in ranked):
        spread = Ranking(ranked, stamp.count_all).spread
    return replace(stamp, run_code=stamp.run_code and has_code, measures=measures, spread=spread)


def publish(
    directory: StrPath,
    *,
    static: bool = False,
    with_results: bool = False,
    with_history: bool = False,
    summary_only: bool = False,
    widen: bool = False,
    count_all: bool = False,
    template: StrPath | None = None,
    run_code: bool = False,
    db: StrPath | None = None,
) -> Published:
    """Write a folder that `datasette DIRECTORY` serves, or with `static`, plain files for any host.

    A damaged ledger or stale figures are refused. So is giving out, without `widen`, what was summary-only there,
    a secret campaign's references through an open one, or a local path.
    """
    publication, renderer = publication_of(with_results, summary_only, with_history), Renderer(template)
    with open_ledger(db) as ledger:
        stamp = Stamp(this_build(), template is not None, run_code, static, count_all, {}, None, {})
        stamp = _stamp(ledger, publication, stamp)
        with files.building(directory, "site") as folder:
            if not widen and Path(directory, DATABASE).exists():
                with open_ledger(Path(directory, DATABASE)) as old:
                    was = old.publication or Publication("summary-only")
                    refuse_widening(directory, was, old.history, publication, ledger.history)
            _copy_public(ledger, folder / DATABASE, publication, blobs_to_release(ledger, publication, widen))
            with _adding_tables(folder / DATABASE) as copy:
                stamp = replace(stamp, sha256=sha256_of(ledger))
                views = current_views(copy, run_code)
                content = content_of(copy, views, renderer, stamp)
            _write(folder, content, renderer, stamp, None)
        return Published(
            str(directory),
            publication.scope,
            [view.name for view in views],
            [view.name for view in views if not view.is_recomputed],
            Checkpoint.of(ledger),
            secret_campaigns(ledger.history),
            with_history,
            static,
        )


def serve(
    *,
    port: int = 8001,
    with_results: bool = False,
    with_history: bool = False,
    summary_only: bool = False,
    widen: bool = False,
    count_all: bool = False,
    template: StrPath | None = None,
    run_code: bool = False,
    on_ready: Callable[[str], None] = print,
    db: StrPath | None = None,
) -> None:
    """Publish to a temporary folder and serve it on 127.0.0.1 until interrupted. `on_ready` gets the URL."""
    sys.set_lazy_imports("normal")  # under -X lazy_imports=all, the parser of Datasette's units fails to load
    with tempfile.TemporaryDirectory(prefix="zooaudit-") as temporary:
        folder = Path(temporary, "site")
        publish(
            folder,
            with_results=with_results,
            with_history=with_history,
            summary_only=summary_only,
            widen=widen,
            count_all=count_all,
            template=template,
            run_code=run_code,
            db=db,
        )
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise AuditError(f"Port {port} cannot be used: {error}. Choose another with --port.") from error
        with listener:
            server = uvicorn.Server(uvicorn.Config(Datasette([], config_dir=folder).app(), log_level="warning"))
            on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
            server.run([listener])
