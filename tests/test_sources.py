"""Every row of a table is accounted for, and its ids and labels are what they seem. All synthetic."""

import pytest
from support import as_csv
from test_workflows import account, block, refusal

CLICKS = 'layout = "clicks"\nlabel = "value"\n'


def write(project, gold, given, field="n", extra="", answer=None):
    scorer = {"n": '"counts"', "category": '"category"', "marks": '"geometry"\ntolerance = 0'}[field]
    project.write("gold.csv", "id,value\n" + gold)
    project.write("given.csv", "id,user,value,x,y\n" + given)
    plain = f'{field} = "value"'
    project.write(
        "campaign.toml",
        f'name = "s"\n[[rules]]\nname = "r"\ndate = 2026-10-01\nscorer = {scorer}\n'
        f'[reference]\nfile = "gold.csv"\nsubject = "id"\nanswer = {{ {plain} }}\n'
        f'[volunteers]\nfile = "given.csv"\nsubject = "id"\nvolunteer = "user"\nanswer = {{ {answer or plain} }}\n{extra}',
    )
    return project


def test_the_rows_of_every_source_are_shown(project):
    project.write_birds().append("gold.csv", "c,5,7,5,3\n,,,,\n")
    project.append("responses.csv", "d,v1,1,1\nc,v1,0,0\n")
    printed = project.cli("record", "campaign", ".").stdout
    assert "Reference: 5 rows read, 3 used; left out: 1 empty, 1 repeated." in printed
    assert "Volunteers: 8 rows read, 6 used; left out: 1 outside the cohort, 1 repeated." in printed
    assert "| Consensus | 5 | 3 | 1 empty, 1 repeated |" in project.ok("report", "birds")["text"]


def test_a_table_takes_blocks_for_its_blank_cells(project):
    blocks = block('x = "No"', "answer = { n = 0 }") + block('x = "Dark"', "leave_out = true")
    write(project, "a,2\n", "a,u,2,No\na,v,,No\na,w,NA,Dark\na,z,,\n", extra=blocks)
    assert account(project) == ("1/2", {"leave_out": 1, "incomplete": 1})


@pytest.mark.parametrize(
    ("gold", "given", "score"),
    [
        ("7,1\n", "7,u,1\n7.0,v,0\n", "1/2"),
        ("7.0,1\n", "7,u,1\n7.00,v,0\n", "1/2"),
        ("7,1\n7.0,2\n", "7,u,1\n7.0,v,2\n", "1"),
        ("a,1\nA,2\n", "a,u,1\nA,v,2\n", "1"),
        ("a,1\n", "a,NA,1\na,NA,0\n", "1/2"),
    ],
)
def test_ids_and_names_that_read_one_way(project, gold, given, score):
    assert account(write(project, gold, given)) == (score, {})


@pytest.mark.parametrize(
    ("gold", "given", "words", "is_about_ids"),
    [
        ("007,1\n", "007,u,1\n7.0,v,1\n", "row 3, column 'id': the reference has no subject '7.0'", True),
        ("a.jpg,1\n", "a.jpg,u,1\nA.JPG,v,1\n", "but the cohort has 'a.jpg'", True),
        ("72373241,1\n", "72373241,u,1\n7.24E+07,v,1\n", "has rounded the id", True),
        ("a,1\n", "a.jpg,u,1\n", "It has other ids, such as 'a.jpg'", True),
        ("a,1\nb,1\n", "a,u,1\nz,u,1\n", "no row to use for the subjects 'b'", False),
        ("a,1\nb,1\n", "a,u,1\nb,u,\n", "for the subjects 'b' (rows left out: 1 incomplete)", False),
        ("a,1\n", "a,u,1\n#REF!,u,1\n", "row 3, column 'id': '#REF!' is a spreadsheet's error", False),
        ("a,1\n", "", "has no row below its header", False),
        ("a,1\n", "a,#NAME?,1\n", "column 'user': '#NAME?' is a spreadsheet's error", False),
    ],
)
def test_a_refusal_names_its_real_cause(project, gold, given, words, is_about_ids):
    message = refusal(write(project, gold, given))
    assert (words in message, "Mend the ids" in message) == (True, is_about_ids), message


