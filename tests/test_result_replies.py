"""What a row of a result file is taken to say: stop reasons, tool calls, repeats, rival answers and unknown parts."""

import json
import random
from fractions import Fraction

import pytest
from support import as_csv, as_jsonl, exact
from test_leaderboard import campaign
from test_results import HEADER, RIGHT, STATED, WRONG, chat, claude, eval_log, gemini, openai_row, response, sample

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.results import FORMATS, Options, read_results
from zooaudit.readers.results.reader import Format

COUNTS = {"adults": 3, "chicks": 1}
CAT, ERROR, ABSENT = ("text", "cat"), ("failed", "error"), ("failed", "")


@pytest.fixture
def read(project):
    """The replies in some files, each given as rows or as its content, by subject."""

    def read(*files, fields=("category",), **options):
        contents = [as_jsonl(file) if isinstance(file, list) else file for file in files]
        paths = [File.at(project.write(f"r{at}", content)) for at, content in enumerate(contents)]
        found = {}
        for reply in read_results(paths, Options(fields=list(fields), **options)).in_order:
            found.setdefault(reply.subject, []).append((reply.form, reply.content))
        return found

    return read


def log(*samples, **header):
    return {"eval": HEADER["eval"] | header, "samples": list(samples)}


def output(*choices, epoch=1, id="a", **more):
    return {"id": id, "epoch": epoch, "output": {"choices": list(choices), **more}}


def anthropic_row(message):
    return {"custom_id": "a", "result": {"type": "succeeded", "message": message}}


def with_items(*items):
    return openai_row("a", response(WRONG) | {"output": [*response(WRONG)["output"], *items]})


def with_parts(*parts):
    return {"key": "a", "response": {"candidates": [{"content": {"parts": list(parts)}}]}}


STOPPED = {
    "chat": lambda reason: [openai_row("a", chat("cat", reason))],
    "completions": lambda reason: [openai_row("a", {"choices": [{"text": "cat", "finish_reason": reason}]})],
    "Anthropic": lambda reason: [anthropic_row(claude("cat", reason))],
    "Gemini": lambda reason: [{"key": "a", "response": gemini("cat", reason)}],
    "Inspect": lambda reason: [log(sample("a", "cat", reason=reason))],
    "native": lambda reason: [{"subject": "a", "text": "cat", "finish_reason": reason}],
    "table": lambda reason: as_csv([["subject", "text", "Stop Reason"], ["a", "cat", reason]]),
    "table of bodies": lambda reason: as_csv([["subject", "response"], ["a", json.dumps(chat("cat", reason))]]),
}


@pytest.mark.parametrize("format", STOPPED)
def test_only_a_known_stop_reason_means_finished(read, format):
    for reason in (None, "stop", "STOP", 1, "FinishReason.STOP", "end_turn", "stop_sequence", "eos"):
        assert read(STOPPED[format](reason)) == {"a": [CAT]}
    for reason in ("abort", "schema_enforcement_failed"):
        assert read(STOPPED[format](reason)) == {"a": [("failed", f"error ({reason})")]}
    for reason in ("server_timeout", "OTHER", 0, 5, "new", "unknown"):
        word = str(reason).lower()
        assert read(STOPPED[format](reason)) == {"a": [("failed", f"unknown stop reason ({word})")]}
        assert read(STOPPED[format](reason), finished=[word]) == {"a": [CAT]}
    assert read(STOPPED[format]("error")) == {"a": [ERROR]}
    assert read(STOPPED[format](2)) == {"a": [("failed", "token limit")]}
    assert read(STOPPED[format](["stop"])) == {"a": [("failed", "unknown stop reason")]}


def test_a_stop_reason_counts_on_the_way_to_a_named_key(read):
    rows = [{"subject": "a", "out": {"words": "cat", "stop_reason": "max_tokens"}}]
    assert read(rows, answer_field="out.words") == {"a": [("failed", "token limit")]}
    with pytest.raises(AuditError, match="has no key"):
        read([{"subject": "a", "out": ["cat"]}], answer_field="out.words")


