"""Geometry baselines by a loop over the pairs that pass the gate, with SciPy's matching. Nothing is scaled."""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching
from scipy.spatial.distance import cdist

SKIP_DISTANT = "--match-every-pair" not in sys.argv


def read(name: str) -> list[dict]:
    rows = map(json.loads, Path(name).read_text().splitlines())
    return [row | {"marks": np.rint(np.array(row["marks"]) * 1000)} for row in rows]


def score(first: np.ndarray, second: np.ndarray) -> float:
    if not len(first) or not len(second):
        return float(len(first) == len(second))
    close = cdist(first, second, "sqeuclidean") <= 10_000**2
    if SKIP_DISTANT and not close.any():
        return 0.0
    return 2 * (maximum_bipartite_matching(csr_array(close)) >= 0).sum() / (len(first) + len(second))


gold = {(row["subject"], row["channel"]): row for row in read("gold.jsonl")}
scores, gates = defaultdict(list), defaultdict(list)
for row in read("responses.jsonl"):
    truth = gold[row["subject"], row["channel"]]
    scores[row["subject"]].append(score(truth["marks"], row["marks"]) if truth["category"] == row["category"] else 0)
for row in gold.values():
    gates[row["channel"], row["category"]].append(row["marks"])
total = sum(score(first, second) for marks in gates.values() for first in marks for second in marks)
average = np.mean([np.mean(each) for each in scores.values()])
print(json.dumps({"average_volunteer": average, "permutation": total / 2 / len(scores) ** 2}))
