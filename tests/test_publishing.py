"""The report, the site and the bag: true, private, and safe to open."""

import csv
import io
import json
import re
import sqlite3
from compression import zstd
from contextlib import closing
from fractions import Fraction
from html.parser import HTMLParser
from urllib.parse import quote

import bagit
import pytest
from markdown_it import MarkdownIt
from sites import unpacked
from support import GOLD, RESPONSES, TOML, Site, as_csv, as_jsonl, as_zip, digest


def report(project, *options, campaign="birds"):
    return project.ok("report", campaign, *options)["text"]


def test_the_samples_reports_say_what_they_must(demo):
    penguins, synapses = report(demo, campaign="penguinwatch"), report(demo, campaign="synaptic")
    for words in (
        "Synthetic data",
        "The cohort, reference labels, volunteer responses, consensus and zooaudit code did not change",
        "prompts and other attachments, settings, answers and inference date of penguinwatch-2026-10-01 are unchanged",
        "The archive of 15 October 2026 (archive-2026-10-15) holds the identical result file",
        "exact_or_within_one is dated after the run",
        "is a published aggregate",
        "each have a single run",
        "clustered by group",
        "8.72 points above",
        "| Average volunteer | 23.59% | 44.78% |",
        "from 10 to 57 a subject",
    ):
        assert words in penguins
    for words in (
        "Average volunteer (not independent",
        "Drawn with seed 42",
        "pool of 108",
        "is not defined here",
        "No recorded result archive",
    ):
        assert words in synapses
    assert "dated after" not in synapses


def test_the_same_ledger_gives_the_same_self_contained_bytes(demo, demo_folder):
    page = report(demo, "-o", "r.html", campaign="penguinwatch")
    assert page == demo.read("r.html") == (demo_folder / "penguinwatch.html").read_text()
    assert page.count("<figure") > 3
    assert not re.search(r"https?:|<script|src=", page)


def test_any_part_can_be_overridden(birds):
    birds.write("mine/report/caveats.md", "## Our caveats on {{ campaign.name }}\n")
    assert "<h2>Our caveats on birds</h2>" in report(birds, "--template", "mine", "-o", "r.html")
    birds.write("mine/report/caveats.md", "{% if %}")
    assert "caveats.md, line 1" in birds.refused("report", "birds", "--template", "mine")


def test_the_site_shows_each_page_and_recomputes_in_sql(demo):
    demo.ok("publish", "site")
    site, run = Site("site"), demo.ok("show", "penguinwatch-2026-10-01")
    pages = {
        "/": demo.cli("checkpoint").stdout,
        "/campaign/penguinwatch": "What was checked",
        "/campaign/penguinwatch/timeline": "Archive archive-2026-10-15",
        "/campaign/penguinwatch/subjects?sort=items": "camera01-001",
        "/campaign/penguinwatch/subject?id=camera01-001": "Counting from left to right",
        "/campaign/synaptic/subject?id=synapse-002": "circles of the tolerance",
        f"/record/{run['id'][:10]}": "scores 53.50%",
        f"/lookup?digest={run['record']['files'][0]}++results.jsonl": "run penguinwatch-2026-10-01",
        f"/lookup?digest={digest('other')}": "No record points to this digest",
        "/zooaudit/answers?_search=dark": "too dark to count",
        "/zooaudit/subjects?_search=camera07": "camera07-001",
        "/zooaudit/largest_disagreements": "volunteer_score",
        "/zooaudit/answers_not_valid": "synthetic data",
    }
    for path, words in pages.items():
        assert words in site.get(path).text, path
    assert "archive-2026-10-15" not in site.get("/campaign/synaptic/timeline").text
    assert len(site.get("/zooaudit/answers_not_valid.json").json()["rows"]) == 3
    for path in ("/campaign/none", "/campaign/synaptic/subject?id=none", "/record/ffffffff"):
        site.get(path, status=404)
    for campaign in demo.ok("recompute")["campaigns"]:
        rows = site.get(f"/zooaudit/recompute_baselines.json?campaign={campaign['name']}&_shape=array").json()
        figures = {
            name: float(Fraction(each["exact"]))
            for name, each in (campaign["baselines"] | campaign["runs"]).items()
            if each
        }
        assert {row["figure"]: row["stored"] for row in rows} == figures
        assert {row["figure"]: row["recomputed"] for row in rows} == pytest.approx(figures | {"permutation": None})
    gaps = re.findall(r"<td>([\d.]+)</td><td>\d+</td></tr>", site.get("/campaign/penguinwatch/subjects").text)
    assert len(gaps) == 100
    assert gaps == sorted(gaps, reverse=True)