@pytest.mark.parametrize(
    ("rows", "is_total"),
    [
        ([["a", 1], ["b", 2], ["Grand total", 3]], True),
        ([["Summe", 3], ["a", 1], ["b", 2]], True),
        ([["a", 1], ["b", 2], ["North total", 3], ["c", 4]], True),
        ([*([f"s{n}", 2] for n in range(12)), ["Yhteensä", 24]], True),
        ([["s1", 1], ["s2", 9], ["Max", 9], ["Average", 5]], True),
        ([["a", 1], ["b", 2], ["Mean:", 2]], True),
        ([*([f"s{n}", n] for n in range(1, 13)), ["Keskiarvo", 7]], True),
        ([*([f"s{n}", n] for n in range(1, 13)), ["control", 2]], False),
        ([["a", 1], ["b", 3], ["mean street", 2]], False),
        ([["s1", 1], ["s2", 3], ["mean-3", 2]], False),
        ([["a", 1], ["b", 2], ["c", 3]], False),
        ([["a", 1], ["b", 2], ["total", 4]], False),
    ],
)
def test_a_total_is_no_subject(project, rows, is_total):
    write(project, as_csv(rows), as_csv([id, "u", 1] for id, _ in rows))
    if is_total:
        assert "is taken for a total" in refusal(project)
        project.write("ids.txt", "\n".join(id for id, _ in rows))
        project.append("campaign.toml", '[cohort]\nfile = "ids.txt"')
    assert project.ok("record", "campaign", ".")["subjects"] == len(rows)


def test_a_total_below_labels_is_no_subject(project):
    assert "'Total' seems to sum up" in refusal(write(project, "s1,fox\ns2,owl\nTotal,2\n", "s1,u,fox\n", "category"))


def test_a_sources_ids_are_rewritten(project):
    write(
        project,
        "7,1\n8,2\n",
        "img/007.jpg,u,1\n7,v,0\nimg/008.jpg,u,2\n",
        extra=r"subject_rewrite = ['img/0*(.+)\.jpg', '\1']",
    )
    assert "it makes '7' of both '7' and 'img/007.jpg'" in refusal(project)
    project.edit("given.csv", "\n7,v", "\nimg/007.jpg,v")
    assert account(project) == ("3/4", {})
    project.ok("verify", "--deep")


def test_the_references_ids_are_rewritten(project):
    write(project, "a.png,1\nb,2\n", "a,u,1\nb,u,0\n")
    project.edit("campaign.toml", "[volunteers]", "subject_rewrite = ['(.)[.]png', '\\1']\n[volunteers]")
    assert account(project) == ("1/2", {})
    assert [row["subject"] for row in project.ok("baselines", "s")["per_subject"]] == ["a", "b"]


@pytest.mark.parametrize(
    ("rewrite", "words"),
    [("['x(.)', 'y']", "matches no id"), ("['(', 'y']", "no regular expression"), ("['a']", "subject_rewrite")],
)
def test_a_wrong_rewrite_is_refused(project, rewrite, words):
    assert words in refusal(write(project, "a,1\n", "a,u,1\n", extra=f"subject_rewrite = {rewrite}"))


def test_labels_are_renamed_and_have_no_order(project):
    given = "a,u,Red fox + deer\na,v,deer + fox\na,w,fox + red fox + deer\na,x,both\n"
    aliases = 'aliases = { "RED FOX" = "fox", both = "fox + deer" }'
    assert account(write(project, "a,Fox + Deer\n", given, "category", aliases)) == ("1", {})
    run = project.write("run.jsonl", '{"subject": "a", "text": "FOX + deer"}\n')
    assert project.record_run(run, campaign="s")["exact"] == "1"
    project.ok("verify", "--deep")


def test_unknown_labels_are_printed_and_only_their_number_is_recorded(project):
    write(project, "a,fox\n", "a,u,fox\na,v,stray-name\na,w,fox + stray-name\n", "category")
    assert "Labels that no reference has: 2 'stray-name'." in project.cli("record", "campaign", ".").stdout
    assert "| Unknown labels | 1 label " in project.ok("report", "s")["text"]
    project.ok("publish", "site", "--summary-only")
    assert not any(
        b"stray-name" in path.read_bytes() for path in (project.folder / "site").rglob("*") if path.is_file()
    )


