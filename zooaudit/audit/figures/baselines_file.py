"""baselines.json: the baselines as a file for other programs, and its comparison with a recomputation."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from zooaudit import files
from zooaudit.audit.figures.secrecy import hides_subjects
from zooaudit.audit.figures.staleness import Review, Staleness
from zooaudit.audit.figures.view import CampaignView
from zooaudit.errors import AuditError
from zooaudit.files import File, StrPath
from zooaudit.ledger import open_ledger
from zooaudit.readers.io.text import parse_json, read_text
from zooaudit.records import Campaign, Inputs
from zooaudit.scoring.baselines import BASELINES
from zooaudit.spelling import exact_json
from zooaudit.spelling.fraction_text import spell

SCHEMA = "zooaudit.baselines/1"


class _Header(msgspec.Struct):
    schema: str


def _per_subject(view: CampaignView) -> list[dict[str, Any]]:
    data, figures = view.data, view.baselines
    means = {name: figures[name].means if name in figures else None for name in BASELINES if BASELINES[name].by_subject}
    volunteers = means["average_volunteer"]
    columns = {
        "subject": data.subjects,
        "items": volunteers.count.tolist() if volunteers else [0] * view.cohort.size,
        **{name: each.texts() if each else [None] * view.cohort.size for name, each in means.items()},
    }
    rows = {row[0]: dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)}
    return [rows[subject] for subject in data.order]


def document_of(view: CampaignView, *, summary_only: bool = False) -> dict[str, Any]:
    inputs, figures = view.stored_inputs, view.baselines
    return {
        "schema": SCHEMA,
        "campaign": view.name,
        "synthetic": view.campaign.synthetic,
        "rule": view.rule.name,
        "recomputed": view.is_recomputed,
        "fingerprint": inputs.fingerprint,
        "inputs": msgspec.to_builtins(inputs),
        "subjects": view.cohort.size,
        "items": view.cohort.items,
        "baselines": dict.fromkeys(BASELINES)
        | {
            name: {"exact": spell(figure.exact), "value": float(figure.exact), "exact_match": spell(figure.exact_match)}
            for name, figure in figures.items()
        },
        "per_subject": [] if summary_only else _per_subject(view),
    }


def encode(document: dict[str, Any]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _is_earlier(path: Path) -> bool:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Header).schema == SCHEMA
    except msgspec.DecodeError, UnicodeError, RecursionError:
        return False


_KIND = files.OutputKind(
    "a baselines file",
    ("json",),
    "Name a .json file. The site of `zooaudit publish` has its tables as CSV.",
    _is_earlier,
)


def baselines(
    campaign: str, output: StrPath | None = None, *, run_code: bool = False, db: StrPath | None = None
) -> dict[str, Any]:
    """The content of baselines.json, also written to `output` if given. Stale baselines are refused."""
    with open_ledger(db) as ledger:
        view = Review.of(ledger, campaign, None, run_code).current()
        document = document_of(view, summary_only=hides_subjects(ledger, view.name))
    if output is not None:
        files.write(output, encode(document), _KIND)
    return document


def read(path: StrPath) -> dict[str, Any]:
    document = parse_json(read_text(File.at(path)), str(path))
    if (
        not isinstance(document, dict)
        or document.get("schema") != SCHEMA
        or not isinstance(document.get("campaign"), str)
    ):
        raise AuditError(
            f"{path} was not written by `zooaudit baselines` (schema {SCHEMA}). "
            "To check another tool's figures, add them to campaign.toml as [[claims]]."
        )
    return document


def _differences(theirs: Any, ours: Any, path: str) -> Iterator[str]:
    if isinstance(theirs, exact_json.RepeatedKeys):
        yield f"{path or 'the file'} gives a key twice"
    elif isinstance(theirs, dict) and isinstance(ours, dict):
        for key in ours | theirs:
            yield from _differences(theirs.get(key, "absent"), ours.get(key, "absent"), f"{path}.{key}".lstrip("."))
    elif isinstance(theirs, list) and isinstance(ours, list):
        if len(theirs) != len(ours):
            yield f"{path} has {len(theirs)} rows, and should have {len(ours)}"
        for their_row, row in zip(theirs, ours, strict=False):
            yield from _differences(their_row, row, f"{path}[{row['subject']}]")
    elif isinstance(theirs, bool) != isinstance(ours, bool) or (
        (float(theirs) if isinstance(ours, float) and isinstance(theirs, Decimal) else theirs) != ours
    ):
        yield f"{path} is {theirs!s:.80}, and should be {ours!s:.80}"


def _without_newer_baselines(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """A file cannot have the baselines that were added to zooaudit after it was written."""
    known = theirs.get("baselines")
    for name in BASELINES.keys() - known if isinstance(known, dict) and known else ():
        for holder in (ours["baselines"], *ours["per_subject"]):
            holder.pop(name, None)
    return ours


def compare(theirs: dict[str, Any], view: CampaignView) -> tuple[Staleness, list[str]]:
    """The file's status, and every value in it that is not as it should be."""
    ours = document_of(view)
    revisions = (event.record for event in view.history.by_campaign[view.name] if isinstance(event.record, Campaign))
    was_secret = any(revision.secret for revision in revisions)
    if theirs.get("per_subject") == [] and (was_secret or hides_subjects(view.ledger, view.name)):
        ours["per_subject"] = []
    try:
        inputs = msgspec.convert(theirs.get("inputs"), Inputs)
        is_sealed = inputs.fingerprint == theirs.get("fingerprint")
    except msgspec.ValidationError, UnicodeError:
        is_sealed = False
    if not is_sealed:
        return Staleness("differs", []), ["the fingerprint does not match the inputs", *_differences(theirs, ours, "")]
    # These say how and when the file was made, which `changed` covers.
    ours |= {key: theirs[key] for key in ("inputs", "fingerprint", "recomputed", "ok") if key in theirs}
    changed = view.inputs.changed_from(inputs)
    differences = list(_differences(theirs, _without_newer_baselines(ours, theirs) if "code" in changed else ours, ""))
    return Staleness.of(changed, not differences), differences