def test_a_reader_can_download_verify_and_recompute(demo):
    demo.ok("checkpoint", "-o", "pin.txt")
    demo.ok("publish", "site")
    demo.write("copy.db", Site("site").get("/zooaudit.db").content)
    verified = demo.ok("--db", "copy.db", "verify", "--deep", "--checkpoint", "pin.txt")
    assert {(item["kind"], item["role"]) for item in verified["withheld"]} >= {
        ("run", "files"),
        ("campaign", "sources"),
    }
    assert demo.ok("--db", "copy.db", "recompute") == demo.ok("recompute")
    assert demo.ok("--db", "copy.db", "report", "penguinwatch") == demo.ok("report", "penguinwatch")
    assert "withheld" in demo.cli("--db", "copy.db", "cat", "synaptic-2026-10-01").stderr
    assert "published copy" in demo.refused("--db", "copy.db", "recompute", "--accept")
    demo.write("a.zip", demo.cli("cat", "archive-2026-10-15").stdout_bytes)
    demo.ok("--db", "copy.db", "check", "a.zip", "penguinwatch-2026-10-01")
    assert "No member is identical" in demo.refused("--db", "copy.db", "check", "a.zip", "synaptic-2026-10-01")


def everything_in(folder):
    """Every file's name and bytes, and every blob and pack unpacked."""
    found = []
    for path in folder.rglob("*"):
        found += [str(path.relative_to(folder)).encode(), path.read_bytes() if path.is_file() else b""]
        if path.parent.name == "packs":
            found.append(json.dumps(unpacked(path), ensure_ascii=False).encode())
        if path.suffix == ".db":
            with closing(sqlite3.connect(path)) as db:
                found += [
                    zstd.ZstdDecompressor().decompress(frame) for (frame,) in db.execute("SELECT data FROM chunks")
                ]
    return b"\n".join(found)


@pytest.fixture
def marked(project):
    """Markers in all that is private, and two in what may be released."""
    folder = "SECRET-folder/"
    project.write(folder + "campaign.toml", "# SECRET-comment\n" + TOML.replace("responses.csv", "SECRET-crowd/*.csv"))
    project.write(folder + "gold.csv", GOLD.replace("\n", ",SECRET-cell\n").replace("007", "SUBJECT-id"))
    crowd = RESPONSES.replace(",v", ",SECRET-name").replace("\n", ",SECRET-agent\n").replace("007", "SUBJECT-id")
    source = project.write(folder + "SECRET-crowd/SECRET-volunteer.csv", crowd)
    project.ok("record", "campaign", project.folder / folder)
    body = {"id": "RESULT-envelope", "content": [{"type": "text", "text": "SUBJECT-reply"}]}
    results = as_jsonl(
        [{"subject": "SUBJECT-id", "response": body}, {"subject": "c", "error": "Traceback /home/RESULT-path"}]
    )
    attachments = ["--attach", project.write("SECRET-prompt.txt", "RESULT-prompt"), "--attach", source]
    project.record_run(project.write(folder + "SECRET-run.jsonl", results), options=attachments)
    project.write("SECRET-archive.zip", as_zip({"SECRET-member/a.jsonl": results, "notes": "SECRET-notes"}, 0))
    project.ok("record", "archive", "SECRET-archive.zip", "--date", "2026-10-15")
    project.ok("record", "archive", folder, "--date", "2026-10-16")
    return project


