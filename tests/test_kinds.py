"""The kinds of answer, and what it takes to add one with its scorer."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
from sites import unpacked
from support import LENIENT, exact

from zooaudit.answers import Shape
from zooaudit.answers.kinds import KINDS
from zooaudit.answers.kinds.kind import Kind
from zooaudit.errors import AuditError
from zooaudit.records import Rule
from zooaudit.scoring.scorers import SCORERS, frozen_kinds
from zooaudit.scoring.scorers.pair import PairScorer
from zooaudit.spelling import exact_json


class Tags(Kind):
    field = "tags"
    expected = 'a JSON list of tags. Write it like ["nest"]'
    can_stand_bare = True

    def normalise(self, value):
        if isinstance(value, list) and all(isinstance(tag, str) for tag in value):
            return sorted({tag.lower() for tag in value})
        return None


class Overlap(PairScorer, frozen=True):
    both_empty: Decimal = Decimal(1)

    def reads(self, fields):
        return dict.fromkeys(fields, "tags")

    def describe(self, fields):
        return "An answer scores the share of all tags that both sides have."

    def score_pair(self, reference, answer):
        ours, theirs = set(reference["tags"]), set(answer["tags"])
        both, either = len(ours & theirs), len(ours | theirs)
        return Fraction(both, either) if either else Fraction(self.both_empty), f"{both} of {either} tags"


TOML = """\
name = "birds"
synthetic = true

[reference]
file = "gold.tsv"
subject = "image"
answer = { tags = "tags" }

[volunteers]
file = "responses.tsv"
subject = "image"
volunteer = "user"
answer = { tags = "tags" }

[consensus]
method = "majority"

