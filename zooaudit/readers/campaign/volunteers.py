"""The rows that are about the cohort, and the volunteers' items among them."""

import numpy as np
import polars as pl

from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Tally
from zooaudit.readers.campaign.ids import OUTSIDE, Subjects
from zooaudit.readers.campaign.items import Responses
from zooaudit.readers.campaign.layouts.layout import Layout
from zooaudit.readers.campaign.voted_reference import Vote
from zooaudit.readers.campaign.zooniverse.export import Zooniverse
from zooaudit.records import Rows


def with_ranks(layout: Layout, frame: pl.DataFrame, subjects: Subjects) -> pl.DataFrame:
    def place_of(id: str) -> str:
        file, row = frame.filter(pl.col("subject") == id)["file", "row"].row(0)
        return f"{layout.at(file, row)}, column {layout.identity()['subject']!r}"

    return frame.with_columns(rank=subjects.ranks(frame["subject"], place_of))


def of_cohort(layout: Layout, ranked: pl.DataFrame) -> pl.DataFrame:
    return layout.without_copies(layout.keep(ranked, pl.col("rank") != OUTSIDE, "outside_cohort"))


def experts_of(reference: Layout, frame: pl.DataFrame, volunteers: Layout) -> pl.DataFrame | None:
    """The `subject` and `author` of references, where a name means the same person among the volunteers."""
    are_exports = isinstance(reference, Zooniverse) and isinstance(volunteers, Zooniverse)
    authors = reference.authors(frame)
    if authors is None or not (are_exports or set(reference.files) & set(volunteers.files)):
        return None
    frame = frame.with_columns(pl.col("subject").cast(pl.String), author=authors.cast(pl.String))
    if getattr(reference.source, "origin", None) == "volunteers":  # reports say that they are not independent
        frame = frame.filter(frame.get_column("is_gold", default=False))
    return frame.filter(~pl.col("author").is_in(reference.no_name))["subject", "author"]


def _without_experts(layout: Layout, frame: pl.DataFrame, experts: pl.DataFrame, subjects: Subjects) -> pl.DataFrame:
    if (authors := layout.authors(frame)) is None:
        return frame
    theirs = pl.DataFrame({"subject": subjects.cohort.gather(frame["rank"]), "author": authors.cast(pl.String)})
    matched = theirs.join(experts.unique().with_columns(is_expert=True), experts.columns, "left", maintain_order="left")
    return layout.keep(frame, matched["is_expert"].is_null(), "expert")


def tally_volunteers(
    layout: Layout,
    frame: pl.DataFrame,
    subjects: Subjects,
    experts: pl.DataFrame | None,
    may_drop: bool,
    vote: Vote | None,
) -> tuple[Tally, Rows, dict[str, int], Responses]:
    frame = with_ranks(layout, layout.precedence(frame), subjects)
    outside = frame[(frame["rank"] == OUTSIDE).arg_true()]
    excluded = {"outside_cohort": layout.count_responses(outside)}
    other_ids = outside["subject"].head(10_000).unique(maintain_order=True).cast(pl.String)
    frame = of_cohort(layout, frame)
    ranks = frame["rank"]
    responses = Responses.of(layout, frame if experts is None else _without_experts(layout, frame, experts, subjects))
    del frame, outside
    tally, rows, later = responses.items(vote.take if vote else None)
    answered = np.bincount(tally.subject if tally else [], minlength=len(subjects.cohort)) > 0
    if tally and vote:
        answered[vote.tied] = True
    if tally is not None and (may_drop or answered.all()):
        return tally, rows, excluded | later, responses
    has_rows = np.bincount(ranks.to_numpy(), minlength=len(subjects.cohort)) > 0
    name, strangers = layout.files[0].name, subjects.strangers(other_ids)
    if not has_rows.any() and len(strangers):
        raise AuditError(
            f"{name} has none of the subjects {listed(subjects.cohort)}. It has other ids, such as "
            f"{listed(strangers.head(5))}. Mend the ids with subject_rewrite, or name another column as subject."
        )
    lacking = ~has_rows if not has_rows.all() and not may_drop else ~answered
    raise AuditError(
        f"{name} has no {'complete response' if has_rows[lacking].any() else 'row to use'} for the subjects "
        f"{listed(subjects.cohort.filter(lacking))}{responses.rows_left_out()}. "
        + (
            'To leave such subjects out, set without_responses = "drop" under [cohort].'
            if tally
            else f"No response is left for any subject: check {layout.place}."
        )
    )
