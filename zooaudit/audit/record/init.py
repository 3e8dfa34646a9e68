"""Write a first campaign.toml from the tables in a folder."""

import re
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from zooaudit import files
from zooaudit.audit.outcome import Outcome
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.readers.campaign.guessing.preview import preview, suggest
from zooaudit.readers.campaign.guessing.safe_names import SafeNames
from zooaudit.readers.campaign.workflow_branches import toml_key
from zooaudit.readers.campaign.zooniverse.shapes import SHAPES
from zooaudit.spelling.wording import quoted
from zooaudit.support import bundled


class Initialised(Outcome, frozen=True):
    path: str
    tables: list[str]  # in the order in which campaign.toml numbers them
    not_read: list[str]


def init(directory: StrPath) -> Initialised:
    """Write `directory`/campaign.toml, listing what the tables there hold. Overwrites nothing."""
    path = Path(directory, "campaign.toml")
    if not path.parent.is_dir():
        raise AuditError(f"{directory} is not a folder. Make it, put the campaign's tables in it, and try again.")
    if path.exists():
        raise AuditError(f"{path} exists already and is left alone. Edit it, or move it away first.")
    tables, skipped = preview(path.parent)
    name, guess = re.sub(r"\W+", "-", path.resolve().parent.name).strip("-")[:100] or "campaign", suggest(tables)
    safe = SafeNames(name, tables, list(skipped), guess)
    listings = [safe.listing(table) for table in tables]
    environment = Environment(
        loader=FileSystemLoader(bundled.TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"quote": quoted, "key": toml_key}
    text = environment.get_template("campaign.toml.j2").render(
        name=name,
        today=date.today(),
        listings=listings,
        reference=next((each for each in listings if each.table is guess.reference), None),
        volunteers=next((each for each in listings if each.table is guess.volunteers), None),
        skipped=list(map(safe.masked, skipped)),
        guess=guess,
        shapes=SHAPES.values(),
    )
    files.write(path, text.encode())
    names = [each.label if each.table.files[1:] else each.table.files[0] for each in listings]
    return Initialised(str(path), names, list(skipped.values()))
