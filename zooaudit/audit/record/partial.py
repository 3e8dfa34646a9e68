"""A public repository lacks the files that name volunteers. Those that it has are checked by their digests."""

import glob
from collections import Counter
from itertools import product
from pathlib import Path

from msgspec import Struct

from zooaudit.audit.originals.campaign import named_files
from zooaudit.files import File
from zooaudit.ledger import Ledger
from zooaudit.readers.campaign.cohort import find_sources
from zooaudit.readers.campaign.config_file import read_config
from zooaudit.records import TOML, Campaign, Manifest, Member, Rule
from zooaudit.spelling import canonical

_MOST_TRIALS = 20_000


class PartialCheck(Struct, frozen=True):
    """Files are named without their folders."""

    campaign: str
    edited: list[str]
    unchanged: list[str]
    absent: list[str]  # and so not checked


def _matches_a_file(pattern: str, folder: Path) -> bool:
    return (folder / pattern).exists() or bool(glob.glob(pattern, root_dir=folder, recursive=True))  # noqa: PTH207


def _misplaced(campaign: Campaign, listing: dict[str, list[Member]], absent: list[str], digests: set[str]) -> bool:
    """Has a file the bytes of another recorded one? The withheld manifest says which is which, so it is rebuilt."""
    for guess in product(digests, repeat=len(absent)):
        rest = {name: [Member(Path(name).name, digest)] for name, digest in zip(absent, guess, strict=True)}
        if canonical.identify(Manifest(listing | rest, {})) == campaign.manifest:
            return False
    return True


def check_partial(ledger: Ledger, toml: Path) -> PartialCheck | None:
    """None if every file is there, or if there is no recorded campaign to check the others against."""
    config = read_config(toml_file := File.at(toml))
    sources, patterns = {TOML: [toml_file]}, list(dict.fromkeys(named_files(config)))
    absent = [pattern for pattern in patterns if not _matches_a_file(pattern, toml.parent)]
    if not absent or config.name not in ledger.history.campaigns:
        return None
    sources |= find_sources(toml, [pattern for pattern in patterns if pattern not in absent])
    campaign = ledger.history.campaigns[config.name].record
    digests = {*campaign.sources, *filter(None, (ledger.get(id, Rule).source for id in campaign.rules))}
    listing = {pattern: [file.member for file in files] for pattern, files in sources.items()}
    members = list(dict.fromkeys(member for each in listing.values() for member in each))
    edited = [member for member in members if member.digest not in digests]
    if any(map(glob.has_magic, absent)) or len(digests) ** len(absent) > _MOST_TRIALS:
        times = Counter(member.digest for member in members)
        edited = edited or [member for member in members if times[member.digest] > 1]
    elif not edited and _misplaced(campaign, listing, absent, digests):
        edited = members[1:]  # there is no telling which
    return PartialCheck(
        config.name,
        [member.name for member in edited],
        [member.name for member in members if member not in edited],
        [Path(pattern).name for pattern in absent],
    )
