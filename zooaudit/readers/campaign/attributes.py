"""What a source says of a subject, beside its answer."""

import polars as pl

from zooaudit.readers.campaign.ids import OUTSIDE
from zooaudit.readers.campaign.layouts.layout import Layout


def by_rank(layout: Layout, ranked: pl.DataFrame, key: str, subjects: pl.Series) -> list[str] | None:
    """A subject's group, image or attribute: that of its first row that has one."""
    if key not in ranked.columns:
        return None
    rows = ranked.select("file", "row", pl.col(key).cast(pl.String), "rank")
    rows = rows.filter(pl.col("rank") != OUTSIDE, pl.col(key) != "")
    # A column that differs between a subject's rows is about the volunteers, and must not be published as its own.
    if key.startswith("attribute ") or (key == "group" and layout.role == "volunteers"):
        layout.refuse_any(
            rows.with_columns(earlier=pl.col(key).first().over("rank")).filter(pl.col(key) != pl.col("earlier")),
            lambda row: (
                f", column {layout.identity()[key]!r}: {row[key]!r} differs from an earlier row of the subject "
                f"{subjects[row['rank']]!r}, which has {row['earlier']!r}. Make them agree, or name a column that has "
                "one value for each subject."
            ),
        )
    rows = rows.unique("rank", keep="first", maintain_order=True)
    if key == "image":
        layout.refuse_any(
            rows.filter(~pl.col(key).str.contains("^(?i)https?://")),
            lambda row: (
                f": the image {row[key]!r} is not an http or https URL. Images are linked from a public site, so "
                "give a URL or leave the cell empty."
            ),
        )
    return pl.repeat("", len(subjects), eager=True).scatter(rows["rank"], rows[key]).to_list()
