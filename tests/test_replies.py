"""From a reply's text to its answer, and the runs that are refused because that fails."""

import random
import re

import numpy as np
import pytest
from support import RUN, SOAK, TOML, as_csv, as_jsonl

from zooaudit.answers import Shape
from zooaudit.answers.extract import last_matches
from zooaudit.answers.replies import answer_in
from zooaudit.frozen import Reply, Tally
from zooaudit.scoring.answer_reader import AnswerReader

LABELS = """name = "birds"
[reference]
file = "gold.csv"
subject = "id"
answer = { category = "label" }
[[rules]]
name = "r"
date = 2026-10-01
scorer = "category"
"""
RECORD = ["record", "run", "birds", "r", "--model", "m", "--date", "2026-10-01", "--name", "run"]
TERN = '{"category": "tern"}'
GULL = '{"category": "gull"}'


def answers(project, texts, labels, toml=LABELS):
    project.write("campaign.toml", toml)
    project.write("gold.csv", as_csv([["id", "label"], *enumerate(labels)]))
    project.record()
    project.record_run(
        project.write("r", as_jsonl({"subject": n, "text": t} for n, t in enumerate(texts))),
    )
    project.ok("verify", "--deep")
    return [project.ok("explain", "run", n)["answers"][0] for n in range(len(texts))]


RIGHT = [
    "Tern.", "**tern**", "Answer: (tern)", "$tern$", "Answer: tern\n\nIncorrect answer: gull", "*Tern*.", '"Tern."', "“tern”", "`tern`", "```\ntern\n```", "ANSWER: tern", "**Answer:** Tern",
    "**Final answer: tern**", "* Answer: *tern*", "Answer:\n\ntern", "Its tail forks. My answer: tern.\nThank you!",
    "Answer: gull\nNo, wait.\nAnswer: tern", f"{GULL}\nAnswer: tern", f"Answer: gull\n{TERN}", f"Answer: {TERN}",
    f"<think>{GULL}</think>tern", f"<THINKING>Answer: gull</THINKING>\n{TERN}", f"{GULL} no</think> tern",
    f"tern<think>or {GULL}?</think>", f"{GULL}\n```json\n{TERN}\n```", f"```\n{GULL}\n```\nRather {TERN}",
    f"````json\n{TERN}\n````", f"```json {TERN}```", f"{TERN} as in $\\boxed{{x}}$", '{"why": "<think> ```", "category": "tern"}',
    f'{{"draft": oops. Again: {TERN}', 'So {"why": "' + "x" * 9000 + '", "category": "tern"}',
]  # fmt: skip
INVALID = {
    f"<think>{TERN}, or": "thinking never ends",
    f"{TERN} or rather {{'category': 'gull'}}": "last object is not JSON",
    f"{TERN} or rather {{category: gull}}": "last object is not JSON",
    f'{TERN} or rather {{"category": "gu': "last object is not JSON",
    f"So {{'draft': {TERN}}}": "last object is not JSON",
    f'{TERN}\n```json\n{{"category": "tern",}}\n```': "last fenced block is not JSON",
    f"Either of [{GULL}, {TERN}]": "which is not a label",
    f"```\n{GULL}\n{TERN}\n```": "last fenced block is not JSON",
    '{"species": "tern"}': "it lacks 'category', and has the keys 'species'",
    '{"category": "gull", "category": "tern"}': "gives a key twice",
    "<think>Answer: tern</think>": "which is not a label",
}


def test_the_answer_is_the_last_thing_offered_as_one(project):
    found = answers(project, RIGHT, ["tern"] * len(RIGHT))
    assert [text for text, answer in zip(RIGHT, found, strict=True) if answer["score"] != "1"] == []


def test_a_draft_never_stands_in_and_explain_says_what_was_wrong(project):
    found = answers(project, list(INVALID), ["tern"] * len(INVALID))
    for (text, reason), answer in zip(INVALID.items(), found, strict=True):
        assert (answer["status"], reason in answer["explanation"]) == ("invalid", True), (text, answer)


