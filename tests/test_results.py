"""Result files: one contract for every format, then what is particular to each."""

import gzip
import io
import json
import zipfile

import pytest
from support import RUN, as_jsonl, as_zip, digest

RIGHT = 'A line\u2028break, then {"adults": 3, "chicks": 1}'
WRONG = '{"adults": 9, "chicks": 9}'
NOON = 1790856000  # on 1 October 2026


def chat(text, reason="stop", **message):
    choice = {"message": {"content": text, **message}, "finish_reason": reason}
    return {"object": "chat.completion", "model": "theirs", "created": NOON, "choices": [choice]}


def response(text, status="completed", part="output_text"):
    def message(words, phase):
        return {"type": "message", "phase": phase, "content": [{"type": part, "text": words}]}

    output = [{"type": "reasoning"}, message(text, "final_answer"), message(WRONG, "commentary")]
    return {
        "object": "response",
        "model": "theirs",
        "created_at": NOON,
        "status": status,
        "output": output,
        "reasoning": {"effort": "low"},
    }


def claude(text, reason="end_turn"):
    return {
        "model": "theirs",
        "stop_reason": reason,
        "content": [{"type": "text", "text": text}, {"type": "thinking", "text": WRONG}],
    }


def gemini(text, reason="STOP"):
    parts = [{"text": text}, {"text": WRONG, "thought": True}]
    return {"modelVersion": "theirs", "candidates": [{"content": {"parts": parts}, "finishReason": reason}]}


def sample(id, text, epoch=1, reason="stop", **more):
    choice = {"message": {"content": [{"type": "text", "text": text}]}, "stop_reason": reason}
    return {"id": id, "epoch": epoch, "output": {"choices": [choice]}, "scores": {"s": {"value": float("nan")}}} | more


HEADER = {"eval": {"model": "theirs", "created": "2026-10-01T12:00:00+00:00"}, "results": {"mean": 1}}


def eval_log(samples):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_ZSTANDARD) as log:
        for each in samples:
            log.writestr(f"samples/{each['id']}_epoch_{each['epoch']}.json", json.dumps(each))
        log.writestr("header.json", json.dumps(HEADER))
    return packed.getvalue()


def openai_row(id, body):
    return {"custom_id": id, "response": {"status_code": 200, "body": body}, "error": None}


