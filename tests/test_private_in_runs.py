"""What a run must keep from the public: local paths, and replies to subjects that the reference lacks."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RUN, as_jsonl, exact, forge, tampering

from zooaudit.audit.originals.local_paths import public_name, without_paths, without_rooted_paths
from zooaudit.ledger import open_ledger

RECORD = ("record", "run", "birds", "run.jsonl", "--date", "2026-10-01")
SITE = ("--db", "site/zooaudit.db")
PATHS = {
    "/home/PRIVATE/p.txt": "p.txt",
    "/data/PRIVATE/prompts/": "prompts",
    "/Users/A PRIVATE/my prompts/p.txt": "p.txt",
    "C:\\Users\\A, PRIVATE\\p": "p",
    "c:/PRIVATE/p": "p",
    "\\\\server\\PRIVATE\\p": "p",
    "~PRIVATE/p": "p",
    "~/PRIVATE/p": "p",
    "../PRIVATE/p": "p",
    "$HOME/PRIVATE/p": "p",
    "file:///PRIVATE/p": "p",
    "file://host/PRIVATE/p": "p",
    **dict.fromkeys(["/home/PRIVATE", "/Users/PRIVATE/", "~PRIVATE", "~PRIVATE/", "file:///home/PRIVATE"], "~"),
    **dict.fromkeys(["C:\\Users\\PRIVATE", "c:\\users\\A. PRIVATE\\", "/mnt/c/Users/A B PRIVATE"], "~"),
    "cache=C:\\Users\\A PRIVATE, top_p=1": "cache=~, top_p=1",
    "https://PRIVATE:PRI/V@ATE@example.org/v1": "https://example.org/v1",
    "url=https://PRIVATE@example.org/v1?key=PRIVATE&a=/b and more": "url=https://example.org/v1 and more",
    "https://example.org#token=PRIVATE": "https://example.org",
    "sftp://me:PRIVATE@host": "host",
    "host:/PRIVATE/p": "host:p",
    "PRIVATE/p.txt": "p.txt",
    "users\\PRIVATE\\p": "p",
    "from /PRIVATE/a.txt, 1/2 of /PRIVATE/b (see https://example.org/a/b)": (
        "from a.txt, 1/2 of b (see https://example.org/a/b)"
    ),
    "pretrained=/PRIVATE/m,dtype=half": "pretrained=m,dtype=half",
    json.dumps({"a": "C:\\PRIVATE\\a", "b": "/PRIVATE/b"}): '{"a": "a", "b": "b"}',
}
NO_PATHS = [
    *(
        "1/2",
        "~1/2",
        "~5",
        "https://example.org:8000/@a/b",
        "n/a",
        "a / b",
        "low/medium/high",
        "2026/10/01",
        "/no_think",
        "</a></b>",
        "\\n\\n",
        "\\d+",
    ),
    *("https://example.org/home/a/p.txt", "example.org/a/p.txt", "openai/azure/gpt-4o-mini"),
]


def everything_in(db):
    with open_ledger(db) as ledger:
        return str(list(ledger.bodies())) + str([ledger.blobs.read(blob) for blob in ledger.blobs.sizes()])


def test_a_setting_is_recorded_by_the_last_part_of_each_path(birds):
    values = PATHS | {value: value for value in NO_PATHS}
    options = [word for n, value in enumerate(values) for word in ("--set", f"k{n}={value}")]
    printed = birds.ok(*RECORD, "--model", "m", "--name", "/PRIVATE/second", *options)
    assert {value: printed["settings"][f"k{n}"] for n, value in enumerate(values)} == values
    assert (printed["name"], len(printed["shortened"])) == ("second", len(PATHS) + 1)
    assert not birds.ok(*RECORD, "--model", "m", "--name", "/PRIVATE/second", *options)["added"]
    assert birds.ok(*RECORD, "--model", "m", "--name", "runs/a.csv")["name"] == "runs/a.csv"
    assert "last part is kept: p=p.txt" in birds.cli(*RECORD, "--model", "m", "--set", "p=~/p.txt").stdout


def test_a_models_name_is_told_from_a_path(birds):
    for n, path in enumerate(["users/PRIVATE/", "PRIVATE/a/", "hf/home/PRIVATE/", "vllm/PRIVATE/a/", "~PRIVATE/"]):
        assert birds.ok(*RECORD, "--model", f"{path}m{n}")["name"] == f"m{n}-2026-10-01"
    for name in ("openai/azure/gpt-4o-mini", "accounts/fireworks/models/x", "hf/meta-llama/Llama-3", "owner/m-3.1"):
        assert birds.ok(*RECORD, "--model", name)["model"] == name


@given(
    st.sampled_from(["", "dir=", "see ", "a=1,b=", '{"a": "']),
    st.sampled_from(["/home/", "/Users/", "C:\\Users\\", "~", "file:///home/", "/nfs/home/", "https://me:"]),
    st.sampled_from(["", "/", "/p", "/a b/p.txt", ",c=2", '"}']),
)
def test_no_account_is_left_and_a_recorded_value_is_not_shortened_again(before, home, after):
    value = f"{before}{home}PRIVATE{'@example.org' * home.startswith('https')}{after}"
    for shorten in (without_paths, without_rooted_paths, public_name):
        assert "PRIVATE" not in shorten(value)
        assert shorten(shorten(value)) == shorten(value)


def test_two_home_folders_are_told_apart_without_their_names(birds):
    def record(name, home):
        stated = ["--model", home, "--entrant", home, "--set", f"cache={home}", "--name", name]
        return birds.ok("show", birds.ok(*RECORD, *stated)["id"])["record"]

    one, two = record("/home/PRIVATE", "/home/PRIVATE"), record("two", "/home/PRIVATE2")
    assert (one["name"], one["model"], one["entrant"], one["settings"]) == ("~", "~", "~", [["cache", "~"]])
    assert all(ours != theirs for ours, theirs in zip(one["hidden"], two["hidden"], strict=True))
    birds.ok("publish", "site")
    assert "PRIVATE" not in everything_in(SITE[1])


def test_a_command_with_a_home_folder_that_the_second_release_ran_adds_nothing(project, second_release):
    project.write_birds()
    command = [*RECORD, "--model", "m", "--set", "cache=/home/me", "--set", "url=https://me:pw@example.org/?key=1"]
    second_release("record", "campaign", ".")
    second_release(*command)
    assert project.figures()["status"] == "current"
    assert not project.ok(*command)["added"]
    assert "is taken" in project.refused(*command[:-1], "url=https://example.com/")


@pytest.mark.parametrize(("setting", "status"), [("home=/home/PRIVATE", 2), ("cache_dir=/home/PRIVATE/cache", 0)])
def test_an_account_that_the_second_release_kept_as_home_needs_widen(project, second_release, setting, status):
    project.write_birds()
    second_release("record", "campaign", ".")
    second_release(*RECORD, "--model", "m", "--set", setting)
    result = project.cli("export", "bag")
    assert (result.exit_code, "home folder's name" in result.stderr) == (status, bool(status))
    assert ("PRIVATE" in project.ok("report", "birds", "--widen")["text"]) == bool(status)


def test_nor_does_a_path_come_in_from_a_file(birds):
    log = {"eval": {"model": "users/PRIVATE/a"}, "plan": {"config": {"seed": "/PRIVATE/seed"}}}
    birds.write("run.jsonl", json.dumps(log | {"samples": [{"id": "c", "epoch": 1}]}))
    birds.ok(*RECORD, "--as-is", "--model", "users/PRIVATE/b")
    birds.ok("verify", "--deep")
    birds.ok("publish", "site")
    assert "PRIVATE" not in everything_in(SITE[1])


def add_strays(project):
    strays = [{"subject": id, "answer": {"adults": 2, "chicks": 2}} for id in ("later", "PRIVATE")]
    project.write("run.jsonl", RUN + as_jsonl(strays))


def add_subject(project):
    project.append("gold.csv", "later,2,4,2,2\n")
    project.append("responses.csv", "later,v1,2,2\n")


def test_a_path_that_the_first_release_kept_whole_is_no_other_reading(project, first_release):
    add_strays(project.write_birds())
    first_release("record", "campaign", ".")
    first_release(*RECORD, "--model", "users/me/ckpt-100", "--set", "prompt=/home/me/p.txt")
    for _ in range(2):
        assert project.figures()["status"] == "current"
        project.ok("recompute", "--accept")
    assert "differently" not in str(project.ok("verify", "--deep"))


@pytest.mark.parametrize(
    "options", [["--model", "users/PRIVATE/ckpt-100"], ["--model", "m", "--set", "prompt=/home/PRIVATE/p.txt"]]
)
def test_but_it_goes_out_only_with_widen(project, first_release, options):
    project.write_birds()
    first_release("record", "campaign", ".")
    first_release(*RECORD, *options, "--name", "old")
    for command in (["publish", "site"], ["export", "bag", "--summary-only"], ["serve"], ["report", "birds"]):
        refusal = project.cli(*command)
        assert (refusal.exit_code, "local path" in refusal.stderr, "--widen" in refusal.stderr) == (2, True, True)
    assert "PRIVATE" in project.ok("report", "birds", "--widen")["text"]
    project.ok("retract", "old", "--reason", "It has a path")
    assert "'old'" in project.refused("publish", "site")
    assert not Path("site").exists()
    project.ok("export", "backup", "--private")
    project.ok("publish", "site", "--widen")
    assert "PRIVATE" in everything_in(SITE[1])


def test_replies_to_other_subjects_go_out_only_once_they_count(birds):
    add_strays(birds)
    assert birds.record_run("run.jsonl")["unknown"] == 2
    birds.ok("publish", "site")
    assert '"later"' not in everything_in(SITE[1])
    add_subject(birds)
    (rehearsed,) = birds.finding(*SITE, "record", "campaign", ".", "--dry-run")["campaigns"]
    assert not rehearsed["figures"]["run"]["computed"]
    assert exact(birds.revise()["runs"]) == {"first": "1/3", "run": "1/2"}
    assert not birds.record_run("run.jsonl")["added"]
    birds.ok("recompute", "--accept")
    birds.ok("publish", "site")
    assert "PRIVATE" not in everything_in(SITE[1])
    for db in ((), SITE):
        birds.ok(*db, "verify", "--deep")
        assert exact(birds.ok(*db, "recompute")["campaigns"][0]["runs"]) == {"first": "1/3", "run": "1/2"}
        assert birds.ok(*db, "explain", "run", "later")["score"] == "1"
    birds.ok("publish", "wide", "--with-results")
    assert "PRIVATE" in everything_in(Path("wide/zooaudit.db"))


@pytest.mark.parametrize(("kind", "code"), [("run", "original-disagrees"), ("scores", "figure-wrong")])
def test_a_deep_check_covers_those_replies(birds, kind, code):
    add_strays(birds)
    birds.record_run("run.jsonl")
    add_subject(birds)
    birds.revise()
    birds.ok("recompute", "--accept")
    record = birds.ok("show", "first")["record"]
    replaced = []
    forge(birds.db, kind, lambda old: replaced.append(old["other_replies"]) or {"other_replies": record["replies"]})
    with tampering(birds.db) as connection:
        connection.execute("DELETE FROM chunks WHERE blob = ?", replaced)
        connection.execute("DELETE FROM blobs WHERE id = ?", replaced)
    assert code in {finding["code"] for finding in birds.finding("verify", "--deep")["findings"]}
