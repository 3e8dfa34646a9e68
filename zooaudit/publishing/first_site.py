"""A site of release 0.1.0. Its pages cannot be built again, but most of its files are the same in every site."""

import json
from collections.abc import Iterator
from importlib.resources import files as resources
from pathlib import Path

from zooaudit.audit.verification.checkpoint import Checkpoint
from zooaudit.errors import AuditError, listed
from zooaudit.files import INVENTORY, StrPath
from zooaudit.ledger import Finding, Ledger
from zooaudit.publishing import comparison
from zooaudit.publishing.comparison import Listing
from zooaudit.publishing.site.publish import DATABASE
from zooaudit.publishing.site.served import INSPECTION, inspection

_STYLE = "static/style.css"
_UNCHECKED = ("site.json", "metadata.json")


def _digests(text: str) -> dict[str, str | None]:
    lines = (line.partition("  ") for line in text.splitlines() if not line.startswith("#"))
    return {name: digest for digest, _, name in lines}


def _json(path: Path) -> object:
    try:
        return _without_searches(json.loads(path.read_bytes()))
    except ValueError, RecursionError:
        return None


def _without_searches(value: object) -> object:
    """0.1.0 counted the rows of a search index before SQLite had written them all."""
    if not isinstance(value, dict):
        return value
    return {key: _without_searches(part) for key, part in value.items() if "_fts_" not in key}


def check(
    site: Path, found: Listing, copy: Ledger, database: Path, template: StrPath | None, notes: list[str]
) -> Iterator[Finding]:
    expected = _digests(resources(__package__).joinpath("first-site.b3").read_text("utf-8"))
    unchecked = list(_UNCHECKED)
    if template is not None:
        own = comparison.listing(Path(template))
        expected |= {f"templates/{name[5:]}": digest for name, digest in own.items() if name.startswith("site/")}
        unchecked += [_STYLE] * ("report/style.css" in own)
    # The inventory is no proof, but an edit that leaves it out of step is found.
    inventory = _digests((site / INVENTORY).read_text("utf-8", "replace")) if found.get(INVENTORY) else {}
    expected |= {name: inventory.get(name) or found.get(name) or "" for name in unchecked}
    expected |= {name: found.get(name) or "" for name in (DATABASE, INSPECTION, INVENTORY)}

    differing = comparison.differing(found, expected)
    may_be_own = [name for name in differing if name == _STYLE or name.startswith("templates/")]
    if template is None and differing and differing == may_be_own:
        raise AuditError(
            f"The database of {site} is whole, but {listed(differing)} are not as zooaudit 0.1.0 wrote them. "
            "If it was made with --template DIR, add the same here. Otherwise they were edited."
        )
    yield from comparison.findings(found, expected)
    if found.get(INSPECTION) and _json(site / INSPECTION) != _without_searches(inspection(database)):
        yield comparison.altered(INSPECTION)
    if found.get("site.json") and "site.json" not in differing:
        match _json(site / "site.json"):
            case {"scope": copy.scope, "checkpoint": pinned} if pinned == Checkpoint.of(copy).text:
                pass
            case _:
                yield comparison.altered("site.json")
    notes.append(
        "zooaudit 0.1.0 made this site, and its pages cannot be built again. The list of files, the plugins, templates "
        f"and settings were checked. The reports and figures that the pages show were NOT: {listed(unchecked)} were "
        "compared only with the folder's own inventory. Use `zooaudit --db FILE report`, or publish it again."
    )
