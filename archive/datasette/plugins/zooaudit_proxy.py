"""A Datasette plugin for a site under a sub-path, which `--setting base_url /audit/` names."""

from collections.abc import Awaitable, Callable
from typing import Any

from datasette import hookimpl
from datasette.app import Datasette

type App = Callable[..., Awaitable[None]]


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper(datasette: Datasette) -> Callable[[App], App]:
    """Some proxies take the prefix off. Some links of Datasette's are right only if it is on."""

    def wrap(app: App) -> App:
        async def prefixed(scope: dict[str, Any], receive: object, send: object) -> None:
            base = datasette.setting("base_url")
            if scope["type"] == "http" and not scope["path"].startswith(base):
                raw = scope.get("raw_path") or scope["path"].encode()
                scope = scope | {"path": base + scope["path"][1:], "raw_path": base.encode() + raw[1:]}
            await app(scope, receive, send)

        return prefixed

    return wrap
