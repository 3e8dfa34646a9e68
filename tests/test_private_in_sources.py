"""Names in labels' cells, and passwords in images' addresses. All names and secrets here are made up."""

import json
import sqlite3
from compression import zstd
from contextlib import closing

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import as_csv, exact
from test_workflows import refusal
from test_zooniverse import row
from test_zooniverse import write as write_export

from zooaudit.answers import fold
from zooaudit.readers.campaign.addresses import without_secrets
from zooaudit.readers.campaign.stray_labels import _placeholders

SOUND = [[id, user, label] for id, label in (("s1", "cat"), ("s2", "dog")) for user in ("quill", "zorba", "third")]
VOTED = 'method = "aggregate"'


def write(project, rows, *, reference=None, extra="", field="category", gold=("cat", "dog"), image="", sound=SOUND):
    answer = f'subject = "id"\nanswer = {{ {field} = "label" }}\n'
    project.write("gold.csv", as_csv([["id", "label", "url"], ["s1", gold[0], image], ["s2", gold[1], ""]]))
    project.write("crowd.csv", as_csv([["id", "user", "label"], *rows, *sound]))
    reference = reference or f'file = "gold.csv"\nimage = "url"\n{answer}'
    scorer = "category" if field == "category" else "survey"
    project.write(
        "campaign.toml",
        f'name = "c"\n[[rules]]\nname = "r"\ndate = 2026-10-01\nscorer = "{scorer}"\n[reference]\n{reference}\n'
        f'[volunteers]\nfile = "crowd.csv"\nvolunteer = "user"\n{answer}{extra}',
    )
    return project


def published(project, *options):
    """All of a site, with its database's blobs unpacked."""
    project.ok("publish", "site", "--static", *options)
    files = [path for path in (project.folder / "site").rglob("*") if path.is_file()]
    contents = [path.read_bytes() for path in files]
    for database in (path for path in files if path.suffix == ".db"):
        with closing(sqlite3.connect(database)) as connection:
            contents += [zstd.decompress(data) for (data,) in connection.execute("SELECT data FROM chunks")]
    assert len(contents) > len(files)
    return b"\n".join(contents).lower()


STRAYS = {
    "their own name": [["s1", "marlowe", "Marlowe"], ["s2", "marlowe", "Marlowe"]],
    "slipped cells": [["s1", "10:01", "marlowe"], ["s2", "10:02", "marlowe"], ["s1", "cat", "marlowe"]],
    "no volunteer": [["s1", "", "marlowe"], ["s2", "", "marlowe"]],
    "another's name": [["s1", "quill", "ask Marlowe!"], ["s1", "zorba", "ask Marlowe!"], ["s9", "marlowe", "cat"]],
    "an address": [["s1", "quill", "marlowe@example.org"], ["s1", "zorba", "marlowe@example.org"]],
    "a remark": [["s1", "fourth", "cat + seen with Marlowe"]],
}


@pytest.mark.parametrize("case", STRAYS)
def test_what_could_be_personal_is_withheld(project, case):
    (label,) = write(project, STRAYS[case]).ok("record", "campaign", ".")["withheld_labels"]
    assert "marlowe" in label


def test_real_labels_stay_readable_and_the_rest_does_not_go_out(project):
    rows = [["s1", "quill", "wolf"], ["s1", "zorba", "wolf"], ["s1", "", "hare"], ["s1", "", "hare"]]
    consensus = '[consensus]\nfile = "agreed.csv"\nsubject = "id"\nanswer = { category = "label" }'
    project.write("agreed.csv", "id,label\ns1,cat + wolf\ns2,Lovelock\n")
    rows += [["s1", "a", "lynx"], *STRAYS["their own name"]]
    write(project, rows, extra=f'aliases = {{ lynx = "lynx" }}\n{consensus}')
    assert "could be names or remarks: 'lovelock', 'marlowe'." in project.cli("record", "campaign", ".").stdout
    site = published(project)
    words = (b"wolf", b"hare", b"lynx", b"marlowe", b"lovelock")
    assert [word in site for word in words] == [True, True, True, False, False]


def test_what_stands_for_no_name_is_no_ones_name(project):
    write(project, [["s1", "quill", "NA"], ["s1", "zorba", "NA"], ["s1", "NA", "cat"]])
    assert project.ok("record", "campaign", ".")["withheld_labels"] == {}