def test_a_label_as_it_stands_keeps_its_marks(project):
    texts = ["Larus sp.", "**Larus sp.**", "Answer: Larus sp..", "A*", "null", "1e3", "'tis'"]
    found = answers(project, texts, ["Larus sp.", "Larus sp.", "Larus sp.", "A", "null", "1e3", "'tis'"])
    assert [answer["score"] for answer in found] == list("1110111")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Answer: 3", "it has no JSON object"),
        ('{"adults": -1, "chicks": 0}', "adults is -1, which is not a whole number"),
        ('{"adults": 1, "chicks": 0, "eggs": 2}', "keys beside the fields: 'eggs'"),
        ("[3, 1]", "[3,1] is not one object with the keys 'adults', 'chicks'"),
    ],
)
def test_explain_names_the_fault_of_a_count(birds, text, reason):
    birds.record_run(birds.write("r", as_jsonl([{"subject": "c", "text": text}])), model="n")
    assert reason in birds.cli("explain", "run", "c").stdout


def test_a_run_that_cannot_be_read_is_refused_with_examples_and_both_ways_on(project):
    project.write("campaign.toml", LABELS)
    project.write("gold.csv", "id,label\n0,tern\n1,gull\n2,tern\n3,gull\n")
    project.record()
    texts = ["It is a <<gull>>, no, a <<tern>>", "<think><<tern>></think>A <<gull>>", "tern"]
    project.write(
        "r", as_jsonl([*({"subject": n, "text": t} for n, t in enumerate(texts)), {"subject": 3, "error": "x"}])
    )
    message = project.refused(*RECORD)
    for words in ("2 of the 3 finished", "no, a <<tern>>", "'gull', 'tern'", "`extract`", "--as-is"):
        assert words in message
    run = project.record_run("r")
    assert (run["exact"], run["no_label"], run["no_label_examples"][1]) == ("1/4", 2, "a <<gull>>")
    assert not project.ok(*RECORD)["added"]

    project.append("campaign.toml", LABELS[LABELS.index("[[") :].replace('"r"', '"e"') + "extract = '<<(.+?)>>'\n")
    assert project.revise()["runs"]["run"]["exact"] == "1/2"
    assert "go from 3 valid, 1 failed to 2 valid, 1 invalid, 1 failed" in project.cli("recompute").stdout
    project.figures("--accept")
    assert "The rule e looks for them" in project.refused(
        *RECORD[:3], project.write("bare", "subject,text\n0,tern\n"), *RECORD[4:-2]
    )
    assert "extract finds nothing" in project.cli("explain", "run", "2").stdout
    assert "last match of the pattern" in project.ok("report", "birds")["text"]
    project.ok("publish", "site")
    project.ok("--db", "site/zooaudit.db", "verify", "--deep")
    project.edit("campaign.toml", "(.+?)", "(.*?)")
    assert "new name" in project.refused("record", "campaign", ".")


def test_check_compares_the_answers_that_the_rule_extracts(project):
    answers(project, [f"{TERN} <<gull>>"], ["gull"], LABELS + "extract = '<<(.+)>>'\n")
    project.write("edited/r", project.read("r").replace("<<gull", "<<tern"))
    assert project.finding("check", "edited", "run")["verdict"] == "different"


@pytest.mark.parametrize(
    "name", ["generated_text", "model_outputs", "outputs", "extracted_answer", "gpt4Answer", "Model guess"]
)
@pytest.mark.parametrize("save", [as_jsonl, lambda rows: as_csv([rows[0], rows[0].values()])], ids=["json", "csv"])
def test_a_gold_label_beside_anything_that_a_model_said_is_not_scored(project, name, save):
    answers(project, ["tern", "gull"], ["tern", "gull"])
    row = {
        "subject": "0",
        "answer": "tern",
        "output_tokens": 5,
        "answer_index": 1,
        "correct_answer": "x",
        "generated_at": "noon",
    }
    project.record_run(project.write("a", save([row])), name="alone")
    assert name in project.refused(*RECORD[:3], project.write("b", save([row | {name: "gull"}])), *RECORD[4:-2])


def test_a_count_may_be_named_category(project):
    project.write("campaign.toml", LABELS.replace('scorer = "category"', 'scorer = "counts"'))
    project.write("gold.csv", "id,label\na,3\n")
    project.record()
    assert project.record_run(project.write("r", "subject,category\na,3\n"))["exact"] == "1"


def test_half_is_not_most(birds):
    birds.write("r", RUN.replace('\\"chicks', '\\"eggs'))
    assert birds.ok(*RECORD)["answers"]["invalid"] == 1


@pytest.mark.parametrize("pattern", ["'(?<=a)b'", "'(a)\\1'", "'a)(b'", "''", "3"])
def test_a_pattern_that_could_be_slow_or_is_none_is_refused(project, pattern):
    project.write_birds().write("campaign.toml", f"{TOML}extract = {pattern}\n")
    assert "rule 'exact': extract" in project.refused("record", "campaign", ".")


