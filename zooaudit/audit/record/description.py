"""A run's record, from what the command and the files say of it."""

from copy import replace
from dataclasses import dataclass
from datetime import date as Date
from typing import NamedTuple

import msgspec

from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.history.traits import MODEL, hidden_setting
from zooaudit.audit.originals.local_paths import public_name, without_paths, without_rooted_paths
from zooaudit.audit.originals.run import (
    StoredReplies,
    count_retried,
    date_of,
    hiding,
    is_near,
    model_of,
    refuse_contradiction,
    with_statements,
)
from zooaudit.audit.record.known_runs import default_name
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.results import Options, RunReading
from zooaudit.records import STATED_MODEL, Manifest, Run, check_name
from zooaudit.spelling import canonical


@dataclass(frozen=True)
class Given:
    """What the command says of a run, as it was typed."""

    model: str | None
    date: Date | None
    name: str | None
    settings: dict[str, str]
    entrant: str | None

    def in_folder(self, name: str, reading: RunReading) -> Given:
        """One --model and --date serve many runs, so they stand only where the files do not say otherwise."""
        model = None if len(reading.models) == 1 else self.model or (None if reading.models else name)
        date = None if self.date and reading.dates and not is_near(self.date, reading) else self.date
        return Given(model, date, name, self.settings, self.entrant)

    def public_settings(self) -> dict[str, str]:
        settings = {without_paths(key): without_paths(value) for key, value in self.settings.items()}
        if len(settings) < len(self.settings):
            raise AuditError("Two keys of --set are paths with the same last part. Give each a name.")
        return settings

    def shortened(self, reading: RunReading) -> list[str]:
        models = sorted(filter(None, {self.model, *reading.models}))
        found = [f"model {public_name(model)}" for model in models if public_name(model) != model]
        pairs = [*self.settings.items(), *((key, each) for key, values in reading.settings.items() for each in values)]
        for pair in pairs:
            if (public := tuple(map(without_paths, pair))) != pair:
                found.append("=".join(public))
        if self.name and (name := without_rooted_paths(self.name)) != self.name:
            found.append(f"name {name}")
        return list(dict.fromkeys(found))


class Material(NamedTuple):
    """What one command brings of one run."""

    files: list[File]
    attachments: list[File]
    options: Options
    reading: RunReading

    @property
    def place(self) -> str:
        return " + ".join(file.name for file in self.files)

    @property
    def manifest(self) -> Manifest:
        listing = {"files": [f.member for f in self.files], "attachments": [f.member for f in self.attachments]}
        return Manifest(listing, msgspec.to_builtins(self.options))


def with_contents(run: Run, reading: RunReading, manifest: Manifest, data: FrozenCohort) -> tuple[Run, list[bytes]]:
    """With all that its files hold, and the blobs for that."""
    replies, listed = StoredReplies.of(reading.in_order, data.pool), canonical.encode(manifest)
    known, others = replies.digests
    files, attachments = (
        sorted({member.digest for member in manifest.files[role]}) for role in ("files", "attachments")
    )
    run = replace(
        run,
        replies=known,
        other_replies=others,
        files=files,
        attachments=attachments,
        manifest=canonical.digest(listed),
        retried=count_retried(reading, data),
    )
    return with_statements(run, reading), [*replies.blobs, listed]


def describe(campaign: str, material: Material, given: Given, data: FrozenCohort) -> tuple[Run, list[bytes]]:
    _, _, options, reading = material
    whole, date = (
        model_of(reading, given.model, material.place),
        date_of(reading, given.date, material.place).isoformat(),
    )
    model, settings = public_name(whole), given.public_settings()
    refuse_contradiction(reading, settings, material.place)
    values = [
        (hidden_setting(without_paths(key)), value, without_paths(value)) for key, value in given.settings.items()
    ]
    if given.model and (stated := public_name(given.model)) != model:
        settings[STATED_MODEL] = stated
        values.append((hidden_setting(STATED_MODEL), given.model, stated))
    name = default_name(model, settings, date) if given.name is None else without_rooted_paths(given.name)
    run = Run(
        campaign=campaign,
        name=check_name(name, "--name"),
        model=model,
        date=date,
        format="",
        settings=sorted(settings.items()),
        replies="",
        read_with=(options.fields, options.channels) if reading.used_fields else None,
        files=[],
        attachments=[],
        manifest="",
        entrant=None if given.entrant is None else check_name(without_rooted_paths(given.entrant), "--entrant"),
        hidden=sorted(hiding([(MODEL, whole, model), *values]).items()),
    )
    return with_contents(run, reading, material.manifest, data)