@pytest.mark.parametrize(
    ("options", "released"),
    [
        (["--summary-only"], set()),
        ([], {"SUBJECT-id", "SUBJECT-reply"}),
        (["--with-results"], {"SUBJECT-id", "SUBJECT-reply", "RESULT-envelope", "RESULT-path", "RESULT-prompt"}),
    ],
)
@pytest.mark.parametrize("command", ["publish", "publish --static", "export"])
def test_nothing_private_goes_out(marked, command, options, released):
    marked.ok(*command.split(), "out", *options)
    content = everything_in(marked.folder / "out")
    assert {
        marker.decode()
        for marker in re.findall(rb"(?:SECRET|SUBJECT|RESULT)-(?:id|reply|envelope|path|prompt|)", content)
    } == released
    assert b"secret-" not in content
    assert str(marked.folder).encode() not in content
    if command == "export":
        bagit.Bag(str(marked.folder / "out")).validate()
    else:
        marked.ok("--db", "out/zooaudit.db", "verify", "--deep")


def test_the_data_of_what_is_withdrawn_no_longer_goes_out(project):
    project.write_birds().write("gold.csv", GOLD.replace("\n", ",SECRET\n"))
    project.edit("campaign.toml", "[volunteers]", 'group = "SECRET"\n[volunteers]')
    project.record()
    project.record_run(project.write("r", '{"subject": "c", "text": "SECRET"}'), model="n")
    project.record_run("run.jsonl", name="kept")
    mistaken = project.ok("show", "birds")["record"]["cohort"]
    assert "present cohort" in project.refused("retract", mistaken, "--reason", "Wrong column")
    project.write("campaign.toml", TOML)
    project.record()
    for name in (mistaken, "run"):
        project.ok("retract", name, "--reason", "A mistake")
    assert "stale" in project.refused("publish", "site")
    project.figures("--accept")
    project.ok("publish", "site", "--with-results")
    assert b"SECRET" not in everything_in(project.folder / "site")
    project.ok("--db", "site/zooaudit.db", "verify", "--deep")
    project.ok("--db", "site/zooaudit.db", "recompute")


def test_a_withdrawn_campaign_leaves_the_site_and_frees_its_name(birds):
    birds.write("campaign.toml", TOML.replace("birds", "others"))
    birds.ok("record", "campaign", ".")
    id = birds.ok("retract", "birds", "--reason", "Misnamed")["id"]
    assert birds.ok("publish", "site")["campaigns"] == ["others"]
    assert b"I see" not in everything_in(birds.folder / "site")
    assert "Withdrawn" in Site("site").get(f"/record/{id}").text
    birds.ok("--db", "site/zooaudit.db", "verify", "--deep")
    birds.write("campaign.toml", TOML)
    birds.ok("record", "campaign", ".")
    assert birds.figures("birds")["runs"] == {}
    birds.ok("verify", "--deep")


@pytest.mark.parametrize("withdrawn", ["birds", "own"])
@pytest.mark.parametrize("command", ["publish", "export"])
def test_an_own_scorer_and_its_traces_go_with_its_rule_or_campaign(birds, withdrawn, command):
    birds.write("s.py", "def score(reference, answer):  # SECRET\n    return 1, 'SECRET'\n")
    for edit in ('[[rules]]\nname = "own"\ndate = 2026-10-04\nscorer = "s.py:score"\n', 'note = "A note"\n'):
        birds.append("campaign.toml", edit)
        birds.ok("record", "campaign", ".")
        birds.ok("recompute", "--accept", "--run-code")
    birds.write("campaign.toml", TOML.replace("birds", "others"))
    birds.ok("record", "campaign", ".")
    birds.ok(command, "before")
    assert b"SECRET" in everything_in(birds.folder / "before")
    birds.ok("retract", withdrawn, "--reason", "Not ours to publish")
    birds.ok("recompute", "--accept")
    birds.ok(command, "after")
    assert b"SECRET" not in everything_in(birds.folder / "after")


def test_every_table_of_the_site_has_a_page(demo):
    demo.ok("publish", "site")
    site = Site("site")
    tables = [table["name"] for table in site.get("/zooaudit.json").json()["tables"]]
    assert "entries" in tables
    for table in tables:
        site.get(f"/zooaudit/{table}")


def test_summary_only_says_that_readers_cannot_recompute(birds):
    birds.ok("publish", "site", "--summary-only")
    assert "cannot recompute" in Site("site").get("/").text
    assert "withheld" in Site("site").get("/campaign/birds/subjects").text
    assert "withheld" in birds.refused("--db", "site/zooaudit.db", "recompute")


