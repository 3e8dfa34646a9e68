"""Reading campaign.toml, with every key checked."""

import datetime
import re
import tomllib
from copy import replace
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct

from zooaudit.aggregation.merger import Settings
from zooaudit.answers import as_text, clean, fold
from zooaudit.errors import AuditError, listed, nearest
from zooaudit.files import File
from zooaudit.readers.campaign import credit
from zooaudit.readers.campaign.config import (
    Clicked,
    Config,
    Consensus,
    Otherwise,
    Reference,
    RuleConfig,
    Selection,
    Source,
    Task,
)
from zooaudit.readers.io.dates import parse_date
from zooaudit.readers.io.text import read_text
from zooaudit.records import Claim, check_name


def _convert[S: Struct](value: object, kind: type[S], place: str) -> S:
    for key in value if isinstance(value, dict) else ():
        if key not in kind.__struct_fields__:
            raise AuditError(f"{place}: unknown key {key!r}. {nearest(key, kind.__struct_fields__)}")
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem = re.sub(r"`\$\.", "`", str(error)).replace("Object missing required field", "add the key")
        raise AuditError(f"{place}: {problem}. docs/campaign.md lists each key and its values.") from None


def _texts(value: object, place: str) -> list[str]:
    texts = [as_text(item) for item in (value if isinstance(value, list) else [value])]
    if None in texts:
        raise AuditError(f"{place} must be text or a number, or a list of them. Put it in quotes.")
    return [text or "" for text in texts]


def _field(value: object, layout: str, place: str) -> str | list[str] | Clicked | Task:
    """A column expression, the clicks that a field takes, or a Zooniverse task."""
    if layout == "clicks" and isinstance(value, dict):
        return _convert(value | {key: _texts(value[key], place) for key in value.keys() & {"labels"}}, Clicked, place)
    if layout == "clicks" and not isinstance(value, str):
        return _texts(value, place)
    if isinstance(value, dict) and (layout == "zooniverse" or "survey" in value):
        return _convert(value | {key: _texts(value[key], place) for key in value.keys() & {"nothing"}}, Task, place)
    if not isinstance(value, str):
        raise AuditError(
            f'{place} must name a column, or set layout = "clicks" or "zooniverse". For one row for each species, '
            'write { survey = "COLUMN", count = "COLUMN" }.'
        )
    return value


def _otherwise(raw: object, place: str) -> Otherwise:
    block = _convert(raw, Otherwise, place)
    return replace(block, when={key: _texts(value, f"{place} when.{key}") for key, value in block.when.items()})


def _alias(value: object, place: str) -> str:
    if not (label := clean(as_text(value) or "")):
        raise AuditError(f"{place} must be one label. Put it in quotes.")
    return label


def _check_attributes(names: list[str], place: str) -> None:
    taken = ["", "reference", "group"]
    for name in map(fold, names):
        if name in taken:
            raise AuditError(
                f"{place} attributes: {name!r} is empty, is listed twice, or means something else to `compare --by`. "
                "Remove it, or rename the column."
            )
        taken.append(name)


def _with_voted_reference(config: Config, place: str) -> Config:
    """It has the volunteers' fields, and their file has its groups, images and attributes."""
    reference, volunteers = config.reference, config.volunteers
    for method in (source.method for source in (reference, config.consensus) if source and source.method):
        if not volunteers:
            raise AuditError(f'{place}: method = "{method}" needs a [volunteers] table. Add one.')
    if config.cohort.ties == "drop" and not reference.method:
        raise AuditError(f'{place}, [cohort]: ties needs method = "aggregate" under [reference]. Remove it.')
    if not (reference.method and volunteers):
        return config
    about_subjects = {key: getattr(reference, key) for key in ("group", "image", "attributes")}
    return replace(
        config,
        reference=replace(reference, origin="volunteers", answer=volunteers.answer),
        volunteers=Reference(**msgspec.structs.asdict(volunteers), **about_subjects),
    )


def _source(raw: Any, kind: type[Source], place: str, has_channels: bool) -> Source:
    if isinstance(raw, dict) and "otherwise" in raw:
        if not isinstance(raw["otherwise"], list):
            raise AuditError(f"{place}: otherwise is a list of blocks. Put each one's heading in double brackets.")
        blocks = enumerate(raw["otherwise"], 1)
        raw = raw | {"otherwise": [_otherwise(block, f"{place} otherwise number {n}") for n, block in blocks]}
    source = _convert(raw, kind, place)
    if isinstance(source, Reference):
        _check_attributes(source.attributes, place)
    if isinstance(source, Consensus | Reference) and source.method:
        own = {"label"} if isinstance(source, Consensus) else {"origin", "group", "image", "attributes"}
        if extra := raw.keys() - {"method", *own}:
            raise AuditError(f'{place}: method = "{source.method}" reads no file. Remove {listed(sorted(extra))}.')
        if raw.get("origin") == "expert":
            raise AuditError(f"{place}: an aggregate comes from the volunteers, whoever screened it. Remove origin.")
        return source
    source = replace(
        source,
        answer={key: _field(value, source.layout, f"{place} answer.{key}") for key, value in source.answer.items()},
        where={key: _texts(value, f"{place} where.{key}") for key, value in source.where.items()},
        aliases={key: _alias(value, f"{place} aliases.{key}") for key, value in source.aliases.items()},
    )
    if source.layout == "clicks" and source.answer and all(isinstance(each, str) for each in source.answer.values()):
        raise AuditError(f'{place} answer: with layout = "clicks", list the labels to count, like ["adult"].')
    is_grouped = source.layout == "clicks" or source.has_species_rows
    needed = {
        "file": True,
        "answer": True,
        "subject": source.layout != "zooniverse",
        "channel": has_channels,
        "label": bool(source.listed_labels),
        "volunteer": kind is Source and source.layout != "zooniverse" and (has_channels or is_grouped),
    }
    for key in (key for key in needed if needed[key] and not getattr(source, key)):
        raise AuditError(f"{place}: add the key {key!r}. docs/campaign.md lists each key and its values.")
    unused = {
        "channel": not has_channels and "channels = [...] at the top",
        "workflow": source.layout != "zooniverse" and 'layout = "zooniverse"',
        "label": source.layout != "clicks" and kind is not Consensus and 'layout = "clicks"',
        "otherwise": source.layout == "clicks" and "a layout with one row for each response",
    }
    for key in (key for key in unused if unused[key] and key in raw):
        raise AuditError(f"{place}: the key {key!r} needs {unused[key]}. Add that, or remove the key.")
    return source