@pytest.mark.parametrize(
    ("gold", "field", "answer", "words"),
    [
        ("a,fox\n", "category", 'category = "x"', "none of its labels, 'someone', is one of the reference's"),
        ("a,1\n", "n", 'n = "User"', "says who the volunteers are"),
        ("a,#N/A\n", "category", None, "gold.csv, row 2, column 'value': '#N/A' is a spreadsheet's error"),
    ],
)
def test_what_is_no_answer_is_refused(project, gold, field, answer, words):
    assert words in refusal(write(project, gold, "a,17,fox,someone\n", field, answer=answer))


def test_the_rows_of_clicks_are_counted_with_their_response(project):
    given = "7,u,bird\n7.0,u,Birdie\n7,u,egg\n7,,\nz,,bird\nz,,bird\n"
    write(project, "7,2\n", given, extra=CLICKS + 'aliases = { birdie = "bird" }', answer='n = ["bird"]')
    assert account(project) == ("1/2", {"outside_cohort": 2})
    assert "egg" not in project.ok("report", "s")["text"]
    project.append("given.csv", "7,,bird\n")
    assert "row 8, column 'user': the click has no volunteer" in refusal(project)


@pytest.mark.parametrize(("labels", "score"), [(', labels = ["bird"]', "2/3"), ("", "3/5")])
def test_clicks_give_marks(project, labels, score):
    given = (
        "a,u,bird,3,4\na,u,bird,1.50,2\na,v,bird,1.5,2\na,v,egg,9,9\na,v,bird,3,4\na,w,,,\na,x,bird,,1\na,x,bird,3,4\n"
    )
    write(project, 'a,"[[1.5,2],[3,4]]"\n', given, "marks", CLICKS, f'marks = {{ x = "x", y = "y"{labels} }}')
    assert account(project) == (score, {"incomplete": 2})
    project.append("given.csv", "a,y,bird,left,1\n")
    assert "row 10, columns 'x' and 'y': 'left' is no number" in refusal(project)


def test_a_column_beside_clicks_is_about_the_whole_response(project):
    answer = 'category = "value", marks = { x = "x", y = "y" }'
    write(project, "", "a,u,Nest,1,2\na,u,nest,3,4\na,v,rock,1,2\n", "marks", 'layout = "clicks"', answer)
    project.write("gold.csv", 'id,kind,value\na,nest,"[[1,2],[3,4]]"\n')
    project.edit("campaign.toml", '{ marks = "value" }', '{ category = "kind", marks = "value" }')
    assert account(project) == ("1/2", {})
    project.append("given.csv", "a,v,nest,3,4\n")
    assert "row 5, column 'value': 'nest' differs" in refusal(project)


def test_a_key_in_a_cell_of_json_is_a_column(project):
    write(project, "", "1,u,3,,\n2,u,5,,\n")
    rows = [[1, '{"#n": "3", "site": "north"}'], [2, '{"#n": 4, "site": null}']]
    project.write("gold.csv", as_csv([["id", "metadata"], *rows]))
    project.edit("campaign.toml", 'answer = { n = "value" }', 'group = "metadata.site"\nanswer = { n = "metadata.#n" }')
    assert project.record()["baselines"]["average_volunteer"]["exact"] == "1/2"
    project.edit("campaign.toml", "metadata.site", "metadata.sit")
    assert "no row has a value for 'sit' in 'metadata'" in project.refused("record", "campaign", ".")
    project.append("gold.csv", "3,plain\n")
    assert "in row 4, 'metadata' is not a JSON object" in project.refused("record", "campaign", ".")


def test_the_clicks_of_a_channel_are_one_response_however_it_is_spelled(project):
    write(
        project,
        "",
        "a,u,bird,Left\na,u,bird,left\na,u,bird,right\n",
        extra=CLICKS + 'channel = "x"',
        answer='n = ["bird"]',
    )
    project.write("gold.csv", "id,value,x\na,2,left\na,1,right\n")
    project.edit("campaign.toml", "[[rules]]", 'channels = ["left", "right"]\n[[rules]]')
    project.edit("campaign.toml", "[volunteers]", 'channel = "x"\n[volunteers]')
    assert account(project) == ("1", {})
