"""What a report says after each course of events, and what it must not."""

import json

import pytest
from support import GOLD, LENIENT, RUN, TOML, as_zip

WIDE = LENIENT.replace("lenient", "wide").replace("= 1\n", "= 2\n")


def report(project, *options):
    return project.ok("report", "birds", *options)["text"]


def accept(project, toml):
    project.write("campaign.toml", toml)
    project.revise()
    return project.figures("--accept")


def test_unchanged_is_said_only_of_what_is_unchanged(birds):
    birds.append("campaign.toml", LENIENT)
    birds.edit("responses.csv", "9,1", "8,1")
    birds.revise()
    birds.ok("retract", "first", "--reason", "Replaced")
    birds.record_run(birds.write("other", RUN.replace(": 3", ": 4")), name="first")
    birds.figures("--accept")
    text = report(birds)
    assert "The volunteer responses changed. The cohort, reference labels, consensus and zooaudit code did not" in text
    assert "that was scored before this change is withdrawn" in text
    assert "are unchanged" not in text


def test_rules_recorded_together_prove_nothing_about_the_past(project):
    project.write_birds().append("campaign.toml", LENIENT)
    project.record()
    project.figures("--rule", "exact", "--accept")
    assert "cannot show that the inputs were the same" in report(project)
    assert "did not change" not in report(project)


def test_nothing_is_said_of_a_run_that_came_after_the_change(project):
    project.write_birds().record()
    project.edit("gold.csv", "c,5,7", "c,5,8")
    accept(project, TOML)
    project.write("gold.csv", GOLD)
    accept(project, TOML + LENIENT)
    project.record_run("run.jsonl")
    project.figures("--rule", "exact", "--accept")
    assert "scored before" not in report(project)
    assert accept(project, TOML + LENIENT + WIDE)["runs"]["run"]["stored"] == "1/2"  # under lenient, not exact


def test_going_back_to_an_earlier_rule_is_a_step_in_the_history(birds):
    for toml in (TOML + LENIENT, TOML, TOML + WIDE):
        accept(birds, toml)
    steps = [line.split("The rule ")[1].split(",")[0] for line in report(birds).splitlines() if "replaced by" in line]
    assert steps == ["exact was replaced by lenient", "lenient was replaced by exact", "exact was replaced by wide"]


def test_a_new_date_on_a_rule_is_pointed_out(birds):
    accept(birds, TOML + LENIENT)
    superseded = birds.ok("show", "lenient")["id"]
    birds.edit("campaign.toml", "2026-10-04", "2026-10-01")
    birds.record()
    assert "dated 1 October 2026, but was also recorded as of 4 October 2026" in report(birds)
    assert "earlier revision" in birds.refused("retract", superseded, "--reason", "No")


def test_a_claim_under_a_scorer_that_was_not_run_is_not_called_false(project):
    project.write_birds().write("s.py", "def score(reference, answer):\n    return 1\n")
    claim = '[[claims]]\nfigure = "permutation"\nrule = "exact"\nvalue = "100%"\n'
    project.write("campaign.toml", TOML.replace('"counts"', '"s.py:score"') + LENIENT + claim)
    project.ok("record", "campaign", ".")
    assert "Cannot be checked" in report(project)
    assert "| Holds |" in report(project, "--run-code")
    assert "report birds --run-code" in report(project, "--run-code")


def test_archives_that_prove_less_than_they_seem(birds):
    birds.record_run(birds.write("second/run.jsonl", RUN.replace(": 3", ": 4")), name="second")
    birds.ok("record", "archive", birds.write("a.zip", as_zip({"run.jsonl": RUN})), "--date", "2026-10-15")
    birds.ok("record", "archive", "a.zip", "--date", "2026-09-01")
    text = report(birds)
    assert "No recorded result archive has the result file of second" in text
    assert "**Note.** The archive of 1 September 2026" in text
    assert "**Checked.** The archive of 15 October 2026" in text


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"notes.md": "Nothing"}, "does not hold the result file of first: absent"),
        ({"final.jsonl": RUN.replace(": 3", ": 4"), "notes.txt": "x"}, "but a different one (under another name, other answers for 1 subject)"),
        ({"final.jsonl": RUN.replace("\n", "\r\n")}, "but an equivalent one (the same answers, with a difference in line ends)"),
        ({"final.jsonl": '{"subject": "fish", "answer": 1}'}, "does not hold the result file of first: absent"),
    ],
)  # fmt: skip
def test_a_later_archive_is_listed_whatever_it_holds(birds, members, words):
    for day, content in (("15", {"run.jsonl": RUN}), ("20", members)):
        birds.ok("record", "archive", birds.write("a.zip", as_zip(content)), "--date", f"2026-10-{day}")
    earlier, later = (line for line in report(birds).splitlines() if "The archive of" in line)
    assert ("identical result file of first." in earlier, words in later) == (True, True)
    assert "archive-2026-10-20" in [entry["name"] for entry in birds.ok("log", "birds")["entries"]]
    birds.ok("verify", "--deep")


