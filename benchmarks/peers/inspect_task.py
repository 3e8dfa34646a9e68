"""Run as a script, writes an Inspect log with its mock model. `inspect score` takes its scorer from here."""

import csv
import json
import random
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, mean, scorer


@scorer(metrics=[mean()])
def counts(tolerance: int = 1):
    async def score(state, target):
        answer, truth = json.loads(state.output.completion), json.loads(target.text)
        error = max(abs(answer[field] - truth[field]) for field in truth)
        return Score(value=1.0 if error == 0 else 0.5 if error <= tolerance else 0.0)

    return score


def reply(messages, *_):
    truth = truths[messages[-1].text]
    rng = random.Random(messages[-1].text)
    output = ModelOutput.from_content(
        "mockllm", json.dumps({k: max(0, n + round(rng.gauss(0, 1))) for k, n in truth.items()})
    )
    output.usage = ModelUsage()  # or the mock fetches a tokeniser to count
    return output


if __name__ == "__main__":
    with Path("gold.csv").open() as file:
        truths = {row.pop("image"): {key: int(value) for key, value in row.items()} for row in csv.DictReader(file)}
    task = Task([Sample(id, id=id, target=json.dumps(truth)) for id, truth in truths.items()], scorer=counts(0))
    (log,) = eval(task, model=get_model("mockllm/model", custom_outputs=reply), log_dir="logs", display="none")
    Path(log.location).rename("log.eval")
