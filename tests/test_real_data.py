"""Real campaigns and result files, against fractions that were computed independently."""

import csv
import json
import shutil
import urllib.request
from fractions import Fraction

import pytest
from support import exact, serving

CAMPAIGNS = ["iguanas", "shapes", "rte", "web", "michigan", "cats", "inspect", "iguana-totals"]


def record_all(project, real_data, name):
    expected = json.loads((real_data / "expected.json").read_text())[name]
    project.ok("record", "campaign", real_data / name)
    for run in next(iter(expected["rules"].values()))["runs"]:
        stated = ["--model", run, "--date", "2026-10-01"] if run.endswith(".csv") else []
        project.ok("record", "run", name, real_data / name / run, "--name", run, *stated)
    return expected


def copy(project, real_data, name):
    shutil.copytree(real_data / name, project.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    project.folder.chmod(0o755)


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_figures_are_exactly_the_expected_fractions(project, real_data, name):
    expected = record_all(project, real_data, name)
    for rule, figures in expected["rules"].items():
        found = project.figures("--rule", rule, "--accept")
        assert (found["subjects"], found["items"]) == (expected["subjects"], expected["items"])
        assert exact(found["baselines"]) == figures["baselines"]
        assert exact(found["runs"]) == figures["runs"]
    project.ok("verify", "--deep")
    assert "What was checked" in project.ok("report", name, "-o", "report.html")["text"]


def test_serve_shows_the_records(project, real_data):
    for name in CAMPAIGNS[:4]:
        record_all(project, real_data, name)
    with serving(project.db) as url:
        rows = json.load(urllib.request.urlopen(f"{url}zooaudit/records.json?_shape=array"))
        page = urllib.request.urlopen(f"{url}campaign/iguanas").read().decode()
    assert {row["id"] for row in rows} == {entry["id"] for entry in project.ok("log")["entries"]}
    assert "47.33%" in page


def test_errored_samples_stay_in_the_denominator(project, real_data):
    record_all(project, real_data, "inspect")
    run = project.figures("--rule", "joint_exact", status=1)["runs"]["sample_error.json"]
    assert (run["exact"], run["answers"]["failed"]) == ("31/100", 2)


def test_a_mistyped_label_is_refused_with_the_real_ones(project, real_data):
    copy(project, real_data, "iguanas")
    project.edit("campaign.toml", "Adult Male alone", "Adult Male allone")
    assert "'Adult Male alone'" in project.refused("record", "campaign", ".")


def test_a_reworded_task_is_refused_with_its_versions(project, real_data):
    copy(project, real_data, "cats")
    project.edit("campaign.toml", "where =", "# where =")
    message = project.refused("record", "campaign", ".")
    assert "49.45, 50.46: 'What is the cat doing?'" in message
    assert "36.23, 37.34: 'This is a question task" in message


STAMP = "2026-01-21T03-44-18.458309"
SAMPLES = {
    "anthropic-batch.jsonl": ("claude-haiku-4-5-20251001", None, {"0": "4", "1": "Jupiter"}),
    "gemini-batch.jsonl": ("gemini-2.5-flash", None, {"request_1": "AI learns", "request_2": "Quantum computers"}),
    "openai-batch-chat.jsonl": ("gpt-4o-mini-2024-07-18", "2024-12-23", {"request-1": "Hello!", "request-2": None}),
    "openai-batch-responses.jsonl": ("gpt-5-nano-2025-08-07", "2026-08-19", {"0": "4", "1": "Jupiter"}),
    "inspect-0.3.108.json": ("openai/azure/gpt-4o-mini", "2025-07-03", {"12377809": '"yes"'}),
    f"lm-eval/samples_math_perturbed_full_{STAMP}.jsonl lm-eval/results_{STAMP}.json": (
        "RylanSchaeffer/mem_Qwen3-93M_minerva_math_rep_0_sbst_1.0000_epch_1_ot_1",
        "2026-01-21",
        {"0": " 1. The graph of"},
    ),
}
CATEGORY = """name = "c"
[reference]
file = "gold.csv"
subject = "id"
origin = "expert"
answer = { category = "label" }
[[rules]]
name = "r"
date = 2026-10-01
scorer = "category"
"""


@pytest.mark.parametrize("files", SAMPLES)
def test_each_real_result_file_is_read(project, real_data, files):
    model, date, replies = SAMPLES[files]
    project.write("campaign.toml", CATEGORY)
    project.write("gold.csv", "id,label\n" + "".join(f"{subject},4\n" for subject in replies))
    project.record()
    paths = [real_data / "format-samples" / name for name in files.split()]
    run = project.ok(
        "record", "run", "c", *paths, "--name", "run", "--as-is", *([] if date else ["--date", "2026-10-01"])
    )
    assert (run["model"], run["date"]) == (model, date or "2026-10-01")
    for subject, start in replies.items():
        (answer,) = project.ok("explain", "run", subject)["answers"]
        assert answer["reply"].startswith(start) if start else answer["status"] == "failed"
        assert answer["score"] == ("1" if start == "4" else "0")


def test_the_new_front_ends_export_is_read(project, real_data):

    path = real_data / "format-samples" / "zooniverse-new-front-end.csv"
    first = {}
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            marks = json.loads(row["annotations"])[0]["value"]
            first.setdefault((row["subject_ids"], row["user_name"]), sum(mark["toolIndex"] == 0 for mark in marks))
    project.write("gold.csv", "id,label\n" + "".join(f"{subject},1\n" for subject, _ in first))
    volunteers = (
        f'[volunteers]\nfile = "{path}"\nlayout = "zooniverse"\nanswer = {{ n = {{ count = "T0", tools = [0] }} }}\n'
    )
    project.write("campaign.toml", CATEGORY.replace("{ category", "{ n").replace('"category"', '"counts"') + volunteers)
    assert project.record()["items"] == len(first)
    for row in project.ok("baselines", "c")["per_subject"]:
        counts = [count for (subject, _), count in first.items() if subject == row["subject"]]
        assert row["average_volunteer"] == str(Fraction(counts.count(1), len(counts)))
