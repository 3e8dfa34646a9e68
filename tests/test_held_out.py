"""Secrecy belongs to a subject and its reference, whichever campaign they would leave through."""

import re
import shutil

import pytest
from support import as_csv
from test_publishing import everything_in, report

OPEN = [f"open{n}" for n in range(12)]
HELD = [f"HELD-{n}" for n in range(12)]
WIDEST = ["--with-results", "--with-history", "--widen"]
COPY = ("--db", "site/zooaudit.db")
TOML = """\
name = "{name}"
secret = {secret}
[reference]
file = "gold.csv"
subject = "id"
origin = "expert"
group = "site"
answer = {{ category = "label" }}
[cohort]
file = "{name}.txt"
[[rules]]
name = "exact"
date = 2026-10-01
scorer = "category"
"""


def labelled(ids):
    return {id: "cat" if sum(id.encode()) % 3 else "dog" for id in ids}


def write(project, name, cohort, key=None):
    """The campaign `test` is secret."""
    rows = [(id, label, at % 4) for at, (id, label) in enumerate((key or labelled(OPEN + HELD)).items())]
    project.write(f"{name}/gold.csv", as_csv([("id", "label", "site"), *rows]))
    project.write(f"{name}/{name}.txt", "\n".join(cohort))
    project.write(f"{name}/campaign.toml", TOML.format(name=name, secret=str(name == "test").lower()))
    return name


def record(project, name, cohort, key=None):
    project.ok("record", "campaign", write(project, name, cohort, key))


def run(project, ids, name="m", campaign="dev"):
    """The arguments that record a run which always says cat."""
    file = project.write(
        f"{name}-{ids[0]}-{len(ids)}.csv", as_csv([("subject", "answer"), *((id, "cat") for id in ids)])
    )
    return "record", "run", campaign, file, "--model", name, "--date", "2026-10-01", "--name", name


def assert_only_the_open_half_goes_out(project):
    for command, options in (("export", WIDEST), ("publish", [*WIDEST, "--static"]), ("publish", [])):
        project.ok(command, folder := "site" if command == "publish" else "bag", *options)
        content = everything_in(project.folder / folder)
        assert b"open3" in content
        assert not re.search(rb"(HELD|held)-\d", content)  # a label is folded
        if command == "publish":
            project.ok("verify", "site", "--deep")
            assert project.ok(*COPY, "recompute")["campaigns"] == project.ok("recompute", "dev")["campaigns"]
    assert project.ok(*COPY, "report", "dev")["text"] == report(project, campaign="dev")
    assert "HELD-" not in report(project, campaign="dev") + str(project.ok("baselines", "dev"))


@pytest.mark.parametrize("secret_first", [False, True])
def test_a_held_out_half_stays_in(project, secret_first):
    if secret_first:
        record(project, "test", HELD)
    record(project, "dev", OPEN)
    project.ok(*run(project, OPEN + HELD))
    project.ok(*run(project, OPEN + HELD, campaign="test")) if secret_first else record(project, "test", HELD)
    assert_only_the_open_half_goes_out(project)
    assert "Not recounted" not in str(project.ok("verify", "site", "--deep")["notes"])
    assert not project.ok(*COPY, *run(project, OPEN + HELD), "--dry-run")["added"]


def test_also_from_a_reference_file_of_its_own_while_other_result_files_go_out(project):
    record(project, "dev", OPEN, labelled(OPEN))
    record(project, "test", HELD, labelled(HELD))
    project.ok(*run(project, OPEN + HELD), "--attach", project.write("requests.txt", " ".join(OPEN + HELD)))
    project.ok(*run(project, OPEN, "other"))
    assert_only_the_open_half_goes_out(project)
    assert b"open3,cat" in everything_in(project.folder / "bag")