def test_a_private_bag_holds_everything(marked):
    marked.ok("export", "bag", "--private")
    bagit.Bag(str(marked.folder / "bag")).validate()
    assert b"SECRET-name1" in everything_in(marked.folder / "bag")
    for path in (marked.folder / "bag" / "data").glob("*s/*"):
        assert path.is_dir() or digest(path.read_bytes()) == path.stem


def test_only_an_unchanged_folder_of_the_same_kind_is_replaced(birds):
    birds.ok("publish", "site")
    birds.ok("publish", "site", "--summary-only")
    assert "left alone" in birds.refused("export", "site", "--private")
    birds.write("site/Dockerfile", "mine")
    assert "left alone" in birds.refused("publish", "site")
    assert "left alone" in birds.refused("publish", ".")
    assert birds.read("site/Dockerfile") == "mine"


def test_a_failure_leaves_the_old_site_and_no_draft(birds):
    birds.ok("publish", "site")
    before = everything_in(birds.folder / "site")
    birds.write("mine/report/runs.md", "{{ nothing.here }}")
    birds.refused("publish", "site", "--template", "mine")
    assert everything_in(birds.folder / "site") == before
    assert not list(birds.folder.glob(".site*"))


HOSTILE = '=1+1 <evil>"\'&lt; [x](javascript:evil) ![y](z) **b** `c` | {{ 7*7 }}\n\n# H\n<evil x="'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text(project):
    quoted, line = json.dumps(HOSTILE), " ".join(HOSTILE.split())
    project.write("g.csv", as_csv([["id", "label", "url"], [HOSTILE, HOSTILE, 'https://images.invalid/"><evil>']]))
    source = 'file = "g.csv"\nsubject = "id"\nanswer = { category = "label" }'
    project.write(
        "campaign.toml",
        f'name = "é b.c"\ntitle = {quoted}\ncaveats = [{quoted}, "123. x", "- y"]\n[cohort]\nnote = {quoted}\n'
        f'[reference]\n{source}\norigin = "expert"\nimage = "url"\ngroup = "id"\n[volunteers]\n{source}\n[consensus]\n{source}\nlabel = {quoted}\n'
        f'[[rules]]\nname = {json.dumps(line)}\ndate = 2026-10-01\nscorer = "category"\nnote = {quoted}\n',
    )
    project.record()
    project.write("r", as_jsonl([{"subject": HOSTILE, "text": HOSTILE}]))
    run = project.ok(
        "record",
        "run",
        "é b.c",
        "r",
        "--model",
        HOSTILE,
        "--name",
        line,
        "--date",
        "2026-10-01",
        "--set",
        f"k={HOSTILE}",
        "--as-is",
    )
    project.ok("publish", "site")
    site, base = Site("site"), f"/campaign/{quote('é b.c')}"
    (subject,) = [link for link in Page(site.get(f"{base}/subjects").text).links if "subject?" in link]
    paths = [
        "/",
        base,
        f"{base}/timeline",
        subject,
        f"/record/{run['id']}",
        f"/lookup?digest={run['id']}{quote(' ' + HOSTILE)}",
    ]
    markdown = MarkdownIt("commonmark").enable("table").render(report(project, campaign="é b.c"))
    for html in [markdown, report(project, "-o", "r.html", campaign="é b.c"), *(site.get(path).text for path in paths)]:
        page = Page(html)
        assert "evil" not in page.tags
        assert (page.tags.count("h1"), page.tags.count("img")) == (1, int("The image of" in html))
        assert not any(link.startswith("javascript") for link in page.links)
        assert line in " ".join(page.text.split())
    assert "<li>123. x</li>\n<li>- y</li>" in markdown
    for path in (
        "/zooaudit/answers.csv?_labels=on",
        "/zooaudit/subjects.csv?_stream=on&_dl=1",
        "/zooaudit.csv?sql=select+name,-1+from+subjects",
    ):
        cells = [cell for row in csv.reader(io.StringIO(site.get(path).text)) for cell in row]
        assert f"'{HOSTILE}" in cells
        assert not any(cell.startswith("=") for cell in cells)
    assert cells[-1] == "-1"
