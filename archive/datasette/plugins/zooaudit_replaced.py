"""A Datasette plugin that stops answering once the site is published again.

Datasette keeps its database open, so it would go on serving the old file, with all that has since been withdrawn.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from datasette import Response, hookimpl
from datasette.app import Datasette

type App = Callable[..., Awaitable[None]]

_MESSAGE = "This site was published again. It will be back once its maintainers restart Datasette."


def _edition(datasette: Datasette) -> tuple[int, int, int] | None:
    try:
        found = (datasette.config_dir / "zooaudit.db").stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper(datasette: Datasette) -> Callable[[App], App]:
    at_start = _edition(datasette)

    def wrap(app: App) -> App:
        async def while_unchanged(scope: dict[str, Any], receive: object, send: object) -> None:
            if scope["type"] == "http" and _edition(datasette) != at_start:
                await Response.text(_MESSAGE, status=503, headers={"cache-control": "no-store"}).asgi_send(send)
            else:
                await app(scope, receive, send)

        return while_unchanged

    return wrap
