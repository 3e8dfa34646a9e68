"""What a result file itself says: where a reply ends, why it failed, what a letter or an id stands for."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import as_csv, as_jsonl, as_xlsx, exact
from test_replies import LABELS
from test_result_replies import CAT, anthropic_row, log, output, with_parts
from test_result_replies import read as read
from test_results import STATED, chat, claude, gemini, openai_row, response, sample

import zooaudit
from zooaudit.answers import Shape
from zooaudit.answers.replies import ENDLESS, answer_in
from zooaudit.errors import AuditError
from zooaudit.frozen import Reply, Tally
from zooaudit.scoring.answer_reader import AnswerReader

BIRDS = ["tern", "gull", "skua", "auk"] * 3
RECORD = ("record", "run", "birds", "r", *STATED)


def write_campaign(project, labels=BIRDS, ids=None):
    project.write("campaign.toml", LABELS)
    project.write("gold.csv", as_csv([["id", "label"], *zip(ids or range(len(labels)), labels, strict=True)]))
    return project


@pytest.fixture
def terns(project):
    write_campaign(project).ok("record", "campaign", ".")
    return project


def words(text, **more):
    return {"type": "text", "text": text, **more}


def messages(*texts, id="a"):
    items = [{"type": "message", "content": [{"type": "output_text", "text": text}]} for text in texts]
    return openai_row(id, response("") | {"output": items})


def inspected(*parts):
    completion = "\n".join(part["text"] for part in parts if "text" in part)
    return log(output({"message": {"content": list(parts)}}, completion=completion))


@pytest.mark.parametrize(
    "row",
    [
        anthropic_row({"content": [words("Wait."), {"type": "server_tool_use"}, words("c"), words("at")]}),
        anthropic_row({"content": [words("cat"), {"type": "web_search_tool_result"}, words("\n")]}),
        with_parts({"text": "Wait."}, {"executableCode": {"code": "1"}}, {"text": "c"}, {"text": "at"}),
        messages('{"notes": "a', "cat", ""),
        inspected(words("Wait."), {"type": "tool_use"}, words("cat")),
        inspected(words("c"), words("at", citations=[{"type": "url"}])),
    ],
)
def test_the_reply_is_the_last_stretch_of_text(read, row):
    assert read([row]) == {"a": [CAT]}


CHANNELS = [
    'analysisA {"category": "gull"}? No.assistantfinaltern',
    "analysisAnswer: gull.assistantanalysisNo.assistantfinalAnswer: tern",
    '<|channel|>analysis<|message|>{"category": "gull"}<|end|><|start|>assistant<|channel|>final<|message|>tern<|return|>',
    "<|channel|>final <|constrain|>text<|message|>tern",
]


@pytest.mark.parametrize("extract", ["", "extract = '(tern|gull)'\n"])
def test_a_thought_in_a_channel_is_no_answer(project, extract):
    write_campaign(project, ["tern"] * 6).append("campaign.toml", extract)
    project.ok("record", "campaign", ".")
    endless = ['analysisIt may be {"category": "tern"}', "<|channel|>analysis<|message|>Answer: tern"]
    project.write("r", as_jsonl({"subject": n, "text": text} for n, text in enumerate(CHANNELS + endless)))
    run = project.ok(*RECORD)
    assert (run["exact"], run["answers"]["invalid"]) == ("2/3", 2)
    assert (answer_in(endless[0], ()), answer_in("analysis", ())) == (ENDLESS, "analysis")
    project.ok("verify", "--deep")


PIECES = ["analysis", "So. ", "assistantfinal", "assistantanalysis", '{"category": "a"}', "Answer: b", "\n", "<|end|>"]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_channels_are_read_in_bulk_as_they_are_one_by_one(text):
    reader = AnswerReader(Shape({"category": "category"}), None, lambda: Tally([], [], [], []))
    assert reader.read([Reply("a", 0, "text", text)]).values == [answer_in(text, set())]


def test_a_reply_that_fills_its_cell_was_cut(read):
    rows = [["a", "x" * 32_766 + " ", ""], ["b", "x" * 32_766, ""], ["c", "cat", "x" * 32_767]]
    found = read(as_xlsx(run=[["subject", "text", "prompt"], *rows]))
    assert found == {"a": [("failed", "cut off by the workbook")], "b": [("text", "x" * 32_766)], "c": [CAT]}


def errored(error):
    return {"custom_id": "a", "result": {"type": "errored", "error": {"type": "error", "error": error}}}


def incomplete(reason):
    return openai_row("a", response("cat", "incomplete") | {"incomplete_details": {"reason": reason}})


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (incomplete("max_output_tokens"), "token limit"),
        (incomplete("content_filter"), "refusal (content_filter)"),
        (incomplete("max_messages"), "incomplete (max_messages)"),
        ({"key": "a", "response": gemini("cat", "IMAGE_RECITATION")}, "refusal (image_recitation)"),
        ({"key": "a", "error": {"code": 8, "status": "RESOURCE_EXHAUSTED"}}, "error (resource_exhausted)"),
        (errored({"type": "overloaded_error", "message": "at /home/me"}), "error (overloaded_error)"),
        (errored({"type": "/home/me"}), "error"),
        ({"subject": "a", "error": "secret_word"}, "error"),
        ({"subject": "a", "text": "cat", "finish_reason": "bad key sk-1"}, "unknown stop reason"),
        (anthropic_row({"content": [words("No"), {"type": "fallback"}, words("cat")]}), "another model answered"),
        (anthropic_row(claude("cat") | {"usage": {"iterations": [{"type": "fallback_message"}]}}), "another model answered"),
        (log(output({"message": {"content": "cat"}}, fallback={"fallback_model": "n"})), "another model answered"),
    ],
)  # fmt: skip
def test_a_failure_has_the_providers_code_and_never_its_message(read, row, reason):
    assert read([row]) == {"a": [("failed", reason)]}


def stopped(reason, count=12):
    rows = enumerate(BIRDS)
    return as_jsonl({"subject": n, "text": bird, "finish_reason": reason if n < count else None} for n, bird in rows)


def test_an_unknown_stop_reason_is_asked_about_and_the_answer_is_kept(terns):
    terns.write("r", stopped("Done"))
    assert "--finished done" in terns.refused(*RECORD)
    assert "known to mean a failure" in terns.refused(*RECORD, "--finished", "length")
    assert terns.ok(*RECORD, "--finished", "DONE", "--finished", "whole")["exact"] == "1"
    assert terns.ok(*RECORD, "--as-is", "--name", "failed")["exact"] == "0"
    terns.ok("retract", "failed", "--reason", "They were whole")
    terns.write("r", stopped("done", 3))
    run = terns.ok(*RECORD, "--name", "few")
    assert (run["exact"], run["unknown_stops"]) == ("3/4", ["done"])
    terns.ok("verify", "--deep")


def lettered(labels, turn, reply="ANSWER: {}"):
    """A log of right answers. Each sample's choices are turned by `turn(n)` places."""
    samples = []
    for n, label in enumerate(labels):
        choices = BIRDS[turn(n) : turn(n) + 4]
        letter = "ABCD"[choices.index(label)]
        samples.append(sample(n, reply.format(letter), choices=choices, target=letter))
    return json.dumps(log(*samples))