@pytest.mark.parametrize("pattern", [r"(\d+)", r"a(b+)", r"(?i)A(\w)", r"(?m)^(a.*)$", r"\b(a|ab)\b", "b+"])
def test_extract_gives_what_a_search_for_every_match_gives(pattern):
    rng = random.Random(pattern)
    texts = ["".join(rng.choices("ab1 \né", k=rng.randrange(12))) for _ in range(500)]
    assert last_matches(pattern, texts) == [[None, *re.findall(pattern, text)][-1] for text in texts]


def test_a_group_of_an_earlier_match_is_not_the_answer():
    assert last_matches(r"(\d)|unsure", ["1, 2", "1, unsure"]) == ["2", None]


@pytest.mark.parametrize("piece", ['{"', "{'a': ", "answer:", "```", "<think></think>", '{"a":"b"', "[ ", "*", "{ab"])
def test_the_answer_is_found_after_any_amount_of_noise(piece):
    """Work that grew with the square of the text would not end."""
    assert answer_in(f"So {piece * 100_000}\n\nAnswer: tern", {"tern"}) == "tern"


@pytest.mark.parametrize("fields", [{"category": "category"}, {"n": "count"}])
def test_reading_replies_together_gives_what_each_gives_alone(fields):
    pieces = [
        *("I see. ", "Hm", "\n", " ", '"', "*", "**", "_", ".", ":", "}", "{", "[", "]", "`", "```", "```json\n", "12"),
        *("Answer:", "Final answer: ", "wrong ", "cat", "<think>", "</think>", '{"n": 1}', '{"category": "dog"}', '{"'),
        *(
            "\n**Answer:",
            "**Final answer:",
            "\nAnswer: ",
            "* ",
            "__",
            "\x1c",
            "\u2028",
            "\r",
            '{"n": true}',
            '{"n": 1.0}',
            '{"n": "1"}',
        ),
    ]
    rng, zero = random.Random(1), np.zeros(1, np.int64)
    starts, count = ["", "", "Well. ", "Well. ", "<think>Hm</think>"], 2_000_000 if SOAK else 30_000
    texts = [rng.choice(starts) + "".join(rng.choices(pieces, k=rng.randint(1, 8))) for _ in range(count)]
    reader = AnswerReader(Shape(fields), None, lambda: Tally.of(['{"category":"cat"}'], zero, zero))
    offers = reader.read([Reply("s", 0, "text", text) for text in texts])
    for text, together in zip(texts, offers.for_each(offers.values), strict=True):
        assert repr(together) == repr(answer_in(text, {"cat"} if "category" in fields else None)), text


@pytest.mark.parametrize(
    "form",
    [
        "Item_{} is *small* [1].\nAnswer: cat",
        "See {}.\n**Answer:** cat",
        "<think>{}</think>cat",
        "`{}` is it. Answer: cat",
    ],
)
def test_replies_that_come_to_one_answer_share_an_entry(form):
    zero = np.zeros(1, np.int64)
    reader = AnswerReader(Shape({"category": "category"}), None, lambda: Tally.of(['{"category":"cat"}'], zero, zero))
    assert reader.read([Reply("s", 0, "text", form.format(n)) for n in range(5)]).values == ["cat"]


def test_extract_does_not_look_into_thinking(project):
    texts = ["<<tern>> <think>or <<gull>></think>", "<think>perhaps <<tern>>"]
    found = answers(project, texts, ["tern", "tern"], LABELS + "extract = '<<(.+?)>>'\n")
    assert [(each["status"], each["score"]) for each in found] == [("valid", "1"), ("invalid", "0")]


def test_a_failure_is_not_read_like_a_reply_of_the_same_words(project):
    answers(project, ["tern", "tern"], ["error", "error"])
    project.write("r", as_jsonl([{"subject": 0, "text": "error"}, {"subject": 1, "error": "timeout"}]))
    run = project.record_run("r", name="other")
    assert (run["exact"], run["answers"]["failed"]) == ("1/2", 1)


@pytest.mark.parametrize(
    ("reference", "reply", "score"),
    [("tern + Gull", "gull + tern", "1"), ("tern + gull +", "gull + + tern", "0"), ("b + a +", "b + a +", "1")],
)
def test_several_labels_have_no_order_unless_a_plus_dangles(project, reference, reply, score):
    assert answers(project, [f'{{"category": "{reply}"}}'], [reference])[0]["score"] == score
