"""The average volunteer from a Zooniverse export, with `csv` and `json`."""

import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

csv.field_size_limit(2**31 - 1)
with Path("gold.csv").open() as file:
    gold = {row["image"]: (int(row["adults"]), int(row["chicks"])) for row in csv.DictReader(file)}

counts = {}
with Path("export.csv").open(newline="") as file:
    for row in csv.DictReader(file):
        for annotation in json.loads(row["annotations"]):
            if annotation["task"] == "T1":
                tools = [mark["tool"] for mark in annotation["value"]]
                counts.setdefault((row["subject_ids"], row["user_name"]), (tools.count(0), tools.count(1)))

scores = defaultdict(list)
for (subject, _), answer in counts.items():
    error = max(abs(given - true) for given, true in zip(answer, gold[subject], strict=True))
    scores[subject].append(1 if error == 0 else 0.5 if error == 1 else 0)
print(json.dumps({"average_volunteer": fmean(map(fmean, scores.values()))}))