def _rule(raw: object, place: str) -> RuleConfig:
    if not isinstance(raw, dict):
        raise AuditError(f"{place} must be a table. Write [[rules]] above each rule.")
    known = {key: raw[key] for key in ("name", "date", "scorer", "note") if key in raw}
    if isinstance(known.get("date"), str | datetime.date):
        known["date"] = parse_date(known["date"], f"{place} date")
    rule = _convert(known | {"parameters": {key: raw[key] for key in raw.keys() - known}}, RuleConfig, place)
    return replace(rule, name=check_name(rule.name, place))


def _claim(raw: object, place: str) -> Claim:
    if isinstance(raw, dict) and isinstance(raw.get("value"), Decimal | int):
        raw = raw | {"value": str(raw["value"])}
    claim = _convert({"rule": None, "source": ""} | raw if isinstance(raw, dict) else raw, Claim, place)
    if "%" not in claim.value and float(claim.value.replace(",", ".")) > 1:
        raise AuditError(f"{place}: a score is at most 1. If {claim.value} is a percentage, add the % sign.")
    return claim


def _with_checked_credit(config: Config, place: str) -> Config:
    return replace(
        config,
        authors=credit.checked_authors(config.authors, f"{place}, authors"),
        license=config.license and credit.checked_license(config.license, f"{place}, license"),
        doi=config.doi and credit.checked_doi(config.doi, f"{place}, doi"),
        url=config.url and credit.checked_url(config.url, f"{place}, url"),
    )


def _check_whole(config: Config, place: str) -> None:
    if not re.fullmatch(r"\w[\w. -]{0,99}", config.name) or config.name != clean(config.name):
        raise AuditError(f"{place}: the name {config.name!r} may hold only letters, digits, space and . _ -")
    if not config.rules:
        raise AuditError(f"{place}: add at least one [[rules]] table.")
    for what, names in (("rules", [rule.name for rule in config.rules]), ("channels", config.channels)):
        if len({clean(name).casefold() for name in names}) != len(names):
            raise AuditError(f"{place}: two {what} have one name, among {listed(names)}. Rename one.")
    rules = [rule.name for rule in config.rules]
    for unknown in (claim.rule for claim in config.claims if claim.rule not in (None, *rules)):
        raise AuditError(f"{place}, [[claims]]: there is no rule {unknown!r}. {nearest(str(unknown), rules)}")
    dates = [rule.date for rule in config.rules]
    if dates != sorted(dates):
        raise AuditError(
            f"{place}: the rules are not in date order: {listed(f'{rule.name} {rule.date}' for rule in config.rules)}. "
            "Correct a date, or list them oldest first: the last is in force."
        )
    for name, source in (("volunteers", config.volunteers), ("consensus", config.consensus)):
        if source and source.answer and source.answer.keys() != config.reference.answer.keys():
            raise AuditError(
                f"{place}: [{name}] maps the fields {listed(source.answer)}, but [reference] maps "
                f"{listed(config.reference.answer)}. Give both the same fields."
            )


def read_config(file: File) -> Config:
    text = read_text(file)
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r'(file|subject|volunteer|answer|workflow|scorer) = .*("CHOOSE"|\{ CHOOSE)', line):
            raise AuditError(f"{file.name}, line {number} still says CHOOSE: {line}. Fill it in.")
    try:
        raw = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise AuditError(f"{file.name} is not valid TOML: {error}. Mend that line.") from None
    for key, kind in (("reference", Reference), ("volunteers", Source), ("consensus", Consensus)):
        if key in raw:
            raw[key] = _source(raw[key], kind, f"{file.name}, [{key}]", bool(raw.get("channels")))
    for key, table in (("cohort", Selection), ("aggregate", Settings)):
        if key in raw:
            raw[key] = _convert(raw[key], table, f"{file.name}, [{key}]")
    for key, read in (("rules", _rule), ("claims", _claim)):
        if isinstance(raw.get(key), list):
            raw[key] = [read(item, f"{file.name}, [[{key}]] number {n}") for n, item in enumerate(raw[key], 1)]
    config = _with_voted_reference(_convert(raw, Config, file.name), file.name)
    _check_whole(config, file.name)
    return _with_checked_credit(config, file.name)
