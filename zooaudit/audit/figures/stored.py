"""Figures as records and blobs, and back."""

from collections.abc import Callable

import polars as pl

from zooaudit import readers, scoring
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.frozen import Means, Replies, Reply, Trace, as_columns, decode_columns, decode_lines, encode_lines
from zooaudit.ledger import Ledger
from zooaudit.records import Baselines, Rule, Run, Scores
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.scoring.figures import Figure, RunFigure
from zooaudit.spelling import canonical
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
    return bool(ledger.scope and run.other_replies and ledger.blobs.size(run.other_replies) is None)


def _other_replies(ledger: Ledger, run: Run) -> list[Reply]:
    """Where a copy withholds them, it still has those that count in the scores that it holds."""
    blobs = {run.other_replies}
    if withholds_replies(ledger, run):
        id = canonical.identify(run)
        counted = (scores.record.other_replies for scores in ledger.history.scores[id] if scores.record.run == id)
        blobs = {blob for blob in counted if blob and ledger.blobs.size(blob) is not None}
    return sorted({reply for blob in blobs if blob for reply in decode_lines(ledger.blobs.read(blob), Reply)})


def load_replies(ledger: Ledger, run: Run) -> Replies:
    """All that this ledger has, by subject and repeat."""
    replies, others = decode_columns(ledger.blobs.read(run.replies), Reply), _other_replies(ledger, run)
    return pl.concat([replies, as_columns(others)]).sort("subject", "repeat") if others else replies


def joined_replies(ledger: Ledger, run: Run, data: FrozenCohort) -> bytes:
    """The replies to subjects of this cohort that the reference lacked when the run was recorded."""
    others = _other_replies(ledger, run)
    cohort = set(data.order) if others else set()
    return encode_lines(reply for reply in others if reply.subject in cohort)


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
