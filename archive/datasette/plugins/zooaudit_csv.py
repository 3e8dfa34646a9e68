"""A Datasette plugin that keeps text as text in every CSV: a spreadsheet must not run =1+1."""

import csv
import io
import re
from typing import Any

from datasette import hookimpl

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?")


def _defused(rows: bytes) -> bytes:
    csv.field_size_limit(2**31 - 1)
    output = io.StringIO()
    csv.writer(output).writerows(
        [f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in row]
        for row in csv.reader(io.StringIO(rows.decode(), newline=""))
    )
    return output.getvalue().encode()


@hookimpl  # type: ignore[untyped-decorator]
def asgi_wrapper() -> Any:
    def wrap(app: Any) -> Any:
        async def guarded(scope: Any, receive: Any, send: Any) -> None:
            is_csv = False

            async def send_defused(message: Any) -> None:
                # Datasette labels CSV as plain text unless it is a download, and sends whole rows.
                nonlocal is_csv
                if message["type"] == "http.response.start":
                    headers = {name.lower(): value for name, value in message["headers"]}
                    is_csv = headers.get(b"content-type", b"").startswith((b"text/csv", b"text/plain"))
                    is_csv &= b"content-length" not in headers
                elif is_csv and message.get("body"):
                    message = message | {"body": _defused(message["body"])}
                await send(message)

            await app(scope, receive, send_defused)

        return guarded

    return wrap
