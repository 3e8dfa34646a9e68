"""A label's cell can hold a name, an address or a remark, and the frozen tables are published.

So a label that nothing shows to be one is frozen as a placeholder. Each gets its own, which sorts where the label did,
so that every vote, tie and seeded draw comes out the same.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import polars as pl

from zooaudit.answers import Shape
from zooaudit.answers.kinds.category import JOINER, labels_in
from zooaudit.errors import AuditError
from zooaudit.frozen import Tally
from zooaudit.readers.campaign.ids import among, texts_in
from zooaudit.readers.campaign.items import Responses
from zooaudit.readers.campaign.labels import labels_of, single_labels
from zooaudit.readers.campaign.layouts.layout import Layout
from zooaudit.spelling import exact_json
from zooaudit.support.ragged import occurring

EMAIL = re.compile(r"\S@\S+\.\w")
REMARK = re.compile(r"(\S+\s+){4}\S|([0-9][ ()./-]*){7}")  # five words, or a telephone number
NO_ONES_NAME = r"^(.?|[0-9]{1,4})$"  # a letter or a number, even if volunteers go by such
_LONGEST_NAME = 5  # in words
_FIRST_ROWS = 20_000  # they settle the common labels, which leaves few rows of a large source to group
WITHHELD = "(withheld "


def _words(texts: pl.Series) -> pl.Series:
    return texts.str.to_lowercase().str.replace_all("ß", "ss").str.replace_all(r"[\W_]+", " ").str.strip_chars()


def _naming_someone(labels: list[str], names: pl.Series) -> set[str]:
    runs = [
        (label, " ".join(words[start : start + length]))
        for label, words in zip(
            labels, _words(pl.Series(labels, dtype=pl.String)).str.split(" ").to_list(), strict=True
        )
        for start in range(len(words))
        for length in range(1, _LONGEST_NAME + 1)
    ]
    found = pl.DataFrame(runs, {"label": pl.String, "run": pl.String}, orient="row")
    found = found.filter(pl.col("run").is_in(_words(names).implode()), ~pl.col("run").str.contains(NO_ONES_NAME))
    return set(found["label"])


def _given_by_several(given: Responses, doubtful: set[str], known: set[str]) -> set[str]:
    """What two people both gave is hardly about either. Where a row's cells slipped, its volunteer is no person."""
    labels = labels_of([text or "null" for text in given.answers], Shape(given.shape.fields))
    sound = [answer for answer, own in enumerate(labels) if not known.isdisjoint(own)]
    several: set[str] = set()
    for frame in (given.frame.head(_FIRST_ROWS), given.frame):
        pairs = [(answer, label) for answer, own in enumerate(labels) for label in (own & doubtful) - several]
        answers = pl.DataFrame(pairs, {"answer": frame["answer"].dtype, "label": pl.String}, orient="row")
        rows = frame.filter(among(frame["answer"], answers["answer"])).join(answers, "answer")
        is_named = ~pl.col("volunteer").is_in(given.layout.no_name) if "volunteer" in rows.columns else pl.lit(False)
        # A blank may be one person's each time, but not twice about the same thing. Without the column, none slipped.
        about = ["rank", "channel"] * ("volunteer" in rows.columns)
        several.update(rows.filter(~is_named).filter(pl.len().over("label", *about) > 1)["label"])
        if (named := rows.filter(is_named))["label"].is_duplicated().any():
            people = texts_in(frame["volunteer"].filter(frame["answer"].is_in(sound)))
            named = named.select("label", "volunteer").unique().cast(pl.String)
            named = named.filter(
                among(named["volunteer"], people), ~pl.col("volunteer").str.to_lowercase().is_in(known)
            )
            several.update(named.filter(pl.col("label").is_duplicated())["label"])
    return several


def _vouched_by(layout: Layout) -> set[str]:
    """What campaign.toml names, and an export's fixed options."""
    in_blocks = (
        label
        for answer in layout.block_answers
        for field, value in answer.items()
        for label in layout.shape.kinds[field].labels(value)
    )
    return single_labels([*layout.source.aliases.values(), *in_blocks, *layout.options])


