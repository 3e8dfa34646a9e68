"""A Datasette plugin that makes up for what Datasette 0.65 and 1.0 each lack, so that one folder suits both."""

import json

from datasette import hookimpl
from datasette.app import DEFAULT_SETTINGS, Datasette
from datasette.url_builder import Urls
from datasette.utils import PrefixedUrlString
from datasette.version import __version__


class _PrefixOnce(Urls):  # type: ignore[misc]
    """0.65 builds its JSON, CSV, facet and paging links from the request's path, and adds the prefix again."""

    def path(self, path: str, format: str | None = None) -> PrefixedUrlString:
        base = self.ds.setting("base_url")
        return super().path(path if isinstance(path, PrefixedUrlString) else path.removeprefix(base), format)


def _mend_0_65(datasette: Datasette) -> None:
    """Given any --setting, it leaves settings.json unread. No hook reaches the settings or `urls`."""
    for key, value in json.loads((datasette.config_dir / "settings.json").read_bytes()).items():
        if datasette.setting(key) == DEFAULT_SETTINGS[key]:
            datasette._settings[key] = value
    datasette.sql_time_limit_ms = datasette.setting("sql_time_limit_ms")
    datasette.page_size = datasette.setting("default_page_size")
    if datasette.setting("base_url") != "/":
        datasette.__class__ = type("Datasette", (type(datasette),), {"urls": property(_PrefixOnce)})


async def _add_queries(datasette: Datasette) -> None:
    """1.0 takes none from metadata.json."""
    metadata = json.loads((datasette.config_dir / "metadata.json").read_bytes())
    for name, query in metadata["databases"]["zooaudit"]["queries"].items():
        about = {key: query[key] for key in ("title", "description", "hide_sql") if key in query}
        await datasette.add_query("zooaudit", name, query["sql"], **about)


@hookimpl  # type: ignore[untyped-decorator]
async def startup(datasette: Datasette) -> None:
    if __version__.startswith("0."):
        _mend_0_65(datasette)
    else:
        await _add_queries(datasette)