def test_also_subjects_that_move_there_after_growth_and_a_continuation(project):
    record(project, "dev", OPEN[:8] + HELD[:2])
    project.ok(*run(project, OPEN[:8] + HELD[:2]))
    project.ok(*run(project, OPEN[:8] + HELD[:2], "behind"))
    record(project, "dev", OPEN + HELD[:4])
    project.ok("recompute", "--accept")
    project.ok(*run(project, OPEN[8:] + HELD[2:4]), "--continues", "m")
    record(project, "test", HELD)
    assert "same reference for 4 subjects" in project.refused("publish", "site")
    record(project, "dev", OPEN)
    project.ok("recompute", "--accept")
    assert_only_the_open_half_goes_out(project)
    project.ok("verify", "--deep")


def test_also_after_a_merge(project):
    record(project, "dev", OPEN)
    shutil.copy(project.db, "theirs.db")
    project.ok("--db", "theirs.db", *run(project, OPEN + HELD))
    record(project, "test", HELD)
    project.ok("merge", "theirs.db")
    assert_only_the_open_half_goes_out(project)


def test_also_the_ids_that_the_open_campaign_dropped(project):
    write(project, "dev", OPEN + HELD)
    project.write("dev/crowd.csv", as_csv([("id", "user", "label"), *((id, "v", "cat") for id in OPEN)]))
    crowd = '[volunteers]\nfile = "crowd.csv"\nsubject = "id"\nvolunteer = "user"\nanswer = { category = "label" }\n'
    project.edit("dev/campaign.toml", "[cohort]\n", f"{crowd}[cohort]\nwithout_responses = 'drop'\n")
    assert project.ok("record", "campaign", "dev")["dropped"] == sorted(HELD)
    record(project, "test", HELD)
    assert_only_the_open_half_goes_out(project)


@pytest.mark.parametrize("release", ["first_release", "second_release"])
def test_an_earlier_releases_ledger_is_refused_until_it_is_upgraded(project, request, release):
    earlier = request.getfixturevalue(release)
    write(project, "dev", OPEN)
    project.edit("dev/campaign.toml", "secret = false\n", "")
    commands = [("record", "campaign", "dev"), run(project, OPEN + HELD)]
    for command in commands:
        earlier(*command)
    earlier("publish", "old")
    record(project, "test", HELD)
    shutil.copy(project.db, "theirs.db")
    for command in ("publish", "export"):
        assert "recompute dev --accept" in project.refused(command, "out", "--widen")
    before = project.figures("dev")
    assert before["status"] == "current"
    project.ok("recompute", "--accept")
    assert project.figures("dev")["runs"] == before["runs"]
    assert not project.figures("dev", "--accept")["accepted"]
    assert not any(project.ok(*command)["added"] for command in commands)
    assert_only_the_open_half_goes_out(project)
    project.ok("--db", "theirs.db", "recompute", "--accept", "--reason", "Upgraded")
    project.ok("--db", "theirs.db", *run(project, OPEN + HELD, "other"))
    project.ok("merge", "theirs.db")
    project.ok("verify", "--deep")
    project.ok("publish", "site", *WIDEST)
    assert b"HELD-" not in everything_in(project.folder / "site")
    project.ok("--db", "old/zooaudit.db", "verify", "--deep")


def test_a_copy_with_a_secret_campaign_that_the_second_release_published_verifies(project, second_release):
    second_release("record", "campaign", write(project, "dev", OPEN), write(project, "test", HELD))
    second_release(*run(project, OPEN + HELD))
    second_release(*run(project, OPEN + HELD, campaign="test"))
    second_release("publish", "site", "--with-results", "--with-history")
    project.ok(*COPY, "verify", "--deep")
    project.ok("recompute", "dev", "--accept")
    assert_only_the_open_half_goes_out(project)


