"""Answers meet their references: the one way from a table or a run, through a scorer, to a figure."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np
import polars as pl

from zooaudit.answers import Part
from zooaudit.answers.drawn import Parts, are_valid, read_by_channel, valid_only
from zooaudit.frozen import Means, Replies, Reply, Tally, Trace, as_columns
from zooaudit.records import Status
from zooaudit.scoring.answer_reader import AnswerReader, Offers
from zooaudit.scoring.figures import Figure, RunFigure, Spelled, figure_of
from zooaudit.scoring.scorers.scorer import PairScores, Partners, Scorer, as_points, as_ratios
from zooaudit.spelling.fraction_text import spell
from zooaudit.support.ragged import Integers, distinct, narrowed

_STATUSES: tuple[Status, ...] = ("valid", "invalid", "failed", "missing")


class Grader[Columns = Any]:
    """One rule applied to one set of references. Models, volunteers and baselines all pass through it."""

    def __init__(self, scorer: Scorer[Columns], reader: AnswerReader, references: Tally) -> None:
        self.scorer, self.reader, self.shape, self.references = scorer, reader, reader.shape, references

    @cached_property
    def _reference_columns(self) -> list[Columns]:
        by_channel = read_by_channel(self.shape, self.references.answers)
        assert all(are_valid(parts).all() for parts in by_channel)
        return [self.scorer.columns(valid_only(parts)) for parts in by_channel]

    def _score_channel(self, channel: int, parts: Parts, tally: Tally) -> PairScores:
        """Valid answers go to the scorer; the others score 0."""
        valid = are_valid(parts)
        reached = valid[tally.answer]
        level = np.zeros(len(reached), np.int32)
        if not reached.any():
            return PairScores([Fraction(0)], level, lambda row: "")
        scored = self.scorer.score(
            self._reference_columns[channel],
            self.scorer.columns(valid_only(parts)),
            self.references.answer[tally.subject[reached]],
            (np.cumsum(valid) - 1)[tally.answer[reached]],
        )
        level[reached] = scored.level + 1
        pair = np.cumsum(reached, dtype=np.int32) - 1
        return PairScores(
            [Fraction(0), *scored.levels],
            level,
            lambda row: scored.explain(int(pair[row])),
            lambda row: scored.partners(int(pair[row])) if reached[row] else None,
        )

    def _score_spelled(self, tally: Tally) -> list[PairScores]:
        by_channel = enumerate(read_by_channel(self.shape, tally.answers))
        return [self._score_channel(channel, parts, tally) for channel, parts in by_channel]

    def _score(self, tally: Tally, split: list[list[Part | None]]) -> tuple[list[PairScores], Integers, int]:
        channels = [
            self._score_channel(channel, list(parts), tally) for channel, parts in enumerate(zip(*split, strict=True))
        ]
        return channels, *as_points(channels, int(tally.count.sum()))

    def mean(self, tally: Tally) -> Figure:
        return figure_of(tally, *as_points(self._score_spelled(tally), int(tally.count.sum())))

    def matchings(self, tally: Tally) -> Iterator[tuple[Partners, ...]]:
        """Each row's, by channel."""
        rows = range(len(tally.subject))
        return zip(*(map(scored.partners, rows) for scored in self._score_spelled(tally)), strict=True)

    def pairs(
        self, targets: list[Part | None], answers: list[Part | None], left: Integers, right: Integers
    ) -> tuple[Integers, Integers]:
        """The numerator and denominator of what `answers[right[i]]` scores if `targets[left[i]]` is the reference."""
        valid = np.ones(len(left), bool)
        for parts, chosen in ((targets, left), (answers, right)):
            valid &= np.array([part is not None for part in parts], bool)[chosen]
        scored = None
        if valid.any():
            columns, places = [], []
            for parts, chosen in ((targets, left[valid]), (answers, right[valid])):
                used, place = distinct(chosen)
                columns.append(self.scorer.columns([part for at in used.tolist() if (part := parts[at])]))
                places.append(place)
            scored = self.scorer.score(columns[0], columns[1], places[0], places[1])
        return as_ratios(scored, valid)

    def all_pairs(self) -> Figure:
        """Every reference as the answer to every subject."""
        weights = np.bincount(self.references.answer, minlength=len(self.references.answers))
        total, ones = self.scorer.all_pairs(self._reference_columns, weights)
        pairs = len(self.references.subject) ** 2
        return Figure(total / pairs, Fraction(ones, pairs), None)

    def run(
        self, subjects: Sequence[str] | pl.Series, replies: Sequence[Reply] | Replies, newer: Collection[str] = ()
    ) -> RunFigure:
        """`subjects` is sorted. Replies about others are ignored.

        A subject with no reply is missing, unless it is one of those `newer` than the run: then it was not asked.
        """
        return self.runs(subjects, [(replies, newer)])[0]

    def runs(
        self, subjects: Sequence[str] | pl.Series, runs: Sequence[tuple[Sequence[Reply] | Replies, Collection[str]]]
    ) -> list[RunFigure]:
        """As `run`. An answer that several of them give is read once."""
        ids = pl.Series("subject", subjects, pl.String)
        about = [_about(ids, as_columns(replies), newer) for replies, newer in runs]
        offers = self.reader.read(pl.concat([pl.DataFrame([rows["form"], rows["content"]]) for rows, _ in about]))
        split, figures, end = [self.shape.split(value) for value in offers.values], [], 0
        for rows, ranks in about:
            own, entries = offers.of_replies(slice(end, end := end + rows.height))
            figures.append(self._graded(rows, ranks, own, [split[at] for at in entries]))
        return figures

    def _graded(self, rows: Replies, ranks: Integers, offers: Offers, split: list[list[Part | None]]) -> RunFigure:
        asked = np.bincount(ranks, minlength=len(self.references.subject)) > 0
        not_asked: dict[Status, int] = {} if asked.all() else {"not_asked": int((~asked).sum())}
        if not rows.height:
            means = Means(ranks, ranks, ranks).spread(asked)
            return RunFigure(None, None, means, dict.fromkeys(_STATUSES, 0) | not_asked, lambda: iter([]))

        statuses = list(map(_status, offers.failures, split, strict=True))
        tally = Tally([], ranks, offers.entry, np.ones(len(ranks), np.int64))
        channels, points, scale = self._score(tally, split)
        figure = figure_of(tally, points, scale)
        assert figure.means is not None
        spelled = Spelled(self.shape, split, narrowed(offers.entry), narrowed(figure.means.spread(asked).count))

        def traces() -> Iterator[Trace]:
            def verdict(row: int) -> tuple[Status, str, str, str]:
                at = offers.entry[row]
                if (failure := offers.failures[at]) is not None:
                    why = failure or "no reply"
                else:
                    why = self._explain(channels, row, split[at], offers.values[at])
                return statuses[at], spelled.answers[at], score(int(points[row])), why

            score = cache(lambda value: spell(Fraction(value, scale)))
            pairs = self.references.answer[ranks] * len(split) + offers.entry
            _, first, pair = np.unique(pairs, return_index=True, return_inverse=True)
            verdicts = np.array(list(map(verdict, first.tolist())), object)[pair].T.tolist()
            return map(Trace, rows["subject"].to_list(), rows["repeat"].to_list(), *verdicts, strict=True)

        counted = np.bincount(np.array([_STATUSES.index(each) for each in statuses])[offers.entry], minlength=4)
        answers = dict(zip(_STATUSES, counted.tolist(), strict=True)) | not_asked
        return RunFigure(figure.exact, figure.exact_match, figure.means.spread(asked), answers, traces, spelled)

    def regrade(self, run: RunFigure, score_again: Callable[[], RunFigure]) -> RunFigure:
        """A run that holds its answers, and was read in the same way under another rule. It comes back for keeping."""
        spelled = run.tallied
        assert isinstance(spelled, Spelled)
        tally = Tally([], spelled.subject, spelled.entry, np.ones(len(spelled.entry), np.int64))
        figure = figure_of(tally, *self._score(tally, spelled.split)[1:])
        assert figure.means is not None
        means = figure.means.spread(run.means.asked)
        return replace(run, exact=figure.exact, exact_match=figure.exact_match, means=means).for_keeping(score_again)

    def _explain(self, channels: list[PairScores], row: int, parts: list[Part | None], offered: object) -> str:
        reasons = [
            f"no valid answer: {self.shape.fault(offered, at)}" if part is None else scored.explain(row)
            for at, (scored, part) in enumerate(zip(channels, parts, strict=True))
        ]
        if not self.shape.channels:
            return reasons[0]
        return "\n".join(
            f"{name} scores {spell(scored.levels[scored.level[row]])}: {reason}"
            for name, scored, reason in zip(self.shape.channels, channels, reasons, strict=True)
        )


def _status(failure: str | None, parts: list[Part | None]) -> Status:
    if failure is not None:
        return "failed" if failure else "missing"
    return "invalid" if None in parts else "valid"


def _about(subjects: pl.Series, replies: Replies, newer: Collection[str]) -> tuple[Replies, Integers]:
    """The replies by the rank of their subject, with a stand-in for each that is missing, and those ranks."""
    if replies["subject"].equals(subjects):
        return replies, np.arange(len(subjects))
    rows = subjects.to_frame().with_row_index("rank").join(replies, "subject", "left", maintain_order="left_right")
    is_newer = pl.col("subject").is_in(pl.Series(list(newer), dtype=pl.String).implode())
    rows = rows.filter(pl.col("form").is_not_null() | ~is_newer).with_columns(
        pl.col("repeat").fill_null(0), pl.col("form").fill_null("failed"), pl.col("content").fill_null("")
    )
    return rows, rows["rank"].to_numpy().astype(np.int64)
