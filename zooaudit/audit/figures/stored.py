"""Figures as records and blobs, and back."""

from collections.abc import Callable
from copy import replace

import polars as pl

from zooaudit import readers, scoring
from zooaudit.audit.figures import excerpts
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.audit.figures.withheld import at_hand
from zooaudit.frozen import Means, Replies, Reply, Trace, as_columns, decode_columns, decode_lines, encode_lines
from zooaudit.ledger import Ledger
from zooaudit.records import Baselines, Rule, Run, Scores
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.scoring.figures import Figure, RunFigure
from zooaudit.spelling.fraction_text import parse, spell

Keep = Callable[[bytes], str]  # names a blob: it stores it, or only hashes it


def baselines_record(campaign: str, cohort: str, rule: str, figures: dict[str, Figure], keep: Keep) -> Baselines:
    return Baselines(
        campaign=campaign,
        cohort=cohort,
        rule=rule,
        code=keep(scoring.code()),
        exact=frozendict({name: spell(figure.exact) for name, figure in figures.items()}),
        exact_match=frozendict({name: spell(figure.exact_match) for name, figure in figures.items()}),
        means=frozendict({name: keep(figure.means.encode()) for name, figure in figures.items() if figure.means}),
    )


def scores_record(
    campaign: str, cohort: str, rule: str, run: str, figure: RunFigure, joined: bytes, keep: Keep
) -> Scores:
    return Scores(
        campaign=campaign,
        run=run,
        cohort=cohort,
        rule=rule,
        code=keep(scoring.code()),
        exact=spell(figure.exact),
        exact_match=spell(figure.exact_match),
        answers=frozendict(figure.answers),
        means=keep(figure.means.encode()),
        traces=keep(encode_lines(figure.traces())),
        reader=readers.VERSION,
        other_replies=keep(joined) if joined else None,
    )


def load_baselines(ledger: Ledger, stored: Baselines) -> dict[str, Figure]:
    return {
        name: Figure(
            parse(exact),
            parse(stored.exact_match[name]),
            Means.decode(ledger.blobs.read(stored.means[name])) if name in stored.means else None,
        )
        for name, exact in stored.exact.items()
    }


def load_scores(ledger: Ledger, stored: Scores) -> RunFigure:
    return RunFigure(
        parse(stored.exact),
        parse(stored.exact_match),
        Means.decode(ledger.blobs.read(stored.means)),
        dict(stored.answers),
        lambda: iter(decode_lines(ledger.blobs.read(stored.traces), Trace)),
    )


def withholds_replies(ledger: Ledger, run: Run) -> bool:
    """Any of them. The copy still has those that count in the scores that it holds."""
    blobs = filter(None, (run.replies, run.other_replies)) if ledger.scope else ()
    return any(ledger.blobs.size(blob) is None for blob in blobs)


def _replies_in(ledger: Ledger, blobs: set[str]) -> list[Reply]:
    return sorted({reply for blob in blobs for reply in decode_lines(ledger.blobs.read(blob), Reply)})


def load_replies(ledger: Ledger, run: Run) -> Replies:
    """All that this ledger has, by subject and repeat."""
    first, *rest = sorted(at_hand(ledger, run, "replies")) or [run.replies]
    replies = decode_columns(ledger.blobs.read(first), Reply)
    others = _replies_in(ledger, at_hand(ledger, run, "other_replies").union(rest))
    return pl.concat([replies, as_columns(others)]).unique().sort("subject", "repeat") if others else replies


def joined_replies(ledger: Ledger, run: Run, data: FrozenCohort) -> bytes:
    """The replies to subjects of this cohort that the reference lacked when the run was recorded."""
    others = _replies_in(ledger, at_hand(ledger, run, "other_replies"))
    cohort = set(data.order) if others else set()
    return encode_lines(reply for reply in others if reply.subject in cohort)


def with_excerpts(ledger: Ledger, scores: Scores, data: FrozenCohort, keep: Keep) -> Scores:
    """Of its run's blobs, where those go beyond its cohort."""
    run = ledger.get(scores.run, Run)
    joined = ledger.blobs.read(scores.other_replies).count(b"\n") if scores.other_replies else 0
    counted = scores.answers["valid"] + scores.answers["invalid"] + scores.answers["failed"] - joined
    made = excerpts.of_replies(ledger, run, data, counted), excerpts.of_asked_later(ledger, run, data)
    replies, asked_later = (None if blob is None else keep(blob) for blob in made)
    return replace(scores, replies=replies, asked_later=asked_later)


def read_otherwise(ledger: Ledger, stored: Scores, traces: list[Trace]) -> list[tuple[Trace, str]]:
    """The traces that hold another answer than is taken out of their reply today, with that. This runs no scorer."""
    data = FrozenCohort(ledger, stored.cohort)
    reader = AnswerReader.of(data.record, ledger.get(stored.rule, Rule), lambda: data.references)
    if reader is None:
        return [(trace, "null") for trace in traces]
    replies = {row[:2]: Reply(*row) for row in load_replies(ledger, ledger.get(stored.run, Run)).rows()}
    nothing = Reply("", 0, "failed", "")
    traced = [replies.get((trace.subject, trace.repeat), nothing) for trace in traces]
    return [
        (trace, today) for trace, today in zip(traces, reader.spelled(traced), strict=True) if trace.answer != today
    ]
