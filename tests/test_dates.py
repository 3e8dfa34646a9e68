"""Dates that cannot be true are refused, and a time zone is no contradiction."""

import pytest
from support import as_jsonl, as_zip

RECORD = ["record", "run", "birds", "r"]
BODY = {"model": "n", "created": 1790902800, "choices": [{"message": {"content": '{"adults": 3, "chicks": 1}'}}]}
EVENING = as_jsonl([{"subject": "c", "response": BODY}])  # 1 October 2026 in California, 2 October in UTC


@pytest.mark.parametrize(("date", "cause"), [("2962-10-01", "in the future"), ("0026-10-01", "mistyped")])
def test_a_mistyped_year(birds, date, cause):
    assert cause in birds.refused("record", "run", "birds", "run.jsonl", "--model", "m", "--date", date)
    assert cause in birds.refused("record", "archive", "run.jsonl", "--date", date)


def test_a_files_own_date_in_the_future(birds):
    birds.write("r", EVENING.replace("1790902800", "31790902800"))
    assert "in the future" in birds.refused(*RECORD)


@pytest.mark.parametrize(("options", "kept"), [(["--date", "2026-10-01"], "2026-10-01"), ([], "2026-10-02")])
def test_the_stated_day_is_kept_and_an_archive_of_that_day_is_not_accused(birds, options, kept):
    birds.write("r", EVENING)
    assert birds.ok(*RECORD, *options)["date"] == kept
    birds.ok("record", "archive", birds.write("a.zip", as_zip({"r": EVENING})), "--date", "2026-10-01")
    assert "**Checked.** The archive of 1 October 2026" in birds.ok("report", "birds")["text"]
    birds.ok("verify", "--deep")