def test_a_label_that_can_win_a_vote_keeps_its_words(project):
    write(project, [["s1", "quill", "wolf"], ["s1", "zorba", "cat"]], sound=SOUND[3:]).ok("record", "campaign", ".")
    project.write("run.csv", "subject,answer\ns1,wolf\ns2,dog\n")
    project.ok("record", "run", "c", "run.csv", "--model", "m", "--date", "2026-10-01", "--name", "run")
    assert project.ok("compare", "c")["leave_one_out"]["runs"]["run"]["exact"] == "3/4"


def test_in_a_table_with_no_names_any_two_rows_show_a_label_and_a_letter_is_one(project):
    rows = [["s1", "", "wolf"], ["s2", "", "wolf"], ["s1", "", "b"], ["s1", "", "marlowe"]]
    write(project, rows).edit("campaign.toml", 'volunteer = "user"\n', "")
    assert list(project.ok("record", "campaign", ".")["withheld_labels"]) == ["marlowe"]


def test_an_exports_fixed_options_are_labels_and_its_typed_text_is_not(project):
    chosen = [[{"choice": "LYNX"}], ["Hare"], [{"select_label": "Kind", "option": True, "label": "Wolf"}], "Fox"]
    typed = [[{"select_label": "Kind", "option": False, "value": "Marlowe"}], "Lovelock"]
    write_export(
        project, [row(n, value) for n, value in enumerate(chosen + typed + ["Fox"] * 2)], '{ choice = "T0" }', "fox"
    )
    assert list(project.ok("record", "campaign", ".")["withheld_labels"]) == ["lovelock", "marlowe"]


def test_a_vote_keeps_rare_labels_since_a_run_is_scored_against_each_volunteer(project):
    rows = [["s1", "a", "wolf"], ["s2", "a", "Zorba"], ["s2", "b", "I saw it with Marlowe"]]
    found = write(project, rows, reference=VOTED).ok("record", "campaign", ".")
    assert list(found["withheld_labels"]) == ["i saw it with marlowe", "zorba"]
    project.ok("verify", "--deep")


def test_a_name_that_wins_a_vote_is_refused_unless_it_is_a_label(project):
    write(project, [["s3", "marlowe", "Marlowe"]], reference=VOTED)
    assert "the vote makes 'marlowe' a reference" in refusal(project)
    project.append("campaign.toml", 'aliases = { marlowe = "marlowe" }')
    assert project.ok("record", "campaign", ".")["subjects"] == 3
    write(project, [["s1", "cat", "cat"]], reference=VOTED).ok("record", "campaign", ".")


@given(st.dictionaries(st.text("ab (~é!", min_size=1, max_size=4).map(fold).filter(bool), st.booleans(), max_size=14))
def test_placeholders_are_labels_that_sort_as_theirs_did(labels):
    placeholders = _placeholders({label for label in labels if labels[label]}, labels)
    renamed = [placeholders.get(label, label) for label in sorted(labels)]
    assert renamed == sorted(set(map(fold, renamed)))
    assert [("withheld" in label) for label in renamed] == [labels[label] for label in sorted(labels)]


def test_the_second_releases_tables_are_corrected_and_no_figure_moves(project, second_release):
    """Four species tie for two places, so which of them are taken together depends on their order."""
    lists = [("s1", "quill", "ant", "marlowe"), ("s1", "zorba", "bee", "zebra"), ("s2", "marlowe", "ant", "bee")]
    rows = [[id, user, json.dumps(dict.fromkeys(species, 1))] for id, user, *species in lists]
    image, gold = "https://ann:hunter2@example.org/a.png", ('{"ant": 1, "bee": 1}', '{"zebra": 1}')
    write(project, rows, field="species", gold=gold, image=image, sound=[], extra=f"[consensus]\n{VOTED}")
    before = second_release("record", "campaign", ".")["baselines"]
    crowd = second_release("compare", "c")["crowd"]["curve"]
    assert project.figures(status=1)["changed"][-1] == "reading"
    label, address = project.figures(status=1)["readings"]
    assert "could be a name or a remark will now be withheld: 'marlowe'" in label
    assert "taken out of 1 image link" in address
    assert "stale" in project.refused("publish", "site")
    assert exact(project.figures("--accept")["baselines"]) == before
    assert [point["exact"] for point in project.ok("compare", "c")["crowd"]["curve"]] == [
        each["exact"] for each in crowd
    ]
    project.ok("verify", "--deep")
    site = published(project, "--with-history")
    project.ok("verify", "site", "--deep")
    assert (b"marlowe" in site, b"hunter2" in site, b"https://example.org/a.png" in site) == (False, False, True)


