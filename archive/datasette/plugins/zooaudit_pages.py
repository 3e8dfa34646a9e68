"""A Datasette plugin that serves the pages of a published ledger. It needs Datasette alone, not zooaudit."""

import asyncio
import csv
import importlib.util
import io
import json
import mimetypes
import re
import sys
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from datasette import NotFound, Response, hookimpl


def _load(name: str) -> list[Any]:
    """The package beside this file. Python must leave no cache there, or the site would no longer verify."""
    spec = importlib.util.spec_from_file_location(name, Path(__file__).with_name(name) / "__init__.py")
    assert spec is not None and spec.loader is not None
    was, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        return [importlib.import_module(name + part) for part in ("", ".addresses", ".downloads", ".samples", ".visit")]
    finally:
        sys.dont_write_bytecode = was


pages, addresses, downloads, samples, visits = _load("zooaudit_site")
_PARTS = {"name": "(?P<name>[^/]+)", "record": "(?P<record>[0-9a-f]{4,64})"}


@cache
def _site(datasette: Any) -> Any:
    return json.loads((datasette.config_dir / "site.json").read_bytes())


@cache
def _templates(datasette: Any) -> Any:
    return visits.environment(datasette.jinja_env.loader)


def _link(datasette: Any) -> Any:
    return partial(addresses.served, datasette.setting("base_url"))


def _view(respond: Callable[[Any], Any]) -> Any:
    def visit(datasette: Any, request: Any) -> Any:
        named = {key: unquote(value) for key, value in request.url_vars.items()}
        arguments = {key: request.args.get(key) for key in request.args}
        with closing(visits.connect(datasette.config_dir / "zooaudit.db")) as connection:
            shared = _site(datasette), connection, _templates(datasette), _link(datasette)
            return respond(visits.Visit(*shared, arguments=arguments, **named))

    async def view(datasette: Any, request: Any) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(datasette.executor, visit, datasette, request)
        except visits.NoSuchPage as error:
            raise NotFound(str(error)) from None

    return view


def _page(function: Any, visit: Any) -> Any:
    return Response.html(visit.render(function(visit)))


def _whole(content: bytes, content_type: str) -> Any:
    return Response(content, content_type=content_type, headers={"content-length": str(len(content))})


def _download(table: Any, format: Any, visit: Any) -> Any:
    return _whole(format.encode(table(visit)), format.content_type)


def _handout(name: str) -> Any:
    async def view(datasette: Any) -> Any:
        is_text = name.endswith((".txt", ".cff"))
        kind = "text/plain; charset=utf-8" if is_text else mimetypes.guess_type(name)[0] or "application/octet-stream"
        return _whole((datasette.config_dir / name).read_bytes(), kind)

    return view


@hookimpl  # type: ignore[untyped-decorator]
def register_routes(datasette: Any) -> list[tuple[str, Any]]:
    routes = [(f"^/{path.format(**_PARTS)}$", _view(partial(_page, page))) for path, page in pages.PAGES.items()]
    routes += [
        (rf"^/campaign/{_PARTS['name']}/{name}\.{suffix}$", _view(partial(_download, table, format)))
        for name, table in downloads.TABLES.items()
        for suffix, format in downloads.FORMATS.items()
    ]
    return routes + [(f"^/{re.escape(name)}$", _handout(name)) for name in _site(datasette)["handouts"]]


@hookimpl  # type: ignore[untyped-decorator]
def extra_template_vars(datasette: Any) -> dict[str, Any]:
    """For the notes that base.html puts on Datasette's own pages."""
    site = _site(datasette)
    return {"site": site, "link": _link(datasette), "synthetic_among": partial(samples.synthetic_among, site)}


def _defused(rows: bytes) -> Any:
    csv.field_size_limit(2**31 - 1)
    return downloads.csv_rows(map(downloads.defused, row) for row in csv.reader(io.StringIO(rows.decode(), newline="")))


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper() -> Any:
    """Text stays text in Datasette's CSV too."""

    def wrap(app: Any) -> Any:
        async def guarded(scope: Any, receive: Any, send: Any) -> None:
            is_csv = False

            async def send_defused(message: Any) -> None:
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
