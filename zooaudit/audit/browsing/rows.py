"""The rows of a published copy's browsing tables.

They come from its records and blobs alone, with no scoring and no prose, so that any later zooaudit
derives the same rows and `verify` can compare them.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np
import polars as pl
from msgspec.structs import asdict

from zooaudit.audit.figures.stored import load_baselines, load_replies, load_scores
from zooaudit.audit.figures.view import CampaignView
from zooaudit.audit.figures.withheld import withholds_campaign
from zooaudit.audit.history.log import log_entry
from zooaudit.errors import DamageError
from zooaudit.frozen import Trace, decode_columns
from zooaudit.ledger import Event, Ledger
from zooaudit.records import MAJORITY, Baselines, Run, Scores
from zooaudit.spelling import exact_json
from zooaudit.spelling.fraction_text import parse

Row = Mapping[str, object]  # by column. SQLite numbers the `id`s, in the order in which the rows come
Rows = Iterable[Row] | pl.DataFrame  # a frame, where they are many
Batch = tuple[str, Rows]  # with their table

_to_float = cache(lambda text: None if text is None else float(parse(text)))


def _campaign(view: CampaignView) -> Row:
    campaign, cohort, rule = view.campaign, view.cohort, view.rule
    counts = exact_json.loads(rule.parameters) if rule.scorer == "counts" else {}
    return {
        "name": campaign.name,
        "title": campaign.title,
        "synthetic": campaign.synthetic,
        "reference_origin": campaign.origin,
        "subjects": cohort.size,
        "items": cohort.items,
        "rule": rule.name,
        "scorer": rule.scorer,
        "parameters": rule.parameters,
        "tolerance": int(counts.get("tolerance", 0)),
        "partial_credit": float(counts.get("partial_credit", 0)),
        "consensus": cohort.consensus if cohort.consensus in (None, MAJORITY) else "published",
        "fingerprint": view.stored_inputs.fingerprint,
        "record": view.history.campaigns[view.name].id,
    }


def _rules(view: CampaignView) -> Iterator[Row]:
    for rule in view.history.rules(view.campaign):
        yield asdict(rule.record) | {"in_force": rule.id == view.rule_event.id, "record": rule.id}


def _runs(runs: list[tuple[Run, Scores]]) -> Iterator[Row]:
    for run, scores in runs:
        derived = {
            "settings": exact_json.dumps(dict(run.settings)),
            "score": _to_float(scores.exact),
            "not_asked": 0,
            "last_date": run.last_date,
        }
        yield asdict(run) | derived | {str(status): n for status, n in scores.answers.items()} | {"record": scores.run}


def _figures(baselines: Baselines, runs: list[tuple[Run, Scores]]) -> Iterator[Row]:
    defined = sorted(baselines.exact)
    figures: list[tuple[str, str, str | None, str | None, int]]
    figures = [(name, "baseline", baselines.exact[name], baselines.exact_match[name], 0) for name in defined]
    figures += [(run.name, "run", s.exact, s.exact_match, s.answers.get("not_asked", 0)) for run, s in runs]
    for name, kind, exact, exact_match, not_asked in figures:
        values = {"value": _to_float(exact), "exact": exact, "exact_match": exact_match, "not_asked": not_asked}
        yield {"campaign": baselines.campaign, "figure": name, "kind": kind} | values


def _subjects(view: CampaignView, baselines: Baselines, runs: list[tuple[Run, Scores]]) -> pl.DataFrame:
    ledger, data = view.ledger, view.data
    means = {name: figure.means for name, figure in load_baselines(ledger, baselines).items()}
    volunteers, consensus = means.get("average_volunteer"), means.get("majority_volunteer")
    total, asked = np.zeros(view.cohort.size), np.zeros(view.cohort.size)
    for each in (load_scores(ledger, scores).means for _, scores in runs):
        total, asked = total + each.values, asked + each.asked
    columns = {
        "campaign": view.cohort.campaign,
        "name": data.ids,
        "position": pl.Series(data.order).arg_sort() + 1,
        "group": [group or None for group in data.details.groups or ()] or None,
        "image": [image or None for image in data.details.images or ()] or None,
        "reference": pl.Series(data.references.answers).gather(data.references.answer),
        "items": volunteers.count.astype(np.int64) if volunteers else 0,
        "volunteer_score": volunteers.values if volunteers else None,
        "consensus_score": consensus.values if consensus else None,
        "model_score": pl.Series(total / np.where(asked, asked, np.nan), nan_to_null=True),
    }
    people, models = pl.col("volunteer_score").cast(pl.Float64), pl.col("model_score")
    # Where there is only one side, the reference takes the other's place.
    gap = pl.coalesce(people - models, people - 1, models - 1).abs()
    return pl.DataFrame(columns).with_columns(disagreement=gap)


def _responses(view: CampaignView, first_subject: int) -> Iterator[pl.DataFrame]:
    for source, tally in (("volunteers", view.data.responses), ("consensus", view.data.consensus)):
        if tally:
            subjects, answers = first_subject + tally.subject, pl.Series(tally.answers).gather(tally.answer)
            yield pl.DataFrame({"subject": subjects, "source": source, "answer": answers, "count": tally.count})


def _answers(view: CampaignView, run: Run, scores: Scores, run_id: int, first_subject: int) -> pl.DataFrame:
    ids, key = view.data.ids, ["subject", "repeat"]
    traces = decode_columns(view.ledger.blobs.read(scores.traces), Trace)
    replies = load_replies(view.ledger, run).filter(pl.col("form") != "failed")
    ranks = ids.search_sorted(traces["subject"]).cast(pl.Int64).clip(upper_bound=len(ids) - 1)
    if not ids.gather(ranks).equals(traces["subject"]):
        raise DamageError(f"the stored scores of {run.name} are not of the subjects of {view.name}")
    floats = {exact: _to_float(exact) for exact in traces["score"].unique()}
    return traces.join(replies, key, how="left", maintain_order="left").with_columns(
        subject=first_subject + ranks,
        run=run_id,
        score=pl.col("score").replace_strict(floats, return_dtype=pl.Float64),
        exact="score",
        trace="explanation",
        reply="content",
    )


def _links(ledger: Ledger) -> Iterator[Row]:
    present, records = ledger.blobs.sizes(), ledger.chain.records
    for id in sorted(records):
        for role, pointee, target in records[id].pointers():
            availability = "record" if not target.is_blob else "included" if pointee in present else "withheld"
            yield {"record": id, "role": role, "target": pointee, "availability": availability}


def _campaign_entries(ledger: Ledger) -> Iterator[Row]:
    for name in list(ledger.history.by_campaign):
        yield from ({"campaign": name, "entry": event.position} for event in ledger.history.timeline(name))


def _required[F](stored: Event[F] | None, name: str) -> F:
    if stored is None:
        raise DamageError(f"{name} has no stored figures")
    return stored.record


def id_ranges(ledger: Ledger) -> dict[str, tuple[range, range]]:
    """By campaign, the `id`s of its subjects and of its runs."""
    found, subjects, runs = {}, range(1, 1), range(1, 1)
    for name in ledger.history.campaigns:
        view = CampaignView.of(ledger, name)
        subjects = range(subjects.stop, subjects.stop + (0 if withholds_campaign(ledger, name) else view.cohort.size))
        runs = range(runs.stop, runs.stop + len(view.runs))
        found[name] = subjects, runs
    return found


def batches(ledger: Ledger) -> Iterator[Batch]:
    history = ledger.history
    for name, (subject_ids, run_ids) in id_ranges(ledger).items():
        view = CampaignView.of(ledger, name)
        baselines = _required(view.stored_baselines, name)
        runs = [(run.record, _required(view.stored_scores(each), name)) for each, run in view.runs.items()]
        yield "campaigns", [_campaign(view)]
        yield "rules", _rules(view)
        yield "runs", _runs(runs)
        yield "figures", _figures(baselines, runs)
        if subject_ids:
            yield "subjects", _subjects(view, baselines, runs)
            yield from (("responses", rows) for rows in _responses(view, subject_ids.start))
            for run_id, (run, scores) in zip(run_ids, runs, strict=True):
                yield "answers", _answers(view, run, scores, run_id, subject_ids.start)
    yield "timeline", (asdict(log_entry(history, event)) | {"record": event.id} for event in history.events)
    yield "campaign_entries", _campaign_entries(ledger)
    yield "links", _links(ledger)