def test_a_password_alone_makes_the_second_releases_campaign_stale(project, second_release):
    write(project, [], image="https://example.org/a.png?token=hunter2")
    second_release("record", "campaign", ".")
    for command in (["publish", "site"], ["export", "bag"]):
        assert "stale" in project.refused(*command)
    assert "taken out of 1 image link" in project.cli("record", "campaign", ".").stdout
    project.figures("--accept")
    assert b"hunter2" not in published(project, "--with-history")


def test_what_the_second_release_froze_safely_stays_current(project, second_release):
    write(project, [["s1", "quill", "wolf"], ["s1", "zorba", "wolf"]], image="https://example.org/get?id=7&w=9")
    second_release("record", "campaign", ".")
    assert project.figures()["status"] == "current"
    assert not project.ok("record", "campaign", ".")["added"]


def erased(project, release):
    release("record", "campaign", ".")
    project.ok("forget", "c", "--all", "--reason", "Asked to", "--yes")
    project.ok("recompute", "--accept")


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (STRAYS["their own name"], {}),
        (STRAYS["their own name"], {"reference": VOTED}),
        ([["s1", user, "marlowe@example.org"] for user in "abc"], {}),
        ([["s1", user, "I saw it with Marlowe"] for user in "abc"], {}),
        ([], {"image": "https://ann:marlowe@example.org/a.png"}),
    ],
)
def test_tables_that_cannot_be_read_again_are_judged_as_they_are(project, second_release, rows, options):
    erased(write(project, rows, **options), second_release)
    for command in (["publish", "site"], ["publish", "site", "--static"], ["export", "bag"]):
        assert "`zooaudit record campaign` on them again, or add --widen" in project.refused(*command)
    assert project.cli("report", "c").exit_code == (2 if rows else 0)
    for command in (["baselines", "c"], ["report", "c", "--summary-only"]):
        assert "marlowe" not in str(project.ok(*command)).lower()
    assert b"marlowe" not in published(project, "--summary-only")
    assert b"marlowe" in published(project, "--widen")
    project.ok("verify", "site")
    project.ok("record", "campaign", ".")
    project.ok("recompute", "--accept")
    assert b"marlowe" not in published(project, "--with-history")


def test_and_go_out_if_they_are_clean(project, second_release):
    rows = [["s1", "a", "b"], *(["s1", user, "wolf"] for user in "bcd")]
    erased(write(project, rows, image="https://example.org/get?id=7"), second_release)
    assert b"wolf" in published(project)
    project.ok("report", "c")


RANDOM = "q7Zr2LmW9xTb4KpVn8Yc3HdF"
ADDRESSES = {
    "ann:hunter2@h.org/a.png": "h.org/a.png",
    "ann:hun/t#er@2@h.org:8080/a@2x.png": "h.org:8080/a@2x.png",
    "hunter2@h.org/a.png": "h.org/a.png",
    "h.org/a.png?X-Amz-Date=20260101&X-Amz-Credential=AK%2F1&X-Amz-Signature=9f": "h.org/a.png",
    "h.org/get?sig=a%3D&id=7&api_key=b&w=9#access_token=c": "h.org/get?id=7&w=9",
    "h.org/a.png;jsessionid=1A?w=9": "h.org/a.png?w=9",
    f"h.org/a.png?t={RANDOM}": "h.org/a.png",
    f"h.org/a.png?{RANDOM}": "h.org/a.png",
    "h.org/fit?w=9&url=https%3A%2F%2Fann%3Ahunter2%40i.org%2Fa.png": "h.org/fit?w=9",
    **{
        same: same
        for same in ("h.org:8080/a@2x.png?", f"h.org/get?id={RANDOM}", f"h.org/?f={RANDOM}.jpg", "h.org/keys.png#signs")
    },
}


def test_addresses_lose_their_secrets_and_nothing_else():
    stripped = without_secrets(pl.Series([f"https://{address}" for address in ADDRESSES]))
    assert stripped.to_list() == [f"https://{address}" for address in ADDRESSES.values()]


def test_an_id_with_a_token_is_refused(project):
    write(project, []).append("gold.csv", "https://example.org/a.png?token=hunter2,cat,\n")
    assert "ids are published" in (message := refusal(project))
    assert "hunter2" not in message