# Each writes a file from (subject, reply) pairs.
FORMATS = {
    "native": lambda pairs: as_jsonl({"subject": id, "text": text} for id, text in pairs),
    "native array": lambda pairs: json.dumps([{"subject": id, "text": text} for id, text in pairs], indent=1),
    "native with bodies": lambda pairs: as_jsonl({"subject": id, "response": claude(text)} for id, text in pairs),
    "native with bodies as text": lambda pairs: as_jsonl(
        {"subject": id, "response": json.dumps(gemini(text))} for id, text in pairs
    ),
    "OpenAI chat": lambda pairs: as_jsonl(openai_row(id, chat(text)) for id, text in pairs),
    "OpenAI Responses": lambda pairs: as_jsonl(openai_row(id, response(text)) for id, text in pairs),
    "Anthropic": lambda pairs: as_jsonl(
        {"custom_id": id, "result": {"type": "succeeded", "message": claude(text)}} for id, text in pairs
    ),
    "Gemini": lambda pairs: as_jsonl({"key": id, "response": gemini(text)} for id, text in pairs),
    "Vertex": lambda pairs: as_jsonl(
        {"key": id, "request": {}, "status": "", "response": gemini(text)} for id, text in pairs
    ),
    "Inspect json": lambda pairs: json.dumps(HEADER | {"samples": [sample(*pair) for pair in pairs]}, indent=2),
    "Inspect eval": lambda pairs: eval_log([sample(*pair) for pair in pairs]),
    "lm-eval": lambda pairs: as_jsonl(
        {"doc_id": id, "resps": [[text]], "filter": f, "exact_match": 1} for f in "ab" for id, text in pairs
    ),
}
STATED = ("--model", "m", "--date", "2026-10-01")


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_same_answers_and_its_bytes_back(birds, format, compress):
    original = compress(birds.write("r", FORMATS[format]([("007", "Too dark"), ("é1", RIGHT)])).read_bytes())
    run = birds.record_run(birds.write("r", original))
    assert (run["exact"], run["answers"]) == ("1/3", {"valid": 1, "invalid": 1, "failed": 0, "missing": 1})
    assert run["model"] == ("m" if format in ("native", "native array", "lm-eval") else "theirs")
    assert birds.ok("explain", "run", "é1")["answers"][0]["reply"] == RIGHT
    assert birds.cli("cat", "run").stdout_bytes == original
    birds.ok("verify", "--deep")


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_refuses_mismatched_repeated_and_cut_off_files(birds, format):
    def refusal(pairs, cut=None):
        birds.write("r", birds.write("r", FORMATS[format](pairs)).read_bytes()[:cut])
        return birds.refused("record", "run", "birds", "r", *STATED)

    assert "It has '7', which the cohort lacks, and nothing for '007'" in refusal(
        [(7, RIGHT), ("é1", RIGHT), ("c", RIGHT)]
    )
    assert "do not match the cohort" in refusal([("x", RIGHT)])
    assert "again" in refusal([("c", RIGHT), ("é1", RIGHT)], cut=-9)
    assert "subject '1' is answered twice" in refusal([(1, RIGHT), ("1", RIGHT)])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (openai_row("é1", chat(RIGHT, "length")), "token limit"),
        (openai_row("é1", chat(None, refusal="No")), "refusal"),
        (openai_row("é1", response(RIGHT, "incomplete")), "incomplete"),
        (openai_row("é1", response(RIGHT, "failed")), "error (failed)"),
        (openai_row("é1", response(RIGHT, part="refusal")), "refusal"),
        ({"custom_id": "é1", "response": {"status_code": 400, "body": {"error": {}}}, "error": None}, "error (400)"),
        ({"custom_id": "é1", "response": None, "error": {"code": "batch_expired"}}, "expired"),
        ({"custom_id": "é1", "result": {"type": "expired"}}, "expired"),
        ({"custom_id": "é1", "result": {"type": "canceled"}}, "error (canceled)"),
        ({"subject": "é1", "response": claude(RIGHT, "refusal")}, "refusal"),
        ({"subject": "é1", "response": claude(RIGHT, "max_tokens")}, "token limit"),
        ({"key": "é1", "response": gemini(RIGHT, "MAX_TOKENS")}, "token limit"),
        ({"key": "é1", "response": {"prompt_feedback": {"block_reason": "SAFETY"}}}, "refusal (safety)"),
        ({"subject": "é1", "response": claude(RIGHT, "pause_turn")}, "error (pause_turn)"),
        ({"key": "é1", "error": {"code": 3}}, "error (3)"),
        (HEADER | {"samples": [sample("é1", RIGHT, error={"traceback": "..."})]}, "error"),
        (HEADER | {"samples": [sample("é1", RIGHT, reason="max_tokens")]}, "token limit"),
    ],
)
def test_a_failure_scores_zero_whatever_its_text(birds, row, reason):
    assert birds.record_run(birds.write("r", as_jsonl([row])))["exact"] == "0"
    (answer,) = birds.ok("explain", "run", "é1")["answers"]
    assert (answer["status"], answer["explanation"], answer["reply"]) == ("failed", reason, None)


def test_a_tool_call_is_an_answer(birds):
    message = {"content": [{"type": "text", "text": WRONG}, {"type": "tool_use", "input": {"adults": 3, "chicks": 1}}]}
    assert birds.record_run(birds.write("r", as_jsonl([{"subject": "é1", "response": message}])))["exact"] == "1/3"


def test_a_key_given_twice_in_a_native_answer_is_invalid(birds):
    birds.write("r", '{"subject": "é1", "answer": {"adults": 0, "adults": 3, "chicks": 1}}')
    assert birds.record_run("r")["answers"]["invalid"] == 1


