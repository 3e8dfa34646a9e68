"""How to cite a campaign: as a line for a page, and as a CITATION.cff (Citation File Format 1.2.0)."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from zooaudit.ledger import Ledger
from zooaudit.records import Campaign, Person
from zooaudit.spelling.wording import quoted, series, short

type Node = dict[str, str | list[Node]]  # all of YAML that the file needs


class Citation(NamedTuple):
    """A part is None if campaign.toml does not give what it needs."""

    text: str | None
    addresses: list[str]  # the DOI's, then the campaign's own
    license: str | None  # an SPDX identifier, or an address


def _version(ledger: Ledger) -> tuple[str, str]:
    """A ledger grows, so a citation names its last entry, and takes that entry's date."""
    last = ledger.chain.entries[-1]
    return f"{last.position}-{short(last.id)}", last.time[:10]


def citation(ledger: Ledger, campaign: Campaign) -> Citation | None:
    doi = campaign.doi and f"https://doi.org/{quote(campaign.doi, safe='/:;()')}"
    addresses, text = list(filter(None, [doi, campaign.url])), None
    if campaign.authors:
        version, date = _version(ledger)
        authors = series(list(map(str, campaign.authors)))
        text = f"{authors} ({date[:4]}). {campaign.title.rstrip('.')} [Data set]. Version {version}."
    return Citation(text, addresses, campaign.license) if text or addresses or campaign.license else None


def _work(campaigns: list[Campaign]) -> Node:
    """Of several campaigns, it states only the licence and the addresses that all of them share."""
    authors = dict.fromkeys(author for campaign in campaigns for author in campaign.authors)
    work: Node = {
        "title": series([campaign.title for campaign in campaigns]),
        "authors": [
            {"family-names": each.family, "given-names": each.given} if isinstance(each, Person) else {"name": each}
            for each in authors
        ],
    }
    for key in ("doi", "url", "license"):
        value, *others = {getattr(campaign, key) for campaign in campaigns}
        if value and not others:
            work["license-url" if key == "license" and "://" in value else key] = value
    if synthetic := [campaign.title for campaign in campaigns if campaign.synthetic]:
        work["abstract"] = f"Synthetic data, which describes nothing real: {series(synthetic)}."
    return work


def _yaml(mapping: Node) -> Iterator[str]:
    for key, value in mapping.items():
        if isinstance(value, str):
            yield f"{key}: {quoted(value)}"
            continue
        yield f"{key}:"
        for item in value:
            yield from (("    " if number else "  - ") + line for number, line in enumerate(_yaml(item)))


def citation_file(ledger: Ledger) -> bytes | None:
    """Of the campaigns that have authors. If there are several, each is also a reference of its own."""
    campaigns = [event.record for event in ledger.history.campaigns.values() if event.record.authors]
    if not campaigns:
        return None
    version, date = _version(ledger)
    document: Node = {"cff-version": "1.2.0", "message": "If you use these results, please cite them."}
    document |= {"type": "dataset", **_work(campaigns), "version": version, "date-released": date}
    if campaigns[1:]:
        document["references"] = [{"type": "data", **_work([campaign])} for campaign in campaigns]
    return "".join(f"{line}\n" for line in _yaml(document)).encode()
