"""The ledger as plain files, in a BagIt bag (RFC 8493) for a data repository."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from zooaudit import files
from zooaudit.audit.figures import baselines_file
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import Entry, History, Ledger, open_ledger
from zooaudit.ledger.chain import Chain
from zooaudit.ledger.publication import Publication
from zooaudit.publishing.handouts import handouts
from zooaudit.publishing.release import blobs_to_release, publication_of, refuse_widening, reviews, secret_campaigns
from zooaudit.publishing.report.facts import gather
from zooaudit.publishing.report.render import Renderer
from zooaudit.support import bundled, progress

Payload = Iterator[tuple[str, Iterable[bytes]]]


class Exported(Outcome, frozen=True):
    directory: str
    scope: str
    files: int
    size: int
    secret: list[str]  # summary-only, whatever the scope
    with_history: bool


def _tsv(rows: Iterable[Iterable[object]]) -> list[bytes]:
    return [("\t".join(str(cell or "") for cell in row) + "\n").encode() for row in rows]


def _history(ledger: Ledger, blobs: set[str]) -> Payload:
    records = ledger.chain.records
    yield "README.txt", [(bundled.TEMPLATES / "bag-readme.txt").read_bytes()]
    yield from ((name, [content]) for name, content in handouts(ledger).items())
    yield "entries.tsv", _tsv([Entry._fields, *ledger.chain.entries])
    links = [
        (id, records[id].kind, role, target) for id in sorted(records) for role, target, _ in records[id].pointers()
    ]
    yield "links.tsv", _tsv([("record", "kind", "role", "target"), *links])
    for id, body in ledger.bodies():
        yield f"records/{id}.json", [body.encode()]
    for blob in sorted(blobs):
        yield f"blobs/{blob}", files.blocks(ledger.blobs.stream(blob))


def _campaigns(views: list[CampaignView], publication: Publication | None, count_all: bool) -> Payload:
    """Without a publication, the bag is private."""
    renderer = Renderer()
    for number, view in enumerate(views, 1):
        summary_only = publication is not None and publication.is_summary_only(view.history, view.name)
        # Numbered, because some file systems cannot tell apart names that differ only in case.
        facts, folder = gather(view, summary_only, count_all), f"campaigns/{number}-{view.name}"
        yield f"{folder}/report.md", [renderer.markdown(facts).encode()]
        yield f"{folder}/report.html", [renderer.page(facts).encode()]
        yield from ((f"{folder}/charts/{name}.svg", [svg.encode()]) for name, svg in renderer.svgs(facts).items())
        if not summary_only:
            yield f"{folder}/baselines.json", [baselines_file.encode(baselines_file.document_of(view))]


def _what_went_out(bag: Path) -> tuple[Publication, History]:
    """Of a bag that still matches its inventory. A scope that is unknown here counts as the narrowest."""
    named = re.search(r"A zooaudit ledger \((.*)\)", (bag / "bag-info.txt").read_text("utf-8"))
    _, *rows = (line.split("\t") for line in (bag / "data" / "entries.tsv").read_text("utf-8").splitlines())
    entries = [(int(position), id, previous or None, record, time) for position, id, previous, record, time in rows]
    bodies = [(id, (bag / "data" / "records" / f"{id}.json").read_text("utf-8")) for id in {row[3] for row in rows}]
    chain = Chain.load(entries, bodies)
    return Publication.named(named and named[1]) or Publication("summary-only"), History(chain.entries, chain.records)


def export(
    directory: StrPath,
    *,
    private: bool = False,
    with_results: bool = False,
    with_history: bool = False,
    summary_only: bool = False,
    widen: bool = False,
    count_all: bool = False,
    run_code: bool = False,
    db: StrPath | None = None,
) -> Exported:
    """Write the public part of the ledger as a bag; with `private`, everything, volunteers' names included."""
    publication = publication_of(with_results, summary_only, with_history)
    if private and summary_only:
        raise AuditError("--private exports everything and --summary-only next to nothing. Use one of the two.")
    with open_ledger(db) as ledger:
        # A backup must not wait for figures to be accepted. It has reports only of those that are current.
        wanted = [each for each in reviews(ledger, run_code) if not private or each.status.state != "stale"]
        views = [review.current() for review in wanted]
        name = "private" if private else publication.name
        secret = [] if private else secret_campaigns(ledger.history)
        with files.building(directory, "private bag" if private else "bag") as bag, progress.step("Exporting") as step:
            if not (private or widen) and Path(directory, "bag-info.txt").exists():
                refuse_widening(directory, *_what_went_out(Path(directory)), publication, ledger.history)
            blobs = set(ledger.blobs.sizes()) if private else blobs_to_release(ledger, publication, widen)

            def write(payload: Iterable[tuple[str, Iterable[bytes]]], prefix: str) -> list[bytes]:
                manifest = []
                for path, parts in payload:
                    hasher, target = hashlib.sha256(), bag / (prefix + path)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as stream:
                        for part in parts:
                            hasher.update(part)
                            step.done += stream.write(part)
                    manifest.append(f"{hasher.hexdigest()}  {prefix}{path}\n".encode())
                return manifest

            manifest = write(_history(ledger, blobs), "data/")
            manifest += write(_campaigns(views, None if private else publication, count_all), "data/")
            size = step.done
            about = (
                f"Bagging-Date: {ledger.chain.entries[-1].time[:10]}\nExternal-Identifier: {ledger.chain.head}\n"
                f"External-Description: A zooaudit ledger ({name})\nPayload-Oxum: {size}.{len(manifest)}\n"
            )
            tags = {
                "bagit.txt": [b"BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"],
                "bag-info.txt": [about.encode()],
                "manifest-sha256.txt": manifest,
            }
            write([("tagmanifest-sha256.txt", write(tags.items(), ""))], "")
    return Exported(
        str(directory), "private" if private else publication.scope, len(manifest), size, secret, with_history
    )