@pytest.mark.parametrize("reply", ["ANSWER: {}", "({})", "Answer: {}) I think", '{{"category": "{}"}}'])
def test_a_letter_stands_for_the_samples_own_choice(terns, reply):
    terns.write("r", lettered(BIRDS, lambda n: n % 3, reply))
    assert terns.ok(*RECORD)["exact"] == "1"
    terns.ok("verify", "--deep")


def test_letters_stay_if_the_reference_has_them_and_they_were_not_shuffled(project):
    write_campaign(project, "ABCD" * 3).ok("record", "campaign", ".")
    project.write("r", lettered(BIRDS, lambda n: 1 + n % 3))
    assert "the choices' own words" in project.refused(*RECORD)
    project.write("r", lettered(BIRDS, lambda n: 0))
    assert project.ok(*RECORD)["exact"] == "1"


def of_two(swapped, wording="{}"):
    """Right answers to 12 questions. Before the first few were swapped, their letters were A, B, A, B and so on."""
    samples = []
    for n in range(12):
        choices, letter = [wording.format(bird, n) for bird in BIRDS[:2]], "AB"[(n + (n < swapped)) % 2]
        samples.append(sample(n, f"ANSWER: {letter}", choices=choices[:: -1 if n < swapped else 1], target=letter))
    return json.dumps(log(*samples))