CALLED = {
    "chat": lambda calls: openai_row(
        "a", chat(WRONG, "tool_calls", tool_calls=[{"function": {"arguments": json.dumps(each)}} for each in calls])
    ),
    "chat, custom": lambda calls: openai_row(
        "a", chat(WRONG, tool_calls=[{"type": "custom", "custom": {"input": json.dumps(each)}} for each in calls])
    ),
    "Responses": lambda calls: with_items(*({"type": "function_call", "arguments": json.dumps(c)} for c in calls)),
    "Responses, custom": lambda calls: with_items(*({"type": "custom_tool_call", "input": json.dumps(c)} for c in calls)),
    "Anthropic": lambda calls: anthropic_row(
        {"content": [*({"type": "tool_use", "input": each} for each in calls), {"type": "text", "text": WRONG}]}
    ),
    "Gemini": lambda calls: with_parts(*({"function_call": {"args": each}} for each in calls), {"text": WRONG}),
    "Inspect": lambda calls: log(
        output({"message": {"content": WRONG, "tool_calls": [{"arguments": c} for c in calls]}}, completion=WRONG)
    ),
}  # fmt: skip


@pytest.mark.parametrize("format", CALLED)
def test_a_tool_call_beats_the_text_beside_it(read, format):
    def said(*calls, **options):
        return read([CALLED[format](calls)], **options)["a"][0]

    assert json.loads(said({"zoom": 2}, COUNTS)[1]) == COUNTS
    assert said({"answer": "cat"}, {"zoom": 2}) == CAT
    assert json.loads(said({"answer": COUNTS})[1]) == COUNTS
    assert json.loads(said({"answer": "cat", "sure": True})[1]) == {"answer": "cat", "sure": True}
    assert json.loads(said({"answer": 3}, fields=["answer"])[1]) == {"answer": 3}


def test_rarer_places_for_an_openai_reply(read):
    answered = [{"type": "function_call", "call_id": "c"}, {"type": "function_call_output", "call_id": "c"}]
    for row, said in [
        (openai_row("a", chat(WRONG, "function_call", function_call={"arguments": "cat"})), CAT),
        (openai_row("a", chat(None, audio={"transcript": "cat"})), CAT),
        (openai_row("a", chat([{"type": "thinking", "text": "dog"}, {"type": "text", "text": "cat"}])), CAT),
        (openai_row("a", chat("cat")) | {"error": float("nan")}, CAT),
        (openai_row("a", chat([{"type": "refusal"}])), ("failed", "refusal")),
        (openai_row("a", {"choices": []}), ERROR),
        (with_items(*answered, {"type": "web_search_call"}), ("text", WRONG)),
        (with_items({"type": "function_call", "arguments": "{", "status": "incomplete"}), ("failed", "incomplete")),
    ]:
        assert read([row]) == {"a": [said]}


@pytest.mark.parametrize(
    "row",
    [
        openai_row("a", {"object": "list", "data": []}),
        openai_row("a", "cat"),
        openai_row("a", {"choices": ["cat"]}),
        openai_row("a", {"choices": [{"delta": {"content": "cat"}}]}),
        openai_row("a", chat({"category": "cat"})),
        openai_row("a", chat([{"type": "new", "text": "cat"}])),
        openai_row("a", chat("cat", tool_calls=[{"type": "new"}])),
        with_items({"type": "new"}),
        anthropic_row({"content": [{"type": "new"}]}),
        anthropic_row({"content": [{"type": "text", "text": 3}]}),
        anthropic_row({"content": "cat"}),
        with_parts({"new": "cat"}),
        {"key": "a", "response": {"category": "cat"}},
        {"key": "a", "request": {}, "status": "", "processed_time": "", "response": {"predictions": []}},
        log("cat"),
        log(output({"message": {"content": [{"type": "new"}]}})),
        log(sample("a", "cat"), config={"epochs": "3"}),
        {"doc_id": "a", "resps": [["cat"], ["dog"]]},
    ],
)
def test_what_is_not_understood_is_refused(read, row):
    with pytest.raises(AuditError, match=r"r0, row 1: .* not clear what the model answered"):
        read([row])