def test_another_campaigns_file_of_the_same_name_is_no_altered_copy(birds):
    birds.write("campaign.toml", TOML.replace("birds", "others"))
    birds.ok("record", "campaign", ".")
    theirs = birds.write("others/run.jsonl", RUN.replace(": 3", ": 4"))
    birds.ok("record", "archive", "others", "--date", "2026-10-15")
    assert "a different one" in report(birds)
    birds.record_run(theirs, campaign="others")
    assert "archive-2026-10-15" not in report(birds) + str(birds.ok("log", "birds"))
    birds.ok("verify", "--deep")


def test_another_models_file_is_no_altered_copy(birds):
    theirs = RUN.replace(": 1", ": 2")
    birds.record_run(birds.write("second.jsonl", RUN.replace("timeout", "refused")), name="second")
    birds.ok("record", "archive", birds.write("a.zip", as_zip({"third.jsonl": theirs})), "--date", "2026-10-15")
    assert "does not hold the result files of first and second: absent" in report(birds)
    altered = as_zip({"second.jsonl": RUN.replace(": 3", ": 4")})
    found = birds.ok("record", "archive", birds.write("b.zip", altered), "--date", "2026-10-16")
    assert {each["run"]: each["verdict"] for each in found["runs"]} == {"first": "absent", "second": "different"}
    birds.ok("verify", "--deep")


def test_a_correction_has_its_row_and_the_figures_that_stood_stay(birds):
    accept(birds, TOML + LENIENT)
    birds.edit("gold.csv", "007,0,0", "007,1,1")
    birds.revise()
    assert "Add --accept" in birds.refused("recompute", "--reason", "Recounted")
    birds.figures("--accept", "--reason", "Recounted")
    then, today = report(birds).split("### Today's data under each rule")
    _, revision, correction = (line for line in then.splitlines() if "| Results:" in line)
    assert "first: 33.33% → **50.00%**" in revision
    for words in (
        "changed reference labels",
        "1 subject with another reference (007)",
        "“Recounted”",
        "first: 50.00% → **66.67%**",
    ):
        assert words in correction
    assert "| first | 66.67% | 66.67% |" in today
    assert "1 subject with another reference. " in report(birds, "--summary-only")


def test_a_table_run_must_be_read_again_when_the_fields_change(birds):
    fewer = TOML
    for chicks in ("all - adults", "chicks", "crowd chicks"):
        fewer = fewer.replace(f', chicks = "{chicks}"', "")
    accept(birds, fewer)
    birds.record_run(birds.write("r.csv", "subject,adults,chicks\né1,3,1\n"))
    birds.write("campaign.toml", TOML)
    birds.ok("record", "campaign", ".")
    assert "record its file again" in birds.refused("recompute", "--accept")
    birds.ok("retract", "run", "--reason", "New fields")
    assert birds.record_run("r.csv")["exact"] == "1/3"


def test_an_earlier_rule_that_no_longer_fits_is_not_computed(birds):
    toml = TOML[: TOML.index("[volunteers]")].replace('adults = "adults", chicks = "all - adults"', 'category = "all"')
    accept(birds, toml + '[[rules]]\nname = "label"\ndate = 2026-10-04\nscorer = "category"\n')
    assert "| not computed | 33.33% |" in report(birds)
    assert "It has another scorer" in report(birds)
    assert "does not fit" in birds.refused("diff", "exact", "label")
    birds.ok("verify", "--deep")


@pytest.mark.parametrize(
    "model",
    [
        "/home/private/tuned",
        "llama-cpp//home/private/tuned",
        "~/private/tuned/",
        "C:\\private\\tuned",
        "../private/tuned",
    ],
)
def test_a_model_is_never_named_by_its_path(birds, model):
    birds.write("log.json", json.dumps({"eval": {"model": model}, "samples": [{"id": "007", "epoch": 1}]}))
    for arguments in (
        ["run.jsonl", "--model", model],
        ["log.json", "--name", "log"],
        ["log.json", "--model", model + "2", "--name", "both"],
    ):
        assert birds.ok("record", "run", "birds", *arguments, "--date", "2026-10-01", "--as-is")["model"] == "tuned"
    assert "private" not in report(birds)
