"""Which marks were matched with which, for the pages to draw. They cannot score, and a trace is only for people."""

import msgspec
import numpy as np
import polars as pl

from zooaudit.audit.figures.view import CampaignView
from zooaudit.errors import DamageError
from zooaudit.frozen import Tally, Trace, decode_columns


def matchings(view: CampaignView) -> list[str]:
    """For each of the campaign's rows of the table `answers`, in order: its `Partners` by channel, as JSON.

    They stay text until a page needs one, since a campaign can have millions.
    """
    stored = (scores.record.traces for scores in map(view.stored_scores, view.runs) if scores)
    runs = [decode_columns(view.ledger.blobs.read(traces), Trace)["subject", "answer"] for traces in stored]
    if not any(run.height for run in runs):
        return []
    rows = pl.concat(runs)
    answers = rows["answer"].unique().sort()
    subject = view.data.ids.search_sorted(rows["subject"]).to_numpy().astype(np.int64)
    if not view.data.ids.gather(subject.clip(max=view.cohort.size - 1)).equals(rows["subject"]):
        raise DamageError(f"some stored scores are not of the subjects of {view.name}")
    answer = rows["answer"].rank("dense").to_numpy().astype(np.int64) - 1
    keys, distinct = np.unique(subject * len(answers) + answer, return_inverse=True)
    tally = Tally(answers.to_list(), keys // len(answers), keys % len(answers), np.ones_like(keys))
    texts = [msgspec.json.encode(each).decode() for each in view.grader.matchings(tally)]
    return [texts[at] for at in distinct.tolist()]