def test_without_the_error_file_subjects_are_missing_and_the_command_says_so(birds):
    birds.write("out", FORMATS["OpenAI Responses"]([("é1", RIGHT), ("c", WRONG)]))
    birds.write("errors", as_jsonl([{"custom_id": "007", "response": None, "error": {"code": "x"}}]))
    printed = birds.cli("record", "run", "birds", "out", "--name", "alone").stdout
    assert "1 missing" in printed
    assert "error file" in printed
    run = birds.ok("record", "run", "birds", "out", "errors")
    assert (run["name"], run["answers"]["failed"], run["settings"]) == (
        "theirs-2026-10-01",
        1,
        {"reasoning_effort": "low"},
    )
    assert "says low" in birds.refused("record", "run", "birds", "out", "--set", "reasoning_effort=high")
    assert "dated 2026-10-01" in birds.refused("record", "run", "birds", "out", "--date", "2026-10-03")
    assert birds.ok("record", "run", "birds", "out", "--date", "2026-10-02", "--name", "n")["date"] == "2026-10-02"


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_epochs_are_averaged_within_the_subject_and_a_retry_wins(birds):
    samples = [
        sample("é1", WRONG),
        sample("é1", WRONG, 2),
        sample("é1", WRONG, 3),
        sample("c", "", 1),
        sample("é1", RIGHT),
    ]
    run = birds.record_run(birds.write("log.eval", eval_log(samples)))
    assert (run["exact"], run["answers"]) == ("1/9", {"valid": 3, "invalid": 1, "failed": 0, "missing": 1})
    older = as_zip({"header.json": json.dumps(HEADER), "samples/x.json": json.dumps(sample("é1", RIGHT))})
    assert birds.record_run(birds.write("older.eval", older), name="older")["exact"] == "1/3"


def test_a_large_inspect_sample_is_a_folder(birds):
    members = {
        "header.json": json.dumps(HEADER),
        "samples/é1_epoch_1/events/0.json": "[]",
        "samples/é1_epoch_1/skeleton.json": "{}",
    }
    birds.write("log.eval", as_zip(members | {"samples/é1_epoch_1/sample.json": json.dumps(sample("é1", RIGHT))}))
    assert birds.record_run("log.eval")["exact"] == "1/3"
    birds.write("log.eval", eval_log([sample("é1", "attachment://0")]))
    assert "kept apart" in birds.refused("record", "run", "birds", "log.eval")
    birds.write("log.eval", eval_log([sample("é1", "attachment://0", attachments={"0": RIGHT})]))
    assert birds.record_run("log.eval", name="attached")["exact"] == "1/3"


def test_lm_eval_takes_ids_from_the_document_and_no_path_from_the_model(birds):
    birds.write("s", as_jsonl([{"doc_id": 0, "doc": {"id": "é1"}, "resps": [[RIGHT]]}]))
    birds.write(
        "r",
        json.dumps({"results": {}, "configs": {}, "model_name": "/home/private/tuned/", "date": NOON + 0.5}, indent=2),
    )
    run = birds.ok("record", "run", "birds", "s", "r", "--subject-field", "doc.id")
    assert (run["model"], run["date"], run["exact"]) == ("tuned", "2026-10-01", "1/3")
    birds.write("s", as_jsonl([{"doc_id": "c", "resps": [[["-1.5", "False"]]]}]))
    assert "likelihoods" in birds.refused("record", "run", "birds", "s", "r")


def test_other_keys_can_be_named(birds):
    birds.write("r", as_jsonl([{"id": "é1", "out": {"final": RIGHT}}]))
    assert "--subject-field" in birds.refused("record", "run", "birds", "r", *STATED)
    assert "--answer-field" in birds.refused("record", "run", "birds", "r", "--subject-field", "id", *STATED)
    assert birds.record_run("r", options=["--subject-field", "id", "--answer-field", "out.final"])["exact"] == "1/3"


def test_a_row_with_two_different_answers_or_a_mistyped_key_is_refused(birds):
    birds.write(
        "r", as_jsonl([{"subject": "é1", "answer": {"adults": 3, "chicks": 1}, "text": WRONG, "out": {"a": 1}}])
    )
    assert "different answers under 'answer', 'text'" in birds.refused("record", "run", "birds", "r", *STATED)
    assert "no key 'out.b'" in birds.refused("record", "run", "birds", "r", "--answer-field", "out.b", *STATED)
    assert birds.record_run("r", options=["--answer-field", "text"])["exact"] == "0"
    birds.edit("r", '9, \\"chicks\\": 9', '3, \\"chicks\\": 1')
    assert birds.record_run("r", name="agreeing")["exact"] == "1/3"


