"""Which of the rows on one of Datasette's own pages are made up."""

from collections.abc import Iterable, Iterator, Mapping

from .visit import Cell, Site

type Shown = Cell | dict[str, Cell]  # Datasette adds a label to a foreign key

_POINTERS = {"subject": "subject_ids", "run": "run_ids"}


def _campaigns(site: Site, table: str | None, column: str, cell: Shown) -> Iterator[Cell]:
    value = cell["value"] if isinstance(cell, dict) else cell
    if column == "campaign" or (table, column) == ("campaigns", "name"):
        yield value
    elif column == "record" or (table, column) == ("records", "id"):
        yield site["campaign_of"].get(str(value))
    elif column in _POINTERS and isinstance(value, int):
        for name, campaign in site["campaigns"].items():
            first, last = campaign[_POINTERS[column]]
            yield name if first <= value <= last else None


def synthetic_among(
    site: Site, table: str | None, columns: list[str], rows: Iterable[Mapping[str, Shown]], asked: str | None
) -> tuple[list[str], bool]:
    """The titles of the synthetic campaigns that these rows are of, and whether real ones are there too."""
    known = site["campaigns"] | site["withdrawn"]
    named = {name for row in rows for column in columns for name in _campaigns(site, table, column, row[column])}
    shown = [campaign for name, campaign in known.items() if name in named or name == asked]
    if not shown and all(campaign["synthetic"] for campaign in known.values()):
        shown = list(known.values())
    return [each["title"] for each in shown if each["synthetic"]], not all(each["synthetic"] for each in shown)
