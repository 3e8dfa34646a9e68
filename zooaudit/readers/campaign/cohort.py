"""A campaign's source files, frozen: its subjects, references, responses and consensus."""

import glob
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

from zooaudit.aggregation.merger import Settings
from zooaudit.aggregation.tallies import aggregate
from zooaudit.answers import Shape, clean
from zooaudit.errors import AuditError, listed
from zooaudit.files import File
from zooaudit.frozen import Details, Tally
from zooaudit.readers.campaign.addresses import without_secrets
from zooaudit.readers.campaign.attributes import by_rank
from zooaudit.readers.campaign.config import Config, Selection, Source
from zooaudit.readers.campaign.ids import Subjects, among, respelled
from zooaudit.readers.campaign.items import Responses
from zooaudit.readers.campaign.labels import labels_of, single_labels, unknown_labels
from zooaudit.readers.campaign.layouts.clicks import Clicks
from zooaudit.readers.campaign.layouts.layout import Layout
from zooaudit.readers.campaign.layouts.species_rows import SpeciesRows
from zooaudit.readers.campaign.stray_labels import Screen, in_close_votes, with_placeholders
from zooaudit.readers.campaign.total_rows import refuse_totals
from zooaudit.readers.campaign.volunteers import experts_of, of_cohort, tally_volunteers, with_ranks
from zooaudit.readers.campaign.voted_reference import Vote
from zooaudit.readers.campaign.zooniverse.export import Zooniverse
from zooaudit.readers.io.text import read_text
from zooaudit.records import Rows
from zooaudit.spelling import canonical
from zooaudit.support import progress

LAYOUTS = {"table": Layout, "clicks": Clicks, "zooniverse": Zooniverse}
EXCLUSIONS = ("outside_cohort", "incomplete", "repeated", "unpaired")

Sources = dict[str, list[File]]  # by the pattern that campaign.toml gives


@dataclass(frozen=True)
class CohortData:
    subjects: list[str]
    references: Tally
    responses: Tally | None
    consensus: Tally | None
    details: Details
    excluded: dict[str, int]
    rows: dict[str, Rows]
    unlisted_labels: Counter[str]  # of clicks that no field counts
    unknown_labels: Counter[str]  # that no reference has
    withheld_labels: dict[str, str]  # each with the placeholder that is frozen
    stripped_images: int  # addresses that had a password or a token
    copied_marks: int
    categories: set[str]  # all that the reference file has


def find_sources(toml: Path, patterns: list[str]) -> Sources:
    pinned: dict[Path, File] = {}
    sources: Sources = {}
    for pattern in patterns:
        matches = sorted(glob.glob(pattern, root_dir=toml.parent, recursive=True))  # noqa: PTH207 (may be absolute)
        names = [pattern] if (toml.parent / pattern).exists() else matches
        paths = [toml.parent / name for name in names if not Path(name).name.startswith("~$")]  # Excel's lock files
        if not paths:
            raise AuditError(f"{toml}: no file matches {pattern!r}. Paths are relative to campaign.toml.")
        for path in paths:
            if path.resolve() not in pinned:
                pinned[path.resolve()] = File.at(path)
        sources[pattern] = [pinned[path.resolve()] for path in paths]
    return sources


def _layout(source: Source, role: str, sources: Sources, shape: Shape, place: str) -> Layout:
    # Two patterns may match one file, whose rows must not count twice.
    files = {(file.name, file.digest): file for pattern in source.patterns for file in sources[pattern]}
    layout = SpeciesRows if source.has_species_rows else LAYOUTS[source.layout]
    return layout(source, role, list(files.values()), shape, place)


def _select(pool: pl.Series, selection: Selection, sources: Sources, place: str) -> pl.Series:
    if selection.file:
        file = sources[selection.file][0]
        ids = pl.Series([clean(line) for line in read_text(file).split("\n") if line.strip()], dtype=pl.String)
        if ids.is_empty():
            raise AuditError(f"{file.name} is empty. Write one subject id on each line.")
        ids = respelled(ids, pool)
        if len(unknown := ids.filter(~among(ids, pool))):
            raise AuditError(
                f"{file.name} lists subjects that the reference lacks: {listed(unknown)}. It has ids like "
                f"{listed(pool.head(3))}. Write one of those on each line, with no header."
            )
        if len(twice := ids.filter(~ids.is_first_distinct())):
            raise AuditError(f"{file.name} lists {listed(twice)} twice. List each subject once.")
        return ids
    if selection.size is None:
        return pool
    if selection.size > len(pool):
        raise AuditError(f"{place}: size is {selection.size}, but the reference has {len(pool)} subjects. Lower it.")
    lots = pl.Series([canonical.digest(f"{selection.seed}:{id}".encode()) for id in pool])
    return pool.gather(lots.arg_sort().head(selection.size).sort())


def _categories(reference: Layout, frame: pl.DataFrame) -> set[str]:
    """Of every reference, in the cohort or not."""
    categories: set[str] = set()
    for field, kind in reference.shape.kinds.items():
        if kind.has_labels:
            given = (label for value in reference.values_in(frame, field) for label in kind.labels(value))
            categories.update(map(reference.aliases.of, given))
            categories.update(*(kind.labels(answer[field]) for answer in reference.block_answers if field in answer))
    return categories


def _without(some: pl.Series, others: pl.Series) -> list[str]:
    return some.filter(~among(some, others)).sort().to_list() if len(some) > len(others) else []


