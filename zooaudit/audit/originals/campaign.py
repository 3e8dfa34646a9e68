"""The records that a campaign.toml and its source files give."""

from dataclasses import dataclass
from pathlib import Path

from zooaudit import readers
from zooaudit.aggregation.merger import Settings
from zooaudit.answers import Shape
from zooaudit.audit.figures import excerpts
from zooaudit.audit.originals.aggregates import aggregate_settings
from zooaudit.errors import AuditError, nearest
from zooaudit.files import File
from zooaudit.ledger import Ledger
from zooaudit.readers.campaign.cohort import CohortData, Sources, find_sources, read_cohort
from zooaudit.readers.campaign.config import Config, RuleConfig
from zooaudit.readers.campaign.config_file import read_config
from zooaudit.records import MAJORITY, OWN_SCORER, TOML, Campaign, Cohort, Manifest, Rule
from zooaudit.scoring import scorers
from zooaudit.spelling import canonical

_CONSENSUS_LABELS = {
    "majority": "Majority volunteer",
    "aggregate": "Volunteers' aggregate",
    None: "Published aggregate",
}


def _own_scorer(rule: RuleConfig) -> tuple[str, str] | None:
    file, _, function = rule.scorer.rpartition(":")
    return (file, function) if file.endswith(".py") and function.isidentifier() else None


def _patterns(config: Config) -> list[str]:
    sources = filter(None, (config.reference, config.volunteers, config.consensus))
    return [*(pattern for source in sources for pattern in source.patterns), *filter(None, [config.cohort.file])]


def named_files(config: Config) -> list[str]:
    """The patterns of its tables, and its own scorers."""
    return _patterns(config) + [own[0] for own in map(_own_scorer, config.rules) if own]


def _rule(config: Config, rule: RuleConfig, sources: Sources, place: str) -> Rule:
    own = _own_scorer(rule)
    try:
        if rule.scorer == OWN_SCORER:
            raise ValueError('name your own scorer like "scorer.py:score"')
        scorer = OWN_SCORER if own else rule.scorer
        record = Rule(
            campaign=config.name,
            name=rule.name,
            date=rule.date.isoformat(),
            scorer=scorer,
            parameters=scorers.spell_parameters(scorer, rule.parameters),
            function=own and own[1],
            source=own and sources[own[0]][0].digest,
            note=rule.note,
        )
        scorers.scorer_of(record).reads(sorted(config.reference.answer))  # here a misfit names its rule
        return record
    except ValueError as error:
        raise AuditError(f"{place}, rule {rule.name!r}: {str(error).rstrip('.')}.") from None


def _shape(config: Config, rules: list[Rule], place: str) -> Shape:
    try:
        return Shape(scorers.frozen_kinds(rules, list(config.reference.answer)), tuple(sorted(config.channels)))
    except ValueError as error:
        raise AuditError(f"{place}: {error}") from None


def _consensus_label(config: Config) -> str | None:
    if config.consensus is None:
        return None
    given = config.consensus.label if config.consensus.layout != "clicks" else None  # there it is a column
    return given or _CONSENSUS_LABELS[config.consensus.method]


def _aggregation(config: Config, shape: Shape, rules: list[Rule], place: str) -> tuple[list[str], Settings]:
    """The tables that are made from the responses, and the settings to record."""
    methods = {"references": config.reference.method, "consensus": config.consensus and config.consensus.method}
    aggregated = [table for table, method in methods.items() if method == "aggregate"]
    settings = aggregate_settings(config.aggregate.spelled(), rules) if aggregated else config.aggregate
    if aggregated and not settings.suffice_for(shape):
        raise AuditError(f"{place}: no rule has a tolerance to cluster the marks by. Give a radius under [aggregate].")
    return aggregated, settings


@dataclass(frozen=True)
class Frozen:
    cohort: Cohort
    blobs: list[bytes]
    data: CohortData


