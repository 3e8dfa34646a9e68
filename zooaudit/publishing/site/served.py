"""The files with which stock Datasette serves the site."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from zooaudit.publishing.site.pages.visit import Site, connect
from zooaudit.spelling.wording import series
from zooaudit.support import bundled

_CODE = {"plugins": bundled.DATASETTE / "plugins", "plugins/zooaudit_site": Path(__file__).with_name("pages")}


def _as_json(value: object) -> bytes:
    return json.dumps(value, indent=1).encode()


def _inspection(database: Path) -> dict[str, object]:
    """This makes Datasette open the database as immutable, which is what allows its download."""
    with database.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    with closing(connect(database)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: {"count": connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]} for name in tables}
    return {database.stem: {"hash": digest, "size": database.stat().st_size, "file": database.name, "tables": counts}}


def _metadata(site: Site) -> object:
    metadata = json.loads((bundled.DATASETTE / "metadata.json").read_bytes())
    queries = metadata["databases"]["zooaudit"]["queries"]
    if site["all_synthetic"]:  # Datasette puts this on every page and in its JSON, whichever rows they have
        for page in (metadata, *queries.values()):
            page["source"] = f"synthetic data in {series(list(site['campaigns']))}"
    return metadata


def served_files(site: Site, database: Path, templates: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for folder, source in _CODE.items():
        yield from ((f"{folder}/{path.name}", path.read_bytes()) for path in source.glob("[!.]*.py"))
    yield from ((f"templates/{name}", content) for name, content in templates.items())
    settings = (bundled.DATASETTE / "settings.json").read_bytes()
    yield "settings.json", settings
    yield "datasette.json", _as_json({"settings": json.loads(settings)})  # where Datasette 1.0 looks for them
    yield "metadata.json", _as_json(_metadata(site))
    yield "inspect-data.json", _as_json(_inspection(database))
    yield "site.json", _as_json(site)