def in_close_votes(tally: Tally, labels: list[set[str]]) -> set[str]:
    """One vote can win there once another is left out, and `compare` scores a run against the winner."""
    is_close = np.bincount(tally.subject, tally.count) > 1
    is_close[tally.subject[tally.count > 2]] = False
    return set[str]().union(*map(labels.__getitem__, occurring(tally.answer[is_close[tally.subject]]).tolist()))


@dataclass(frozen=True)
class Screen:
    layouts: list[Layout]
    volunteers: Responses | None
    references: set[str]  # their labels
    are_voted: bool
    do_words_count: bool  # can a figure depend on the words of any label that no reference has?
    in_close_votes: set[str]  # it can on these

    def placeholders(self, given: set[str]) -> dict[str, str]:
        """For those of the volunteers' and the consensus's labels that must not go out."""
        vouched = set[str]().union(*map(_vouched_by, self.layouts), () if self.are_voted else self.references)
        if not (doubtful := {label for label in given - vouched if not re.match(NO_ONES_NAME, label)}):
            return {}
        lone = doubtful - (_given_by_several(self.volunteers, doubtful, self.references) if self.volunteers else set())
        withheld = set(filter(EMAIL.search, doubtful))
        needless = set() if self.do_words_count else lone - self.in_close_votes
        # Where the words count, a label that several gave is one, whoever else is called so.
        if unsure := lone if self.do_words_count else doubtful - needless:
            names = pl.concat([layout.names for layout in self.layouts])
            withheld |= _naming_someone(sorted(unsure), names)
        for label in sorted(withheld & self.references)[:1]:
            raise AuditError(
                f"{self.layouts[0].place}: the vote makes {label[:80]!r} a reference, which would be published, and it "
                "holds a volunteer's name or an e-mail address. Set its rows aside with `where`, or give it another "
                "name with `aliases`. If it is a real label, make it its own alias."
            )
        withheld |= needless | set(filter(REMARK.search, lone - self.references))
        return _placeholders(withheld, given | self.references)


def _placeholders(withheld: Collection[str], labels: Iterable[str]) -> dict[str, str]:
    runs = [list(run) for _, run in groupby(sorted(labels), withheld.__contains__)]
    found: dict[str, str] = {}
    for at, run in enumerate(runs):
        if run[0] in withheld:
            start = _between(runs[at - 1][-1] if at else "", runs[at + 1][0] if runs[at + 1 : at + 2] else None)
            numbered = enumerate(run, len(found) + 1)
            found |= {label: f"{start}{number:0{len(str(len(withheld)))}})" for number, label in numbered}
    return found


def _between(before: str, after: str | None) -> str:
    """The shortest start for placeholders that sort between two labels. It borrows only from the published one."""
    marks = ["", *(before[:length] + "~" for length in range(len(before) + 1)), f"{before} ".lstrip()]
    starts = (mark + WITHHELD for mark in marks)
    fitting = (start for start in starts if before < start and (after is None or start + ":" < after))  # past any digit
    return next(fitting, f"{before}\x01{WITHHELD}")


def with_placeholders(tally: Tally, shape: Shape, labels: list[set[str]], placeholders: Mapping[str, str]) -> Tally:
    """`labels` are those of each of its answers."""

    def renamed(text: str) -> str:
        singles = text.split(JOINER) if labels_in(text)[1:] else [text]
        return JOINER.join(placeholders.get(label.strip(), label) for label in singles)

    def respelled(text: str) -> str:
        answer = exact_json.loads(text)
        for part in answer.values() if shape.channels else [answer]:
            part.update({field: kind.renamed(part[field], renamed) for field, kind in shape.kinds.items()})
        return exact_json.dumps(answer)

    texts = [
        text if placeholders.keys().isdisjoint(own) else respelled(text)
        for text, own in zip(tally.answers, labels, strict=True)
    ]
    if texts == sorted(texts):
        return Tally(texts, tally.subject, tally.answer, tally.count)
    return Tally.of(texts, np.repeat(tally.subject, tally.count), np.repeat(tally.answer, tally.count))
