"""The three baselines at tolerance 1, in vectorised pandas."""

import json

import pandas as pd

FIELDS = ["adults", "chicks"]
gold = pd.read_csv("gold.csv")
responses = pd.read_csv("responses.csv").dropna().drop_duplicates(["image", "user"])
items = responses.groupby(["image", *FIELDS], sort=False).size().reset_index(name="n")
items = items.merge(gold, on="image", suffixes=("", "_gold"))
error = pd.concat([(items[field] - items[f"{field}_gold"]).abs() for field in FIELDS], axis=1).max(axis=1)
items["score"] = 0.5 * (error == 0) + 0.5 * (error <= 1)
items["total"] = items["score"] * items["n"]
by_image = items.groupby("image", sort=False)
modes = items[items["n"] == by_image["n"].transform("max")]

sizes = gold.groupby(FIELDS).size().reset_index(name="n")
pairs = 0.0
for adults in (-1, 0, 1):
    for chicks in (-1, 0, 1):
        near = sizes.merge(sizes.assign(adults=sizes["adults"] + adults, chicks=sizes["chicks"] + chicks), on=FIELDS)
        pairs += (near["n_x"] * near["n_y"]).sum() * (1 if adults == chicks == 0 else 0.5)

figures = {
    "average_volunteer": (by_image["total"].sum() / by_image["n"].sum()).mean(),
    "majority_volunteer": modes.groupby("image", sort=False)["score"].mean().mean(),
    "permutation": pairs / len(gold) ** 2,
}
print(json.dumps(figures))
