"""campaign.toml and its tables: as people save them, and as they get them wrong."""

import csv
import gzip
import io
import random
import re
import threading
import unicodedata

import pytest
from support import GOLD, RESPONSES, TOML, as_csv, as_jsonl, as_xlsx, digest, exact

from zooaudit.files import File
from zooaudit.readers.io import delimited


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def typed(text):
    return [[float(cell) if re.fullmatch(r"\d", cell) else cell for cell in row] for row in rows(text)]


def decimals(text, mark):
    return re.sub(r"(?<=[,;])(\d)\b", rf"\1{mark}0", text)


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16 with tabs": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "semicolons and decimal commas": lambda text: decimals(text.replace(",", ";"), ","),
    "3.0": lambda text: decimals(text, "."),
    "3.000": lambda text: decimals(text, ".00"),
    "spaces": lambda text: text.replace(",", " , "),
    "spaces around quotes": lambda text: "".join(", ".join(f'"{cell}" ' for cell in row) + "\n" for row in rows(text)),
    "header case": lambda text: text.split("\n")[0].upper() + text[text.index("\n") :],
    "index column": lambda text: as_csv([n or "", *row] for n, row in enumerate(rows(text))),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,,,\n  \n"),
    "title": lambda text: "Counts, by image\n,,,\n" + text,
    "separator hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "trailing separators": lambda text: text.replace("\n", ",,\n").replace(",,\n", "\n", 1),
    "a stray quote": lambda text: text.replace("\n", ',5" tall\n'),
    "a note over two lines": lambda text: text.replace("\n", ',"one\ntwo"\n'),
    "header again": lambda text: text + text.split("\n")[0] + "\n",
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "gzip": lambda text: gzip.compress(text.encode()),
    "JSON Lines": lambda text: as_jsonl(dict(zip(rows(text)[0], row, strict=True)) for row in typed(text)[1:]),
    "xlsx": lambda text: as_xlsx(Notes=[["Nothing here"]], Data=[["A title"], [], *typed(text)]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_fingerprint(birds, monkeypatch, form):
    monkeypatch.setattr(delimited, "_BLOCK", 30)  # so that rows meet the edges of blocks
    clean = birds.figures()
    table = "subject,adults,chicks,note\né1,3,1,x\n007,1,0,y\nc,5,2,z\n"
    for name, text in {"gold.csv": GOLD, "responses.csv": RESPONSES, "run.csv": table}.items():
        birds.write(name, SAVED[form](text))
    assert birds.record() == clean
    assert birds.record_run("run.csv")["exact"] == "2/3"
    birds.ok("verify", "--deep")


@pytest.mark.parametrize("seed", range(20))
def test_any_cell_survives_any_block_size(project, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(delimited, "_BLOCK", rng.choice([5, 40, 4000]))
    monkeypatch.setattr(delimited, "_PIECE", rng.choice([3, 16]))
    ids = [f"a{''.join(rng.choices(['é', ',', chr(34), chr(10), ' ', ';', 'x'], k=4))}{n}" for n in range(30)]
    project.write("gold.csv", as_csv([["image", "adults", "all"], *([id, 1, 1] for id in ids)], rng.choice(",;\t")))
    project.write("campaign.toml", TOML[: TOML.index("[volunteers]")] + TOML[TOML.index("[[rules]]") :])
    project.record()
    assert [row["subject"] for row in project.ok("baselines", "birds")["per_subject"]] == ids


def test_an_accent_far_into_a_windows_file_is_decoded(birds):
    clean, (header, body) = birds.figures()["fingerprint"], RESPONSES.split("\n", 1)
    birds.write("responses.csv", (header + "\n" + "elsewhere,v1,1,1\n" * 70_000 + body).encode("cp1252"))
    assert birds.record()["fingerprint"] == clean


def test_responses_are_left_out_and_counted_in_order(birds):
    extra = "8,v1,x,0\nc,v4,,1\nc,v4,NA,1\nc,v4,5,2\nc,v1,0,0\nc,v1,5,2\nc,,5,2\nc,,5,2\nc,v5,-5,2\nc,v6,5.5,2\n"
    birds.append("responses.csv", extra)
    found = birds.revise()
    assert found["excluded"] == {"outside_cohort": 1, "incomplete": 2, "repeated": 2, "unpaired": 0}
    assert (found["items"], found["baselines"]["average_volunteer"]["exact"]) == (11, "40/63")  # c has 4 of 7


def test_only_paired_volunteers_count(project):
    project.write("g.csv", "s,c,label\n1,Green,a\n1,magenta,b\n")
    project.write(
        "v.csv",
        "s,u,c,label\n1,x,green,a\n1,y,green,a\n1,y,magenta,\n1,x,magenta,a\n1,x,green,b\n1,,green,a\n1,,magenta,b\n",
    )
    source = 'subject = "s"\nchannel = "c"\nanswer = { category = "label" }\n'
    project.write(
        "campaign.toml",
        f'name = "n"\nchannels = ["green", "magenta"]\n[reference]\nfile = "g.csv"\norigin = "expert"\n{source}'
        f'[volunteers]\nfile = "v.csv"\nvolunteer = "u"\n{source}[[rules]]\nname = "r"\ndate = 2026-10-01\nscorer = "category"',
    )
    found = project.record()
    assert found["excluded"] == {"outside_cohort": 0, "incomplete": 1, "repeated": 1, "unpaired": 3}
    assert exact(found["baselines"]) == {"average_volunteer": "1/2", "majority_volunteer": None, "permutation": "1"}
    project.append("v.csv", "1,z,blue,a\n")
    assert "row 9, column 'c': 'blue' is none of the channels" in project.refused("record", "campaign", ".")
    project.edit("v.csv", "1,z,blue,a\n", "")
    project.edit("g.csv", "1,magenta,b\n", "")
    assert "no reference row in some channel" in project.refused("record", "campaign", ".")


def test_clicks_are_counted_by_label(birds):
    birds.write(
        "responses.csv",
        "image,user,what\né1,v1,adult\né1,v1,Adult\né1,v1,egg\né1,v1,parent\né1,v1,chick\n007,v1,\nc,v1,adult\nc,v2,adult\n",
    )
    mapping = 'layout = "clicks"\nlabel = "what"\nanswer = { adults = ["adult", "parent"], chicks = ["chick"] }'
    birds.edit("campaign.toml", 'answer = { adults = "adults", chicks = "chicks" }', mapping)
    recorded = birds.ok("record", "campaign", ".")
    assert (recorded["items"], recorded["unlisted_labels"]) == (4, {"egg": 1})
    assert birds.figures(status=1)["baselines"]["average_volunteer"]["exact"] == "2/3"
    birds.edit("campaign.toml", '["chick"]', "[]")
    assert birds.revise()["baselines"]["average_volunteer"]["exact"] == "1/3"
    birds.edit("campaign.toml", '"parent"', '"parrent"')
    assert "Did you mean 'parent'" in birds.refused("record", "campaign", ".")


def test_where_globs_and_headerless_files(birds):
    clean = birds.figures()["fingerprint"]
    lines = [f"{line.replace(',', ' ')} 2.0\n" for line in RESPONSES.splitlines()[1:]]
    birds.write("crowd/a.txt", "".join(lines[:2]) + "c v9 0 0 1\n")
    birds.write("crowd/b.txt", "".join(lines[2:]))
    source = 'file = ["crowd/*.txt", "crowd/a.txt"]\ncolumns = ["image", "user", "adults", "chicks", "round"]\nwhere = { round = 2 }'
    birds.edit("campaign.toml", 'file = "responses.csv"', source)
    found = birds.record()
    assert (found["fingerprint"], sum(found["excluded"].values())) == (clean, 0)


def subjects(project):
    project.ok("record", "campaign", ".")
    project.figures("--accept")
    return [row["subject"] for row in project.ok("baselines", "birds")["per_subject"]]


def test_the_cohort_can_be_listed_drawn_or_thinned(birds):
    birds.write("ids.txt", "c\n\n é1 \n")
    birds.append("campaign.toml", '[cohort]\nfile = "ids.txt"\n')
    assert subjects(birds) == ["c", "é1"]
    assert birds.record_run("run.jsonl", name="again")["unknown"] == 0

    birds.edit("campaign.toml", 'file = "ids.txt"', "size = 2\nseed = 42")
    drawn = sorted(["é1", "007", "c"], key=lambda id: digest(f"42:{id}"))[:2]
    assert subjects(birds) == [id for id in ("é1", "007", "c") if id in drawn]

    birds.edit("campaign.toml", "size = 2\nseed = 42", 'without_responses = "drop"')
    birds.edit("responses.csv", "007,v1,0,0", "007,v1,,0")
    assert subjects(birds) == ["é1", "c"]
    assert birds.figures()["baselines"]["average_volunteer"]["exact"] == "5/12"
    assert "Dropped for want of a volunteer item: 007" in birds.ok("report", "birds")["text"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("responses.csv", "v2,3,2", "v2,three,2", "responses.csv, row 3, column 'adults': 'three' is no number"),
        ("responses.csv", "v2,3,2", 'v2,"1,000",2', "row 3, column 'adults': '1,000' reads two ways"),
        ("responses.csv", RESPONSES, RESPONSES.replace(",", ";").replace(";9;", ";1.000;"), "reads two ways"),
        ("responses.csv", "v2,3,2", "v2,3,5,2", "row 3 has 5 cells"),
        ("responses.csv", "v2,3,2", 'v2,3,"2', "row 3: a quote is never closed"),
        (
            "responses.csv",
            RESPONSES,
            'image,user,adults,chicks,note\nc,v1,1,1,"wow\nc,v2,1,1,\nc,v3,1,1,"cute" one\n',
            "row 2: a quote is never closed",
        ),
        ("responses.csv", "c,v2,4,2\n", "c,v2,4", "row 7: the file ends in the middle of a row"),
        ("responses.csv", "c,v2,4,2\n", 'c,v2,4,"2\n', "row 7: a quote is never closed"),
        ("responses.csv", "é1,v2", ",v2", "row 3, column 'image': the subject is empty"),
        ("responses.csv", "007,", "7,", "has no subject '7', but the cohort has '007'"),
        ("responses.csv", "chicks\n", "chicks,Adults\n", "'adults', 'Adults' have one name, or differ only in case"),
        ("responses.csv", "user", "users", "no column 'user'. Did you mean 'users'"),
        ("responses.csv", RESPONSES, "", "is empty"),
        ("responses.csv", RESPONSES, "image,user,adults,chicks\n", "no row"),
        ("responses.csv", RESPONSES, "\0\1\2", "not a text table"),
        ("gold.csv", "c,5,7", "c,5,4", "gold.csv, row 4: the reference"),
        ("gold.csv", "c,5,7", "c,,7", "row 4: the reference of subject 'c' is incomplete"),
        ("gold.csv", "5,3\n", "5,3\nc,5,8,5,3\n", "row 4 and gold.csv, row 5 give subject 'c' two different reference"),
        ("gold.csv", "5,3\n", "5,\n", "the consensus of subject 'c' is incomplete"),
        (
            "campaign.toml",
            "[consensus]",
            "[consensus]\nwhere = { all = [4, 0] }",
            "no consensus row for the subjects 'c'",
        ),
        ("campaign.toml", "[volunteers]", '[volunteers]\nwhere = { user = "v9" }', "'v9' occurs nowhere"),
        ("campaign.toml", "volunteer =", "volunter =", "unknown key 'volunter'. Did you mean 'volunteer'"),
        ("campaign.toml", "[consensus]", "[concensus]", "Did you mean 'consensus'"),
        ("campaign.toml", '"counts"', '"counts"\ntolerence = 1', "Did you mean 'tolerance'"),
        ("campaign.toml", '"counts"', '"counts"\npartial_credit = 2', "from 0 to 1"),
        ("campaign.toml", '"counts"', '"counts"\ntolerance = nan', "0 or more"),
        ("campaign.toml", '"counts"', '"count"', "Did you mean 'counts'"),
        ("campaign.toml", '"counts"', '"category"', "it needs answer = { category"),
        ("campaign.toml", '"counts"', '"geometry"', "tolerance"),
        ("campaign.toml", 'origin = "expert"', 'origin = "crowd"', "origin"),
        ("campaign.toml", 'origin = "expert"', 'origin = "expert"\nimage = "image"', "not an http or https URL"),
        ("campaign.toml", 'chicks = "chicks"', 'young = "chicks"', "the same fields"),
        ("campaign.toml", "all - adults", "__import__('os')", "has no column"),
        ("campaign.toml", "responses.csv", "nothing*.csv", "no file matches"),
        ("campaign.toml", '"birds"', '"../birds"', "may hold only"),
        ("campaign.toml", '"birds"', '"birds', "line 1"),
        ("campaign.toml", "2026-10-01", '"03/04/2026"', "ambiguous"),
        ("campaign.toml", '"counts"', '"counts"\n[[claims]]\nfigure = "permutation"\nvalue = "high"', "is no figure"),
        ("campaign.toml", '"counts"', '"counts"\n[[claims]]\nfigure = "x"\nvalue = "1%"\nrule = "y"', "no rule 'y'"),
        ("campaign.toml", '"counts"', '"counts"\n[cohort]\nsize = 2', "size and seed together"),
        ("campaign.toml", '"counts"', '"counts"\n[cohort]\nsize = 4\nseed = 1', "has 3 subjects"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_nothing_is_written(project, file, old, new, message):
    project.write_birds().edit(file, old, new)
    assert message in project.refused("record", "campaign", ".")


@pytest.mark.parametrize("spelling", ["1 500", "1\u202f500", "1'500", "1.5e3", "\uff11\uff15\uff10\uff10"])
def test_a_number_that_reads_one_way_is_read(birds, spelling):
    birds.edit("gold.csv", "c,5,7", "c,1500,1502")
    birds.revise()
    assert (
        birds.record_run(birds.write("r.csv", f"subject,adults,chicks\nc,{spelling},2\n"), model="n")["exact"] == "1/3"
    )


def test_equal_references_merge(birds):
    birds.append("gold.csv", "c,5.0,7,5,3\n")
    assert birds.record()["status"] == "current"


def test_a_workbook_names_its_sheet_when_several_fit(birds):
    birds.write("responses.csv", as_xlsx(Old=typed(RESPONSES)[:2], New=typed(RESPONSES)))
    assert "'Old', 'New'" in birds.refused("record", "campaign", ".")
    birds.edit("campaign.toml", "[volunteers]", '[volunteers]\nsheet = "New"')
    assert birds.record()["status"] == "current"


@pytest.mark.parametrize(
    ("cell", "shown"), [("#DIV/0!", "'adults': '#DIV/0!' is no number"), ("=1+2", "C is a formula")]
)
def test_a_workbooks_errors_are_not_empty_cells(birds, cell, shown):
    birds.write("responses.csv", as_xlsx(Data=[*typed(RESPONSES), ["c", "v9", cell, 1]]))
    assert f"row 8, column {shown}" in birds.refused("record", "campaign", ".")
    birds.write("responses.csv", as_xlsx(Data=[[*row, cell] for row in typed(RESPONSES)]))
    assert birds.record()["status"] == "current"


def test_two_encodings_in_one_file_are_refused(birds):
    birds.write("responses.csv", RESPONSES.encode() + "c,Zoë,5,2\n".encode("cp1252"))
    assert "mixes UTF-8" in birds.refused("record", "campaign", ".")


def test_init_leaves_open_what_the_tables_do_not_tell(project):
    project.write("truth.txt", "1\t1\t2\n2\t1\t1\n")
    project.ok("init", ".")
    assert 'columns = ["column_1", "column_2", "column_3"]' in project.read("campaign.toml")
    assert "still says CHOOSE: subject" in project.refused("record", "campaign", ".")


def test_a_workbook_with_a_cell_in_the_far_corner_is_refused(birds):
    birds.write("responses.csv", as_xlsx(Data=[*typed(RESPONSES), *[[]] * 10_000, {"XFD": 1}]))
    assert "the limit" in birds.refused("record", "campaign", ".")


def test_init_fills_in_what_the_tables_tell(project):
    project.write("gold.csv", "image,adults,chicks\na,1,2\n")
    for name in ("x", "y"):
        project.write(f"crowd/{name}.csv", f'Image ID\n\nimage,user,adults,chicks,"two\nlines"\na,{name},1,2,\n')
    project.ok("init", ".")
    assert '#   "adults": whole numbers' in project.read("campaign.toml")
    assert "exists already" in project.refused("init", ".")
    found = project.record()
    assert (found["items"], found["baselines"]["average_volunteer"]["exact"]) == (2, "1")


def test_a_table_that_is_left_half_read_keeps_no_thread(tmp_path):
    (tmp_path / "table.csv").write_text("a,b\n1,2\n")
    before = set(threading.enumerate())
    frames = delimited.read(File.at(tmp_path / "table.csv"), ",", 1, 2, {0})
    assert next(frames).rows() == [(2, "1")]
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
