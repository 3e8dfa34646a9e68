"""A Datasette plugin that keeps the server's own paths, which often hold a user's name, from readers."""

import sqlite3
import traceback
from collections.abc import Awaitable, Callable

from datasette import NotFound, Request, Response, hookimpl
from datasette.utils.asgi import Base400
from datasette.views.base import DatasetteError


def _authorise(action: int, table: str | None, column: str | None, *_: str | None) -> int:
    """The path reads as NULL. Datasette does not let readers run the statement `PRAGMA database_list`."""
    is_path = action == sqlite3.SQLITE_READ and f"{table}.{column}".lower() == "pragma_database_list.file"
    return sqlite3.SQLITE_IGNORE if is_path else sqlite3.SQLITE_OK


@hookimpl  # type: ignore[untyped-decorator]
def prepare_connection(conn: sqlite3.Connection) -> None:
    conn.set_authorizer(_authorise)


async def _not_shown() -> None:
    raise NotFound("This site does not describe its server.")


@hookimpl  # type: ignore[untyped-decorator]
def register_routes() -> list[tuple[str, Callable[[], Awaitable[None]]]]:
    """One gives the database's path, and the other those of the running code."""
    return [(r"/-/(databases|threads)(\.json)?$", _not_shown)]


@hookimpl  # type: ignore[untyped-decorator]
def handle_exception(request: Request, exception: Exception) -> Response | None:
    """Datasette would show the text of an unforeseen error, and the system's errors name files."""
    if isinstance(exception, Base400 | DatasetteError | sqlite3.Error):
        return None
    traceback.print_exception(exception)
    message = "The server could not answer. Its log says why."
    if request.path.endswith(".json"):
        return Response.json({"ok": False, "error": message, "status": 500, "title": None}, status=500)
    return Response.text(message, status=500)
