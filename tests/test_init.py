"""`init` writes the file that people commit, so nothing personal may reach it. All names here are made up."""

import json
import tomllib

import pytest
from support import GOLD, as_csv, as_xlsx

ANSWERS = "image,user,adults\nc,{},1\n"
FOLDERS = {
    "cells": {"responses.csv": "image,user,adults,ip,comment\nc,quill,1,10.1.2.3,ask quill@example.org\n"},
    "numeric ids": {"responses.csv": ANSWERS.format(8675309)},
    "an expert in the reference": {"gold.csv": "image,adults,expert\nc,1,Quill\n"},
    "a file each": {"quill.csv": ANSWERS.format("a"), "zorba.csv": ANSWERS.format("b")},
    "one person's file": {"crowd/Quill_answers.csv": ANSWERS.format("a")},
    "a folder each": {"quill/answers.csv": ANSWERS.format("a"), "8675309/answers.csv": ANSWERS.format("b")},
    "a sheet each": {"responses.xlsx": as_xlsx(Quill=[["image", "user"], ["c", "a"]], Zorba=[["image"], ["c"]])},
    "a column each": {"votes.csv": "image,quill,zorba\nc,1,2\n"},
    "a column each, twice": dict.fromkeys(("day1.csv", "day2.csv"), "image,quill,zorba\nc,1,2\n"),
    "no header": {"responses.csv": "img1,quill,3\nimg2,zorba,4\n"},
    "no header, and a name like a heading": {"responses.csv": "c,quilluser,zorba\nd,quilluser,x\n"},
    "prose": {"notes.txt": "Photos by Quill, who lives at 10.1.2.3\nand Zorba, too\n", "names.txt": "Quill\nZorba\n"},
    "unreadable": {"quill.jsonl": '{"user": "zorba"}\nzorba\n', "other.csv": 'image,user\nc,"zorba\n'},
}


@pytest.mark.parametrize("case", FOLDERS)
def test_nothing_personal_is_copied(project, case):
    for name, content in ({"gold.csv": GOLD} | FOLDERS[case]).items():
        project.write(name, content)
    project.ok("init", ".")
    written = project.read("campaign.toml")
    assert [word for word in ("quill", "zorba", "10.1.2.3", "8675309", "/tmp") if word in written.lower()] == []
    assert tomllib.loads(written)["reference"]["file"] == "gold.csv"


def test_a_masked_name_still_finds_its_file_and_the_terminal_has_the_real_one(project):
    project.write("gold-by-quill.csv", "image,adults\nc,1\n")
    project.write("zorba-responses.csv", ANSWERS.format("a"))
    assert project.ok("init", ".")["tables"] == ["gold-by-quill.csv", "zorba-responses.csv"]
    assert 'file = "*-responses.csv"' in project.read("campaign.toml")
    assert project.record()["items"] == 1


def test_an_exports_options_are_listed_and_its_typed_text_is_not(project):
    rows = [["user_name", "workflow_id", "workflow_version", "annotations", "subject_ids"]]
    for number in range(12):
        tasks = [{"task": "T0", "value": "Fox" if number % 2 else "Nothing"}]
        tasks += [{"task": "T1", "value": "Deer"}] if number % 2 else [{"task": "T2", "value": f"I am Quill {number}"}]
        tasks += [{"task": "T3", "value": f"Collected by Zorba {number % 3}"}]  # three transcribe each subject alike
        rows.append([f"quill{number}", 7, "1.1", json.dumps(tasks), number % 3])
    project.write("export.csv", as_csv(rows))
    project.ok("init", ".")
    written = project.read("campaign.toml")
    assert 'answers: "Nothing", "Fox"' in written
    assert 'when = { T0 = "Nothing" }' in written
    assert "quill" not in written.lower()
    assert "Zorba" not in written


EXPERT, CLICKS = "image,annotator,adults\nc,a,1\n", "image,{},x,y,label\nc,b,1,2,adult\nc,d,1,2,adult\n"


@pytest.mark.parametrize(
    ("files", "reference", "volunteers"),
    [
        ({"all_expert.csv": EXPERT, "clicks.csv": CLICKS.format("user")}, "all_expert.csv", "clicks.csv"),
        ({"all_expert.csv": EXPERT, "clicks.csv": CLICKS.format("who")}, "all_expert.csv", "CHOOSE"),
        ({"answers.csv": EXPERT, "clicks.csv": CLICKS.format("user")}, "CHOOSE", "CHOOSE"),
        (
            {"gold.csv": GOLD, "truth.csv": "image,n\nc,1\n", "clicks.csv": CLICKS.format("user")},
            "CHOOSE",
            "clicks.csv",
        ),
    ],
)
def test_a_table_gets_its_role_only_if_no_other_could_have_it(project, files, reference, volunteers):
    for name, content in files.items():
        project.write(name, content)
    project.ok("init", ".")
    written = tomllib.loads(project.read("campaign.toml"))
    assert (written["reference"]["file"], written["volunteers"]["file"]) == (reference, volunteers)