def test_a_key_given_twice_is_refused_in_an_envelope_too(read):
    line = json.dumps(openai_row("a", chat("cat")))
    for key in ("custom_id", "choices", "finish_reason", "content"):
        with pytest.raises(AuditError, match="a key twice"):
            read(line.replace(f'"{key}"', f'"{key}": null, "{key}"'))


REPEATED = {
    "chat": lambda id, texts: openai_row(id, {"choices": [chat(text)["choices"][0] for text in texts]}),
    "Gemini": lambda id, texts: {"key": id, "response": {"candidates": [gemini(t)["candidates"][0] for t in texts]}},
    "Inspect": lambda id, texts: log(output(*({"message": {"content": t}} for t in texts), id=id, completion=texts[0])),
    "lm-eval": lambda id, texts: {"doc_id": id, "resps": [texts]},
}


@pytest.mark.parametrize("format", REPEATED)
def test_choices_are_averaged_within_the_subject(birds, format):
    rng = random.Random(format)
    for name in "xyz":
        texts = rng.choices([RIGHT, WRONG], k=rng.randint(2, 6))
        run = birds.record_run(birds.write("r", as_jsonl([REPEATED[format]("é1", texts)])), name=name)
        assert (run["exact"], run["answers"]["valid"]) == (
            str(Fraction(texts.count(RIGHT), 3 * len(texts))),
            len(texts),
        )


def test_what_an_inspect_log_declares_and_lacks_is_missing(read):
    declared = {"config": {"epochs": 2}, "dataset": {"sample_ids": ["a", 7]}}
    stopped = [log(sample("a", "cat", metadata={"image": "x"}), **declared)]
    assert read(stopped) == {"a": [CAT, ABSENT], "7": [ABSENT, ABSENT]}
    assert read(stopped, [log(sample(7, "cat", 2), **declared)]) == {"a": [CAT, ABSENT], "7": [ABSENT, CAT]}
    assert read(stopped, subject_field="metadata.image") == {"x": [CAT, ABSENT]}
    assert read([log(**declared)]) == {}
    for header, message in [
        ({"config": {"epochs": 10**12}}, "the limit"),
        ({"config": {"log_samples": False}}, "--no-log-samples"),
        ({"dataset": {"sample_ids": [1, "1"]}}, "answered twice"),
    ]:
        with pytest.raises(AuditError, match=message):
            read([log(sample("a", "cat"), **header)])


def test_a_lost_epoch_weighs_as_much_as_one_with_several_choices(read):
    choice = {"message": {"content": "cat"}}
    samples = [output(choice, choice), sample("a", "", 2, error={"message": "/a/path"})]
    assert read([log(*samples, config={"epochs": 3})]) == {"a": [CAT, CAT, ERROR, ERROR, ABSENT, ABSENT]}


def test_an_inspect_sample_can_fail_without_an_error(read):
    samples = [sample("a", "cat", limit={"type": "time"}), sample("b", "cat", invalidation={"reason": "/a/path"})]
    assert read(eval_log([*samples, output(id="c"), output(id="d", completion="cat")])) == {
        "a": [("failed", "sample limit")],
        "b": [("failed", "invalidated")],
        "c": [ERROR],
        "d": [CAT],
    }


def test_lm_eval_filters_and_likelihoods(read):
    row = {"doc_id": 0, "resps": [["cat"]]}
    assert read([row, row]) == {"0": [CAT]}
    for files in ([[row, row | {"resps": [["dog"]]}]], [[row], [row | {"doc": "another task's"}]]):
        with pytest.raises(AuditError, match="answered twice"):
            read(*files)
    number = row | {"resps": [["-41.25"]]}
    assert read([number | {"arguments": {"gen_args_0": {"arg_1": {}}}}]) == {"0": [("text", "-41.25")]}
    for likelihood in (number, row | {"resps": [[-41.25]]}, row | {"resps": [["-inf"]]}):
        with pytest.raises(AuditError, match="perplexity"):
            read([likelihood])


