"""A record's page, and the look-up of a digest."""

import json
import re
from collections import defaultdict

from .visit import Context, NoSuchPage, Page, Row, Visit

_LINKS = (
    "SELECT DISTINCT target, role, links.record, kind, name, campaign, date, withdrawn"
    " FROM links JOIN timeline USING (record) WHERE target BETWEEN :start AND :start || 'g' ORDER BY timeline.id"
)
_ENTRIES = "SELECT t.*, body FROM timeline t JOIN records r ON r.id = record WHERE record = :id ORDER BY t.id"
_RECORDS = "SELECT id FROM records WHERE id BETWEEN :start AND :start || 'g'"


def record(visit: Visit) -> Page:
    match visit.execute(f"{_RECORDS} LIMIT 2", start=visit.record).fetchall():
        case [(id,)]:
            entry = visit.rows(_ENTRIES, id=id)[0]
        case _:
            raise NoSuchPage("No single record has this id.")
    visit.name = entry["campaign"]
    is_open_run = visit.rows("SELECT 1 FROM runs WHERE record = :id", id=id) and not visit.campaign["summary_only"]
    context = {
        "entry": entry,
        "is_open_run": bool(is_open_run),
        "targets": visit.rows("SELECT * FROM links WHERE record = :id ORDER BY id", id=id),
        "content": json.dumps(json.loads(entry["body"]), indent=2, ensure_ascii=False),
    }
    return Page("record", context | visit.paginate(_LINKS, start=id))


def _matches(visit: Visit, start: str) -> list[Context]:
    """Everything whose BLAKE3 or SHA-256 starts so."""
    sha256, pointing = visit.site["sha256"], defaultdict[str, list[Row]](list)
    aliases = [digest for digest, other in sha256.items() if other.startswith(start) and not digest.startswith(start)]
    for row in (row for each in (start, *aliases) for row in visit.rows(_LINKS, start=each)):
        pointing[row["target"]].append(row)
    records = {id for (id,) in visit.execute(_RECORDS, start=start)}
    return [
        {"digest": digest, "sha256": sha256.get(digest), "is_record": digest in records, "rows": pointing[digest]}
        for digest in sorted(records | pointing.keys())
    ]


def lookup(visit: Visit) -> Page:
    """A static site's page holds every answer, and its script shows the right one."""
    asked = visit.argument("digest")
    found = re.search(r"\b[0-9a-f]{64}\b", asked.lower()) or re.match(r"[0-9a-f]{8,63}\b", asked.strip().lower())
    digest = found[0] if found else ""
    matches = _matches(visit, digest) if digest or visit.site["static"] else []
    return Page("lookup", {"asked": asked, "digest": digest, "matches": matches})