def test_shuffled_letters_need_a_reference_of_the_same_shuffle(project):
    write_campaign(project, "AB" * 6).ok("record", "campaign", ".")
    project.write("r", of_two(5, "{} {}"))
    assert "5 are not the reference's answer" in project.refused(*RECORD)
    project.write("r", of_two(1))
    assert "different orders" in project.refused(*RECORD)
    write_campaign(project, "BB" + "AB" * 5).ok("record", "campaign", ".")
    assert project.ok(*RECORD)["exact"] == "1"


@pytest.mark.parametrize("labels", [["gull", "skua + tern"], ["B", "A + C"]])
def test_several_letters_stand_for_the_set_of_their_choices(project, labels):
    right = ["A, C", "c,a", "AC", "A C", "A and C", "A, and C.", "(A), (C)", "**A**, **C**", "A/C", "A + C", "A,C. So"]
    replies = ["B", *right, "A", "A, B, C", "A, C, E", "A or C"]
    write_campaign(project, [labels[n > 0] for n in range(16)]).ok("record", "campaign", ".")
    samples = [
        sample(n, f"ANSWER: {reply}", choices=BIRDS[:4], target=["A", "C"] if n else ["B"])
        for n, reply in enumerate(replies)
    ]
    plan = {"steps": [{"solver": "multiple_choice", "params": {"multiple_correct": True}}]}
    project.write("r", json.dumps(log(*samples) | {"plan": plan}))
    assert project.ok(*RECORD)["exact"] == "3/4"
    project.ok("verify", "--deep")


@pytest.mark.parametrize(
    "write",
    [
        lambda targets: json.dumps(log(*(sample(n, BIRDS[n], target=[each]) for n, each in enumerate(targets)))),
        lambda targets: as_jsonl({"doc_id": n, "target": t, "resps": [[BIRDS[n]]]} for n, t in enumerate(targets)),
        lambda targets: as_jsonl({"doc_id": n, "target": t, "filtered_resps": BIRDS[n]} for n, t in enumerate(targets)),
    ],
)
def test_targets_must_mostly_be_the_reference(terns, write):
    terns.write("r", write(BIRDS[::-1]))
    assert "targets" in terns.refused(*RECORD)
    for at, targets in enumerate([BIRDS[2::-1] + BIRDS[3:], ["tern"] * 12, list("0123") * 3]):
        terns.write("r", write(targets))
        assert terns.ok(*RECORD, "--name", f"run {at}")["exact"] == "1"


NEARLY = ["gull", *BIRDS[1:]]


def beside(name, cells):
    return as_csv([["subject", "answer", name], *zip(range(12), NEARLY, cells, strict=True)])


@pytest.mark.parametrize(("name", "cell"), [("mine", "tern"), ("mine", "I see a tern here"), ("bird_type", "auk")])
def test_a_gold_column_need_not_be_perfect_to_be_asked_about(terns, name, cell):
    terns.write("r", beside(name, [cell] * 12))
    assert f"also has {name!r}" in terns.refused(*RECORD)
    assert terns.ok(*RECORD, "--answer-field", "answer")["exact"] == "11/12"


@pytest.mark.parametrize(
    ("name", "cells"), [("expert", BIRDS), ("site", ["north"] * 12), ("prompt", ["A tern or a gull?"] * 12)]
)
def test_a_column_that_is_the_gold_or_holds_no_answers_casts_no_doubt(terns, name, cells):
    terns.write("r", beside(name, cells))
    assert terns.ok(*RECORD)["exact"] == "11/12"


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ({"doc_id": "a", "filtered_resps": "cat"}, {}),
        ({"doc_id": "a", "filtered_resps": ["cat"]}, {}),
        ({"doc_id": "a", "resps": "cat", "filtered_resps": "dog"}, {}),
        ({"doc_id": "a", "resps": ["cat"], "filtered_resps": "dog"}, {}),
        ({"doc_id": "a", "mine": "cat", "filtered_resps": "dog"}, {"answer_field": "mine"}),
        ({"subject": "a", "body": chat("cat")}, {"answer_field": "body"}),
        ({"subject": "a", "body": json.dumps(gemini("cat"))}, {"answer_field": "body"}),
        ({"subject": "a"} | claude("cat"), {}),
        ({"subject": "a", "text": {"format": {}}, "error": None} | response("cat"), {}),
        ({"subject": "a", "answer": "dog"} | chat("cat"), {"answer_field": "choices"}),
        ({"ids": ["a"], "turns": ["Which?", "cat"]}, {"subject_field": "ids.0", "answer_field": "turns.-1"}),
    ],
)
def test_ordinary_rows_are_read(read, row, options):
    assert read([row], **options) == {"a": [CAT]}


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ({"doc_id": "a", "filtered_resps": ["1.5", "False"]}, {}, "several requests"),
        ({"doc_id": "a", "filtered_resps": [["1.5", "False"], ["2.5", "True"]]}, {}, "no list of replies"),
        ({"subject": "a", "answer": "dog"} | chat("cat"), {}, "different answers"),
        ({"subject": "a", "turns": ["cat"]}, {"answer_field": "turns.1"}, "only a list of 1"),
    ],
)
def test_unclear_rows_are_refused(read, row, options, message):
    with pytest.raises(AuditError, match=message):
        read([row], **options)