def test_vertex_rows_fail_by_their_status_and_have_a_date(birds):
    body = gemini(RIGHT) | {"createTime": "2026-10-01T12:00:00.123456789Z"}
    rows = [("é1", "", body), ("c", "Bad Request: /a/path", {}), ("007", "", json.dumps(body))]
    lines = [{"request": {"labels": {"id": id}}, "status": s, "processed_time": "", "response": r} for id, s, r in rows]
    run = birds.ok("record", "run", "birds", birds.write("r", as_jsonl(lines)), "--subject-field", "request.labels.id")
    assert (run["name"], run["exact"], run["answers"]["failed"]) == ("theirs-2026-10-01", "1/3", 1)


def as_table(rows):
    return as_csv([rows[0], *(row.values() for row in rows)])


@pytest.mark.parametrize("save", [as_jsonl, as_table])
@pytest.mark.parametrize(
    ("gold", "model"),
    [
        ("answer", "text"),
        ("answer", "response"),
        ("answer", "prediction"),
        ("answer", "Model Answer"),
        ("category", "text"),
        ("category", "output"),
        ("category", "predicted_category"),
        ("category", "object_response"),
    ],
)
def test_a_gold_column_is_never_scored_as_the_models(read, save, gold, model):
    def rows(*replies):
        return save([{"subject": f"s{at}", gold: "cat", model: reply} for at, reply in enumerate(replies)])

    assert len(read(rows("cat", " Cat"))) == 2
    assert read(rows("emu"), answer_field=model) == {"s0": [("text", "emu")]}
    for replies in [("cat", "emu"), ("cat", None), (None, "cat")]:
        with pytest.raises(AuditError, match="Name the model's with --answer-field"):
            read(rows(*replies))


@pytest.mark.parametrize("save", [as_jsonl, as_table])
def test_fields_beside_a_reply_must_agree_with_it_or_be_named(birds, save):
    assert birds.record_run(birds.write("r", save([{"subject": "é1", **COUNTS, "text": RIGHT}])))["exact"] == "1/3"
    for at, other in enumerate([{"text": WRONG}, {"pred_adults": 4}]):
        birds.write("r", save([{"subject": "é1", **COUNTS, **other}]))
        assert "different answers under" in birds.refused("record", "run", "birds", "r", *STATED)
        assert birds.record_run("r", name=f"n{at}", options=["--answer-field", "adults,chicks"])["exact"] == "1/3"


def test_each_row_of_a_table_may_use_another_column(read):
    assert read("subject,answer,text\na,cat,\nb,,cat\nc,,\n") == {"a": [CAT], "b": [CAT], "c": [("text", "")]}


def test_an_answer_added_to_a_providers_row_must_agree(read):
    row = openai_row("a", chat("cat"))
    assert read([row | {"answer": {"category": "Cat"}}]) == {"a": [CAT]}
    assert read([row | {"answer": "dog"}], answer_field="response") == {"a": [CAT]}
    with pytest.raises(AuditError, match="--answer-field response"):
        read([row | {"answer": "dog"}])


@pytest.mark.parametrize("save", [as_jsonl, as_table])
def test_an_error_beside_an_answer_must_be_clear(read, save):
    def said(error, text="cat"):
        return read(save([{"subject": "a", "text": text, "error": error}]))["a"][0]

    assert {said(error) for error in (None, "", "No", "N/A", "-", False, 0.0, "ok", "<NA>")} == {CAT}
    assert {said(error) for error in (True, 1, "yes", "Timed out", "RateLimitError", 503)} == {ERROR}
    assert said("gremlins", None) == ERROR
    for error in ("gremlins", 2, 0.25):
        with pytest.raises(AuditError, match="not clear whether the request failed"):
            said(error)