[[rules]]
name = "overlap"
date = 2026-10-01
scorer = "overlap"
"""
GOLD = 'image\ttags\na\t["nest","egg"]\nb\t["egg"]\nc\t[]\n'
RESPONSES = """\
image\tuser\ttags
a\tv1\t["Egg","nest"]
a\tv2\t["nest","egg"]
a\tv3\t["nest"]
b\tv1\t["egg","fox"]
b\tv2\tNA
c\tv1\t[]
"""


@pytest.fixture
def tagged(project, monkeypatch):
    monkeypatch.setitem(KINDS, "tags", Tags())
    monkeypatch.setitem(SCORERS, "overlap", Overlap)
    for name, content in {"campaign.toml": TOML, "gold.tsv": GOLD, "responses.tsv": RESPONSES}.items():
        project.write(name, content)
    return project


def test_a_new_kind_and_scorer_need_one_line_of_each_table(tagged):
    assert tagged.ok("record", "campaign", ".")["excluded"]["incomplete"] == 1
    tagged.write("table.tsv", 'subject\ttags\na\t["EGG"]\nb\tegg\nc\t[]\n')
    assert tagged.record_run("table.tsv", name="table")["answers"]["invalid"] == 1
    tagged.write("bare.jsonl", '{"subject": "a", "text": "[\\"nest\\", \\"egg\\"]"}\n')
    tagged.record_run("bare.jsonl", name="bare")

    found = tagged.figures()
    assert exact(found["baselines"]) == {"average_volunteer": "7/9", "majority_volunteer": "5/6", "permutation": "4/9"}
    assert exact(found["runs"]) == {"table": "1/2", "bare": "1/3"}
    assert tagged.ok("explain", "table", "a")["answers"][0]["explanation"] == "1 of 2 tags"
    report = tagged.ok("report", "birds")["text"]
    assert "the share of all tags" in report
    assert "77.78%" in report
    tagged.ok("verify", "--deep")


class Outlines(Kind):
    shown_as = "polygon"
    nouns = ("outline", "outlines")
    has_majority = False

    def normalise(self, value):
        return sorted(value) if isinstance(value, list) else None


class SameOutlines(Overlap, frozen=True):
    def reads(self, fields):
        return {"tags": "outlines"}

    def score_pair(self, reference, answer):
        return Fraction(reference == answer), ""


def test_a_new_drawn_kind_says_itself_how_it_is_shown_and_that_it_has_no_majority(tagged, monkeypatch):
    monkeypatch.setitem(KINDS, "outlines", Outlines())
    monkeypatch.setitem(SCORERS, "overlap", SameOutlines)
    tagged.write("gold.tsv", "image\ttags\na\t[[0,0,9,0,4,7]]\n")
    tagged.write("responses.tsv", "image\tuser\ttags\na\tv1\t[[1,0,9,0,4,7]]\n")
    assert "needs items that are alike" in tagged.refused("record", "campaign", ".")
    tagged.edit("campaign.toml", '[consensus]\nmethod = "majority"\n', "")
    tagged.ok("record", "campaign", ".")
    tagged.record_run(tagged.write("table.tsv", "subject\ttags\na\t[[2,0,9,0,4,7],[1,1,2,2,1,2]]\n"))
    tagged.ok("publish", "site", "--static")
    [(_, page)] = unpacked("site/campaign/birds/packs/subjects-0.js")
    assert '<path class="outline reference" d="M0 0L9 0L4 7z"/>' in page
    assert '<path class="outline given" d="M1 1L2 2L1 2zM2 0L9 0L4 7z"/>' in page
    assert "<dd>1 outline</dd>" in page
    assert "<p>2 outlines</p>" in page


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("gold.tsv", '["egg"]', "egg", "row 3, column 'tags': 'egg' is not a JSON list of tags"),
        ("campaign.toml", 'tags = "tags"', 'tags = "tags + tags"', "cannot be a sum"),
    ],
)
def test_a_new_kind_refuses_what_it_cannot_read(tagged, file, old, new, message):
    tagged.edit(file, old, new)
    assert message in tagged.refused("record", "campaign", ".")


def test_a_cohort_of_an_unknown_kind_asks_for_an_upgrade(birds, monkeypatch):
    monkeypatch.delitem(KINDS, "count")
    for command in (["recompute"], ["report", "birds"], ["explain", "first", "c"], ["verify", "--deep"]):
        assert "the kind 'count', which is unknown here. Upgrade zooaudit" in birds.refused(*command)
    with pytest.raises(AuditError, match="Upgrade zooaudit"):
        Shape({"adults": "count"})


@pytest.mark.parametrize("name", KINDS)
def test_a_spelling_survives_being_frozen(name):
    samples = '[3, 3.0, -1, 2.50, " Fox ", "2.0", "", true, null, NaN, {}, [], [[2, 1.0004], {"x": 1, "y": 0.50}]]'
    samples = samples[:-1] + ', [[1, 2.0, 3.0004, 0]], {"Fox": 2.0, "elk": 0}]'
    kind = KINDS[name]
    spellings = [value for value in map(kind.normalise, exact_json.loads(samples)) if value is not None]
    assert spellings
    for text in map(exact_json.dumps, spellings):
        assert exact_json.dumps(kind.normalise(exact_json.loads(text))) == text


@pytest.mark.parametrize(
    ("scorers", "kinds"),
    [
        (["category"], {"category": "category", "marks": "marks"}),
        (["own", "counts"], {"adults": "count"}),
        (["own"], {"adults": "value", "category": "category", "marks": "marks"}),
        (["own"], {"boxes": "value", "species": "value"}),  # a later kind must not take these from 0.1.0's campaigns
    ],
)
def test_what_fields_are_frozen_as(scorers, kinds):
    rules = [Rule("birds", scorer, "2026-10-01", scorer, "{}", None, None, "") for scorer in scorers]
    assert list(frozen_kinds(rules, list(reversed(kinds))).items()) == list(kinds.items())


def test_rules_that_read_a_field_two_ways_are_refused(tagged):
    tagged.append("campaign.toml", LENIENT)
    message = tagged.refused("record", "campaign", ".")
    assert message.endswith("campaign.toml: the rules read 'tags' as 'count', 'tags'. Make two campaigns.")


def test_answers_import_nothing_heavy():
    code = "import sys, zooaudit.answers; assert not {'numpy', 'polars'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