@dataclass(frozen=True)
class CampaignFiles:
    """On disk or in a ledger. Nothing here writes to either."""

    toml: File
    config: Config
    sources: Sources  # own scorers too

    @classmethod
    def at(cls, path: Path) -> CampaignFiles:
        config = read_config(toml := File.at(path))
        return cls(toml, config, find_sources(path, named_files(config)))

    @classmethod
    def kept_for(cls, ledger: Ledger, campaign: Campaign) -> CampaignFiles:
        sources = {}
        for pattern, members in ledger.manifest(campaign.manifest).files.items():
            sources[pattern] = [ledger.blobs.file(member.name, member.digest) for member in members]
        (toml,) = sources.pop(TOML)
        return cls(toml, read_config(toml), sources)

    @property
    def files(self) -> list[File]:
        return list(dict.fromkeys([self.toml, *(file for files in self.sources.values() for file in files)]))

    @property
    def manifest(self) -> bytes:
        listing = self.sources | {TOML: [self.toml]}
        return canonical.encode(Manifest({key: [file.member for file in files] for key, files in listing.items()}, {}))

    def rules(self) -> list[Rule]:
        return [_rule(self.config, rule, self.sources, self.toml.name) for rule in self.config.rules]

    def revision(self, cohort: str, rules: list[str]) -> Campaign:
        config = self.config
        tables = [file for pattern in _patterns(config) for file in self.sources[pattern]]
        return Campaign(
            name=config.name,
            title=config.title or config.name,
            caveats=config.caveats,
            synthetic=config.synthetic,
            origin=config.reference.origin,
            consensus_label=_consensus_label(config),
            cohort_note=config.cohort.note,
            claims=config.claims,
            cohort=cohort,
            rules=rules,
            sources=sorted({file.digest for file in [self.toml, *tables]}),
            manifest=canonical.digest(self.manifest),
            secret=bool(config.secret),
            authors=config.authors,
            license=config.license or None,
            doi=config.doi or None,
            url=config.url or None,
        )

    def freeze(self) -> Frozen:
        config, place, rules = self.config, self.toml.name, self.rules()
        shape = _shape(config, rules, place)
        aggregated, settings = _aggregation(config, shape, rules, place)
        data = read_cohort(config, shape, settings, self.sources, place)
        for rule in rules:
            for label in sorted(scorers.scorer_of(rule).labels() - data.categories):
                raise AuditError(
                    f"{place}, rule {rule.name!r}: no reference has the category {label!r}. "
                    + nearest(label, sorted(data.categories))
                )
        blobs: list[bytes] = []

        def keep(blob: bytes) -> str:
            blobs.append(blob)
            return canonical.digest(blob)

        cohort = Cohort(
            campaign=config.name,
            fields=list(shape.fields),
            kinds=list(shape.fields.values()),
            channels=list(shape.channels),
            size=len(data.subjects),
            items=int(data.responses.count.sum()) if data.responses else 0,
            excluded=frozendict(data.excluded),
            unlisted_labels=[],
            pool=len(data.subjects) + len(data.details.left_out),
            seed=config.cohort.seed,
            dropped=len(data.details.dropped),
            subjects=keep(canonical.encode(data.subjects)),
            references=keep(data.references.encode()),
            responses=keep(data.responses.encode()) if data.responses else None,
            consensus=keep(data.consensus.encode()) if data.consensus else MAJORITY if config.consensus else None,
            details=keep(canonical.encode(data.details)),
            reader=readers.VERSION,
            rows=frozendict(data.rows),
            unknown_labels=len(data.unknown_labels + data.unlisted_labels),
            copied_marks=data.copied_marks,
            aggregated=aggregated,
            aggregate=frozendict(settings.spelled()),
            tied=len(data.details.tied),
            excerpt=keep(excerpt) if (excerpt := excerpts.of_details(data.details)) else None,
        )
        return Frozen(cohort, blobs, data)