def test_a_fields_kind_beats_its_name(read):
    assert read("subject,category\na,3\n", kinds=["count"]) == {"a": [("answer", '{"category":3}')]}
    assert read("subject,category\na,007\n") == {"a": [("answer", '{"category":"007"}')]}


def test_what_the_first_release_misread_is_stale_and_accept_corrects_it(project, first_release):
    call = {"function": {"arguments": json.dumps(COUNTS)}}
    files = {
        "call": [openai_row("é1", chat(WRONG, "tool_calls", tool_calls=[call]))],
        "aborted": [openai_row("é1", chat(RIGHT, "abort"))],
        "choices": [REPEATED["chat"]("é1", [RIGHT, WRONG])],
        "stopped": [log(sample("é1", RIGHT), config={"epochs": 3})],
        "sound": [openai_row("é1", chat(RIGHT)), openai_row("c", chat(None, tool_calls=[call]))],
    }
    project.write_birds()
    first_release("record", "campaign", ".")
    for name, rows in files.items():
        first_release("record", "run", "birds", project.write(name, as_jsonl(rows)), "--name", name, *STATED)
    sound = project.ok("show", "sound")["id"]
    found = project.figures(status=1)
    assert (found["status"], found["changed"][-1]) == ("stale", "reading")
    right = {"call": "1/3", "aborted": "0", "choices": "1/6", "stopped": "1/9", "sound": "1/3"}
    assert {name: run["stored"] for name, run in found["runs"].items()} == dict.fromkeys(files, "1/3") | {"call": "0"}
    assert exact(found["runs"]) == right
    project.ok("verify", "--deep")

    assert project.figures("--accept")["accepted"]
    assert (project.figures()["status"], exact(project.figures()["runs"])) == ("current", right)
    assert project.ok("show", "sound")["id"] == sound
    project.ok("verify", "--deep")


def test_a_gold_column_that_the_first_release_scored_is_stale(project, first_release):
    project.write_birds().write("r.csv", as_table([{"subject": "é1", "answer": RIGHT, "text": WRONG}]))
    first_release("record", "campaign", ".")
    assert first_release("record", "run", "birds", "r.csv", *STATED)["exact"] == "1/3"
    found = project.figures(status=1)
    assert (found["status"], found["changed"][-1]) == ("stale", "reading")
    assert "different answers under 'answer', 'text'" in found["message"]
    project.ok("verify", "--deep")


@pytest.mark.parametrize("save", [as_jsonl, as_table])
def test_a_column_that_is_never_wrong_is_not_taken_for_the_models_unasked(project, save):
    campaign(project, "one")
    project.write("r", save([{"subject": n, "category": "a", "chosen": "ab"[n % 2]} for n in range(40)]))
    assert "also has 'chosen'" in project.refused("record", "run", "one", "r", *STATED)
    assert project.ok("record", "run", "one", "r", *STATED, "--answer-field", "chosen")["exact"] == "1/2"
    project.write("r", save([{"subject": n, "category": "a"} for n in range(40)]))
    assert project.ok("record", "run", "one", "r", *STATED, "--name", "perfect")["exact"] == "1"


class Transcript(Format):
    """A made-up format, in which a reply is about the subject that was last shown."""

    name = "transcript"
    shown = "nothing yet"

    def recognises(self, row):
        return "shown" in row or "heard" in row

    def read(self, row, reader):
        if "shown" in row:
            self.shown = reader.subject(row, "shown")
        else:
            reader.run.add(self.shown, [("text", row["heard"])])


def test_a_new_format_remembers_the_rows_of_one_file_and_its_faults_get_their_place(read, monkeypatch):
    monkeypatch.setattr("zooaudit.readers.results.FORMATS", (Transcript, *FORMATS))
    heard = {"heard": "cat"}
    assert read([{"shown": "a"}, heard], [heard]) == {"a": [CAT], "nothing yet": [CAT]}
    with pytest.raises(AuditError, match="r1, row 3: subject 'a' is answered twice"):
        read([heard], [{"shown": "a"}, heard, heard])
