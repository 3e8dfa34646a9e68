"""A run's whole life: retries, new subjects, and files that are recorded again. All data is synthetic."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import as_csv, as_jsonl, as_zip, forge
from test_leaderboard import campaign, overall

DAY = 86_400
OCTOBER = 1790856000


def table(project, name, right=(), wrong=(), failed=()):
    rows = [*([n, "a", ""] for n in right), *([n, "b", ""] for n in wrong), *([n, "", "expired"] for n in failed)]
    return project.write(name, as_csv([["subject", "answer", "error"], *rows])).name


def batch(project, name, subjects, **body):
    body = {"model": "m", "created": OCTOBER + DAY, "choices": [{"message": {"content": "a"}}]} | body
    return project.write(name, as_jsonl({"subject": n, "response": body} for n in subjects)).name


def first(*files, options=()):
    return ["record", "run", "one", *files, "--model", "m", "--date", "2026-10-01", "--name", "first", *options]


def more(*arguments, date="2026-10-02"):
    return ["record", "run", "one", *arguments, "--date", date, "--continues", "first"]


def grow(project, subjects):
    campaign(project, "one", subjects)
    project.ok("recompute", "--accept")


@pytest.fixture
def begun(project):
    """Of 20 subjects, 14 are right, 1 is wrong, 4 have failed and 1 is missing."""
    campaign(project, "one", 20)
    project.ok(*first(table(project, "out.csv", range(14), [14], range(15, 19)), options=["--set", "temperature=0"]))
    return project


@pytest.mark.parametrize("is_one_command", [True, False])
def test_only_the_cohorts_subjects_count_as_retried(project, is_one_command):
    campaign(project, "one", 10)
    files = [table(project, "out.csv", range(8), failed=range(8, 15)), table(project, "retry.csv", range(8, 15))]
    commands = [first(*files)] if is_one_command else [first(files[0]), more(files[1])]
    assert [project.ok(*command) for command in commands][-1]["retried"] == 2
    grow(project, 15)
    assert not any(project.ok(*command)["added"] for command in commands)
    project.ok("verify", "--deep")


def test_a_retry_is_part_of_the_run_everywhere(begun):
    run = begun.ok(*more(table(begun, "retry.csv", range(15, 20))))
    assert (run["name"], run["exact"], run["retried"], run["answers"]["valid"]) == ("first", "19/20", 4, 20)
    assert (run["date"], run["last_date"], run["model"]) == ("2026-10-01", "2026-10-02", "m")
    assert not begun.ok(*more("retry.csv"))["added"]
    assert begun.ok(*first("out.csv", options=["--set", "temperature=0"]))["id"] == run["id"]
    assert begun.cli("cat", "first", "retry.csv").stdout == begun.read("retry.csv")
    assert "m, continued, from 2026-10-01 to 2026-10-02, 4 subjects retried" in begun.cli("log").stdout
    assert "from 1 October 2026 to 2 October 2026, with 4 subjects retried" in begun.ok("report", "one")["text"]
    begun.ok("verify", "--deep")
    begun.ok("publish", "site")
    begun.ok("verify", "site", "--deep")
    assert begun.ok("--db", "site/zooaudit.db", "leaderboard") == begun.ok("leaderboard")
    with closing(sqlite3.connect("site/zooaudit.db")) as site:
        assert site.execute("SELECT last_date, retried FROM runs").fetchall() == [("2026-10-02", 4)]
    forge(begun.db, "run", lambda record: {"retried": 0})
    assert begun.finding("verify", "--deep")["findings"][0]["message"].endswith("do not give its retried")


@pytest.mark.parametrize("files", [["out.csv", "retry.csv"], ["retry.csv", "out.csv"], ["both.csv"]])
def test_a_failure_and_its_retry_in_one_command_mean_the_same(project, files):
    campaign(project, "one", 20)
    table(project, "out.csv", range(15), failed=range(15, 20))
    table(project, "retry.csv", range(15, 19), failed=[19])
    project.write("both.csv", project.read("out.csv") + project.read("retry.csv").partition("\n")[2])
    run = project.ok(*first(*files))
    assert (run["exact"], run["retried"], run["answers"]["failed"]) == ("19/20", 4, 1)


def test_a_finished_reply_is_never_replaced_but_may_come_again(begun):
    assert "'14' is answered twice" in begun.refused(*more(table(begun, "better.csv", [14, 15])))
    assert "another repeat" in begun.refused(*more(batch(begun, "twice", [0], choices=[{"text": "a"}] * 2)))
    run = begun.ok(*more(table(begun, "log.csv", [0, 15], [14], [1])))
    assert (run["exact"], run["retried"]) == ("3/4", 2)


def test_what_is_known_to_differ_is_refused_and_named(begun):
    retry = table(begun, "retry.csv", range(15, 20))
    for arguments, named in (
        ([retry, "--model", "n"], "model is 'n', not 'm'"),
        ([batch(begun, "other", [15], model="n")], "model is 'n', not 'm'"),
        ([batch(begun, "warm", [15], temperature=1)], "temperature is '1', not '0'"),
        ([retry, "--entrant", "Tuned"], "entrant"),
        ([retry, "--name", "second"], "keeps its name"),
    ):
        assert named in begun.refused(*more(*arguments))
    begun.ok(*more(batch(begun, "cold", [15], temperature=0, seed=7), "--attach", begun.write("p1", "Which?")))
    assert "prompt" in begun.refused(*more(retry, "--attach", begun.write("p2", "A or B?")))
    cut = batch(begun, "cut", [0], max_tokens=5, choices=[{"finish_reason": "length"}])
    together = ["record", "run", "one", cut, batch(begun, "long", range(20), max_tokens=50)]
    assert "another max_tokens" in begun.refused(*together)


def test_a_retry_is_not_taken_for_a_run_of_its_own(begun):
    command = ["record", "run", "one", table(begun, "retry.csv", range(15, 20)), "--date", "2026-10-02", "--as-is"]
    assert "--continues first" in begun.refused(*command, "--model", "m")
    begun.ok(*command, "--model", "n")


def test_nor_if_its_entrant_is_forgotten_or_only_that_is_the_same(project):
    campaign(project, "one", 20)
    project.ok(*first(table(project, "out.csv", range(15), failed=range(15, 20)), options=["--entrant", "Team"]))
    command = ["record", "run", "one", table(project, "retry.csv", range(15, 20)), "--date", "2026-10-02"]
    for options in (["--model", "m"], ["--model", "m-eu", "--entrant", "team"]):
        assert "--continues first" in project.refused(*command, *options)


def test_nor_if_only_one_choice_of_a_request_failed(project):
    campaign(project, "one", 20)
    whole, cut = [{"text": "a"}] * 2, [{"text": "a"}, {"finish_reason": "length"}]
    project.ok(
        "record",
        "run",
        "one",
        batch(project, "x", range(19), choices=whole),
        batch(project, "y", [19], choices=cut),
        "--name",
        "first",
    )
    assert "--continues first" in project.refused("record", "run", "one", batch(project, "z", [19], choices=whole))
    assert project.ok(*more("z"))["exact"] == "1"


@pytest.mark.parametrize("order", [1, -1])
def test_nor_if_it_comes_with_the_first_answers_and_without_their_errors(project, order):
    campaign(project, "one", 20)
    answers = table(project, "out.csv", range(15))
    one, other = [table(project, "errors.csv", failed=range(15, 20)), table(project, "retry.csv", range(15, 20))][
        ::order
    ]
    project.ok(*first(answers, one))
    assert "--continues first" in project.refused(*first(answers, other, options=["--name", "second", "--as-is"]))


def test_nor_if_it_comes_by_a_merge(project):
    campaign(project, "one", 20)
    shutil.copy(project.db, "theirs.db")
    project.ok(*first(table(project, "out.csv", range(15), failed=range(15, 20))))
    retry = ["record", "run", "one", table(project, "retry.csv", range(15, 20)), "--model", "m", "--date", "2026-10-02"]
    project.ok("--db", "theirs.db", *retry, "--name", "second")
    assert "Retract it there" in project.refused("merge", "theirs.db")
    project.ok("--db", "theirs.db", "retract", "second", "--reason", "It continues first")
    project.ok("merge", "theirs.db")
    assert project.ok(*more("retry.csv"))["exact"] == "1"


def test_a_file_that_two_runs_began_with_counts_once(begun):
    begun.ok(*first("out.csv", options=["--set", "temperature=0", "--name", "twin"]))
    begun.ok(*more(table(begun, "retry.csv", range(15, 20))))
    begun.ok(*more(table(begun, "other.csv", wrong=range(15, 20)))[:-1], "twin")
    assert overall(begun.ok("leaderboard")) == {"m": "19/20"}


def test_after_growth_a_retry_is_asked_nothing_new_and_a_top_up_all_of_it(begun):
    grow(begun, 30)
    assert begun.ok(*more(table(begun, "retry.csv", range(15, 20))))["answers"]["not_asked"] == 10
    run = begun.ok(*more(table(begun, "new.csv", range(20, 26)), date="2026-11-01"))
    assert (run["exact"], run["answers"]) == ("5/6", {"valid": 26, "invalid": 0, "failed": 0, "missing": 4})
    grow(begun, 40)
    begun.ok("retract", "first", "--reason", "Misnamed")
    again = begun.ok(*first("out.csv", "retry.csv", "new.csv"))
    assert (again["exact"], again["answers"]["not_asked"]) == ("5/6", 10)
    begun.ok("verify", "--deep")


def test_a_top_up_counts_from_its_own_date(begun):
    begun.ok("record", "run", "one", table(begun, "n.csv", range(20)), "--model", "n", "--date", "2026-10-05")
    grow(begun, 30)
    begun.ok(*more(table(begun, "new.csv", range(20, 30)), date="2026-11-01"))
    begun.ok("publish", "site")
    for db in ([], ["--db", "site/zooaudit.db"]):
        board = begun.ok(*db, "leaderboard")
        assert (board["counted"], overall(board)) == ({"one": 20}, {"n": "1", "m": "7/10"})


def test_an_archive_is_checked_again_for_the_new_files(begun):
    retry = table(begun, "retry.csv", range(15, 20))
    for name, files in (("early", ["out.csv"]), ("late", ["out.csv", retry])):
        packed = begun.write(f"{name}.zip", as_zip({file: begun.read(file) for file in files}))
        begun.ok("record", "archive", packed, "--date", "2026-10-03", "--name", name)
    held = begun.ok(*more(retry))["archives"]
    assert {each["archive"]: each["verdict"] for each in held} == {"early": "absent", "late": "identical"}
    begun.ok("verify", "--deep")


def test_both_sides_of_a_merge_may_continue_a_run(begun):
    shutil.copy(begun.db, "theirs.db")
    begun.ok(*more(table(begun, "ours.csv", [15, 16])))
    begun.ok("--db", "theirs.db", *more(table(begun, "theirs.csv", [17, 18, 19])))
    assert "Continue it here" in begun.refused("merge", "theirs.db")
    begun.ok(*more("theirs.csv"))
    begun.ok("merge", "theirs.db")
    begun.ok("--db", "theirs.db", "merge", begun.db)
    for db in ([], ["--db", "theirs.db"]):
        assert overall(begun.ok(*db, "leaderboard")) == {"m": "19/20"}
        begun.ok(*db, "verify", "--deep")


def test_a_merge_shows_that_a_file_was_asked_less(project):
    campaign(project, "one", 20)
    shutil.copy(project.db, "theirs.db")
    project.ok("--db", "theirs.db", *first(table(project, "out.csv", range(15), range(15, 20))))
    grow(project, 30)
    assert project.ok(*first("out.csv"))["exact"] == "1/2"
    assert project.ok("merge", "theirs.db")["stale"] == ["one"]
    assert project.figures("--accept")["changed"] == ["asked"]
    assert overall(project.ok("leaderboard")) == {"m": "3/4"}
    project.ok("verify", "--deep")


def test_runs_that_an_earlier_release_split_can_be_joined(project, second_release):
    campaign(project, "one", 20)
    project.db.unlink()
    second_release("record", "campaign", "one")
    second_release(*first(table(project, "out.csv", range(15), failed=range(15, 20))))
    second_release(
        "record",
        "run",
        "one",
        table(project, "retry.csv", range(15, 20)),
        "--model",
        "m",
        "--date",
        "2026-10-02",
        "--name",
        "second",
    )
    (note,) = project.ok("recompute", "--accept")["notes"]
    assert "retract 'second' and record its files with --continues first" in note
    assert project.ok("leaderboard")["entrants"][0]["notes"] == ["mean of 2 runs", "20 answers failed or missing"]
    project.ok("retract", "second", "--reason", "It is the retry of first")
    project.ok(*more("retry.csv"))
    assert overall(project.ok("leaderboard")) == {"m": "1"}
    project.ok("verify", "--deep")


def inspect_log(right, arguments=None, served="local", failed=()):
    def sample(n):
        output = {"model": served, "choices": [{"message": {"content": "ba"[n < right]}, "stop_reason": "stop"}]}
        return {"id": n, "epoch": 1} | ({"error": {"message": "timeout"}} if n in failed else {"output": output})

    header = {"model": "hf/local", "created": "2026-10-01T12:00:00", "model_args": arguments or {}}
    return {"log.json": json.dumps({"eval": header, "samples": [sample(n) for n in range(20)]})}


def lm_eval(right, **config):
    summary = {"results": {}, "configs": {}, "model_name": "org/m", "date": OCTOBER, "config": config}
    samples = as_jsonl({"doc_id": n, "resps": [["ba"[n < right]]]} for n in range(20))
    return {"results.json": json.dumps(summary), "samples.jsonl": samples}


def recording(project, name, files):
    return ["record", "run", "one", *(project.write(f"{name}/{f}", text) for f, text in files.items()), "--name", name]


def test_the_log_of_a_retry_repeats_what_was_finished(project):
    campaign(project, "one", 20)
    project.ok(*recording(project, "first", inspect_log(18, failed=[3, 4])))
    command = recording(project, "retry", inspect_log(18))
    assert "--continues first" in project.refused(*command)
    run = project.ok(*command[:-2], "--continues", "first")
    assert (run["exact"], run["retried"], run["answers"]["valid"]) == ("9/10", 2, 20)


HARNESSES = {
    "weights": (inspect_log(5, {"model_path": "/home/me/a"}), inspect_log(15, {"model_path": "/home/me/b"}), 2),
    "a device": (inspect_log(5, {"device": "cpu", "api_key": "k"}), inspect_log(15, {"batch_size": 8}), 1),
    "served": (inspect_log(5, served="m-05"), inspect_log(15, served="m-08"), 2),
    "revision": (lm_eval(5, model_revision="step1"), lm_eval(15, model_revision="step9"), 2),
    "commit": (
        lm_eval(5, model_revision="main", model_sha="a1"),
        lm_eval(15, model_revision="main", model_sha="b2"),
        2,
    ),
    "adapter": (
        lm_eval(5, model_args="pretrained=org/m"),
        lm_eval(15, model_args="pretrained=org/m,peft=/home/me/x"),
        2,
    ),
    "spelling": (lm_eval(5, model_args="dtype=half, device=cuda"), lm_eval(15, model_args={"dtype": "half"}), 1),
}


@pytest.mark.parametrize(("one", "other", "entrants"), HARNESSES.values(), ids=HARNESSES)
def test_what_a_harness_says_of_its_model_parts_runs_also_after_an_upgrade(
    project, second_release, one, other, entrants
):
    campaign(project, "one", 20)
    second_release("--db", "old.db", "record", "campaign", "one")
    for name, files in (("x", one), ("y", other)):
        project.ok(*recording(project, name, files))
        second_release("--db", "old.db", *recording(project, name, files))
    second_release("--db", "old.db", "record", "archive", "x", "--date", "2026-10-02")
    (before,) = project.json("--db", "old.db", "recompute", status=entrants - 1)["campaigns"]
    assert len(before["readings"]) == 2 * (entrants - 1)
    project.ok("--db", "old.db", "recompute", "--accept")
    for db in ([], ["--db", "old.db"]):
        assert sorted(overall(project.ok(*db, "leaderboard")).values()) == (
            ["1/2"] if entrants == 1 else ["1/4", "3/4"]
        )
        assert not project.ok(*db, *recording(project, "x", one))["added"]
        assert "/me/" not in project.cli(*db, "show", "y").stdout
        project.ok(*db, "verify", "--deep")
    assert "holds the identical result file of x" in project.ok("--db", "old.db", "report", "one")["text"]
