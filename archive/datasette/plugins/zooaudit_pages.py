"""A Datasette plugin that serves the pages of a published ledger. It needs Datasette alone, not zooaudit."""

import asyncio
import csv
import importlib.util
import io
import json
import mimetypes
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import jinja2
from datasette import NotFound, Request, Response, hookimpl
from datasette.app import Datasette


def _load(name: str, *modules: str) -> None:
    """The package beside this file. Python must leave no cache there, or the site would no longer verify."""
    spec = importlib.util.spec_from_file_location(name, Path(__file__).with_name(name) / "__init__.py")
    assert spec is not None and spec.loader is not None
    was, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        for module in modules:
            importlib.import_module(f"{name}.{module}")
    finally:
        sys.dont_write_bytecode = was


if TYPE_CHECKING:
    from zooaudit.publishing.site.pages import PAGES, addresses, downloads, samples
    from zooaudit.publishing.site.pages import visit as visits
else:
    _load("zooaudit_site", "addresses", "downloads", "samples", "visit")
    from zooaudit_site import PAGES, addresses, downloads, samples
    from zooaudit_site import visit as visits

type View = Callable[..., Awaitable[Response]]
type Message = dict[str, Any]  # of ASGI, as is a scope
type Send = Callable[[Message], Awaitable[None]]
type App = Callable[[Message, object, Send], Awaitable[None]]

_PARTS = {"name": "(?P<name>[^/]+)", "record": "(?P<record>[0-9a-f]{4,64})"}


@cache
def _site(datasette: Datasette) -> visits.Site:
    site: visits.Site = json.loads((datasette.config_dir / "site.json").read_bytes())
    return site


@cache
def _templates(datasette: Datasette) -> jinja2.Environment:
    return visits.environment(jinja2.FileSystemLoader(datasette.config_dir / "templates"))


def _link(datasette: Datasette) -> Callable[..., str]:
    return partial(addresses.served, datasette.setting("base_url"))


def _view(respond: Callable[[visits.Visit], Response]) -> View:
    def visit(datasette: Datasette, request: Request) -> Response:
        named = {key: unquote(value) for key, value in request.url_vars.items()}
        arguments = {key: request.args.get(key) for key in request.args}
        with closing(visits.connect(datasette.config_dir / "zooaudit.db")) as connection:
            shared = _site(datasette), connection, _templates(datasette), _link(datasette)
            return respond(visits.Visit(*shared, named.get("name"), named.get("record", ""), arguments))

    async def view(datasette: Datasette, request: Request) -> Response:
        try:
            return await asyncio.to_thread(visit, datasette, request)
        except visits.NoSuchPage as error:
            raise NotFound(str(error)) from None

    return view


def _page(function: Callable[[visits.Visit], visits.Page], visit: visits.Visit) -> Response:
    return Response.html(visit.render(function(visit)))


def _whole(content: bytes, content_type: str) -> Response:
    return Response(content, content_type=content_type, headers={"content-length": str(len(content))})


def _download(
    table: Callable[[visits.Visit], downloads.Table], format: downloads.Format, visit: visits.Visit
) -> Response:
    return _whole(format.encode(table(visit)), format.content_type)


def _handout(name: str) -> View:
    async def view(datasette: Datasette) -> Response:
        is_text = name.endswith((".txt", ".cff"))
        kind = "text/plain; charset=utf-8" if is_text else mimetypes.guess_type(name)[0] or "application/octet-stream"
        return _whole((datasette.config_dir / name).read_bytes(), kind)

    return view


@hookimpl  # type: ignore[untyped-decorator]
def register_routes(datasette: Datasette) -> list[tuple[str, View]]:
    routes = [(f"^/{path.format(**_PARTS)}$", _view(partial(_page, page))) for path, page in PAGES.items()]
    routes += [
        (rf"^/campaign/{_PARTS['name']}/{name}\.{suffix}$", _view(partial(_download, table, format)))
        for name, table in downloads.TABLES.items()
        for suffix, format in downloads.FORMATS.items()
    ]
    return routes + [(f"^/{re.escape(name)}$", _handout(name)) for name in _site(datasette)["handouts"]]


@hookimpl  # type: ignore[untyped-decorator]
def extra_template_vars(datasette: Datasette) -> dict[str, object]:
    """For the notes that base.html puts on Datasette's own pages."""
    site = _site(datasette)
    return {"site": site, "link": _link(datasette), "synthetic_among": partial(samples.synthetic_among, site)}


def _defused(rows: bytes) -> bytes:
    csv.field_size_limit(2**31 - 1)
    return downloads.csv_rows(map(downloads.defused, row) for row in csv.reader(io.StringIO(rows.decode(), newline="")))


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper() -> Callable[[App], App]:
    """Text stays text in Datasette's CSV too."""

    def wrap(app: App) -> App:
        async def guarded(scope: Message, receive: object, send: Send) -> None:
            is_csv = False

            async def send_defused(message: Message) -> None:
                # Datasette labels CSV as plain text unless it is a download, and streams it in whole rows.
                nonlocal is_csv
                if message["type"] == "http.response.start":
                    headers = {name.lower(): value for name, value in message["headers"]}
                    is_csv = headers.get(b"content-type", b"").startswith((b"text/csv", b"text/plain"))
                    is_csv &= b"content-length" not in headers
                elif is_csv and message.get("body"):
                    message = message | {"body": _defused(message["body"])}
                await send(message)

            await app(scope, receive, send_defused if scope.get("path", "").endswith(".csv") else send)

        return guarded

    return wrap
