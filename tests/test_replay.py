"""The replay of a history, on records that no ledger holds and whose ids are words."""

import pytest

from zooaudit import records
from zooaudit.audit.leaderboard.entrants import field_of
from zooaudit.ledger.chain import Entry
from zooaudit.ledger.history import History
from zooaudit.records import Erasure, Merge, Retraction
from zooaudit.spelling.canonical import EMPTY_FILE


def made(kind, **given):
    """What the replay does not read is left empty."""
    return kind(**dict.fromkeys(kind.__struct_fields__) | {"campaign": "birds"} | given)


def campaign(*rules, cohort="cohort"):
    return records.Campaign("birds", "", [], False, None, None, "", [], cohort, list(rules), [], "")


def rule(name, note=""):
    return made(records.Rule, name=name, note=note)


def run(name, *files):
    return made(
        records.Run, name=name, model="m", settings=[], date="2026-10-02", files=list(files), version={}, hidden=[]
    )


def scores(run, rule="exact", cohort="cohort"):
    return made(records.Scores, run=run, rule=rule, cohort=cohort)


RECORDS = {
    "cohort": made(records.Cohort),
    "larger cohort": made(records.Cohort, size=2),
    "exact": rule("exact"),
    "exact, reworded": rule("exact", "reworded"),
    "lenient": rule("lenient"),
    "birds": campaign("exact"),
    "birds, lenient": campaign("exact", "lenient"),
    "birds, reworded": campaign("exact, reworded", "lenient"),
    "birds, larger": campaign("exact", cohort="larger cohort"),
    "a": run("a", "file", EMPTY_FILE),
    "a, read again": run("a", "file"),
    "b": run("b", "file"),
    "c": run("c", EMPTY_FILE),
    "score of a": scores("a"),
    "lenient score of a": scores("a", "lenient"),
    "score of b": scores("b"),
    "zip": records.Archive("zip", "2026-10-02", 1, None, ""),
    "early zip": records.Archive("early zip", "2026-10-01", 1, None, ""),
    "check of a": records.Check("birds", "zip", "a", "identical", ""),
    "check of a, read again": records.Check("birds", "zip", "a, read again", "identical", ""),
    "erasure": Erasure("birds", "a", ["a"], ["file"], "asked"),
    "merge 2": Merge(2, [], ""),
    "merge 2, the second shelved": Merge(2, [1], ""),
}
RECORDS |= {f"retract {id}": Retraction(id, f"{id} was wrong") for id in RECORDS}
START = ["cohort", "exact", "birds", "a", "score of a"]


def replay(*ids):
    return History((Entry(at, "", None, id, "") for at, id in enumerate([*START, *ids], 1)), RECORDS)


@pytest.mark.parametrize(
    ("then", "fallen"),
    [
        ([], []),
        (["lenient"], ["lenient"]),
        (["retract a"], ["a", "score of a"]),
        (["retract a", "a"], []),
        (["a, read again", "retract a, read again"], ["a", "score of a", "a, read again"]),
        (["zip", "check of a", "retract zip"], ["zip", "check of a"]),
        (["lenient", "birds, lenient", "retract exact"], ["exact", "score of a"]),
        (
            ["exact, reworded", "lenient", "birds, reworded", "retract exact, reworded"],
            ["exact", "score of a", "exact, reworded"],
        ),
        (["retract birds"], START),
        (["zip", "check of a", "retract birds", *START], []),
        (["merge 2, the second shelved", "b", "c"], ["c"]),
        (["merge 2, the second shelved", "b", "a"], []),
        (["merge 2, the second shelved", "b", "retract a"], ["retract a"]),
    ],
)
def test_what_stands(then, fallen):
    assert {*START, *then} - replay(*then).standing().keys() == set(fallen)


def test_the_last_rule_that_is_not_withdrawn_is_in_force():
    history = replay("lenient", "birds, lenient", "retract lenient")
    changes = [(event.rule_before, event.rule_after) for event in history.events[-2:]]
    assert changes == [("exact", "lenient"), ("lenient", "exact")]
    assert [event.id for event in history.rules(RECORDS["birds, lenient"])] == ["exact"]
    assert history.withdrawn_variant(rule("lenient", "another note")) == "lenient was wrong"
    assert history.withdrawn_variant(RECORDS["exact"]) is None


def test_only_figures_for_the_rule_and_cohort_in_force_are_results():
    history = replay("lenient", "lenient score of a", "birds, lenient", "lenient score of a")
    assert [event.is_result for event in history.scores["a"]] == [True, False, True]
    assert history.events[-1].before.id == "score of a"
    stored = [history.stored(history.scores["a"], history.latest[name]).id for name in ("exact", "lenient")]
    assert stored == ["score of a", "lenient score of a"]
    assert not replay("larger cohort", "birds, larger", "score of a").events[-1].is_result


def test_figures_that_went_with_their_campaign_are_not_stored_ones():
    history = replay("retract birds", "cohort", "exact", "birds", "a")
    assert history.stored(history.scores["a"], history.latest["exact"]) is None
    assert [history.follows_withdrawal(event) for event in history.revisions("birds")] == [True, False]


def test_a_second_reading_keeps_the_cohort_the_scores_and_the_verdict_of_the_first():
    history = replay("zip", "check of a", "larger cohort", "birds, larger", "a, read again", "check of a, read again")
    reading = history.runs["birds"]["a"]
    assert (history.readings_of(reading), reading.cohort) == (["a, read again", "a"], "cohort")
    assert [event.id for event in history.scores[reading.id]] == ["score of a"]
    assert history.events[-1].before.id == "check of a"


def test_withdrawing_what_was_replaced_leaves_its_successor():
    history = replay("a, read again", "retract a", "lenient", "birds, lenient", "retract birds")
    assert (history.runs["birds"]["a"].id, history.campaigns["birds"].id) == ("a, read again", "birds, lenient")


def test_a_merged_run_keeps_its_own_cohort_and_first_score():
    history = replay("larger cohort", "birds, larger", "merge 2", "b", "score of b", "c")
    assert [event.is_merged for event in history.events[-4:]] == [False, True, True, False]
    assert [history.latest[id].cohort for id in "bc"] == ["cohort", "larger cohort"]
    assert history.latest["score of b"].is_result


def test_a_merge_that_came_with_another_means_nothing_here():
    history = replay("merge 2", "merge 2, the second shelved", "b", "c")
    assert (list(history.runs["birds"]), history.events[-1].is_merged) == (["a", "b", "c"], False)


def test_recording_again_ends_forgetting_but_not_the_list_of_what_was_erased():
    assert replay("erasure").forgotten == {"a"}
    again = replay("erasure", "retract a", "a")
    assert (again.forgotten, again.erased, again.withdrawn) == (set(), {"file"}, {})


def test_twins_share_a_file_that_is_not_empty():
    assert replay("b", "c").twins("birds") == {"a": ["b"], "b": ["a"], "c": []}


def test_an_archive_concerns_the_campaigns_that_had_a_run_by_its_date():
    timeline = replay("early zip", "zip", "retract early zip", "retract zip").timeline("birds")
    assert [event.id for event in timeline] == [*START, "zip", "retract zip"]


def test_an_entry_whose_record_is_missing_is_passed_over():
    assert [event.id for event in replay("lost", "b").events] == [*START, "b"]


def test_the_names_of_entrants_follow_a_history_that_grows():
    history = replay()
    assert field_of(history).names == {("birds", "a"): "m"}
    history.apply(Entry(len(START) + 1, "", None, "b", ""))
    assert field_of(history).names == {("birds", "a"): "m", ("birds", "b"): "m"}