@pytest.mark.parametrize(
    "content",
    [
        '{"subject": "é1", "answer": {"adults": 3, "chicks": 1}, "error": NaN}\n{"subject": "c", "error": ""}',
        "subject,adults,chicks,error\né1,3,1,None\nc,,,timeout\n",
    ],
)
def test_an_empty_error_beside_an_answer_is_none(birds, content):
    assert birds.record_run(birds.write("r", content))["answers"] == {
        "valid": 1,
        "invalid": 0,
        "failed": 1,
        "missing": 1,
    }


def test_a_table_can_hold_channels(demo):
    subject = demo.ok("baselines", "synaptic")["per_subject"][0]["subject"]
    green = json.loads(demo.ok("explain", "synaptic-2026-10-01", subject)["reference"])["green"]
    demo.write("r.csv", f'subject,channel,category,marks\n{subject},Green,{green["category"]},"{green["marks"]}"\n')
    assert demo.record_run("r.csv", campaign="synaptic")["exact"] == "1/200"


@pytest.mark.parametrize(
    "date",
    [
        "2026/10/15",
        "15.10.2026",
        "10/15/2026",
        "15 October 2026",
        "Oct 15, 2026",
        "20261015",
        "2026-10-15T23:30:00-08:00",
    ],
)
def test_dates_as_people_write_them(birds, date):
    assert birds.ok("record", "run", "birds", "run.jsonl", "--model", "m", "--date", date)["date"] == "2026-10-15"


@pytest.mark.parametrize(
    ("date", "message"),
    [
        ("03/04/2026", "2026-03-04 or 2026-04-03"),
        ("October 2026", "not a whole date"),
        ("1/1/26", "not a whole date"),
        ("2026-13-01", "not a whole date"),
    ],
)
def test_an_unclear_date_is_refused(birds, date, message):
    assert message in birds.refused("record", "run", "birds", "run.jsonl", "--model", "m", "--date", date)


def test_recording_again_adds_nothing_and_other_content_needs_another_name(birds):
    before = birds.db.read_bytes()
    assert not birds.record_run(birds.write("renamed.jsonl", RUN), name="first")["added"]
    assert not birds.ok("record", "campaign", ".")["added"]
    assert birds.db.read_bytes() == before
    birds.write("r", RUN.replace("timeout", "other"))
    assert "is taken" in birds.refused("record", "run", "birds", "r", "--name", "first", *STATED)
    assert "is taken" in birds.refused("record", "run", "birds", "r", "--name", "permutation", *STATED)


def test_one_file_under_two_model_names_is_pointed_out(birds):
    assert birds.ok("record", "run", "birds", "run.jsonl", "--model", "rival", "--date", "2026-10-01")[
        "same_file_as"
    ] == ["first"]
    assert "rival-2026-10-01 has the same result file as first" in birds.ok("report", "birds")["text"]


def test_extra_ids_are_counted_and_attachments_kept(birds):
    birds.write("r", RUN + '{"subject": "other", "text": "\\ud83d"}\n')
    assert birds.record_run("r", options=["--attach", birds.write("p.txt", "Count."), "--set", "a=b=c"])["unknown"] == 1
    record = birds.ok("show", "run")["record"]
    assert (record["attachments"], record["settings"]) == ([digest("Count.")], [["a", "b=c"]])
    assert birds.cli("cat", "run", "p.txt").stdout == "Count."


def test_a_header_with_an_unnamed_index_is_the_one_that_an_error_lists(birds):
    birds.write("p.csv", ",image_id,pred\n0,c,5\n1,007,0\n")
    command = ["record", "run", "birds", "p.csv", "--model", "m", "--date", "2026-10-01"]
    assert "'image_id', 'pred'. Name the column of the subjects' ids with --subject-field" in birds.refused(*command)
    assert "with --answer-field" in birds.refused(*command, "--subject-field", "image_id")
