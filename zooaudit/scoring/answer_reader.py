"""From a run's replies to the answers that are scored, under one rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from zooaudit.answers import Part, Shape, extract, from_reply, number
from zooaudit.answers.replies import ENDLESS, PREAMBLES, PREAMBLES_OF_A_LABEL, NoAnswer, answer_in, without_thinking
from zooaudit.frozen import Replies, Reply, Tally, as_columns
from zooaudit.records import Cohort, Rule
from zooaudit.scoring.scorers import extract_of, shape_of
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json
from zooaudit.support.ragged import Integers, distinct


class Offers(NamedTuple):
    """What some replies offer. Those that read alike share one entry."""

    values: list[Json | NoAnswer]
    failures: list[str | None]  # the content of a reply that failed
    entry: Integers  # of each reply

    def of_replies(self, replies: slice) -> tuple[Offers, list[int]]:
        """What only these replies offer, and the entries that it has here."""
        used, entry = distinct(self.entry[replies])
        kept = used.tolist()
        return Offers([self.values[at] for at in kept], [self.failures[at] for at in kept], entry), kept

    def for_each[T](self, by_entry: list[T]) -> list[T]:
        return list(map(by_entry.__getitem__, self.entry.tolist()))


@dataclass
class AnswerReader:
    shape: Shape
    pattern: str | None
    references: Callable[[], Tally]  # whose labels are taken as they stand

    @classmethod
    def of(cls, cohort: Cohort, rule: Rule, references: Callable[[], Tally]) -> AnswerReader | None:
        """None if the rule was written for other fields than the cohort now has. It runs no scorer."""
        shape = shape_of(cohort, rule)
        return cls(shape, extract_of(rule), references) if shape else None

    def split(self, tally: Tally) -> list[list[Part | None]]:
        """Each distinct answer of a frozen table, by channel."""
        return [self.shape.split(exact_json.loads(text)) for text in tally.answers]

    def labels_in(self, tally: Tally) -> set[str]:
        return {label for parts in self.split(tally) for part in parts if part for label in self.shape.labels(part)}

    @cached_property
    def _labels(self) -> set[str] | None:
        return self.labels_in(self.references()) if self.shape.takes_bare_label else None

    def _extracted(self, texts: pl.Series) -> pl.DataFrame:
        """The `form` and `content` that the rule's pattern leaves of each."""
        assert self.pattern is not None
        tagged = (texts.str.contains("<", literal=True) | _may_have_channels(texts)).arg_true()
        spoken = [without_thinking(text) for text in texts.gather(tagged)]
        ended = pl.Series([text if isinstance(text, str) else None for text in spoken], dtype=pl.String)
        texts = texts.clone().scatter(tagged, ended)
        found = pl.Series(extract.last_matches(self.pattern, texts.fill_null("").to_list()), dtype=pl.String)
        why = pl.when(texts.is_null()).then(pl.lit(ENDLESS.reason)).when(found.fill_null("") == "")
        reason = why.then(pl.lit("the rule's extract finds nothing in it"))
        form = pl.when(reason.is_null()).then(pl.lit("text")).otherwise(pl.lit("none"))
        return pl.select(form=form, content=pl.coalesce(reason, found))

    def _without_preambles(self, texts: pl.Series) -> pl.Series:
        if any(sign in label for label in self._labels or () for sign in "{`:<"):  # a whole reply could be that label
            return texts
        whole = texts
        for pattern, end, stand_in in PREAMBLES if self._labels is None else PREAMBLES_OF_A_LABEL:
            if texts.str.contains(end, literal=True).any():  # several times as fast as a pattern that finds nothing
                texts = texts.str.replace(pattern + pl.escape_regex(end), stand_in)
        return texts if texts is whole else whole.zip_with(_may_have_channels(whole), texts)

    def read(self, replies: Sequence[Reply] | Replies) -> Offers:
        said = as_columns(replies).select("form", "content")
        is_text = said["form"] == "text"
        if is_text.any():
            texts = said["content"]
            left = self._extracted(texts) if self.pattern else said.with_columns(self._without_preambles(texts))
            said = pl.DataFrame([left[name].zip_with(is_text, said[name]) for name in said.columns])
        first = said.with_row_index().select(pl.col("index").first().over("form", "content")).to_series().to_numpy()
        is_first = first == np.arange(len(first))

        def offer(form: str, content: str) -> Json | NoAnswer:
            if form == "text":
                return answer_in(content, self._labels)
            return exact_json.loads(content) if form == "answer" else NoAnswer(content) if form == "none" else None

        # Other words often come to the same answer, which then needs checking and keeping only once.
        values, failures, known, merged = list[Json | NoAnswer](), [], dict[object, int](), []
        for form, content in said.filter(is_first).iter_rows():
            value = offer(form, content)
            key = repr(value) if form == "text" and _is_flat(value) else len(values)
            merged.append(known.setdefault(key, len(values)))
            if merged[-1] == len(values):
                values.append(value)
                failures.append(content if form == "failed" else None)
        return Offers(values, failures, np.array(merged, np.int64)[(np.cumsum(is_first) - 1)[first]])

    def spelled(self, replies: Sequence[Reply] | Replies) -> list[str]:
        """As traces have them."""
        offers = self.read(replies)
        return offers.for_each([self.shape.spell(self.shape.split(value)) for value in offers.values])


def _may_have_channels(texts: pl.Series) -> pl.Series:
    """As gpt-oss writes them. Prose is then no mere preamble, since it says whether what follows is a thought."""
    return texts.str.starts_with("analysis") | texts.str.contains(r"assistant(?:analysis|commentary|final)|<\|channel")


def _is_flat(value: object) -> bool:
    """Then its `repr` tells it from any other."""
    cells = value.values() if type(value) is dict else [value]
    return all(isinstance(cell, str | int | NoAnswer) for cell in cells)


def _as_parsed(value: object) -> object:
    if type(value) is dict:
        return {key: _as_parsed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_parsed(item) for item in value]
    return value if (exact := number(value)) is None else exact


def _without_a_rule(reply: Reply) -> str:
    try:
        return exact_json.dumps(_as_parsed(from_reply(reply.content)))
    except ValueError, RecursionError:
        return reply.content


def comparable(replies: list[Reply], reader: AnswerReader | None) -> list[str]:
    """Spellings that are equal for equal answers. Two invalid ones are equal only if they read the same."""

    valid: list[str | None] = [None] * len(replies)
    if reader:
        split = map(reader.shape.split, (offers := reader.read(replies)).values)
        valid = offers.for_each([None if None in parts else reader.shape.spell(parts) for parts in split])
    return [
        "failed" if reply.form == "failed" else spelled or f"as parsed: {_without_a_rule(reply)}"
        for reply, spelled in zip(replies, valid, strict=True)
    ]