def test_an_answer_with_a_bodys_key_is_no_body(read):
    row = {"subject": "a", "mine": {"candidates": ["cat", "dog"], "category": "cat"}}
    ((form, content),) = read([row], answer_field="mine")["a"]
    assert (form, json.loads(content)) == ("answer", row["mine"])


def test_vertex_dates_its_rows(terns):
    row = {"status": "", "processed_time": "2026-10-02 20:21:38.212000 UTC"}
    terns.write("r", as_jsonl(row | {"custom_id": n, "response": claude(bird)} for n, bird in enumerate(BIRDS)))
    run = terns.ok("record", "run", "birds", "r")
    assert (run["date"], run["exact"]) == ("2026-10-02", "1")


def answered(spelling):
    return as_csv([["subject", "text"], *([spelling.format(n), bird] for n, bird in enumerate(BIRDS))])


@pytest.mark.parametrize(("ours", "theirs"), [("{}", "{}.0"), ("{}.0", "{}"), ("{}.0", "{}.0")])
def test_an_id_with_decimals_is_the_whole_number(project, ours, theirs):
    write_campaign(project, ids=[ours.format(n) for n in range(12)]).ok("record", "campaign", ".")
    project.write("r", answered(theirs))
    assert (project.ok(*RECORD)["exact"], project.ok(*RECORD)["added"]) == ("1", False)
    project.ok("verify", "--deep")


def test_a_rewritten_id_is_the_number_with_decimals(project):
    write_campaign(project, ids=[f"{n}.0" for n in range(12)]).ok("record", "campaign", ".")
    project.write("r", answered("req-{}"))
    run = project.ok(*RECORD, "--subject-rewrite", "req-(.+)", r"\1")
    assert (run["exact"], run["not_rewritten"]) == ("1", 0)
    project.ok("verify", "--deep")


def test_a_continuation_is_read_as_the_run_was(terns):
    rows = [{"key": f"req-{n}", "mine": bird, "finish_reason": "done"} for n, bird in enumerate(BIRDS)]
    terns.write("r", as_jsonl(rows[:4]))
    options = ("--subject-field", "key", "--answer-field", "mine", "--finished", "done")
    terns.ok(*RECORD, *options, "--subject-rewrite", "req-(.+)", r"\1", "--name", "run")
    terns.write("r", as_jsonl(rows[4:8]))
    assert terns.ok(*RECORD, "--continues", "run")["exact"] == "2/3"
    terns.write("r", as_csv([["subject", "text"], *([f"req-{n}", BIRDS[n]] for n in range(8, 12))]))
    assert terns.ok(*RECORD, "--continues", "run")["exact"] == "1"
    terns.ok("verify", "--deep")


def test_ids_are_rewritten_by_a_pattern_that_is_kept(terns):
    rewrite = ("--subject-rewrite", "req-(.+)", r"\1")
    terns.write("r", answered("req-{}").replace("req-11", "11"))
    assert "--subject-rewrite" in terns.refused(*RECORD)
    assert "linear time" in terns.refused(*RECORD, "--subject-rewrite", "(?=r)", "")
    assert "'1' of both" in terns.refused(*RECORD, "--subject-rewrite", "req-(1).*", r"\1")
    run = terns.ok(*RECORD, *rewrite)
    assert (run["exact"], run["not_rewritten"]) == ("1", 1)
    assert not zooaudit.record_run("birds", "r", model="m", date="2026-10-01", subject_rewrite=rewrite[1:]).added
    terns.ok("verify", "--deep")
    terns.write("copies/r", answered("{}"))
    assert terns.finding("check", "copies", "./r")["verdict"] != "equivalent"
    assert terns.finding("check", "copies", "./r", *rewrite)["verdict"] == "equivalent"


