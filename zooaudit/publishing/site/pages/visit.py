"""What a page function is given, and what it gives back."""

import re
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import jinja2

from .words import Answers, Kind, folded, score, signed

PAGE_SIZE = 100
Row = dict[str, Any]  # of a query, by column
type Cell = str | int | float | None
type Context = dict[str, object]  # a template's variables
type About = dict[str, Any]  # what the pages say of one campaign


class Site(TypedDict):
    """site.json, which `content.py` fills in."""

    static: bool
    version: str
    scope: str | None
    checkpoint: str
    extent: str
    leaderboard: Context
    campaigns: dict[str, About]
    withdrawn: dict[str, About]
    all_synthetic: bool
    events: list[str]  # each entry's summary
    summaries: dict[str, str]  # by record, as is the next
    campaign_of: dict[str, str | None]
    sha256: dict[str, str]  # by BLAKE3
    wheel: str
    handouts: list[str]


class NoSuchPage(LookupError):
    pass


class Page(NamedTuple):
    template: str
    context: Context


def connect(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{database.resolve().as_uri()}?immutable=1", uri=True)
    connection.create_function("folded", 1, folded, deterministic=True)
    return connection


def environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=loader, autoescape=True, auto_reload=False, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"score": score, "signed": signed, "number": "{:,}".format}
    return templates


@lru_cache(1)
def _answers(channels: tuple[str, ...], kinds: tuple[tuple[str, Kind], ...]) -> Answers:
    """It remembers what it has put into words, for the next page."""
    return Answers(list(channels), dict(kinds))


@dataclass
class Visit:
    site: Site
    connection: sqlite3.Connection
    templates: jinja2.Environment
    link: Callable[..., str]
    name: str | None = None  # of a campaign
    record: str = ""  # its id, or the start of that
    arguments: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.name is not None and not self.campaign:
            raise NoSuchPage("There is no such campaign.")

    @property
    def campaign(self) -> About:
        """Empty on a page that is of no campaign."""
        name = self.name or ""
        return self.site["campaigns"].get(name) or self.site["withdrawn"].get(name, {})

    @property
    def is_withdrawn(self) -> bool:
        return self.name in self.site["withdrawn"]

    @property
    def answers(self) -> Answers:
        kinds = tuple((field, Kind(*kind)) for field, kind in self.campaign["kinds"].items())
        return _answers(tuple(self.campaign["channels"]), kinds)

    @property
    def page(self) -> int:
        return int(asked) if re.fullmatch("[1-9][0-9]{0,8}", asked := self.argument("page")) else 1

    def argument(self, key: str) -> str:
        return self.arguments.get(key, "")

    def execute(self, sql: str, **values: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, {"campaign": self.name} | values)

    def rows(self, sql: str, **values: object) -> list[Row]:
        cursor = self.execute(sql, **values)
        columns = [column for column, *_ in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor]

    def paginate(self, sql: str, **values: object) -> Context:
        rows = self.rows(f"{sql} LIMIT {PAGE_SIZE + 1} OFFSET {PAGE_SIZE * (self.page - 1)}", **values)
        return {"rows": rows[:PAGE_SIZE], "page": self.page, "has_more": len(rows) > PAGE_SIZE}

    def render(self, page: Page, **more: object) -> str:
        shared = {"site": self.site, "name": self.name, "campaign": self.campaign or None, "link": self.link}
        return self.templates.get_template(f"zooaudit_{page.template}.html").render(shared | page.context | more)
