"""A rule's `extract`: the last match of a regular expression, in linear time.

Readers run it on other people's ledgers, so it goes through Rust's engine, in Polars, and never through `re`.
"""

from functools import cache

lazy import polars as pl


def _one_pass(pattern: str) -> str:
    """One match that steps through all of the pattern's. Searching again after each could take quadratic time."""
    return f"^(?:(?s:.*?)({pattern}))*"


@cache
def check(pattern: str) -> bool:
    """Whether it has a group. Raises ValueError if it is no pattern."""
    try:
        pl.Series([""]).str.contains(pattern)  # by itself, so that a stray bracket cannot close one of ours
        return len(pl.Series([""]).str.extract_groups(_one_pass(pattern)).struct.fields) > 1
    except pl.exceptions.PolarsError as error:
        problem = next((line for line in str(error).splitlines() if line.startswith("error: ")), str(error))
        raise ValueError(
            f"extract is no regular expression that runs in linear time: {problem.removeprefix('error: '):.200}. "
            "Correct it, without look-around or back-references"
        ) from None


def last_matches(pattern: str, texts: list[str]) -> list[str | None]:
    """For each text, the first group of the last match, or all of that match if the pattern has no group."""
    groups = pl.Series(texts, dtype=pl.String).str.extract_groups(_one_pass(pattern)).struct.unnest()
    matches = groups.to_series(0).to_list()
    if not check(pattern):
        return matches
    # A group that took no part in the last match still holds what an earlier one gave it.
    pairs = zip(matches, groups.to_series(1).to_list(), strict=True)
    return [group if group is not None and group in match else None for match, group in pairs]