@pytest.mark.parametrize(("folder", "prefix"), [("logs/set", ""), ("logs", "set-")])
def test_each_task_of_an_eval_set_is_a_run(terns, folder, prefix):
    right = [sample(n, bird) for n, bird in enumerate(BIRDS)]
    failed = [*right[:5], sample(5, "", error={"message": "x"})]
    for name, model, samples in [("1", "a", failed), ("2", "b", right[:6]), ("3", "a", right)]:
        terns.write(
            f"logs/set/{name}.json", json.dumps(log(*samples, model=f"lab/{model}", task="t", task_id=model * 9))
        )
    terns.write("logs/set/eval-set.json", json.dumps({"eval_set_id": "x", "tasks": []}, indent=2))
    terns.write("logs/set/logs.json", json.dumps({"1.json": log()}, indent=2))
    found = terns.ok("record", "run", "birds", folder)
    runs = {run["name"]: (run["exact"], run["retried"]) for run in found["runs"]}
    assert runs == {f"{prefix}lab-a-t-aaaaaa": ("1", 1), f"{prefix}lab-b-t-bbbbbb": ("1/2", 0)}
    assert len(found["passed_over"]) == 2
    assert not any(run["added"] for run in terns.ok("record", "run", "birds", folder)["runs"])


def test_a_run_may_be_called_logs(terns):
    terns.write("runs/logs.json", as_jsonl({"subject": n, "text": bird} for n, bird in enumerate(BIRDS)))
    assert [run["name"] for run in terns.ok("record", "run", "birds", "runs", *STATED)["runs"]] == ["logs"]


def by_second_release(project, release, content, *options, labels=BIRDS):
    write_campaign(project, labels).write("r", content)
    release("record", "campaign", ".")
    return release(*RECORD, "--name", "run", *options)["exact"]


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (as_jsonl(openai_row(n, chat("tern", "content_filter" if n else "stop")) for n in range(13)), BIRDS),
        (stopped("done", 3), BIRDS),
        (lettered(BIRDS, lambda n: 0), "ABCD" * 3),
        (beside("expert", BIRDS), BIRDS),
    ],
    ids=["wording", "a few unknown stops", "letters", "gold beside"],
)
def test_what_the_second_release_read_rightly_stays_current(project, second_release, content, labels):
    by_second_release(project, second_release, content, labels=labels)
    assert not project.ok(*RECORD, "--name", "run")["added"]
    assert project.figures()["status"] == "current"
    project.figures("--accept")
    project.ok("verify", "--deep")


@pytest.mark.parametrize(
    "content",
    [
        as_jsonl(messages("Wait.", bird, id=n) for n, bird in enumerate(BIRDS)),
        as_jsonl({"subject": n, "text": f"analysisHm.assistantfinal{bird}"} for n, bird in enumerate(BIRDS)),
        lettered(BIRDS, lambda n: n % 3),
    ],
    ids=["messages", "channels", "choices"],
)
def test_what_the_second_release_misread_is_corrected(project, second_release, content):
    assert by_second_release(project, second_release, content, "--as-is") == "0"
    assert project.figures(status=1)["status"] == "stale"
    assert exact(project.figures("--accept")["runs"]) == {"run": "1"}
    project.ok("verify", "--deep")


@pytest.mark.parametrize(
    ("content", "labels", "step"),
    [
        (stopped("done"), BIRDS, "--finished done"),
        (beside("mine", ["tern"] * 12), BIRDS, "--answer-field"),
        (of_two(2), "AB" * 6, "different orders"),
    ],
    ids=["stops", "gold", "shuffle"],
)
def test_what_the_second_release_did_not_ask_is_stale(project, second_release, content, labels, step):
    by_second_release(project, second_release, content, labels=labels)
    found = project.figures(status=1)
    assert (found["status"], step in found["message"]) == ("stale", True)
    assert any("(refused)" in note for note in project.ok("verify", "--deep")["notes"])