def test_an_open_campaign_with_the_same_key_needs_widen(project):
    record(project, "test", OPEN + HELD)
    record(project, "dev", OPEN, labelled(OPEN) | {"open0": "corrected"})
    project.ok(*run(project, OPEN + HELD))
    project.ok("retract", "test", "--reason", "Retired")
    for command in (["publish", "site"], ["export", "bag"], ["serve"]):
        refusal = project.cli(*command)
        assert refusal.exit_code == 2
        assert "answer key of the secret campaign test" in refusal.stderr
    project.ok("publish", "summary", "--summary-only")
    assert not re.search(r"open\d", report(project, campaign="dev"))
    assert project.ok("baselines", "dev", "-o", "b.json")["per_subject"] == []
    project.ok("recompute", "--against", "b.json")
    assert "secret" in project.refused("table", "scores")
    write(project, "dev", OPEN, labelled(OPEN))
    assert not re.search(r"open\d", str(project.finding("record", "campaign", "dev", "--dry-run")))
    project.ok("publish", "site", *WIDEST)
    content = everything_in(project.folder / "site")
    assert (b"open3" in content, b"HELD-" in content) == (True, False)


def test_an_earlier_cohort_with_the_secret_references_stays_in(project):
    key = {id: f"HELD-{n}" for n, id in enumerate(OPEN)}
    record(project, "dev", OPEN, key)
    record(project, "test", OPEN, key)
    record(project, "dev", OPEN, labelled(OPEN))
    project.ok("recompute", "--accept")
    assert_only_the_open_half_goes_out(project)


@pytest.mark.parametrize(
    ("ours", "theirs", "is_one_key"),
    [
        ("cdc", "cdcd", False),
        ("cd" * 20, "ccdd" * 10, False),
        ("c" * 30, "c" * 30 + "d" * 30, False),
        ("ddd" + "c" * 97, "c" * 97 + "ddd", False),
        ("d" + "c" * 97 + "dd", "c" * 97 + "ddd", True),
        ("ddd" + "c" * 97, "ddd" + "c" * 98, True),
        ("cd" * 10, "cd" * 9 + "cc", True),
        ("abc", "abcd", True),
        ("abcd" * 5, "abcd" * 4 + "bcda", True),
        ("abcd" * 5, "abcd" * 3 + "abca" + "bcda", False),
    ],
)
def test_references_that_agree_by_chance_are_no_secret(project, ours, theirs, is_one_key):
    for name, labels in (("dev", ours), ("test", theirs)):
        key = {str(id): label for id, label in enumerate(labels)}
        record(project, name, key if name == "dev" else reversed(key), key)
    assert project.cli("export", "bag").exit_code == (2 if is_one_key else 0)


@pytest.mark.parametrize(
    ("ours", "theirs", "folders", "is_one_key"),
    [
        ("cdcc", "cdccd", ["https://example.org/"] * 2, True),
        ("cdcc", "cdccd", ["https://example.org/", "https://example.com/"], False),
        ("cd" * 10, "ccdd" * 5, ["https://example.org/"] * 2, False),
        ("ddd" + "c" * 97, "c" * 97 + "ddd", ["https://example.org/"] * 2, False),
    ],
)
def test_the_same_images_show_the_same_subjects_but_not_the_same_question(project, ours, theirs, folders, is_one_key):
    for name, labels, folder in zip(("dev", "test"), (ours, theirs), folders, strict=True):
        ids = [str(id) for id in range(len(labels))]
        write(project, name, ids if name == "dev" else reversed(ids))
        rows = [(id, label, f"{folder}{id}.png") for id, label in enumerate(labels)]
        project.write(f"{name}/gold.csv", as_csv([("id", "label", "url"), *rows]))
        project.edit(f"{name}/campaign.toml", 'group = "site"', 'image = "url"')
        project.ok("record", "campaign", name)
    result = project.cli("export", "bag")
    assert (result.exit_code, "answer key of the secret" in result.stderr) == (2 * is_one_key, is_one_key)


def test_nor_is_anything_withheld_for_them(project):
    ids = [str(n) for n in range(40)]
    record(project, "dev", ids[:20], dict(zip(ids, ["cat", "dog"] * 20, strict=True)))
    record(project, "test", ids, dict(zip(ids, ["cat", "cat", "dog", "dog"] * 10, strict=True)))
    project.ok(*run(project, ids))
    project.ok("export", "bag", "--with-results")
    assert b"39,cat" in everything_in(project.folder / "bag")
