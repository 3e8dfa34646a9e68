r"""Rewriting a file's subject ids, so that nobody edits evidence to make them fit: `req-(.+)` to `\1.png`.

The pattern is run on other people's ledgers, so it goes through Rust's engine, in Polars, and never through `re`.
"""

import re
from dataclasses import dataclass

lazy import polars as pl

_SPECIAL = re.compile(r"\\(?:(?P<number>[0-9]{1,2})|g<(?P<name>\w+)>|(?P<backslash>\\))?|(?P<dollar>\$)")


@dataclass(frozen=True)
class IdRewrite:
    """Every fault is a ValueError that gives the fix, without a place or a final full stop."""

    whole: str  # both as Rust spells them
    template: str

    @classmethod
    def of(cls, pattern: str, replacement: str) -> IdRewrite:
        r"""In `replacement`, `\1` or `\g<name>` is a group, as in Python."""
        whole = rf"\A(?:{pattern})\z"
        try:
            pl.Series([""]).str.contains(pattern)  # by itself, so that a stray bracket cannot close one of ours
            numbered = pl.Series([""]).str.extract_groups(f"{whole}()").struct.fields[:-1]
        except (pl.exceptions.PolarsError, UnicodeError) as error:
            problem = next((line for line in str(error).splitlines() if line.startswith("error: ")), str(error))
            raise ValueError(
                f"{pattern!r:.200} is no regular expression that runs in linear time: "
                f"{problem.removeprefix('error: '):.200}. Correct it, without look-around or back-references"
            ) from None
        groups = {*numbered, *map(str, range(len(numbered) + 1))}

        def in_rust(special: re.Match[str]) -> str:
            if special["dollar"] or special["backslash"]:
                return "$$" if special["dollar"] else "\\"
            if (group := special["number"] or special["name"]) not in groups:
                raise ValueError(
                    rf"the replacement has {special[0]}, which is no group of the pattern. Write \1 for what its "
                    r"first parentheses match, and \\ for a backslash"
                )
            return f"${{{group}}}"

        if not replacement.isprintable():
            raise ValueError(rf"the replacement {replacement!r:.200} cannot be printed. In Python, write r'\1'")
        return cls(whole, _SPECIAL.sub(in_rust, replacement))

    def matches(self, ids: pl.Series) -> pl.Series:
        return ids.str.contains(self.whole)

    def __call__(self, ids: pl.Series) -> pl.Series:
        """An id that the pattern does not match from end to end stays as it is. Two ids may not become one."""
        new = ids.str.replace(self.whole, self.template).str.strip_chars().str.normalize("NFC")
        pairs = pl.DataFrame({"old": ids, "new": new}).drop_nulls().unique()
        for old, _ in pairs.filter(pl.col("new") == "", pl.col("old") != "").sort("old").head(1).iter_rows():
            raise ValueError(f"it leaves nothing of the id {old!r}. Correct the pattern or the replacement")
        if len(clashes := pairs.filter(pl.col("new").is_duplicated()).sort("new", "old")):
            (first, both), (second, _) = clashes.head(2).iter_rows()
            raise ValueError(
                rf"it makes {both!r} of both {first!r} and {second!r}. Keep what tells them apart, as \1 for the "
                "pattern's first parentheses"
            )
        return new