def _pool(layout: Layout, frame: pl.DataFrame, config: Config) -> pl.Series:
    if frame.is_empty():
        raise AuditError(f"{layout.place}: leave_out applies to every row. Check the otherwise blocks.")
    if config.reference.method:  # the order of responses must not count
        return frame["subject"].unique().cast(pl.String).sort()
    if not config.cohort.file:
        refuse_totals(layout, frame)
    return frame["subject"].unique(maintain_order=True).cast(pl.String)


def _refuse_secret_ids(pool: pl.Series, place: str) -> None:
    for id in (safe := without_secrets(pool)).filter(safe != pool).head(1):
        raise AuditError(
            f"{place}: ids are published, and some are addresses with a password or a token, such as that of {id!r}. "
            "Name another column as subject, or keep only a part of each id with subject_rewrite."
        )


def read_cohort(config: Config, shape: Shape, settings: Settings, sources: Sources, place: str) -> CohortData:
    volunteers = _layout(config.volunteers, "volunteers", sources, shape, place) if config.volunteers else None
    # The source that lists the subjects.
    if volunteers and config.reference.method:
        listing, frame = volunteers, volunteers.read()
    else:
        listing = _layout(config.reference, "reference", sources, shape, place)
        frame = listing.without_leave_out(listing.read())
    pool = _pool(listing, frame, config)
    _refuse_secret_ids(pool, listing.place)
    chosen = kept = _select(pool, config.cohort, sources, f"{place}, [cohort]")
    subjects, layouts, rows = Subjects(chosen.sort(), pool), [listing], {}
    tallies: dict[str, Tally] = {}

    excluded, vote, crowd = dict.fromkeys(EXCLUSIONS, 0), None, None
    if volunteers:
        if listing is volunteers:
            vote = Vote(shape, settings, subjects.cohort, config.cohort.ties == "drop", f"{place}, [reference]")
        else:
            layouts.append(volunteers)
        experts = None if vote else experts_of(listing, frame, volunteers)
        may_drop = config.cohort.without_responses == "drop"
        with progress.step("Tallying responses"):
            responses, rows["volunteers"], excluded, crowd = tally_volunteers(
                volunteers, frame if vote else volunteers.read(), subjects, experts, may_drop, vote
            )
        if len(responses.starts) < len(subjects.cohort):
            answered = responses.subject[responses.starts]
            responses = replace(responses, subject=np.searchsorted(answered, responses.subject))
            subjects = Subjects(subjects.cohort.gather(answered), pool)
            kept = chosen.filter(among(chosen, subjects.cohort))
        tallies["volunteers"] = responses

    frame = with_ranks(listing, frame, subjects)
    if vote:
        references = vote.references
    else:
        given = Responses.of(listing, of_cohort(listing, frame))
        given.require_valid()
        references, rows["reference"] = given.one_each(subjects.cohort)
    if config.consensus and not config.consensus.method:
        layouts.append(layout := _layout(config.consensus, "consensus", sources, shape, place))
        given = Responses.of(layout, of_cohort(layout, with_ranks(layout, layout.read(), subjects)))
        tallies["consensus"], rows["consensus"] = given.one_each(subjects.cohort)

    categories = _categories(listing, frame)
    unknown, withheld = Counter[str](), {}
    if shape.has_labels:
        known = single_labels(categories)
        labels = {role: labels_of(tally.answers, shape) for role, tally in tallies.items()}
        for each in layouts[1:]:
            unknown += unknown_labels(tallies[each.role], labels[each.role], known, each.place)
        of_references = set[str]().union(*labels_of(references.answers, shape)) if vote else known
        close = in_close_votes(tallies["volunteers"], labels["volunteers"]) if crowd else set()
        screen = Screen(layouts, crowd, of_references, bool(vote), config.scores_any_label, close)
        if withheld := screen.placeholders(set[str]().union(*chain.from_iterable(labels.values()))):
            tallies = {role: with_placeholders(tally, shape, labels[role], withheld) for role, tally in tallies.items()}
    del crowd
    if config.consensus and config.consensus.method == "aggregate":
        tallies["consensus"] = aggregate(shape, tallies["volunteers"], settings, is_reference=False)
    tied = vote.subjects.gather(vote.tied) if vote else chosen.clear()
    given_images = pl.Series(by_rank(listing, frame, "image", subjects.cohort), dtype=pl.String)
    images = without_secrets(given_images)
    return CohortData(
        subjects=kept.to_list(),
        references=references,
        responses=tallies.get("volunteers"),
        consensus=tallies.get("consensus"),
        details=Details(
            groups=by_rank(listing, frame, "group", subjects.cohort),
            images=images.to_list() or None,
            unselected=_without(pool, chosen),
            dropped=_without(chosen, pl.concat([kept, tied])),
            tied=tied.to_list(),
            attributes=[
                (name, by_rank(listing, frame, f"attribute {name}", subjects.cohort) or [])
                for name in config.reference.attributes
            ],
        ),
        excluded=excluded,
        rows={each.role: rows[each.role] for each in layouts},
        unlisted_labels=sum((each.unlisted for each in layouts), Counter()),
        unknown_labels=unknown,
        withheld_labels=withheld,
        stripped_images=int((images != given_images).sum()),
        copied_marks=sum(each.copied_marks for each in layouts),
        categories=categories,
    )
